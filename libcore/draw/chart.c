#include "draw/chart.h"

#include "base/text_file.h"

/* Below the usual size, symbols shrink more slowly than the map, and stay legible. */
double hw_chart_unit(int side)
{
    return side >= 2048 ? side / 2048.0 : (double)hw_pow((float)side / 2048, 0.6f);
}

HwPoint hw_chart_point(const HwChart *chart, HwPoint in_cells)
{
    HwBox map = chart->scene->map;
    return (HwPoint){map.left + in_cells.x * chart->scale.x, map.top + in_cells.y * chart->scale.y};
}

static double beyond_edge(double at, int length)
{
    const double on_edge = 0.01; /* cells: sidecars are rounded */
    return (at > length - on_edge) - (at < on_edge);
}

HwLine *hw_chart_line(const HwChart *chart, const HwLine *line, HwGrid grid)
{
    HwGrid cells = chart->world->grid;
    HwLine *drawn = hw_line_new();
    for (guint i = 0; i < line->len; i++) {
        HwPoint point = hw_points(line)[i];
        HwPoint at = hw_chart_point(chart, (HwPoint){point.x * cells.width / grid.width,
                                                     point.y * cells.height / grid.height});
        hw_line_add(drawn, (HwPoint){at.x + 2 * chart->unit * beyond_edge(point.x, grid.width),
                                     at.y + 2 * chart->unit * beyond_edge(point.y, grid.height)});
    }
    hw_line_simplify(drawn, 0.12 * MIN(chart->unit, 1));
    return drawn;
}

HwPaint hw_chart_paint(const HwChart *chart, HwPaint paint)
{
    paint.width *= chart->unit;
    for (size_t i = 0; i < G_N_ELEMENTS(paint.dash); i++) {
        paint.dash[i] *= chart->unit;
    }
    return paint;
}

HwRank hw_rank_of(const HwFeature *town)
{
    int rank = hw_word_index(hw_ranks, hw_feature_text(town, "rank"));
    return rank < 0 ? HW_TOWN : (HwRank)rank;
}

HwWayKind hw_way_kind_of(const HwFeature *way)
{
    int kind = hw_word_index(hw_way_kinds, hw_feature_text(way, "kind"));
    return kind < 0 ? HW_TRAIL : (HwWayKind)kind;
}

static void mark_land(HwChart *chart)
{
    HwSpace *space = &chart->space;
    const uint8_t *water = hw_world_cells(chart->world, HW_WATER);
    const float *ground = hw_world_cells(chart->world, HW_ELEVATION);
    HwBox map = chart->scene->map;
    for (int y = 0; y < space->grid.height; y++) {
        for (int x = 0; x < space->grid.width; x++) {
            HwPoint at = {((x + 0.5) * space->cell - map.left) / chart->scale.x,
                          ((y + 0.5) * space->cell - map.top) / chart->scale.y};
            HwCell cell = hw_cell_under(chart->world->grid, at);
            if (water[cell] == HW_LAND && !isnan(ground[cell])) {
                space->flags[hw_cell(space->grid, x, y)] |= HW_SPACE_LAND;
            }
        }
    }
}

bool hw_draw_chart(HwScene *scene, const HwWorld *world, const HwChartStyle *style,
                   const char *title, GError **error)
{
    g_autoptr(GArray) rivers = hw_read_features(world, HW_RIVERS, error);
    g_autoptr(GArray) towns = rivers ? hw_read_features(world, HW_TOWNS, error) : NULL;
    g_autoptr(GArray) roads = towns ? hw_read_features(world, HW_ROADS, error) : NULL;
    g_autoptr(GArray) nations = roads ? hw_read_features(world, HW_NATIONS, error) : NULL;
    g_autoptr(GArray) contested = nations ? hw_read_features(world, HW_CONTESTED, error) : NULL;
    g_autoptr(GArray) landmarks = contested ? hw_read_features(world, HW_LANDMARKS, error) : NULL;
    if (!landmarks) {
        return false;
    }
    g_autoptr(HwTypesetter) typesetter = hw_typesetter_new();
    HwBox map = scene->map;
    double unit = hw_chart_unit(hw_longer_side(scene->size));
    HwChart chart = {.world = world,
                     .style = style,
                     .scene = scene,
                     .unit = unit,
                     .scale = {(map.right - map.left) / world->grid.width,
                               (map.bottom - map.top) / world->grid.height},
                     .space = hw_space_new(scene, 2 * unit),
                     .typesetter = typesetter,
                     .rivers = rivers,
                     .towns = towns,
                     .roads = roads,
                     .nations = nations,
                     .contested = contested,
                     .landmarks = landmarks};
    mark_land(&chart);
    hw_chart_nations(&chart);
    hw_chart_rivers(&chart);
    hw_chart_waters(&chart);
    hw_chart_roads(&chart);
    hw_chart_towns(&chart);
    HwSheet sheet = hw_chart_reserve_sheet(&chart, title);
    hw_chart_lettering(&chart);
    hw_chart_sheet(&chart, &sheet);
    hw_space_clear(&chart.space);
    return true;
}
