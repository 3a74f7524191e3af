#include "geometry/paths.h"

#include "base/heap.h"
#include "base/memory.h"

HwSearch hw_search_new(HwGrid grid)
{
    HwCell cells = hw_cells(grid);
    HwSearch search = {grid, hw_new(float, cells), hw_new(int, cells), hw_new(int8_t, cells),
                       g_array_new(FALSE, FALSE, sizeof(int))};
    for (HwCell i = 0; i < cells; i++) {
        search.costs[i] = INFINITY;
    }
    return search;
}

void hw_search_clear(HwSearch *search)
{
    g_free(search->costs);
    g_free(search->sources);
    g_free(search->back);
    g_array_unref(search->reached);
}

static void reach(HwSearch *search, HwHeap *heap, int cell, float cost, int source, int back)
{
    if (isinf(search->costs[cell])) {
        g_array_append_val(search->reached, cell);
    }
    search->costs[cell] = cost;
    search->sources[cell] = source;
    search->back[cell] = (int8_t)back;
    hw_heap_push(heap, cost, cell);
}

static bool search_from(HwSearch *search, const HwSteps *steps, const int *sources, int count,
                        int goal, float limit)
{
    for (guint i = 0; i < search->reached->len; i++) {
        search->costs[g_array_index(search->reached, int, i)] = INFINITY;
    }
    g_array_set_size(search->reached, 0);
    g_auto(HwHeap) heap = {0};
    for (int i = 0; i < count; i++) {
        reach(search, &heap, sources[i], 0, i, -1);
    }
    HwHeapItem item;
    while (hw_heap_pop(&heap, &item)) {
        if (item.index == goal) {
            return true;
        }
        for (int n = 0; n < HW_NEIGHBOURS && item.key == search->costs[item.index]; n++) {
            float cost = item.key + steps[item.index].to[n];
            int next = item.index + (int)hw_step(search->grid, n);
            if (cost <= limit && cost < search->costs[next]) {
                reach(search, &heap, next, cost, search->sources[item.index], n ^ 4);
            }
        }
    }
    return false;
}

void hw_spread(HwSearch *search, const HwSteps *steps, const int *sources, int count)
{
    search_from(search, steps, sources, count, -1, G_MAXFLOAT);
}

bool hw_find_way(HwSearch *search, const HwSteps *steps, int start, int goal, float limit)
{
    return search_from(search, steps, &start, 1, goal, hw_min(limit, G_MAXFLOAT));
}
