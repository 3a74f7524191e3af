#include "detail/detail.h"
#include "draw/render.h"
#include "gis/import.h"
#include "history/run.h"
#include "society/settle.h"
#include "terrain/climate.h"
#include "terrain/erode.h"
#include "terrain/generate.h"
#include "terrain/lakes.h"
#include "terrain/rivers.h"
#include "terrain/sealevel.h"
#include "world/run.h"

static const HwTool map = {
    .name = "map",
    .summary = "Turn a painted height map, a DEM or nothing into a finished map, in one process",
    .examples = HW_NAMES("hw-map island.png -o map.svg", "hw-map --seed 7 -o map.svg",
                         "hw-map island.png --width 900mi --seed 7 --towns 120 -o map.png",
                         "hw-map island.png --years 4000 --sidecars notes -o map.pdf",
                         "hw-map island.png --years 4000 --hex 2418 -o miles.png"),
    .stages = HW_STAGES(&hw_import_stage, &hw_sealevel_stage, &hw_lakes_stage, &hw_erode_stage,
                        &hw_climate_stage, &hw_rivers_stage, &hw_settle_stage, &hw_history_stage,
                        &hw_detail_stage, &hw_render_stage),
    .optional = HW_STAGES(&hw_history_stage, &hw_detail_stage),
    .fallback = &hw_generate_stage,
};

int main(int argc, char **argv) { return hw_tool_main(&map, argc, argv); }
