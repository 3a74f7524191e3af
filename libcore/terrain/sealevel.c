#include "terrain/sealevel.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/raster.h"
#include "geometry/regions.h"
#include "terrain/courses.h"
#include "terrain/drawn_lakes.h"
#include "terrain/shore.h"

typedef struct {
    double level, grey, land;
    bool none;
} SealevelOptions;

/* Enclosed water in a painting is a sea from this share of the map, and below it a lake. */
static const double inland_sea_share = 0.002;

/* What a cell of row `y` counts for in a share of the map: 1, but less toward a globe's poles. */
static double weight_of_row(const HwWorld *world, int y)
{
    if (!world->grid.wraps) {
        return 1;
    }
    HwCellSize here = hw_cell_size(&world->crs, &world->frame, y),
               middle = hw_cell_size(&world->crs, &world->frame, world->grid.height / 2);
    return (double)(here.width / middle.width * here.height / middle.height);
}

static double weight_of_map(const HwWorld *world)
{
    double weight = 0;
    for (int y = 0; y < world->grid.height; y++) {
        weight += world->grid.width * weight_of_row(world, y);
    }
    return weight;
}

static double weight_up_to(const HwWorld *world, float height)
{
    const float *row = hw_world_cells(world, HW_ELEVATION);
    double weight = 0;
    for (int y = 0; y < world->grid.height; y++, row += world->grid.width) {
        int count = 0;
        for (int x = 0; x < world->grid.width; x++) {
            count += row[x] <= height;
        }
        weight += count * weight_of_row(world, y);
    }
    return weight;
}

/* The height below which a share of the ground with data lies. */
static float height_at_share(const HwWorld *world, double share)
{
    double low = -32768,
           high = (double)hw_highest(hw_world_cells(world, HW_ELEVATION), hw_cells(world->grid));
    double known = weight_up_to(world, INFINITY), wanted = floor(share * known), at_low = 0,
           at_high = known;
    while (high - low > 1e-4 && (float)low < (float)((low + high) / 2) &&
           (float)((low + high) / 2) < (float)high) {
        float middle = (float)((low + high) / 2);
        double below = weight_up_to(world, middle);
        *(below >= wanted ? &high : &low) = (double)middle;
        *(below >= wanted ? &at_high : &at_low) = below;
    }
    /* A flat cannot be split, so it goes to the side that comes nearer. */
    return (float)(wanted - at_low < at_high - wanted && at_low > 0 ? low : high);
}

/* A DEM has, and so has a painting whose range the user made reach below 0 m. */
static bool has_real_zero(const HwRecord *record)
{
    return !record->painted || (record->painting.black < 0 && record->painting.white > 0);
}

static HwShore choose_shore(const HwWorld *world, const SealevelOptions *options)
{
    const HwRecord *record = &world->record;
    const HwPainting *painting = &record->painting;
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    double level = has_real_zero(record) ? 0 : (double)NAN;
    if (options->none || options->land == 100) {
        return (HwShore){0};
    }
    if (!isnan(options->level)) {
        level = options->level;
    } else if (!isnan(options->grey)) {
        level = painting->black +
                (painting->white - painting->black) * (options->grey / 255 + 0.5 / painting->greys);
    } else if (!isnan(options->land)) {
        level = (double)height_at_share(world, 1 - options->land / 100) + record->sea_level;
    }
    if (isnan(level)) {
        return hw_find_shore(ground, hw_world_cells(world, HW_PAINTED), world->grid, painting,
                             (float)record->sea_level);
    }
    return (HwShore){true, (float)level, (float)level};
}

typedef struct {
    HwGrid grid;
    const float *old;
    const uint8_t *painted; /* or NULL */
    float shift, coast;     /* on the scale of `old` */
    float foreshore;        /* m: the height of land that was painted below the sea's level */
    float *ground;          /* NULL if the heights stay */
    uint8_t *water;
} Flooding;

HW_VECTORISED static void flood_rows(void *context, int begin, int end)
{
    const Flooding job = *(const Flooding *)context;
    HwCell first = hw_cell(job.grid, 0, begin), last = hw_cell(job.grid, 0, end);
    for (HwCell i = first; i < last; i++) {
        job.water[i] = job.old[i] <= job.coast ? HW_SEA : HW_LAND;
    }
    for (HwCell i = first; job.painted && i < last; i++) {
        job.water[i] = job.painted[i] & HW_PAINTED_WATER ? HW_SEA : job.water[i];
    }
    for (HwCell i = first; job.ground && i < last; i++) {
        float z = job.old[i] - job.shift, dry = z <= 0 && job.foreshore > 0 ? job.foreshore : z;
        job.ground[i] = job.water[i] == HW_SEA ? hw_min(0, z) : dry;
    }
}

static bool touches_no_data(const float *ground, HwGrid grid, const HwRun *run)
{
    for (int y = run->y - 1; y <= run->y + 1; y++) {
        for (int x = run->begin - 1; x <= run->end; x++) {
            if (isnan(ground[hw_nearest_cell(grid, x, y)])) {
                return true;
            }
        }
    }
    return false;
}

