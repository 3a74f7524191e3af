/* Building paths. */
#pragma once

#include "draw/scene.h"

HwPath *hw_path_new(void);
void hw_path_move(HwPath *path, HwPoint to);
void hw_path_line(HwPath *path, HwPoint to);
void hw_path_curve(HwPath *path, HwPoint first, HwPoint second, HwPoint to);
void hw_path_close(HwPath *path);

void hw_path_polygon(HwPath *path, const HwPoint *points, int count);
void hw_path_box(HwPath *path, HwBox box);
void hw_path_circle(HwPath *path, HwPoint centre, double radius);

/* A line whose corners are cut by at most `rounding`. One that ends where it starts is closed. */
void hw_path_rounded(HwPath *path, const HwLine *line, double rounding);

void hw_path_append(HwPath *path, const HwPath *other, const cairo_matrix_t *matrix);

/* Of the points, control points too; inside out if there are none. */
HwBox hw_path_bounds(const HwPath *path);

static inline HwBox hw_box_grown(HwBox box, double by)
{
    return (HwBox){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline HwBox hw_box_around(HwPoint centre, double radius)
{
    return hw_box_grown((HwBox){centre.x, centre.y, centre.x, centre.y}, radius);
}
