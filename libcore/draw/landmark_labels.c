/* The names of waters, ranges and forests, each on a gentle curve that follows its line. */
#include "draw/chart.h"

#include "base/text_file.h"

typedef struct {
    HwChart *chart;
    HwLandmarkKind kind;
    const HwText *text;
    double size; /* px */
} Lettering;

/* A quadratic Bezier curve through the middle of the letters, from left to right. */
typedef struct {
    HwPoint start, pull, end;
} Curve;

static HwPoint on_curve(const Curve *curve, double t, HwPoint *heading)
{
    HwPoint a = hw_between(curve->start, curve->pull, t),
            b = hw_between(curve->pull, curve->end, t);
    double length = hw_apart(a, b) + 1e-9;
    *heading = (HwPoint){(b.x - a.x) / length, (b.y - a.y) / length};
    return hw_between(a, b, t);
}

/* The point at a distance along a line; beyond its ends, the ends. */
static HwPoint along(const HwLine *line, double distance)
{
    const HwPoint *points = hw_points(line);
    for (guint i = 1; i < line->len; i++) {
        double step = hw_apart(points[i - 1], points[i]);
        if (distance < step) {
            return hw_between(points[i - 1], points[i], MAX(distance, 0) / (step + 1e-9));
        }
        distance -= step;
    }
    return points[line->len - 1];
}

/* A curve of `width` that follows the line about the distance `middle`, `aside` above it. */
static Curve follow(const HwLine *line, double middle, double width, double aside, double levelling)
{
    HwPoint first = along(line, middle - 0.6 * width), last = along(line, middle + 0.6 * width);
    HwPoint centre = hw_between(
        along(line, middle),
        hw_between(along(line, middle - width / 5), along(line, middle + width / 5), 0.5), 0.67);
    HwPoint axis = {fabs(last.x - first.x) + levelling * width + 1e-6,
                    last.x >= first.x ? last.y - first.y : first.y - last.y};
    double length = hw_hypot(axis.x, axis.y);
    axis = (HwPoint){axis.x / length, axis.y / length};
    HwPoint chord = hw_between(first, last, 0.5), up = {axis.y, -axis.x};
    double bow = CLAMP((centre.x - chord.x) * up.x + (centre.y - chord.y) * up.y, -0.07 * width,
                       0.07 * width);
    HwPoint base = {centre.x + up.x * (aside - bow), centre.y + up.y * (aside - bow)};
    return (Curve){{base.x - axis.x * width / 2, base.y - axis.y * width / 2},
                   {base.x + 2 * bow * up.x, base.y + 2 * bow * up.y},
                   {base.x + axis.x * width / 2, base.y + axis.y * width / 2}};
}

static HwBox box_at(const Lettering *job, const Curve *curve, int step, int steps)
{
    HwPoint heading;
    return hw_box_around(on_curve(curve, (double)step / steps, &heading), 0.42 * job->size);
}

static int steps_for(const Lettering *job) { return 1 + (int)(1.6 * job->text->width); }

static double fault_of(const Lettering *job, const Curve *curve)
{
    int steps = steps_for(job);
    double fault = 0.25 * fabs(curve->end.y - curve->start.y) / hw_apart(curve->start, curve->end);
    for (int step = 0; step <= steps; step++) {
        HwCover cover = hw_space_cover(&job->chart->space, box_at(job, curve, step, steps));
        if (cover.taken > 0 || (job->kind == HW_SEA_MARK && cover.land > 0)) {
            return G_MAXDOUBLE;
        }
        double astray = job->kind == HW_LAKE_MARK ? 0.25 * cover.land : 1 - cover.land;
        fault += (5 * cover.lines + (job->kind == HW_SEA_MARK ? 0 : 3 * astray)) / steps;
    }
    return fault;
}

static void draw_along(const Lettering *job, const Curve *curve, const HwTextStyle *style)
{
    g_autoptr(HwPath) path = hw_path_new();
    for (guint i = 0; i < job->text->glyphs->len; i++) {
        const HwGlyph *glyph = &g_array_index(job->text->glyphs, HwGlyph, i);
        HwPoint heading, at = on_curve(curve, glyph->middle / job->text->width, &heading);
        hw_add_glyph(path, glyph, at, heading, job->size, 0.27);
    }
    bool on_water = job->kind == HW_SEA_MARK;
    hw_add_label(job->chart, path, style->colour, on_water ? 0 : 2.8);
    for (int step = 0; step <= steps_for(job); step++) {
        hw_space_take(&job->chart->space,
                      hw_box_grown(box_at(job, curve, step, steps_for(job)), 0.2 * job->size));
    }
}

static void label_landmark(HwChart *chart, const HwFeature *landmark, HwLandmarkKind kind)
{
    enum { PLACES = 17 };
    static const double asides[HW_LANDMARK_KINDS][5] = {{0.85, -0.85, 1.15, -1.15, 1.4},
                                                        {0, 1.1, -1.1, 1.9, -1.9},
                                                        {0, 1, -1, 2.5, -2.5},
                                                        {0, 1, -1, 2, -2},
                                                        {0, 1, -1, 2, -2}};
    const HwTextStyle *style = &chart->style->landmarks[kind];
    g_auto(HwText) text = hw_text_set(chart->typesetter, style, hw_feature_text(landmark, "name"));
    g_autoptr(HwLine) line = hw_chart_line(chart, landmark->lines->pdata[0], chart->world->grid);
    double length = 0,
           breadth = sqrt(MAX(hw_feature_number(landmark, "area"), 0) /
                          hw_world_cell_area(chart->world) * chart->scale.x * chart->scale.y);
    for (guint i = 1; i < line->len; i++) {
        length += hw_apart(hw_points(line)[i - 1], hw_points(line)[i]);
    }
    Lettering job = {chart, kind, &text, style->size * chart->unit};
    if (kind == HW_SEA_MARK) {
        job.size *= CLAMP(breadth / (520 * chart->unit), 0.56, 1);
    }
    double width = text.width * job.size, least_fault = kind == HW_SEA_MARK ? 3 : 1.1;
    /* What is small at this scale goes unnamed. */
    if (width <= 0 || (kind == HW_LAKE_MARK ? breadth < 24 * chart->unit : length < 0.8 * width) ||
        (kind == HW_RIVER_MARK && breadth < 105 * chart->unit)) {
        return;
    }
    Curve best = {{0, 0}, {0, 0}, {0, 0}};
    for (int place = 0; place < PLACES * 5; place++) {
        double share = (place % PLACES + 0.5) / PLACES, aside = asides[kind][place / PLACES];
        Curve curve = follow(line, share * length, width, aside * job.size,
                             kind == HW_LAKE_MARK || kind == HW_SEA_MARK ? 0.8 : 0);
        double fault = fault_of(&job, &curve) + 0.5 * fabs(share - 0.5) + 0.12 * fabs(aside);
        best = fault < least_fault ? curve : best;
        least_fault = MIN(fault, least_fault);
    }
    if (!hw_same_point(best.start, best.end)) {
        draw_along(&job, &best, style);
    }
}

void hw_label_landmarks(HwChart *chart, HwLandmarkKind kind)
{
    for (guint i = 0; i < chart->landmarks->len; i++) {
        const HwFeature *landmark = &g_array_index(chart->landmarks, HwFeature, i);
        if (hw_word_index(hw_landmark_kinds, hw_feature_text(landmark, "kind")) == (int)kind) {
            label_landmark(chart, landmark, kind);
        }
    }
}
