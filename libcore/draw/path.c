#include "draw/path.h"

HwPath *hw_path_new(void) { return g_array_new(FALSE, FALSE, sizeof(cairo_path_data_t)); }

static void add(HwPath *path, cairo_path_data_type_t type, const HwPoint *points, int count)
{
    cairo_path_data_t data[4] = {{.header = {type, count + 1}}};
    for (int i = 0; i < count; i++) {
        data[i + 1] = (cairo_path_data_t){.point = {points[i].x, points[i].y}};
    }
    g_array_append_vals(path, data, (guint)count + 1);
}

void hw_path_move(HwPath *path, HwPoint to) { add(path, CAIRO_PATH_MOVE_TO, &to, 1); }

void hw_path_line(HwPath *path, HwPoint to) { add(path, CAIRO_PATH_LINE_TO, &to, 1); }

void hw_path_curve(HwPath *path, HwPoint first, HwPoint second, HwPoint to)
{
    add(path, CAIRO_PATH_CURVE_TO, (HwPoint[]){first, second, to}, 3);
}

void hw_path_close(HwPath *path) { add(path, CAIRO_PATH_CLOSE_PATH, NULL, 0); }

void hw_path_polygon(HwPath *path, const HwPoint *points, int count)
{
    for (int i = 0; i < count; i++) {
        (i ? hw_path_line : hw_path_move)(path, points[i]);
    }
    hw_path_close(path);
}

void hw_path_box(HwPath *path, HwBox box)
{
    hw_path_polygon(path,
                    (HwPoint[]){{box.left, box.top},
                                {box.right, box.top},
                                {box.right, box.bottom},
                                {box.left, box.bottom}},
                    4);
}

void hw_path_circle(HwPath *path, HwPoint centre, double radius)
{
    const double handle = 0.5523; /* of a Bezier quarter circle */
    double x = radius, y = 0;
    hw_path_move(path, (HwPoint){centre.x + x, centre.y});
    for (int quarter = 0; quarter < 4; quarter++) {
        double next_x = -y, next_y = x;
        hw_path_curve(path,
                      (HwPoint){centre.x + x + handle * next_x, centre.y + y + handle * next_y},
                      (HwPoint){centre.x + next_x + handle * x, centre.y + next_y + handle * y},
                      (HwPoint){centre.x + next_x, centre.y + next_y});
        x = next_x;
        y = next_y;
    }
    hw_path_close(path);
}

void hw_path_rounded(HwPath *path, const HwLine *line, double rounding)
{
    const HwPoint *points = hw_points(line);
    hw_path_move(path, points[0]);
    for (guint i = 1; i < line->len; i++) {
        HwPoint corner = points[i], before = points[i - 1],
                after = points[MIN(i + 1, line->len - 1)];
        double in = hw_apart(before, corner), out = hw_apart(corner, after);
        if (MIN(MIN(in, out) / 2, rounding) < 0.75) { /* too small a cut to see */
            hw_path_line(path, corner);
            continue;
        }
        HwPoint start = hw_between(corner, before, MIN(0.5, rounding / in)),
                end = hw_between(corner, after, MIN(0.5, rounding / out));
        hw_path_line(path, start);
        hw_path_curve(path, hw_between(start, corner, 2.0 / 3), hw_between(end, corner, 2.0 / 3),
                      end);
    }
    if (hw_same_point(points[0], points[line->len - 1])) {
        hw_path_close(path);
    }
}

void hw_path_append(HwPath *path, const HwPath *other, const cairo_matrix_t *matrix)
{
    guint start = path->len;
    g_array_append_vals(path, other->data, other->len);
    cairo_path_data_t *data = (cairo_path_data_t *)(void *)path->data;
    for (guint i = start; i < path->len; i += (guint)data[i].header.length) {
        for (guint j = i + 1; j < i + (guint)data[i].header.length; j++) {
            cairo_matrix_transform_point(matrix, &data[j].point.x, &data[j].point.y);
        }
    }
}

HwBox hw_path_bounds(const HwPath *path)
{
    HwBox box = {G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE};
    const cairo_path_data_t *data = (const cairo_path_data_t *)(const void *)path->data;
    for (guint i = 0; i < path->len; i += (guint)data[i].header.length) {
        for (guint j = i + 1; j < i + (guint)data[i].header.length; j++) {
            double x = data[j].point.x, y = data[j].point.y;
            box = (HwBox){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x), MAX(box.bottom, y)};
        }
    }
    return box;
}
