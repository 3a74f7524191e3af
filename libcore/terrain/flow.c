#include "terrain/flow.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "terrain/fill.h"
#include "terrain/flats.h"

typedef struct {
    const HwRouting *routing;
    uint8_t *directions;
} Descent;

HW_INLINE void descend_row(const HwRouting *routing, int y, bool wander, uint8_t *restrict directions)
{
    HwGrid grid = routing->grid;
    HwCellSize size = routing->sizes ? routing->sizes[y] : (HwCellSize){1, 1};
    float nearness[HW_NEIGHBOURS];
    for (int n = 0; n < HW_NEIGHBOURS; n++)
        nearness[n] = size.height / (float)hw_hypot((double)size.width * hw_dx[n], (double)size.height * hw_dy[n]);
    const float *level = routing->level + hw_cell(grid, 0, y);
    const uint8_t *water = routing->water + hw_cell(grid, 0, y);
    HwKey key = routing->key;
    for (int x = 1; x < grid.width - 1; x++) {
        float slopes[HW_NEIGHBOURS], odds = 0, steepest = 0;
        int choice = HW_FLAT, outlet = water[x] == HW_SEA;
#pragma GCC unroll 8
        for (int n = 0; n < HW_NEIGHBOURS; n++) {
            float slope = (level[x] - level[x + hw_step(grid, n)]) * nearness[n];
            outlet |= isnan(slope) != 0;
            choice = slope > steepest ? 1 << n : choice;
            steepest = hw_max(slope, steepest);
            slopes[n] = hw_max(slope, 0);
            odds += slopes[n] * slopes[n];
        }
        float draw = odds * hw_chance(key, x, y);
#pragma GCC unroll 8
        for (int n = 0; wander && n < HW_NEIGHBOURS; n++) {
            choice = (draw >= 0) & (slopes[n] > 0) ? 1 << n : choice;
            draw -= slopes[n] * slopes[n];
        }
        directions[x] = (uint8_t)(outlet ? 0 : choice);
    }
}

HW_VECTORISED static void descend_rows(void *context, int begin, int end)
{
    const Descent *job = context;
    HwGrid grid = job->routing->grid;
    for (int y = begin; y < end; y++) {
        uint8_t *row = job->directions + hw_cell(grid, 0, y);
        memset(row, 0, (size_t)grid.width);
        if (y == 0 || y == grid.height - 1)
            continue;
        if (job->routing->wander)
            descend_row(job->routing, y, true, row);
        else
            descend_row(job->routing, y, false, row);
    }
}

void hw_route(const HwRouting *routing, uint8_t *directions)
{
    hw_parallel(routing->grid.height, HW_ROWS, descend_rows, &(Descent){routing, directions});
    hw_drain_flats(routing, directions);
}

uint8_t *hw_drain(const float *ground, const uint8_t *water, HwGrid grid, HwKey key, bool wander)
{
    g_autofree float *level = hw_new(float, hw_cells(grid));
    uint8_t *directions = hw_new(uint8_t, hw_cells(grid));
    hw_fill(ground, water, grid, level);
    hw_route(&(HwRouting){.grid = grid, .ground = ground, .level = level, .water = water, .key = key, .wander = wander}, directions);
    return directions;
}

typedef struct {
    const uint8_t *directions;
    uint8_t *donors; /* for each cell, a bit for each neighbour that drains into it */
    HwGrid grid;
    HwBasinWork work;
    void *context;
} Basins;

HW_VECTORISED static void find_donors(void *context, int begin, int end)
{
    const Basins *basins = context;
    HwGrid grid = basins->grid;
    for (int y = begin; y < end; y++) {
        uint8_t *restrict donors = basins->donors + hw_cell(grid, 0, y);
        memset(donors, 0, (size_t)grid.width);
        for (int n = 0; n < HW_NEIGHBOURS; n++) {
            if (!hw_inside(grid, 0, y + hw_dy[n]))
                continue;
            const uint8_t *beside = basins->directions + hw_cell(grid, 0, y + hw_dy[n]);
            uint8_t bit = (uint8_t)(1 << n), back = (uint8_t)(1 << (n ^ 4));
            for (int x = hw_dx[n] < 0; x < grid.width - (hw_dx[n] > 0); x++)
                donors[x] |= beside[x + hw_dx[n]] == back ? bit : 0;
        }
    }
}

typedef struct {
    HwLink *links;
    int count, capacity;
} Links;

static void make_room(Links *list, int more)
{
    if (list->count + more > list->capacity) {
        list->capacity = list->capacity + list->capacity / 2 + 4096;
        list->links = hw_reallocate(list->links, (size_t)list->capacity * sizeof(HwLink));
    }
}

/* Depth first, which keeps neighbouring cells near each other in the list. */
static void list_basin(const Basins *basins, int outlet, Links *list, Links *stack)
{
    int steps[HW_NEIGHBOURS + 1] = {0};
    for (int n = 0; n < HW_NEIGHBOURS; n++)
        steps[n] = (int)hw_step(basins->grid, n);
    make_room(stack, 1);
    stack->links[stack->count++] = (HwLink){outlet, list->count};
    while (stack->count > 0) {
        make_room(list, 1);
        make_room(stack, HW_NEIGHBOURS);
        HwLink link = stack->links[--stack->count];
        int index = list->count++;
        list->links[index] = link;
        /* Few cells have over three donors, and a branch for each would be guessed wrong. */
        unsigned donors = basins->donors[link.cell];
        do {
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                stack->links[stack->count] = (HwLink){link.cell + steps[__builtin_ctz(donors | 1 << HW_NEIGHBOURS)], index};
                stack->count += donors != 0;
                donors &= donors - 1;
            }
        } while (donors);
    }
}

static void work_on_rows(void *context, int begin, int end)
{
    enum { BATCH = 8192 };
    const Basins *basins = context;
    Links list = {0}, stack = {0};
    HwCell last = hw_cell(basins->grid, 0, end) - 1;
    for (HwCell cell = hw_cell(basins->grid, 0, begin); cell <= last; cell++) {
        if (basins->directions[cell] == 0 && basins->donors[cell] != 0)
            list_basin(basins, (int)cell, &list, &stack);
        if (list.count >= BATCH || (cell == last && list.count > 0)) {
            basins->work(basins->context, list.links, list.count);
            list.count = 0;
        }
    }
    g_free(list.links);
    g_free(stack.links);
}

void hw_for_basins(const uint8_t *directions, HwGrid grid, HwBasinWork work, void *context)
{
    g_autofree uint8_t *donors = hw_new(uint8_t, hw_cells(grid));
    Basins basins = {directions, donors, grid, work, context};
    hw_parallel(grid.height, HW_ROWS, find_donors, &basins);
    hw_parallel(grid.height, 8, work_on_rows, &basins);
}

static void accumulate_basins(void *context, const HwLink *links, int count)
{
    float *amounts = context;
    for (int i = count - 1; i >= 0; i--) {
        if (links[i].receiver != i)
            amounts[links[links[i].receiver].cell] += amounts[links[i].cell];
    }
}

void hw_accumulate(const uint8_t *directions, HwGrid grid, float *amounts)
{
    hw_for_basins(directions, grid, accumulate_basins, amounts);
}