/* Low ground that the open sea cannot reach is dry in a DEM, and water in a painting. A globe's
 * oceans need reach no edge. Returns the cells of sea, and gives their `share` of the map. */
static HwCell sort_out_enclosed(const HwWorld *world, uint8_t *water, double *share)
{
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    g_auto(HwRegions) low = hw_find_regions(water, world->grid, HW_SEA);
    g_autofree uint8_t *kinds = hw_new(uint8_t, low.count);
    g_autofree double *weights = hw_new0(double, low.count);
    for (const HwRun *run = low.runs; run < low.runs + low.run_count; run++) {
        weights[run->region] += (run->end - run->begin) * weight_of_row(world, run->y);
    }
    double all = weight_of_map(world), wet = 0;
    bool painted = world->record.painted;
    for (int i = 0; i < low.count; i++) {
        bool large = (painted || world->grid.wraps) && weights[i] > inland_sea_share * all;
        HwWater enclosed = painted ? HW_LAKE : HW_LAND;
        kinds[i] = (uint8_t)(low.regions[i].on_edge || large ? HW_SEA : enclosed);
    }
    for (int i = 0; i < low.run_count; i++) {
        if (kinds[low.runs[i].region] != HW_SEA &&
            touches_no_data(ground, world->grid, &low.runs[i])) {
            kinds[low.runs[i].region] = HW_SEA;
        }
    }
    hw_paint_regions(&low, kinds, water);
    HwCell sea = 0;
    for (int i = 0; i < low.count; i++) {
        sea += kinds[i] == HW_SEA ? low.regions[i].cells : 0;
        wet += kinds[i] == HW_SEA ? weights[i] : 0;
    }
    *share = wet / all;
    return sea;
}

/* What the painter drew as water can only now be fitted to the sea. */
static void shape_drawn_waters(const HwWorld *world, const uint8_t *water, float *ground)
{
    if (world->record.painted) {
        double pixel = (double)hw_longer_side(world->grid) / world->record.painting.pixels;
        hw_seat_drawn_lakes(water, world->grid, 2 + (int)MIN(1.5 * pixel, 30), ground);
    }
    g_autoptr(GArray) courses = hw_find_courses(world, ground, water);
    hw_cut_courses(courses, water, world->grid, ground);
}

static void explain(const HwWorld *world, HwShore shore, double sea_share, HwReport *report)
{
    const HwPainting *painting = &world->record.painting;
    double grey =
        255 * ((double)shore.coast - painting->black) / (painting->white - painting->black);
    g_autofree char *tone = isinf(grey) ? g_strdup("what is transparent or blue")
                                        : g_strdup_printf("grey %.0f and darker", floor(grey));
    if (!shore.found) {
        hw_note(report, "found no sea, so all is land; make one with hw-sealevel --grey, --level "
                        "or --land, or if it is white, hw-import --invert");
    } else {
        hw_note(report,
                "the sea is %s, %.0f%% of the map; change it with hw-sealevel --grey, --level, "
                "--land or --none",
                tone, 100 * sea_share);
    }
}

void hw_keep_only_sea(HwWorld *world)
{
    uint8_t *water = hw_copy(uint8_t, hw_world_cells(world, HW_WATER), hw_cells(world->grid));
    for (HwCell i = 0; i < hw_cells(world->grid); i++) {
        water[i] = water[i] == HW_SEA ? HW_SEA : HW_LAND;
    }
    hw_world_set_cells(world, HW_WATER, water);
}

/* Ground that the user has raised is no longer the water that they painted. */
static void unpaint_raised(HwWorld *world, const float *ground)
{
    const float *old = hw_world_cells(world, HW_ELEVATION);
    uint8_t *painted = hw_copy(uint8_t, hw_world_cells(world, HW_PAINTED), hw_cells(world->grid));
    for (HwCell i = 0; i < hw_cells(world->grid); i++) {
        if (ground[i] > hw_max(old[i], 0)) {
            painted[i] &= (uint8_t)~HW_PAINTED_WATER;
        }
    }
    hw_world_set_cells(world, HW_PAINTED, painted);
}

void hw_replace_ground(HwWorld *world, float *ground)
{
    if (hw_world_has(world, HW_PAINTED)) {
        unpaint_raised(world, ground);
    }
    const float *old = hw_world_cells(world, HW_ELEVATION);
    const uint8_t *was = hw_world_cells(world, HW_WATER);
    const HwStep *step = hw_record_find(&world->record, hw_sealevel_stage.name);
    bool dry = step && g_tree_lookup(step->settings, "none");
    uint8_t *water = was ? hw_new(uint8_t, hw_cells(world->grid)) : NULL;
    for (HwCell i = 0; water && i < hw_cells(world->grid); i++) {
        /* A lake's bed may lie below the sea, and a world without a sea may have ground at 0 m. */
        bool stays =
            ground[i] == old[i] && (was[i] == HW_LAKE || (was[i] == HW_LAND && old[i] == 0));
        water[i] = ground[i] <= 0 && !stays && !dry ? HW_SEA : HW_LAND;
    }
    hw_world_set_cells(world, HW_ELEVATION, ground);
    if (water) {
        double share = 0;
        sort_out_enclosed(world, water, &share);
        hw_world_set_cells(world, HW_WATER, water);
        hw_keep_only_sea(world);
    }
}

