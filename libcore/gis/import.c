#include "gis/import.h"

#include "base/memory.h"
#include "geometry/raster.h"
#include "gis/overlay.h"

typedef struct {
    double width, height_unit;
    HwSpan range;
    int resize;
    bool invert, globe;
    const char *adjust, *rivers;
} ImportOptions;

enum { SMALLEST_PAINTING = 1024 /* cells */ };

static HwSpan span_of(const HwPicture *picture)
{
    float lowest = INFINITY, highest = -INFINITY;
    for (HwCell i = 0; i < hw_cells(picture->grid); i++) {
        if (picture->painted && picture->painted[i]) {
            continue;
        }
        lowest = hw_min(picture->values[i], lowest);
        highest = hw_max(picture->values[i], highest);
    }
    return (HwSpan){(double)lowest, (double)highest};
}

static HwPainting greys_to_heights(HwPicture *picture, const ImportOptions *options,
                                   double longer_side)
{
    HwSpan used = span_of(picture), tones = {0, picture->greys};
    if (picture->greys == 0) { /* plain numbers: from 0 to 1 if they fit, else as they come */
        tones = used.min >= 0 && used.max <= 1 ? (HwSpan){0, 1}
                                               : (HwSpan){MIN(used.min, used.max - 1), used.max};
    }
    double black = options->invert ? tones.max : tones.min,
           white = options->invert ? tones.min : tones.max;
    double brightest = ((options->invert ? used.min : used.max) - black) / (white - black);
    HwSpan range = options->range;
    if (isnan(range.min)) {
        range = (HwSpan){0, hw_fitting_summit(longer_side) / (brightest > 0 ? brightest : 1)};
    }
    double scale = (range.max - range.min) / (white - black);
    for (HwCell i = 0; i < hw_cells(picture->grid); i++) {
        /* What shows through transparent or blue water says nothing about its depth. */
        double grey = picture->painted && picture->painted[i] ? black : (double)picture->values[i];
        picture->values[i] = (float)(range.min + (grey - black) * scale);
    }
    return (HwPainting){range.min, range.max, picture->greys ? picture->greys : 65535,
                        hw_longer_side(picture->grid)};
}

static void resize(HwPicture *picture, HwGrid grid)
{
    if (hw_same_grid(picture->grid, grid)) {
        return;
    }
    g_autofree float *values = picture->values;
    picture->values = hw_resample(values, picture->grid, grid);
    if (picture->painted) {
        g_autofree float *water = hw_share(picture->painted, picture->grid, HW_PAINTED_WATER, grid);
        picture->painted = hw_reallocate(picture->painted, (size_t)hw_cells(grid));
        for (HwCell i = 0; i < hw_cells(grid); i++) {
            picture->painted[i] = water[i] >= 0.5f ? HW_PAINTED_WATER : 0;
        }
    }
    picture->grid = grid;
}

/* An empty world on the file's own ground, which `frame` describes for the grid `source`. */
static HwWorld *real_world(const HwDataset *dataset, HwFrame frame, HwGrid source, HwGrid grid,
                           HwReport *report, GError **error)
{
    g_auto(HwCrs) crs = {0};
    g_autofree char *name = NULL;
    if (!hw_dataset_crs(dataset, &crs, &name)) {
        /* No map in metres is this small, this fine and this near the origin. */
        if (frame.step_x < 0.05 && fabs(frame.west) <= 360 && fabs(frame.north) <= 91) {
            (void)hw_fail(error,
                          "%s has no CRS, and its cells seem to be in degrees; give it one with "
                          "gdal_translate -a_srs, or its size with --width",
                          dataset->name);
            return NULL;
        }
        hw_note(report,
                "%s has no CRS, so its cells are taken to be in metres; --width overrides that",
                dataset->name);
        crs = hw_crs_invented();
        name = g_strdup_printf("EPSG:%d", crs.epsg);
    }
    frame = hw_frame_for(frame, source, grid);
    HwWorld *world = hw_world_new(grid, &frame, &crs, error);
    if (world) {
        world->record.crs = g_steal_pointer(&name);
        if (!world->crs.geographic && world->crs.epsg != HW_EPSG_INVENTED) {
            world->record.latitude = hw_dataset_latitude(dataset, &frame, grid);
        }
    }
    return world;
}

/* A cell's height over its width, on the ground. */
static double shape_of_cells(const HwDataset *dataset, const HwFrame *frame)
{
    g_auto(HwCrs) crs = {0};
    g_autofree char *name = NULL;
    if (!hw_dataset_crs(dataset, &crs, &name)) {
        return frame->step_y / frame->step_x;
    }
    HwCellSize cell = hw_cell_size(&crs, frame, dataset->grid.height / 2);
    return (double)(cell.height / cell.width);
}

static bool check_picture(const HwPicture *picture, const ImportOptions *options, bool is_dem,
                          const char *name, GError **error)
{
    if (!is_dem && !isnan(options->height_unit)) {
        return hw_fail_usage(
            error, "--height-unit is for DEMs, and %s is read as a painting; use --range", name);
    }
    return isfinite(span_of(picture).max) ||
           hw_fail(error, "%s holds no ground: every cell is transparent, blue or without data",
                   name);
}

/* A DEM of the whole planet often has its first column again as its last. */
static bool close_round(HwPicture *picture, const HwDataset *dataset, const HwFrame *frame,
                        GError **error)
{
    g_auto(HwCrs) crs = {0};
    g_autofree char *name = NULL;
    bool known = hw_dataset_crs(dataset, &crs, &name);
    HwGrid all = picture->grid;
    if (known && !picture->painted && hw_goes_round(&crs, frame, all.width - 1)) {
        picture->grid.width--;
        for (int y = 1; y < all.height; y++) {
            memmove(picture->values + hw_cell(picture->grid, 0, y),
                    picture->values + hw_cell(all, 0, y),
                    (size_t)picture->grid.width * sizeof(float));
        }
    }
    return (known && hw_goes_round(&crs, frame, picture->grid.width)) ||
           hw_fail(error,
                   "%s does not span 360 degrees of longitude; give --width too, to stretch it "
                   "over a globe of that size",
                   dataset->name);
}

