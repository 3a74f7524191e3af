#include "geometry/contours.h"

#include "base/memory.h"

typedef struct {
    const float *values;
    HwGrid grid;
    float level;
    bool *traced; /* for each cell, whether the ring along its west side is */
} Tracer;

HW_INLINE bool is_above(const Tracer *tracer, int x, int y)
{
    return hw_inside(tracer->grid, x, y) &&
           tracer->values[hw_cell(tracer->grid, x, y)] > tracer->level;
}

/* Where the level is passed on the way from a cell above it to the neighbour `out`. */
static HwPoint crossing(const Tracer *tracer, int x, int y, int out)
{
    double share = 1.5;
    if (hw_inside(tracer->grid, x + hw_dx[out], y + hw_dy[out])) {
        const float *high = tracer->values + hw_cell(tracer->grid, x, y);
        float low = high[hw_step(tracer->grid, out)];
        share = isnan(low) ? 0.5 : (double)hw_clamp((*high - tracer->level) / (*high - low), 0, 1);
    }
    return (HwPoint){x + 0.5 + share * hw_dx[out], y + 0.5 + share * hw_dy[out]};
}

static HwLine *trace(const Tracer *tracer, int start_x, int start_y)
{
    enum { WEST = 4 };
    HwLine *ring = hw_line_new();
    int x = start_x, y = start_y, out = WEST;
    do {
        tracer->traced[hw_cell(tracer->grid, x, y)] |= out == WEST;
        hw_line_add(ring, crossing(tracer, x, y, out));
        int ahead = (out + 2) % HW_NEIGHBOURS;
        if (!is_above(tracer, x + hw_dx[ahead], y + hw_dy[ahead])) {
            out = ahead;
        } else if (is_above(tracer, x + hw_dx[out + 1], y + hw_dy[out + 1])) {
            x += hw_dx[out + 1];
            y += hw_dy[out + 1];
            out = ahead ^ 4;
        } else {
            x += hw_dx[ahead];
            y += hw_dy[ahead];
        }
    } while (x != start_x || y != start_y || out != WEST);
    hw_line_add(ring, hw_points(ring)[0]);
    return ring;
}

GPtrArray *hw_contours(const float *values, HwGrid grid, float level)
{
    g_autofree bool *traced = hw_new0(bool, hw_cells(grid));
    const Tracer tracer = {values, grid, level, traced};
    GPtrArray *rings = hw_lines_new();
    for (int y = 0; y < grid.height; y++) {
        const float *row = values + hw_cell(grid, 0, y);
        bool was_above = false;
        for (int x = 0; x < grid.width; x++) {
            bool above = row[x] > level;
            if (above && !was_above && !traced[hw_cell(grid, x, y)]) {
                g_ptr_array_add(rings, trace(&tracer, x, y));
            }
            was_above = above;
        }
    }
    return rings;
}
