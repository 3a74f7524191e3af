#include "geometry/paths.h"

#include "base/heap.h"
#include "base/memory.h"

/* A step beyond the longest run costs this many times as much. */
static const float overrun = 300;

HwSearch hw_search_new(HwGrid grid)
{
    HwCell cells = hw_cells(grid);
    HwSearch search = {grid,
                       0,
                       hw_new(float, cells),
                       hw_new(int, cells),
                       hw_new(int8_t, cells),
                       hw_new(uint8_t, cells),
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
    g_free(search->runs);
    g_array_unref(search->reached);
}

static void reach(HwSearch *search, HwHeap *heap, HwSource way, int back, int run)
{
    if (isinf(search->costs[way.cell])) {
        g_array_append_val(search->reached, way.cell);
    }
    search->costs[way.cell] = way.cost;
    search->sources[way.cell] = way.id;
    search->back[way.cell] = (int8_t)back;
    search->runs[way.cell] = (uint8_t)MIN(run, G_MAXUINT8);
    hw_heap_push(heap, way.cost, way.cell);
}

typedef struct {
    const HwSource *sources;
    guint count;
    float limit;
    int goal;          /* or -1 */
    const bool *goals; /* or NULL */
} Query;

static int answer(HwSearch *search, const HwSteps *steps, Query query)
{
    for (guint i = 0; i < search->reached->len; i++) {
        search->costs[g_array_index(search->reached, int, i)] = INFINITY;
    }
    g_array_set_size(search->reached, 0);
    g_auto(HwHeap) heap = {0};
    for (guint i = 0; i < query.count; i++) {
        if (query.sources[i].cost < search->costs[query.sources[i].cell]) {
            reach(search, &heap, query.sources[i], -1, 0);
        }
    }
    float limit = hw_min(query.limit, G_MAXFLOAT);
    HwHeapItem item;
    while (hw_heap_pop(&heap, &item)) {
        int cell = item.index;
        if (cell == query.goal || (query.goals && query.goals[cell])) {
            return cell;
        }
        for (int n = 0; n < HW_NEIGHBOURS && item.key == search->costs[cell]; n++) {
            int run = search->back[cell] == (n ^ 4) ? search->runs[cell] + 1 : 1,
                next = cell + (int)hw_step(search->grid, n);
            float cost =
                item.key + steps[cell].to[n] *
                               (search->longest_run && run > search->longest_run ? overrun : 1.0f);
            if (cost <= limit && cost < search->costs[next]) {
                reach(search, &heap, (HwSource){next, search->sources[cell], cost}, n ^ 4, run);
            }
        }
    }
    return -1;
}

void hw_spread(HwSearch *search, const HwSteps *steps, const GArray *sources, float limit)
{
    answer(search, steps,
           (Query){(const HwSource *)(const void *)sources->data, sources->len, limit, -1, NULL});
}

bool hw_find_way(HwSearch *search, const HwSteps *steps, int start, int goal, float limit)
{
    return answer(search, steps, (Query){&(HwSource){.cell = start}, 1, limit, goal, NULL}) >= 0;
}

int hw_find_nearest(HwSearch *search, const HwSteps *steps, int start, const bool *goals)
{
    return answer(search, steps, (Query){&(HwSource){.cell = start}, 1, INFINITY, -1, goals});
}
