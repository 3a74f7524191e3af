/* The sea with its bands, lakes, coasts, and the blank where there is no data. */
#include "draw/chart.h"

#include "base/memory.h"
#include "geometry/raster.h"

enum { BAND_GRID = 512 };

/* Where each band of the sea ends, as a share of the map's longer side. */
static const float band_ends[HW_SEA_BANDS - 1] = {0.0045f, 0.011f, 0.021f, 0.037f};

static HwPath *path_of(HwChart *chart, const HwPolygon *polygon, HwGrid grid, bool is_shore)
{
    HwPath *path = hw_path_new();
    double cell = chart->scale.x * chart->world->grid.width / grid.width;
    for (guint i = 0; i < polygon->rings->len; i++) {
        g_autoptr(HwLine) ring = hw_chart_line(chart, polygon->rings->pdata[i], grid);
        hw_path_rounded(path, ring, is_shore ? 0.6 * cell : 3 * cell);
        if (is_shore) {
            hw_space_mark_line(&chart->space, ring);
        }
    }
    return path;
}

/* Draws every region of a class. */
static void draw_class(HwChart *chart, const uint8_t *classes, HwGrid grid, uint8_t wanted,
                       HwPaint paint)
{
    g_autoptr(GArray) polygons = hw_outline(&(HwClasses){grid, .bytes = classes}, wanted);
    for (guint i = 0; i < polygons->len; i++) {
        g_autoptr(HwPath) path =
            path_of(chart, &g_array_index(polygons, HwPolygon, i), grid, paint.line != 0);
        hw_scene_add(chart->scene, path, hw_chart_paint(chart, paint));
    }
}

/* Distance from land, as a share of the map; the far bands wander, as shelves do. */
static float *offshore(const HwWorld *world, HwGrid grid)
{
    const uint8_t *water = hw_world_cells(world, HW_WATER);
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    g_autofree float *land = hw_new0(float, hw_cells(grid));
    for (int y = 0; y < world->grid.height; y++) {
        float *row = land + hw_cell(grid, 0, y * grid.height / world->grid.height);
        for (int x = 0; x < world->grid.width; x++) {
            HwCell cell = hw_cell(world->grid, x, y);
            if (water[cell] != HW_SEA && !isnan(ground[cell])) {
                row[x * grid.width / world->grid.width] = 1;
            }
        }
    }
    g_autofree float *distance = hw_distance(land, grid, 0.5f);
    g_autofree float *wander = hw_noise_field(
        grid, (HwNoise){hw_key((uint32_t)world->record.seed, "shelf"), 0.09f, 4, 0.5f});
    float *away = hw_blur(distance, grid, 1);
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        /* No band may reach the land, however coarse the grid is. */
        float share = distance[i] < 2 ? 0 : away[i] / (float)hw_longer_side(grid);
        away[i] = share * hw_exp2(wander[i] * hw_min(1.1f, 90 * share));
    }
    return away;
}

static void draw_bands(HwChart *chart)
{
    HwGrid grid = hw_grid_at_most(chart->world->grid, BAND_GRID);
    g_autofree float *away = offshore(chart->world, grid);
    g_autofree uint8_t *beyond = hw_new(uint8_t, hw_cells(grid));
    for (int band = 1; band < HW_SEA_BANDS; band++) {
        for (HwCell i = 0; i < hw_cells(grid); i++) {
            beyond[i] = away[i] > band_ends[band - 1];
        }
        draw_class(chart, beyond, grid, 1, (HwPaint){.fill = chart->style->sea[band]});
    }
}

void hw_chart_waters(HwChart *chart)
{
    const HwWorld *world = chart->world;
    const HwChartStyle *style = chart->style;
    const uint8_t *water = hw_world_cells(world, HW_WATER);
    HwPaint shore = style->coast;
    hw_scene_begin_layer(chart->scene, "sea");
    shore.fill = style->sea[0];
    draw_class(chart, water, world->grid, HW_SEA, shore);
    if (memchr(water, HW_SEA, (size_t)hw_cells(world->grid))) {
        draw_bands(chart);
    }

    hw_scene_begin_layer(chart->scene, "lakes");
    shore.fill = style->lake;
    shore.width *= 0.85;
    draw_class(chart, water, world->grid, HW_LAKE, shore);

    hw_scene_begin_layer(chart->scene, "no-data");
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    g_autofree uint8_t *unknown = hw_new(uint8_t, hw_cells(world->grid));
    for (HwCell i = 0; i < hw_cells(world->grid); i++) {
        unknown[i] = (bool)isnan(ground[i]);
    }
    /* The line hides the steps of the cells. */
    HwPaint blank = {
        .fill = style->paper, .line = style->paper, .width = 2 + chart->scale.x / chart->unit};
    draw_class(chart, unknown, world->grid, 1, blank);
}
