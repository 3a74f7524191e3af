/* A nation's name, in spaced capitals on the best arc inside its land. */
#include "draw/chart.h"

/* A name along a shallow parabola. */
typedef struct {
    HwPoint middle, along; /* `along` is a unit vector */
    double size;
    double bend; /* the slope at its end */
} Arc;

/* The middle of a capital letter `offset` sizes from the middle of the name, and its heading. */
static HwPoint point_on(const Arc *arc, double half_width, double offset, HwPoint *heading)
{
    double slope = arc->bend * offset / half_width, x = offset * arc->size, y = slope * x / 2;
    double length = sqrt(1 + slope * slope);
    if (heading) {
        *heading = (HwPoint){(arc->along.x - slope * arc->along.y) / length,
                             (arc->along.y + slope * arc->along.x) / length};
    }
    return (HwPoint){arc->middle.x + x * arc->along.x - y * arc->along.y,
                     arc->middle.y + x * arc->along.y + y * arc->along.x};
}

typedef struct {
    const HwSpace *space;
    const HwText *text;
    uint8_t nation;
    HwPoint heart; /* the middle of its land */
    double radius; /* of a disc of its area, px */
    HwBox bounds;
} Realm;

static Realm measure_realm(const HwSpace *space, const HwText *text, uint8_t nation)
{
    Realm realm = {space, text, nation, {0, 0}, 0, {G_MAXDOUBLE, G_MAXDOUBLE, 0, 0}};
    double cells = 0;
    for (int y = 0; y < space->grid.height; y += 2) {
        for (int x = 0; x < space->grid.width; x += 2) {
            if (space->nations[hw_cell(space->grid, x, y)] != nation) {
                continue;
            }
            HwPoint at = {x * space->cell, y * space->cell};
            HwBox box = realm.bounds;
            realm.heart = hw_between(realm.heart, at, 1 / ++cells);
            realm.bounds = (HwBox){MIN(box.left, at.x), MIN(box.top, at.y), MAX(box.right, at.x),
                                   MAX(box.bottom, at.y)};
        }
    }
    realm.radius = 2 * space->cell * sqrt(cells / HW_PI);
    return realm;
}

/* Adds to `fault` what the name would lie on, and stops once that passes `limit`. */
static double fault_of(const Realm *realm, const Arc *arc, double fault, double limit)
{
    const HwSpace *space = realm->space;
    const GArray *glyphs = realm->text->glyphs;
    double half = realm->text->width / 2;
    for (guint i = 0; i < glyphs->len && fault < limit; i++) {
        HwPoint at = point_on(arc, half, g_array_index(glyphs, HwGlyph, i).middle - half, NULL);
        for (int corner = 0; corner < 4; corner++) {
            HwCell cell =
                hw_space_cell(space, (HwPoint){at.x + arc->size * (corner % 2 ? 0.6 : -0.6),
                                               at.y + arc->size * (corner / 2 ? 0.6 : -0.6)});
            if (space->nations[cell] != realm->nation) {
                fault += (space->nations[cell] ? 12.0 : 0.8) / glyphs->len;
            } else if (!(space->flags[cell] & HW_SPACE_LAND)) {
                fault += 0.3 / glyphs->len;
            }
        }
    }
    for (guint i = 0; i < 2 * glyphs->len - 1 && fault < limit; i++) {
        /* Even places are letters, odd ones the gaps between them. */
        double offset = (g_array_index(glyphs, HwGlyph, i / 2).middle +
                         g_array_index(glyphs, HwGlyph, (i + 1) / 2).middle) /
                            2 -
                        half;
        HwCover cover = hw_space_cover(
            space, hw_box_around(point_on(arc, half, offset, NULL), 0.56 * arc->size));
        fault += cover.taken > 0 ? limit : 0.7 * cover.lines / glyphs->len;
    }
    return fault;
}

/* Tries every heading and bend about the middle and size of `arc`. */
static void try_arcs(const Realm *realm, Arc arc, double fault, Arc *best, double *least_fault)
{
    static const double slopes[] = {0, -0.18, 0.18, -0.4, 0.4, -0.7, 0.7, -1.15, 1.15},
                        bends[] = {0.2, -0.2};
    for (size_t i = 0; i < G_N_ELEMENTS(slopes) && fault + 0.3 * fabs(slopes[i]) < *least_fault;
         i++) {
        double length = hw_hypot(1, slopes[i]);
        arc.along = (HwPoint){1 / length, slopes[i] / length};
        for (size_t j = 0; j < G_N_ELEMENTS(bends); j++) {
            arc.bend = bends[j];
            double found = fault_of(realm, &arc, fault + 0.3 * fabs(slopes[i]), *least_fault);
            if (found < *least_fault) {
                *least_fault = found;
                *best = arc;
            }
        }
    }
}

static void draw_arc(HwChart *chart, const HwText *text, const Arc *arc)
{
    g_autoptr(HwPath) path = hw_path_new();
    double half = text->width / 2, size = arc->size;
    for (guint i = 0; i < text->glyphs->len; i++) {
        const HwGlyph *glyph = &g_array_index(text->glyphs, HwGlyph, i);
        HwPoint heading, at = point_on(arc, half, glyph->middle - half, &heading);
        hw_add_glyph(path, glyph, at, heading, size, HW_CAP_HEIGHT / 2);
    }
    hw_add_label(chart, path, chart->style->nation.colour, 2.6);
    for (int step = 0; step <= (int)(4 * text->width); step++) {
        hw_space_take(&chart->space,
                      hw_box_around(point_on(arc, half, step / 4.0 - half, NULL), 0.48 * size));
    }
}

static void label_nation(HwChart *chart, guint index)
{
    enum { SIZES = 6, PLACES = 24 };
    const HwTextStyle *style = &chart->style->nation;
    g_autofree char *name =
        g_utf8_strup(hw_feature_text(&g_array_index(chart->nations, HwFeature, index), "name"), -1);
    g_auto(HwText) text = hw_text_set(chart->typesetter, style, name);
    Realm realm = measure_realm(&chart->space, &text, (uint8_t)(index + 1));
    if (text.width <= 0 || realm.radius == 0) {
        return;
    }
    double smallest = 0.42 * style->size * chart->unit, least_fault = 6;
    double largest =
        CLAMP(1.35 * realm.radius / MAX(text.width, 7), smallest, style->size * chart->unit);
    HwBox box = hw_box_grown(realm.bounds, 2 * smallest);
    Arc best = {.size = 0};
    for (int step = 0; step < SIZES; step++) {
        double size = largest + (smallest - largest) * step / (SIZES - 1);
        for (int place = 0; place < PLACES * PLACES; place++) {
            int column = place % PLACES, row = place / PLACES;
            HwPoint at = {box.left + (box.right - box.left) * (column + 0.5) / PLACES,
                          box.top + (box.bottom - box.top) * (row + 0.5) / PLACES};
            double fault = 1.6 * (1 - size / largest) +
                           0.6 * hw_apart(at, realm.heart) / (realm.radius + 2 * smallest);
            try_arcs(&realm, (Arc){.middle = at, .size = size}, fault, &best, &least_fault);
        }
    }
    if (best.size > 0) {
        draw_arc(chart, &text, &best);
    }
}

void hw_label_nations(HwChart *chart)
{
    for (guint i = 0; i < MIN(chart->nations->len, G_MAXUINT8); i++) {
        label_nation(chart, i);
    }
}
