/* Nations, roads and towns. */
#include "draw/chart.h"

#include "base/memory.h"
#include "geometry/segments.h"

typedef struct {
    HwPath *land, *frontier;
    GArray *neighbours; /* of int: earlier nations */
    int tint;
} Nation;

typedef struct {
    HwChart *chart;
    Nation *nations;
    int current;
    GPtrArray *borders; /* of HwPath, each drawn once */
} Frontiers;

static void add_border(void *context, const HwLine *stretch, int earlier)
{
    const Frontiers *job = context;
    HwChart *chart = job->chart;
    g_autoptr(HwLine) line = hw_chart_line(chart, stretch, chart->world->grid);
    hw_path_rounded(job->nations[job->current].frontier, line, 0.6 * chart->scale.x);
    if (earlier >= 0) {
        g_array_append_val(job->nations[job->current].neighbours, earlier);
        return;
    }
    HwPath *border = hw_path_new();
    hw_path_rounded(border, line, 0.6 * chart->scale.x);
    g_ptr_array_add(job->borders, border);
    hw_space_mark_line(&chart->space, line);
}

/* Whether land or a lake lies on the outer side of a ring's segment. */
static bool is_inland(const HwWorld *world, HwPoint from, HwPoint to)
{
    double out = 0.9 / (hw_apart(from, to) + 1e-9);
    HwPoint middle = hw_between(from, to, 0.5),
            beyond = {middle.x - (to.y - from.y) * out, middle.y + (to.x - from.x) * out};
    HwCell cell = hw_cell_under(world->grid, beyond);
    return beyond.x >= 0 && beyond.y >= 0 && hw_inside(world->grid, (int)beyond.x, (int)beyond.y) &&
           ((const uint8_t *)hw_world_cells(world, HW_WATER))[cell] != HW_SEA &&
           !isnan(((const float *)hw_world_cells(world, HW_ELEVATION))[cell]);
}

/* A border is a stretch of a ring with land beyond it, for more than the breadth of a cove. */
static void find_borders(Frontiers *job, HwSegments *segments, const HwLine *ring)
{
    const HwPoint *points = hw_points(ring);
    g_autoptr(HwLine) stretch = hw_line_new();
    double length = 0;
    for (guint i = 1; i <= ring->len; i++) {
        if (i < ring->len && is_inland(job->chart->world, points[i - 1], points[i])) {
            g_array_append_vals(stretch, &points[i - (stretch->len == 0)],
                                stretch->len == 0 ? 2 : 1);
            length += hw_apart(points[i - 1], points[i]);
            continue;
        }
        if (length > 3) {
            hw_segments_add(segments, stretch, job->current, add_border, job);
        }
        g_array_set_size(stretch, 0);
        length = 0;
    }
}

/* Stripes in the tints of both parties. */
static void draw_dispute(HwChart *chart, const HwFeature *dispute, const Nation *nations)
{
    g_autoptr(HwPath) land = hw_path_new();
    for (guint r = 0; r < dispute->lines->len; r++) {
        g_autoptr(HwLine) ring = hw_chart_line(chart, dispute->lines->pdata[r], chart->world->grid);
        hw_path_rounded(land, ring, 0.6 * chart->scale.x);
    }
    HwBox box = hw_path_bounds(land);
    double pitch = 7 * chart->unit, height = box.bottom - box.top;
    for (int side = 0; side < 2; side++) {
        int party = (int)CLAMP(hw_feature_number(dispute, side ? "rival" : "nation"), 1,
                               chart->nations->len) -
                    1;
        g_autoptr(HwPath) stripes = hw_path_new();
        for (int i = side; i * pitch < box.right - box.left + height; i += 2) {
            hw_path_move(stripes, (HwPoint){box.left + i * pitch, box.top});
            hw_path_line(stripes, (HwPoint){box.left + i * pitch - height, box.bottom});
        }
        hw_scene_add_clipped(chart->scene, stripes,
                             (HwPaint){.line = chart->style->nations[nations[party].tint] | 0x70,
                                       .width = 2.6 * chart->unit},
                             land);
    }
}

/* The first tint from its own that no neighbour has. */
static int choose_tint(const Nation *nations, int index)
{
    unsigned used = 0;
    for (guint i = 0; i < nations[index].neighbours->len; i++) {
        used |= 1U << nations[g_array_index(nations[index].neighbours, int, i)].tint;
    }
    int tint = index % HW_NATION_TINTS;
    for (int tries = 0; tries < HW_NATION_TINTS && (used >> tint & 1); tries++) {
        tint = (tint + 1) % HW_NATION_TINTS;
    }
    return tint;
}

static void draw_nation(HwChart *chart, const Nation *nation)
{
    static const struct {
        double width;
        HwColour opacity;
    } ribbon[] = {{18, 0x16}, {9, 0x4c}};
    HwColour tint = chart->style->nations[nation->tint];
    if (chart->nations->len > 1) {
        hw_scene_add_clipped(chart->scene, nation->land,
                             (HwPaint){.line = tint | 0x40, .width = 7 * chart->unit},
                             nation->land);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ribbon); i++) {
        hw_scene_add_clipped(
            chart->scene, nation->frontier,
            (HwPaint){.line = tint | ribbon[i].opacity, .width = ribbon[i].width * chart->unit},
            nation->land);
    }
}

