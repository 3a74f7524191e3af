#include "draw/space.h"

#include "base/memory.h"

/* Cells [left, right) by [top, bottom) that a box touches; they may be off the grid. */
typedef struct {
    int left, top, right, bottom;
} Cells;

static Cells cells_of(const HwSpace *space, HwBox box)
{
    return (Cells){(int)floor(box.left / space->cell), (int)floor(box.top / space->cell),
                   (int)floor(box.right / space->cell) + 1,
                   (int)floor(box.bottom / space->cell) + 1};
}

static Cells on_grid(HwGrid grid, Cells cells)
{
    return (Cells){MAX(cells.left, 0), MAX(cells.top, 0), MIN(cells.right, grid.width),
                   MIN(cells.bottom, grid.height)};
}

HwSpace hw_space_new(const HwScene *scene, double cell)
{
    /* cairo wants rows of a multiple of four bytes. */
    HwGrid grid = {((int)(scene->size.width / cell) + 4) / 4 * 4,
                   (int)(scene->size.height / cell) + 1};
    HwSpace space = {grid, cell, hw_new0(uint8_t, hw_cells(grid)),
                     hw_new0(uint8_t, hw_cells(grid))};
    HwBox map = scene->map, all = {0, 0, grid.width * cell, grid.height * cell};
    hw_space_take(&space, (HwBox){0, 0, all.right, map.top + cell});
    hw_space_take(&space, (HwBox){0, map.bottom - cell, all.right, all.bottom});
    hw_space_take(&space, (HwBox){0, 0, map.left + cell, all.bottom});
    hw_space_take(&space, (HwBox){map.right - cell, 0, all.right, all.bottom});
    return space;
}

void hw_space_clear(HwSpace *space)
{
    g_free(space->flags);
    g_free(space->nations);
}

void hw_space_take(HwSpace *space, HwBox box)
{
    Cells cells = on_grid(space->grid, cells_of(space, box));
    for (int y = cells.top; y < cells.bottom; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            space->flags[hw_cell(space->grid, x, y)] |= HW_SPACE_TAKEN;
        }
    }
}

void hw_space_mark_line(HwSpace *space, const HwLine *line)
{
    const HwPoint *points = hw_points(line);
    for (guint i = 1; i < line->len; i++) {
        int samples = 1 + (int)(hw_apart(points[i - 1], points[i]) / space->cell);
        for (int sample = 0; sample < samples; sample++) {
            space->flags[hw_space_cell(
                space, hw_between(points[i - 1], points[i], (double)sample / samples))] |=
                HW_SPACE_LINE;
        }
    }
}

void hw_space_mark_nation(HwSpace *space, const HwPath *land, uint8_t nation)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        space->nations, CAIRO_FORMAT_A8, space->grid.width, space->grid.height, space->grid.width);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, 1 / space->cell, 1 / space->cell);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_rgba(cairo, 0, 0, 0, nation / 255.0);
    hw_set_path(cairo, land);
    cairo_fill(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

HwCover hw_space_cover(const HwSpace *space, HwBox box)
{
    Cells all = cells_of(space, box), cells = on_grid(space->grid, all);
    int open = 0, lines = 0, land = 0;
    for (int y = cells.top; y < cells.bottom; y++) {
        const uint8_t *flags = space->flags + hw_cell(space->grid, 0, y);
        for (int x = cells.left; x < cells.right; x++) {
            open += !(flags[x] & HW_SPACE_TAKEN);
            lines += (flags[x] & HW_SPACE_LINE) != 0;
            land += (flags[x] & HW_SPACE_LAND) != 0;
        }
    }
    double count = (double)(all.right - all.left) * (all.bottom - all.top);
    return (HwCover){1 - open / count, lines / count, land / count};
}
