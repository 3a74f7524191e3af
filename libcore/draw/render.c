#include "draw/render.h"

#include "draw/chart.h"
#include "draw/formats.h"
#include "draw/ground.h"
#include "terrain/sealevel.h"

typedef enum { FORMAT_SVG, FORMAT_PNG } Format;
static const char *const formats[] = {"svg", "png", NULL};

typedef struct {
    int style, format; /* HwStyleName, Format */
    int size;
    const char *title;
} RenderOptions;

enum { CHART_SIZE = 2048, SMALLEST_VIEW = 1024, MAX_SIZE = 16384, MAX_TITLE = 80 };

/* Beyond this, and beyond the world's own cells, the ground has nothing finer to show. */
enum { FINEST_GROUND = 4096 };

static HwScene lay_out(const HwWorld *world, const RenderOptions *options)
{
    bool framed = hw_styles[options->style].chart != NULL;
    int side = options->size;
    if (side < 0) {
        side = framed ? CHART_SIZE : CLAMP(hw_longer_side(world->grid), SMALLEST_VIEW, MAX_SIZE);
    }
    int margin = framed ? (int)(0.018 * side + 0.5) : 0;
    HwCellSize cell = hw_world_cell_size(world);
    double width = (double)cell.width * world->grid.width,
           height = (double)cell.height * world->grid.height;
    double scale = (side - 2 * margin) / MAX(width, height);
    HwGrid map = {MAX(1, (int)(width * scale + 0.5)), MAX(1, (int)(height * scale + 0.5))};
    int finest = options->format == FORMAT_SVG ? FINEST_GROUND
                                               : MAX(FINEST_GROUND, hw_longer_side(world->grid));
    return (HwScene){.size = {map.width + 2 * margin, map.height + 2 * margin},
                     .map = {margin, margin, margin + map.width, margin + map.height},
                     .ground_size = hw_grid_at_most(map, finest),
                     .layers = g_array_new(FALSE, FALSE, sizeof(HwSceneLayer))};
}

static bool render(const HwWorld *world, const void *values, HwOutput *output, GError **error)
{
    const RenderOptions *options = values;
    const HwStyle *style = &hw_styles[options->style];
    g_auto(HwScene) scene = lay_out(world, options);
    if (style->chart && !hw_draw_chart(&scene, world, style->chart, options->title, error)) {
        return false;
    }
    scene.ground = hw_draw_ground(world, &style->ground, scene.ground_size);
    (options->format == FORMAT_PNG ? hw_write_png : hw_write_svg)(&scene, output);
    return true;
}

static bool check(void *values, const char *output_path, GError **error)
{
    RenderOptions *options = values;
    if (options->title && (!g_utf8_validate(options->title, -1, NULL) ||
                           g_utf8_strlen(options->title, -1) > MAX_TITLE)) {
        return hw_fail_usage(error, "--title takes up to %d characters of UTF-8", MAX_TITLE);
    }
    if (options->title && !hw_styles[options->style].chart) {
        return hw_fail_usage(error, "the style %s has no lettering; leave out --title",
                             hw_style_names[options->style]);
    }
    const char *ending = output_path ? strrchr(output_path, '.') : NULL;
    for (int i = 0; options->format < 0 && ending && formats[i]; i++) {
        options->format = g_ascii_strcasecmp(ending + 1, formats[i]) == 0 ? i : -1;
    }
    if (options->format < 0 && output_path && !g_str_has_prefix(output_path, "/dev/")) {
        return hw_fail_usage(
            error,
            "cannot tell the format from the name %s; end it in .svg or .png, or give --format",
            output_path);
    }
    options->format = MAX(options->format, FORMAT_SVG);
    return true;
}

static const HwOption options[] = {
    HW_CHOICE("style", RenderOptions, style, "atlas", "What to draw", .choices = hw_style_names),
    HW_INTEGER("size", RenderOptions, size, NULL,
               "Pixels along the longer side (default: 2048 for the atlas; for a working view one "
               "a cell, at least 1024)",
               .range = {64, MAX_SIZE}),
    HW_CHOICE("format", RenderOptions, format, NULL,
              "Kind of file, if not told by -o's ending (default: svg)", .choices = formats),
    HW_TEXT("title", RenderOptions, title, NULL, "Heading of the legend"),
    {0},
};

const HwStage hw_render_stage = {
    .name = "render",
    .summary = "Draw a world as a map",
    .examples =
        HW_NAMES("hw-render world.tif -o map.svg",
                 "hw-render world.tif --title 'The Western Isles' --size 4000 -o poster.png",
                 "hw-import island.png | hw-erode | hw-render --style relief -o check.png"),
    .options = options,
    .options_size = sizeof(RenderOptions),
    .needs = HW_STAGES(&hw_sealevel_stage),
    .check = check,
    .sink = render,
};