static HwGrid grid_for(const HwPicture *picture, const ImportOptions *options, bool is_dem,
                       bool placed)
{
    int side = options->resize > 0 ? options->resize : hw_longer_side(picture->grid);
    if (options->resize < 0 && !is_dem) {
        side = MAX(side, SMALLEST_PAINTING);
    }
    /* Square cells at the equator, whatever the picture's shape. */
    return options->globe && !placed ? (HwGrid){MAX(side, 4), MAX(side / 2, 2), true}
                                     : hw_scaled_grid(picture->grid, side);
}

static HwWorld *import(const HwInput *input, const void *values, HwReport *report, GError **error)
{
    const ImportOptions *options = values;
    g_auto(HwDataset) dataset = {0};
    g_auto(HwPicture) picture = {0};
    HwFrame frame = {0};
    if (!hw_dataset_open(&dataset, input, error)) {
        return NULL;
    }
    bool placed = hw_dataset_is_placed(&dataset);
    bool is_dem =
        placed && !hw_dataset_has_colour(&dataset) && isnan(options->range.min) && !options->invert;
    if ((placed && !hw_dataset_frame(&dataset, &frame, error)) ||
        !hw_picture_read(&picture, &dataset, is_dem ? HW_READ_DEM : HW_READ_PAINTING, error) ||
        !check_picture(&picture, options, is_dem, input->name, error)) {
        return NULL;
    }

    placed &= isnan(options->width);
    if (placed && options->globe && !close_round(&picture, &dataset, &frame, error)) {
        return NULL;
    }
    HwGrid grid = grid_for(&picture, options, is_dem, placed);
    g_autoptr(HwWorld) world =
        placed
            ? real_world(&dataset, frame, picture.grid, grid, report, error)
            : hw_world_invent(grid, options->width,
                              hw_dataset_is_placed(&dataset) ? shape_of_cells(&dataset, &frame) : 1,
                              error);
    if (!world) {
        return NULL;
    }

    picture.grid.wraps = grid.wraps = world->grid.wraps;
    HwCellSize cell = hw_world_cell_size(world);
    world->record.painted = !is_dem;
    if (!is_dem) {
        world->record.painting = greys_to_heights(
            &picture, options,
            MAX((double)cell.width * grid.width, (double)cell.height * grid.height));
    }
    for (HwCell i = 0; !isnan(options->height_unit) && i < hw_cells(picture.grid); i++) {
        picture.values[i] = (float)((double)picture.values[i] * options->height_unit);
    }
    HwSpan span = is_dem ? span_of(&picture)
                         : (HwSpan){world->record.painting.black, world->record.painting.white};
    resize(&picture, grid);
    g_auto(GStrv) adjustments = g_strsplit(options->adjust ? options->adjust : "", "\n", -1);
    for (char **path = adjustments; *path; path++) {
        if (!hw_apply_adjustment(&picture, *path, span.max - span.min, error)) {
            return NULL;
        }
    }
    if (options->rivers && !hw_apply_river_mask(&picture, options->rivers, error)) {
        return NULL;
    }
    hw_world_set_cells(world, HW_ELEVATION, g_steal_pointer(&picture.values));
    if (picture.painted) {
        hw_world_set_cells(world, HW_PAINTED, g_steal_pointer(&picture.painted));
    }
    return g_steal_pointer(&world);
}

static const HwOption options[] = {
    HW_LENGTH("width", ImportOptions, width, NULL,
              "From west to east (default: a painting's longer side is 2000km, a globe is the "
              "Earth's size, and a DEM keeps its place)",
              .range = {10, 4.1e7}),
    HW_HEIGHTS("range", ImportOptions, range, NULL,
               "Heights at black and at white (default: the brightest ground gets a height that "
               "suits the width)",
               .range = {-30000, 30000}),
    HW_INTEGER(
        "resize", ImportOptions, resize, NULL,
        "Cells along the longer side; 0 keeps them (default: a small painting grows to 1024)",
        .range = {0, 16384}),
    HW_FLAG("globe", ImportOptions, globe,
            "The picture is a whole planet, from pole to pole and from 180 west to 180 east"),
    HW_FLAG("invert", ImportOptions, invert, "Dark is high"),
    HW_FILES("adjust", ImportOptions, adjust, NULL,
             "Add this image: lighter than mid-grey raises, darker lowers, transparent changes "
             "nothing; may be repeated"),
    HW_FILE("rivers", ImportOptions, rivers, NULL,
            "Rivers shall run along the strokes of this image"),
    HW_LENGTH("height-unit", ImportOptions, height_unit, NULL,
              "What 1 stands for in a DEM that does not say, such as 1ft (default: 1m)",
              .range = {1e-4, 1000}),
    {0},
};

const HwStage hw_import_stage = {
    .name = "import",
    .summary = "Turn a painted height map or a DEM into a world",
    .examples =
        HW_NAMES("hw-import island.png -o world.tif",
                 "hw-import island.png --width 600mi --range 0:9000ft | hw-render -o map.png",
                 "hw-import N46E010.hgt -o alps.tif"),
    .options = options,
    .options_size = sizeof(ImportOptions),
    .makes = HW_NAMES(HW_ELEVATION),
    .source = import,
};
