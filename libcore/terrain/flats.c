/* Water crosses a flat by the cheapest way to its outlets. The cost is higher beside rising ground,
 * lower over a drowned valley, and varies with noise, so that the ways wind and gather into trees
 * instead of running side by side. */
#include "terrain/flats.h"

#include "base/memory.h"
#include "base/noise.h"
#include "base/parallel.h"

/* Costs are small integers, so the queue is a ring of buckets, and a byte can hold a pending
 * cell's distance. A diagonal step must cost less than the ring's length. */
enum { BUCKETS = 128, MAX_COST = 80, WALL_REACH = 6 };

typedef enum { UNSEEN, PENDING, DRAINED } Progress;

typedef struct {
    uint8_t cost;     /* of a straight step; before that, the distance to rising ground */
    uint8_t distance; /* modulo BUCKETS */
    uint8_t progress;
} Cell;

typedef struct {
    int *cells;
    int count, capacity;
} Bucket;

typedef struct {
    const HwRouting *routing;
    uint8_t *directions;
    uint8_t *walls; /* cells to the nearest flat cell beside higher ground, up to WALL_REACH */
    Cell *cells;
    Bucket *exits; /* for each band of rows, the flat cells beside a cell that already drains */
    int bands, shares;
} Flats;

static void push(Bucket *bucket, HwCell cell)
{
    if (bucket->count == bucket->capacity) {
        bucket->capacity = 2 * bucket->capacity + 256;
        bucket->cells = g_renew(int, bucket->cells, (gsize)bucket->capacity);
    }
    bucket->cells[bucket->count++] = (int)cell;
}

HW_INLINE bool has_flats(const Flats *flats, HwCell first, int count)
{
    return memchr(flats->directions + first, HW_FLAT, (size_t)count) != NULL;
}

HW_VECTORISED static void find_walls(void *context, int begin, int end)
{
    const Flats *flats = context;
    HwGrid grid = flats->routing->grid;
    for (int y = begin; y < end; y++) {
        HwCell start = hw_cell(grid, 0, y);
        uint8_t *restrict walls = flats->walls + start;
        memset(walls, WALL_REACH, (size_t)grid.width);
        if (!has_flats(flats, start, grid.width))
            continue;
        const float *level = flats->routing->level + start;
        const float *above = level - grid.width, *below = level + grid.width;
        const uint8_t *directions = flats->directions + start;
        for (int x = 1; x < grid.width - 1; x++) {
            float highest = hw_max(hw_max(above[x], below[x]), hw_max(level[x - 1], level[x + 1]));
            walls[x] = (directions[x] == HW_FLAT) & (highest > level[x]) ? 0 : WALL_REACH;
        }
    }
}

/* The distance to a wall, in steps along the grid, for the `count` cells from (x, y). */
HW_INLINE void measure_walls(const Flats *flats, int x, int y, int count, uint8_t *restrict out)
{
    HwGrid grid = flats->routing->grid;
    memset(out, WALL_REACH, (size_t)count);
    for (int dy = 1 - WALL_REACH; dy < WALL_REACH; dy++) {
        const uint8_t *walls = flats->walls + hw_nearest_cell(grid, x, y + dy);
        uint8_t away = (uint8_t)abs(dy);
        for (int i = 0; i < count; i++)
            out[i] = (uint8_t)MIN(out[i], (uint8_t)(walls[i] + away));
    }
    for (int i = 1; i < count; i++)
        out[i] = (uint8_t)MIN(out[i], out[i - 1] + 1);
    for (int i = count - 2; i >= 0; i--)
        out[i] = (uint8_t)MIN(out[i], out[i + 1] + 1);
}

enum { SPAN = 64 };

/* For the `count` cells from (x, y), none of them on the edge. */
HW_INLINE void price_span(const Flats *flats, int x, int y, int count, Bucket *exits)
{
    const HwRouting *routing = flats->routing;
    HwCell first = hw_cell(routing->grid, x, y);
    const float *level = routing->level + first, *ground = routing->ground + first;
    const uint8_t *directions = flats->directions + first;
    uint8_t walls[SPAN], is_exit[SPAN] = {0}, costs[SPAN];
    float noise[SPAN];
    measure_walls(flats, x, y, count, walls);
    hw_noise_row(&(HwNoise){routing->key, 17, 2, 0.9f}, (float)x, (float)y, 1, count, noise);
    for (int n = 0; n < HW_NEIGHBOURS; n++) {
        HwCell step = hw_step(routing->grid, n);
        for (int i = 0; i < count; i++)
            is_exit[i] |= (level[i + step] == level[i]) & (directions[i + step] != HW_FLAT);
    }
    for (int i = 0; i < count; i++) {
        /* Depths are in cell-independent metres: each doubling takes a little off. */
        float shallow = 1 / (1 + 0.35f * hw_log2(1 + level[i] - ground[i]));
        float crowded = 1 + 0.25f * (float)(WALL_REACH - walls[i]);
        float rough = hw_exp2(2.2f * noise[i]) * (0.7f + 0.6f * hw_chance(routing->key, x + i, y));
        costs[i] = (uint8_t)(int)hw_clamp(14 * shallow * crowded * rough, 3, MAX_COST);
    }
    for (int i = 0; i < count; i++) {
        flats->cells[first + i].cost = directions[i] == HW_FLAT ? costs[i] : 0;
        if (directions[i] == HW_FLAT && is_exit[i])
            push(exits, first + i);
    }
}