void hw_chart_nations(HwChart *chart)
{
    int count = (int)chart->nations->len;
    g_autofree Nation *nations = hw_new0(Nation, count);
    g_autoptr(GPtrArray) borders = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(HwSegments) segments = hw_segments_new();
    for (int i = 0; i < count; i++) {
        const GPtrArray *rings = g_array_index(chart->nations, HwFeature, i).lines;
        nations[i] =
            (Nation){hw_path_new(), hw_path_new(), g_array_new(FALSE, FALSE, sizeof(int)), 0};
        for (guint r = 0; r < rings->len; r++) {
            g_autoptr(HwLine) ring = hw_chart_line(chart, rings->pdata[r], chart->world->grid);
            hw_path_rounded(nations[i].land, ring, 0.6 * chart->scale.x);
            find_borders(&(Frontiers){chart, nations, i, borders}, segments, rings->pdata[r]);
        }
        nations[i].tint = choose_tint(nations, i);
        hw_space_mark_nation(&chart->space, nations[i].land, (uint8_t)(i + 1));
    }
    hw_scene_begin_layer(chart->scene, "nations");
    for (guint i = 0; i < chart->contested->len && count > 0; i++) {
        draw_dispute(chart, &g_array_index(chart->contested, HwFeature, i), nations);
    }
    for (int i = 0; i < count; i++) {
        draw_nation(chart, &nations[i]);
        g_array_unref(nations[i].land);
        g_array_unref(nations[i].frontier);
        g_array_unref(nations[i].neighbours);
    }
    hw_scene_begin_layer(chart->scene, "borders");
    for (guint i = 0; i < borders->len; i++) {
        hw_scene_add(chart->scene, borders->pdata[i], hw_chart_paint(chart, chart->style->border));
    }
}

/* A trunk that several ways share is drawn once, as the most important of them. */
typedef struct {
    HwChart *chart;
    HwWayKind kind;
} Paving;

static void draw_new_stretch(void *context, const HwLine *stretch, int earlier)
{
    const Paving *job = context;
    if (earlier >= 0) {
        return;
    }
    HwChart *chart = job->chart;
    g_autoptr(HwLine) line = hw_chart_line(chart, stretch, chart->world->grid);
    g_autoptr(HwPath) path = hw_path_new();
    hw_path_rounded(path, line, (job->kind == HW_LANE ? 40 : 6) * chart->unit);
    hw_scene_add(chart->scene, path, hw_chart_paint(chart, chart->style->roads[job->kind]));
    hw_space_mark_line(&chart->space, line);
}

void hw_chart_roads(HwChart *chart)
{
    hw_scene_begin_layer(chart->scene, "roads");
    g_autoptr(HwSegments) segments = hw_segments_new();
    for (HwWayKind kind = HW_ROAD; kind < HW_WAY_KINDS; kind++) {
        for (guint i = 0; i < chart->roads->len; i++) {
            const HwFeature *road = &g_array_index(chart->roads, HwFeature, i);
            if (hw_way_kind_of(road) == kind) {
                hw_segments_add(segments, road->lines->pdata[0], (int)i, draw_new_stretch,
                                &(Paving){chart, kind});
            }
        }
    }
}

double hw_town_symbol_radius(const HwChart *chart, HwRank kind)
{
    static const double radii[HW_RANKS] = {[HW_CAPITAL] = 8.6, [HW_CITY] = 5.8, [HW_TOWN] = 3.5};
    return radii[kind] * chart->unit;
}

/* A town is a ring, a city a ring round a dot, and a capital a ring round a star. */
void hw_draw_town_symbol(HwChart *chart, HwRank kind, HwPoint at)
{
    const HwChartStyle *style = chart->style;
    double radius = hw_town_symbol_radius(chart, kind);
    g_autoptr(HwPath) ring = hw_path_new();
    g_autoptr(HwPath) core = hw_path_new();
    hw_path_circle(ring, at, radius);
    hw_scene_add(chart->scene, ring,
                 (HwPaint){.fill = style->paper,
                           .line = style->ink,
                           .width = (kind == HW_TOWN ? 1.25 : 1.5) * chart->unit});
    if (kind == HW_CITY) {
        hw_path_circle(core, at, radius * 0.48);
    }
    if (kind == HW_CAPITAL) {
        HwPoint star[10];
        for (int i = 0; i < 10; i++) {
            double out = radius * (i % 2 ? 0.37 : 0.88);
            star[i] =
                (HwPoint){at.x + out * hw_sin(i * HW_PI / 5), at.y - out * hw_cos(i * HW_PI / 5)};
        }
        hw_path_polygon(core, star, 10);
    }
    hw_scene_add(chart->scene, core,
                 (HwPaint){.fill = kind == HW_CAPITAL ? style->capital : style->ink});
}

void hw_chart_towns(HwChart *chart)
{
    hw_scene_begin_layer(chart->scene, "towns");
    for (guint i = chart->towns->len; i-- > 0;) {
        const HwFeature *town = &g_array_index(chart->towns, HwFeature, i);
        HwRank kind = hw_rank_of(town);
        HwPoint at = hw_chart_point(chart, hw_points(town->lines->pdata[0])[0]);
        hw_draw_town_symbol(chart, kind, at);
        hw_space_take(&chart->space, hw_box_around(at, hw_town_symbol_radius(chart, kind)));
    }
}
