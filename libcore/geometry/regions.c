#include "geometry/regions.h"

#include "base/memory.h"
#include "base/sets.h"

static int end_of_run(const HwClasses *classes, HwCell row, int x)
{
    int width = classes->grid.width, value = hw_class_of(classes, row + x);
    uint64_t eight = (uint64_t)value * 0x0101010101010101U;
    while (classes->bytes && x + 8 <= width &&
           memcmp(classes->bytes + row + x, &eight, sizeof eight) == 0) {
        x += 8;
    }
    while (x < width && hw_class_of(classes, row + x) == value) {
        x++;
    }
    return x;
}

HwRegions hw_find_runs(const HwClasses *classes, int wanted)
{
    HwGrid grid = classes->grid;
    HwRegions found = {.grid = grid, .row_starts = hw_new(int, grid.height + 1)};
    /* Room for one, so that even no runs are an array, whose end can be reckoned. */
    GArray *runs = g_array_sized_new(FALSE, FALSE, sizeof(HwRun), 1);
    for (int y = 0; y < grid.height; y++) {
        HwCell row = hw_cell(grid, 0, y);
        found.row_starts[y] = (int)runs->len;
        for (int x = 0; x < grid.width;) {
            HwRun run = {y, x, end_of_run(classes, row, x), -1};
            int value = hw_class_of(classes, row + x);
            if (wanted == HW_EVERY_CLASS ? value != 0 : value == wanted) {
                g_array_append_val(runs, run);
            }
            x = run.end;
        }
    }
    found.run_count = found.row_starts[grid.height] = (int)runs->len;
    found.runs = (HwRun *)(void *)g_array_free(runs, FALSE);
    return found;
}

static void join_to_row_above(const HwRegions *found, int y, int *parents)
{
    int above = found->row_starts[y - 1], below = found->row_starts[y];
    while (above < found->row_starts[y] && below < found->row_starts[y + 1]) {
        const HwRun *a = &found->runs[above], *b = &found->runs[below];
        if (a->begin <= b->end && b->begin <= a->end) {
            hw_join_sets(parents, above, below);
        }
        if (a->end < b->end) {
            above++;
        } else {
            below++;
        }
    }
}

/* Joins the run at the west end of row `y` to those that it touches at the east end. */
static void join_across_seam(const HwRegions *found, int y, int *parents)
{
    int west = found->row_starts[y];
    if (west == found->row_starts[y + 1] || found->runs[west].begin > 0) {
        return;
    }
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, found->grid.height - 1); row++) {
        int east = found->row_starts[row + 1] - 1;
        if (east >= found->row_starts[row] && found->runs[east].end == found->grid.width) {
            hw_join_sets(parents, west, east);
        }
    }
}

HwRegions hw_find_regions(const uint8_t *classes, HwGrid grid, uint8_t wanted)
{
    HwRegions found = hw_find_runs(&(HwClasses){grid, .bytes = classes}, wanted);
    g_autofree int *parents = hw_new(int, found.run_count);
    for (int i = 0; i < found.run_count; i++) {
        parents[i] = i;
    }
    for (int y = 1; y < grid.height; y++) {
        join_to_row_above(&found, y, parents);
    }
    for (int y = 0; grid.wraps && y < grid.height; y++) {
        join_across_seam(&found, y, parents);
    }
    for (int i = 0; i < found.run_count; i++) {
        int root = hw_set_of(parents, i);
        found.runs[i].region = root == i ? found.count++ : found.runs[root].region;
    }
    found.regions = hw_new0(HwRegion, found.count);
    for (int i = found.run_count - 1; i >= 0; i--) {
        const HwRun *run = &found.runs[i];
        HwRegion *region = &found.regions[run->region];
        region->first = hw_run_first(grid, run);
        region->cells += run->end - run->begin;
        region->on_edge |=
            hw_on_edge(grid, run->begin, run->y) || hw_on_edge(grid, run->end - 1, run->y);
    }
    return found;
}

int hw_run_at(const HwRegions *regions, int x, int y)
{
    int low = regions->row_starts[y], high = regions->row_starts[y + 1] - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (regions->runs[middle].end > x) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

void hw_paint_regions(const HwRegions *regions, const uint8_t *values, uint8_t *classes)
{
    for (int i = 0; i < regions->run_count; i++) {
        const HwRun *run = &regions->runs[i];
        memset(classes + hw_run_first(regions->grid, run), values[run->region],
               (size_t)(run->end - run->begin));
    }
}

void hw_regions_clear(HwRegions *regions)
{
    g_free(regions->runs);
    g_free(regions->row_starts);
    g_free(regions->regions);
    *regions = (HwRegions){0};
}