static bool place_sea(HwWorld *world, const void *values, HwReport *report, GError **error)
{
    const SealevelOptions *options = values;
    HwRecord *record = &world->record;
    if (!isnan(options->grey) && !record->painted) {
        return hw_fail_usage(error,
                             "--grey is for paintings, and this world is from a DEM; use --level");
    }
    bool chosen =
        options->none || !isnan(options->level) || !isnan(options->grey) || !isnan(options->land);
    /* A generated world came with its sea. */
    if (record->generated && !chosen && record->sea_level == 0 && hw_world_has(world, HW_WATER)) {
        hw_keep_only_sea(world);
        return true;
    }
    HwShore shore = choose_shore(world, options);
    HwCell cells = hw_cells(world->grid);
    Flooding job = {
        .grid = world->grid,
        .old = hw_world_cells(world, HW_ELEVATION),
        .painted = options->none ? NULL : hw_world_cells(world, HW_PAINTED),
        .shift = shore.level - (float)record->sea_level,
        .coast = shore.found ? shore.coast - (float)record->sea_level : -INFINITY,
        .foreshore = shore.coast < shore.level
                         ? (float)(record->painting.white - record->painting.black) / 1020
                         : 0,
        .water = hw_new(uint8_t, cells),
    };
    if (job.shift != 0 || record->painted || hw_world_has(world, HW_PAINTED)) {
        job.ground = hw_new(float, cells);
    }
    hw_parallel(world->grid.height, HW_ROWS, flood_rows, &job);
    double sea_share = 0;
    HwCell sea = sort_out_enclosed(world, job.water, &sea_share);
    if (job.ground) {
        shape_drawn_waters(world, job.water, job.ground);
        hw_world_set_cells(world, HW_ELEVATION, job.ground);
    }
    hw_world_set_cells(world, HW_WATER, job.water);
    record->sea_level = (double)shore.level;

    if (sea == cells && !chosen) {
        return hw_fail(error, "%s, so there is no land; %s",
                       record->painted ? "the painting is all one tone" : "nothing is above 0 m",
                       record->painted ? "paint some in a lighter grey"
                                       : "lower the sea with --level or --land");
    }
    double land = 100 - 100 * sea_share;
    if (sea == cells || (fabs(land - options->land) > 3 && sea > 0)) {
        hw_note(report, "%.0f%% of the map is land; %s", land,
                sea == cells ? "the sea is above all of it"
                             : "flat ground cannot be part sea, and a DEM's hollows stay dry");
    }
    if (record->painted && !chosen) {
        explain(world, shore, sea_share, report);
    }
    return true;
}

/* The level's span leaves out the peaks, which would crowd the useful heights into its start. */
static bool gauge_sea(const HwWorld *world, const char *option, HwGauge *gauge)
{
    double level = world->record.sea_level;
    if (strcmp(option, "land") == 0) {
        *gauge = (HwGauge){
            {1, 100}, 100 - 100 * weight_up_to(world, 0) / MAX(weight_up_to(world, INFINITY), 1)};
        return true;
    }
    if (strcmp(option, "level") != 0) {
        return false;
    }
    const float *heights = hw_world_cells(world, HW_ELEVATION);
    float lowest = hw_lowest(heights, hw_cells(world->grid)),
          highest = hw_highest(heights, hw_cells(world->grid));
    double low = level + (double)lowest, high = level + (double)highest,
           shore = CLAMP(0, low, high), reach = 0.6 * (high - shore);
    *gauge = (HwGauge){{MAX(low, shore - reach), shore + reach}, level};
    return isfinite(lowest);
}

static const HwOption options[] = {
    HW_HEIGHT(
        "level", SealevelOptions, level, NULL,
        "Height of the sea, on the scale of the import (default: 0m in a DEM; found in a painting)",
        .range = {-30000, 30000}, .group = "the sea", .control = HW_COMMON),
    HW_NUMBER("grey", SealevelOptions, grey, NULL,
              "Lightest grey of a painting, of 255, that is still sea", .range = {0, 255},
              .group = "the sea"),
    HW_PERCENT("land", SealevelOptions, land, NULL, "Share of the map to leave above the sea",
               .range = {0, 100}, .group = "the sea", .control = HW_COMMON),
    HW_FLAG("none", SealevelOptions, none, "No sea: all is land, and drains off the edges",
            .group = "the sea"),
    {0},
};

const HwStage hw_sealevel_stage = {
    .name = "sealevel",
    .summary = "Find the sea, and make its level 0 m",
    .examples = HW_NAMES("hw-import island.png | hw-sealevel -o world.tif",
                         "hw-sealevel imported.tif --grey 50 -o world.tif",
                         "hw-sealevel dem.tif --level 60m -o flooded.tif"),
    .options = options,
    .options_size = sizeof(SealevelOptions),
    .makes = HW_NAMES(HW_ELEVATION, HW_WATER),
    .gauge = gauge_sea,
    .filter = place_sea,
};
