/* Names are placed from the most important down, each in the best room left. */
#include "draw/chart.h"

void hw_add_label(HwChart *chart, HwPath *path, HwColour colour, double halo)
{
    if (halo > 0) {
        hw_scene_add(chart->scene, path,
                     (HwPaint){.line = chart->style->halo, .width = halo * chart->unit});
    }
    hw_scene_add(chart->scene, path, (HwPaint){.fill = colour});
}

/* A side of a symbol on which its name can stand. */
typedef struct {
    double x, y;  /* the direction */
    double fault; /* how much less readers like it */
} Side;

static const Side sides[] = {{0.8, -0.6, 0},     {1, 0, 0.02},   {0.8, 0.6, 0.08},
                             {-0.8, -0.6, 0.12}, {-1, 0, 0.12},  {-0.8, 0.6, 0.18},
                             {0, -1, 0.16},      {0, 1, 0.22},   {0.3, -1, 0.2},
                             {-0.3, -1, 0.24},   {0.3, 1, 0.26}, {-0.3, 1, 0.3}};

/* Where the baseline starts. `ink` is the text's box about that point. */
static HwPoint start_for(Side side, HwPoint town, double gap, HwBox ink, double size)
{
    double along = fabs(side.x) > 0.5 ? (side.x < 0) : 0.5 - side.x;
    double baseline = HW_CAP_HEIGHT * size * (0.42 + 0.5 * side.y);
    if (fabs(side.y) == 1) {
        baseline = side.y < 0 ? -gap - ink.bottom : gap - ink.top;
    }
    double out = fabs(side.x) > 0.5 ? copysign(gap, side.x) : 0;
    return (HwPoint){town.x + out - ink.left - along * (ink.right - ink.left), town.y + baseline};
}

static HwBox moved(HwBox box, HwPoint by)
{
    return (HwBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static void label_town(HwChart *chart, const HwFeature *town, HwRank kind)
{
    const HwTextStyle *style = &chart->style->towns[kind];
    g_auto(HwText) text = hw_text_set(chart->typesetter, style, hw_feature_text(town, "name"));
    double size = style->size * chart->unit, least_fault = G_MAXDOUBLE;
    g_autoptr(HwPath) trial = hw_text_path(&text, (HwPoint){0, 0}, size);
    if (trial->len == 0 || text.width * size > chart->scene->size.width) {
        return;
    }
    HwBox ink = hw_path_bounds(trial);
    HwPoint at = hw_chart_point(chart, hw_points(town->lines->pdata[0])[0]), best = at;
    /* A capital's name looks farther afield before it gives up. */
    for (int ring = 0; ring < (kind == HW_CAPITAL ? 8 : 2); ring++) {
        double gap = hw_town_symbol_radius(chart, kind) + (4.1 + 4 * ring) * chart->unit;
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            HwPoint start = start_for(sides[i], at, gap, ink, size);
            HwCover cover = hw_space_cover(&chart->space, moved(ink, start));
            double astride = 1 - fabs(1 - 2 * cover.land);
            double fault =
                sides[i].fault + 0.5 * ring + 6 * cover.lines + 0.6 * astride + 0.3 * cover.land;
            if (cover.taken == 0 && fault < least_fault) {
                least_fault = fault;
                best = start;
            }
        }
    }
    if (least_fault == G_MAXDOUBLE) {
        return;
    }
    g_autoptr(HwPath) path = hw_text_path(&text, best, size);
    hw_add_label(chart, path, style->colour, 3.2);
    hw_space_take(&chart->space, hw_box_grown(moved(ink, best), 2.5 * chart->unit));
}

static void label_towns(HwChart *chart, HwRank kind)
{
    for (guint i = 0; i < chart->towns->len; i++) {
        const HwFeature *town = &g_array_index(chart->towns, HwFeature, i);
        if (hw_rank_of(town) == kind) {
            label_town(chart, town, kind);
        }
    }
}

void hw_chart_lettering(HwChart *chart)
{
    hw_scene_begin_layer(chart->scene, "lettering");
    label_towns(chart, HW_CAPITAL);
    hw_label_nations(chart);
    label_towns(chart, HW_CITY);
    hw_label_landmarks(chart, HW_SEA_MARK);
    hw_label_landmarks(chart, HW_LAKE_MARK);
    label_towns(chart, HW_TOWN);
    hw_label_landmarks(chart, HW_RANGE_MARK);
    hw_label_landmarks(chart, HW_RIVER_MARK);
    hw_label_landmarks(chart, HW_FOREST_MARK);
}
