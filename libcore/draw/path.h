/* Paths, boxes and curves, in pixels. */
#pragma once

#include "geometry/line.h"

#include <cairo.h>

/* An array of cairo_path_data_t. */
typedef GArray HwPath;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwPath, g_array_unref)

typedef struct {
    double left, top, right, bottom;
} HwBox;

/* A quadratic Bezier curve. */
typedef struct {
    HwPoint start, pull, end;
} HwCurve;

HwPath *hw_path_new(void);
void hw_path_move(HwPath *path, HwPoint to);
void hw_path_line(HwPath *path, HwPoint to);
void hw_path_close(HwPath *path);

/* Goes on along a curve, from its start. */
void hw_path_curve(HwPath *path, HwCurve curve);

void hw_path_segment(HwPath *path, HwPoint from, HwPoint to);
void hw_path_polygon(HwPath *path, const HwPoint *points, int count);
void hw_path_box(HwPath *path, HwBox box);
void hw_path_circle(HwPath *path, HwPoint centre, double radius);

/* A line whose corners are cut by at most `rounding`. One that ends where it starts is closed. */
void hw_path_rounded(HwPath *path, const HwLine *line, double rounding);

/* The outline of a stroke that has a width at each point. Strokes of one path may overlap. */
void hw_path_stroke(HwPath *path, const HwPoint *points, const double *widths, int count);

/* Parallel lines `pitch` apart that rise to the right and cover a box, `phase` of a pitch along. */
void hw_path_hatching(HwPath *path, HwBox box, double pitch, double phase);

/* Adds a figure, scaled and then moved to `at`. It is written as in SVG, with the commands M, L, Q
 * and Z, and O for a circle's centre and radius. */
void hw_path_figure(HwPath *path, const char *figure, HwPoint at, double scale);

void hw_path_append(HwPath *path, const HwPath *other, const cairo_matrix_t *matrix);
void hw_set_path(cairo_t *cairo, const HwPath *path);

/* Of the points, control points too; inside out if there are none. */
HwBox hw_path_bounds(const HwPath *path);

/* The point at `t`, from 0 to 1, and the unit vector along the curve there. */
HwPoint hw_on_curve(const HwCurve *curve, double t, HwPoint *heading);

static const HwBox hw_no_box = {G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE};

static inline HwBox hw_box_with(HwBox box, HwPoint point)
{
    return (HwBox){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                   MAX(box.bottom, point.y)};
}

static inline HwBox hw_box_union(HwBox a, HwBox b)
{
    return (HwBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom)};
}

static inline HwBox hw_box_grown(HwBox box, double by)
{
    return (HwBox){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline HwBox hw_box_moved(HwBox box, HwPoint by)
{
    return (HwBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline HwBox hw_box_around(HwPoint centre, double radius)
{
    return hw_box_grown((HwBox){centre.x, centre.y, centre.x, centre.y}, radius);
}

static inline HwPoint hw_box_centre(HwBox box)
{
    return (HwPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool hw_boxes_meet(HwBox a, HwBox b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool hw_box_holds(HwBox box, HwPoint point)
{
    return hw_boxes_meet(box, hw_box_around(point, 0));
}

HwBox hw_line_bounds(const HwLine *line);