HW_VECTORISED static void price_rows(void *context, int begin, int end)
{
    const Flats *flats = context;
    HwGrid grid = flats->routing->grid;
    for (int y = begin; y < end; y++) {
        for (int x = 1; x < grid.width - 1; x += SPAN) {
            int count = MIN(SPAN, grid.width - 1 - x);
            if (has_flats(flats, hw_cell(grid, x, y), count))
                price_span(flats, x, y, count, &flats->exits[begin / HW_ROWS]);
        }
    }
}

typedef struct {
    Bucket ring[BUCKETS];
    unsigned now;
    HwCell waiting;
} Queue;

/* Offers a flat cell the way through its neighbour n, which drains at the queue's present cost. */
HW_INLINE void offer(const Flats *flats, Queue *queue, HwCell cell, int n)
{
    Cell *state = &flats->cells[cell];
    unsigned cost = n % 2 ? (state->cost * 181U + 64) / 128 : state->cost;
    if (state->progress == PENDING && cost >= (state->distance - queue->now) % BUCKETS)
        return;
    state->progress = PENDING;
    state->distance = (uint8_t)((queue->now + cost) % BUCKETS);
    flats->directions[cell] = (uint8_t)(1 << n);
    push(&queue->ring[state->distance], cell);
    queue->waiting++;
}

static void spread(const Flats *flats, Queue *queue)
{
    const float *level = flats->routing->level;
    HwGrid grid = flats->routing->grid;
    for (; queue->waiting > 0; queue->now++) {
        Bucket *bucket = &queue->ring[queue->now % BUCKETS];
        for (int i = 0; i < bucket->count; i++) {
            HwCell cell = bucket->cells[i];
            if (flats->cells[cell].progress == DRAINED)
                continue;
            flats->cells[cell].progress = DRAINED;
            unsigned open = 0;
#pragma GCC unroll 8
            for (int n = 0; n < HW_NEIGHBOURS; n++)
                open |= (unsigned)(level[cell + hw_step(grid, n)] == level[cell]) << n;
            for (; open; open &= open - 1) {
                int n = __builtin_ctz(open);
                const Cell *next = &flats->cells[cell + hw_step(grid, n)];
                if (next->cost && next->progress != DRAINED)
                    offer(flats, queue, cell + hw_step(grid, n), n ^ 4);
            }
        }
        queue->waiting -= bucket->count;
        bucket->count = 0;
    }
}

/* Flats at different levels never touch, so a share of the levels is a job of its own, and what
 * else is in the queue does not change a flat's result. */
static void drain_share(void *context, int share, G_GNUC_UNUSED int end)
{
    const Flats *flats = context;
    const float *level = flats->routing->level;
    Queue queue = {0};
    for (int band = 0; band < flats->bands; band++) {
        for (int i = 0; i < flats->exits[band].count; i++) {
            HwCell cell = flats->exits[band].cells[i];
            float height = level[cell] + 0.0f; /* -0 is 0 */
            uint32_t bits = 0;
            memcpy(&bits, &height, sizeof bits);
            if ((int)(hw_scramble(bits) % (uint32_t)flats->shares) != share)
                continue;
            for (int n = 0; n < HW_NEIGHBOURS; n++) {
                HwCell beside = cell + hw_step(flats->routing->grid, n);
                if (level[beside] == height && flats->cells[beside].cost == 0)
                    offer(flats, &queue, cell, n);
            }
        }
    }
    spread(flats, &queue);
    for (int i = 0; i < BUCKETS; i++)
        g_free(queue.ring[i].cells);
}

void hw_drain_flats(const HwRouting *routing, uint8_t *directions)
{
    HwGrid grid = routing->grid;
    Flats flats = {.routing = routing,
                   .walls = hw_new(uint8_t, hw_cells(grid)),
                   .cells = hw_new0(Cell, hw_cells(grid)),
                   .bands = (grid.height + HW_ROWS - 1) / HW_ROWS,
                   .shares = hw_threads() > 1 ? 4 * hw_threads() : 1};
    flats.directions = directions;
    flats.exits = hw_new0(Bucket, flats.bands);
    hw_parallel(grid.height, HW_ROWS, find_walls, &flats);
    hw_parallel(grid.height, HW_ROWS, price_rows, &flats);
    hw_parallel(flats.shares, 1, drain_share, &flats);
    for (int band = 0; band < flats.bands; band++)
        g_free(flats.exits[band].cells);
    g_free(flats.exits);
    g_free(flats.cells);
    g_free(flats.walls);
}
