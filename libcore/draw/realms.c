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
    if (earlier < 0) {
        return;
    }
    HwChart *chart = job->chart;
    g_autoptr(HwLine) line = hw_chart_line(chart, stretch, chart->world->grid);
    HwPath *border = hw_path_new();
    HwPath *paths[] = {border, job->nations[earlier].frontier, job->nations[job->current].frontier};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        hw_path_rounded(paths[i], line, 0.6 * chart->scale.x);
    }
    g_ptr_array_add(job->borders, border);
    g_array_append_val(job->nations[job->current].neighbours, earlier);
    hw_space_mark_line(&chart->space, line);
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
            hw_segments_add(segments, rings->pdata[r], i, add_border,
                            &(Frontiers){chart, nations, i, borders});
        }
        nations[i].tint = choose_tint(nations, i);
        hw_space_mark_nation(&chart->space, nations[i].land, (uint8_t)(i + 1));
    }
    hw_scene_begin_layer(chart->scene, "nations");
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
    HwRoadKind kind;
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
    hw_path_rounded(path, line, 6 * chart->unit);
    hw_scene_add(chart->scene, path, hw_chart_paint(chart, chart->style->roads[job->kind]));
    hw_space_mark_line(&chart->space, line);
}

void hw_chart_roads(HwChart *chart)
{
    hw_scene_begin_layer(chart->scene, "roads");
    g_autoptr(HwSegments) segments = hw_segments_new();
    for (HwRoadKind kind = HW_ROAD; kind < HW_ROAD_KINDS; kind++) {
        for (guint i = 0; i < chart->roads->len; i++) {
            const HwFeature *road = &g_array_index(chart->roads, HwFeature, i);
            if (hw_feature_kind(road, hw_road_kinds, HW_ROAD_KINDS) == (int)kind) {
                hw_segments_add(segments, road->lines->pdata[0], (int)i, draw_new_stretch,
                                &(Paving){chart, kind});
            }
        }
    }
}

double hw_town_symbol_radius(const HwChart *chart, HwTownKind kind)
{
    static const double radii[HW_TOWN_KINDS] = {
        [HW_CAPITAL] = 8.6, [HW_CITY] = 5.8, [HW_TOWN] = 3.5};
    return radii[kind] * chart->unit;
}

/* A town is a ring, a city a ring round a dot, and a capital a ring round a star. */
void hw_draw_town_symbol(HwChart *chart, HwTownKind kind, HwPoint at)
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
        HwTownKind kind = (HwTownKind)hw_feature_kind(town, hw_town_kinds, HW_TOWN_KINDS);
        HwPoint at = hw_chart_point(chart, hw_points(town->lines->pdata[0])[0]);
        hw_draw_town_symbol(chart, kind, at);
        hw_space_take(&chart->space, hw_box_around(at, hw_town_symbol_radius(chart, kind)));
    }
}
