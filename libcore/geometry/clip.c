#include "geometry/clip.h"

/* Added to an id for each further piece. */
enum { PIECE_IDS = 100000 };

static HwPoint edge_between(const HwRegionTest *region, HwPoint inside, HwPoint outside)
{
    for (int i = 0; i < 24; i++) {
        HwPoint middle = hw_between(inside, outside, 0.5);
        *(region->holds(region->context, middle) ? &inside : &outside) = middle;
    }
    return inside;
}

GPtrArray *hw_clip_line(const HwLine *line, const HwRegionTest *region)
{
    GPtrArray *pieces = hw_lines_new();
    HwLine *piece = NULL;
    HwPoint last = hw_points(line)[0];
    for (guint i = 0; i < line->len; i++) {
        HwPoint from = last, to = hw_points(line)[i];
        int steps = 1 + (int)(hw_apart(from, to) / region->grain);
        for (int step = 1; step <= steps; step++) {
            HwPoint at = step < steps ? hw_between(from, to, (double)step / steps) : to;
            bool inside = region->holds(region->context, at);
            if (inside && !piece) {
                g_ptr_array_add(pieces, piece = hw_line_new());
                if (i > 0) {
                    hw_line_add(piece, edge_between(region, at, last));
                }
            } else if (!inside && piece) {
                hw_line_add(piece, edge_between(region, last, at));
                piece = NULL;
            }
            if (inside && step == steps) {
                hw_line_add(piece, at);
            }
            last = at;
        }
    }
    return pieces;
}

void hw_geojson_pieces(HwGeoJson *file, json_t *properties, const HwLine *line,
                       const HwRegionTest *region)
{
    g_autoptr(GPtrArray) pieces = hw_clip_line(line, region);
    for (guint i = 0; i < pieces->len; i++) {
        json_t *own = json_copy(properties);
        if (i > 0) {
            json_int_t id = json_integer_value(json_object_get(own, "id"));
            json_object_set_new(own, "id", json_integer(id + (json_int_t)i * PIECE_IDS));
        }
        if (!hw_same_point(hw_points(pieces->pdata[i])[0], hw_points(line)[0])) {
            json_object_set_new(own, "cut", json_true());
        }
        const HwLine *piece = pieces->pdata[i];
        if (json_object_get(own, "next") &&
            !hw_same_point(hw_points(piece)[piece->len - 1], hw_points(line)[line->len - 1])) {
            json_object_set_new(own, "next", json_null());
        }
        hw_geojson_line(file, own, pieces->pdata[i]);
    }
}

void hw_geojson_clipped(HwGeoJson *file, const HwFeature *feature, const HwRegionTest *region)
{
    const HwLine *line = feature->lines->pdata[0];
    HwPoint first = hw_points(line)[0];
    if (line->len == 1) {
        if (region->holds(region->context, first)) {
            hw_geojson_point(file, json_incref(feature->properties), first);
        }
    } else if (line->len > 3 && hw_same_point(first, hw_points(line)[line->len - 1])) {
        g_autoptr(GPtrArray) pieces = hw_clip_line(line, region);
        if (pieces->len > 0 ||
            region->holds(region->context,
                          hw_between(first, hw_points(line)[line->len / 2], 0.5))) {
            hw_geojson_polygon(file, json_incref(feature->properties),
                               &(HwPolygon){.rings = feature->lines});
        }
    } else {
        hw_geojson_pieces(file, feature->properties, line, region);
    }
}
