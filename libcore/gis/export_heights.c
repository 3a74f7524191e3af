/* Heights as a 16-bit picture, to paint on and to bring back. */
#include "gis/exports.h"

#include "base/memory.h"
#include "geometry/raster.h"

HwSpan hw_height_span(const HwWorld *world)
{
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    float lowest = hw_lowest(ground, hw_cells(world->grid));
    return isinf(lowest) ? (HwSpan){0, 1}
                         : (HwSpan){floor((double)lowest),
                                    floor((double)hw_highest(ground, hw_cells(world->grid))) + 1};
}

uint16_t *hw_heights_as_greys(const float *heights, HwCell count, HwSpan range)
{
    uint16_t *greys = hw_new(uint16_t, count);
    double scale = G_MAXUINT16 / (range.max - range.min), shore = floor(-range.min * scale);
    for (HwCell i = 0; i < count; i++) {
        double grey = isnan(heights[i]) ? 0 : ((double)heights[i] - range.min) * scale + 0.5;
        /* Rounding must not move the coast. */
        if (range.min < 0) {
            grey = heights[i] > 0 ? MAX(grey, shore + 1) : MIN(grey, shore);
        }
        greys[i] = (uint16_t)CLAMP(grey, 0, G_MAXUINT16);
    }
    return greys;
}

/* A painting keeps its own scale while the ground fits it, so that each grey comes back. Otherwise
 * the range takes in 0 m, by which hw-import finds the sea again. */
static HwSpan range_for(const HwWorld *world)
{
    const HwRecord *record = &world->record;
    HwSpan used = hw_height_span(world), own = {record->painting.black - record->sea_level,
                                                record->painting.white - record->sea_level};
    if (record->painted && used.min >= floor(own.min) - 1 && used.max <= own.max + 1) {
        return own;
    }
    return (HwSpan){hw_world_has(world, HW_WATER) ? MIN(used.min, -1) : used.min, used.max};
}

/* For hw-import. The caller frees it. */
static char *options_for(const HwWorld *world, HwSpan range)
{
    double width = world->grid.wraps ? 2 * HW_PI * world->crs.radius : hw_world_extent(world).width;
    return g_strdup_printf("--range %.9gm:%.9gm --width %.7gm%s", range.min, range.max, width,
                           world->grid.wraps ? " --globe" : "");
}

/* A painting's pixels are square, and a DEM's cells may not be. A globe keeps its own. */
static HwGrid grid_for(const HwWorld *world, int side)
{
    HwExtent extent = hw_world_extent(world);
    HwGrid own = world->grid;
    double length = hw_world_length(world),
           shape = extent.width / own.width * own.height / extent.height;
    side = side > 0 ? side : hw_longer_side(own);
    return own.wraps || fabs(shape - 1) < 0.01
               ? hw_scaled_grid(own, side)
               : (HwGrid){MAX((int)lround(side * extent.width / length), 1),
                          MAX((int)lround(side * extent.height / length), 1), false};
}

bool hw_export_heights(const HwExport *job, G_GNUC_UNUSED GError **error)
{
    const HwWorld *world = job->world;
    HwGrid grid = grid_for(world, job->options->size);
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    g_autofree float *resized =
        hw_same_grid(grid, world->grid) ? NULL : hw_resample(ground, world->grid, grid);
    HwSpan range = range_for(world);
    g_autofree uint16_t *samples =
        hw_heights_as_greys(resized ? resized : ground, hw_cells(grid), range);
    g_autofree char *options = options_for(world, range);
    g_autofree char *comment = g_strconcat(HW_COMMENT_MARK, options, NULL);
    HwGreys greys = {samples, grid, grid.width};
    hw_send_bytes(job->output, job->options->format == HW_EXPORT_PNG
                                   ? hw_greys_as_png(greys, 16, comment)
                                   : hw_greys_as_raw(greys, false));
    hw_note(job->report, "%d x %d heights of 16 bits; hw-import takes them back with %s",
            grid.width, grid.height, options);
    return true;
}
