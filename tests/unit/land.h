/* Seeded ground for property tests. */
#pragma once

#include "base/memory.h"
#include "geometry/raster.h"
#include "world/layer.h"

typedef struct {
    HwGrid grid;
    float *ground;
    uint8_t *water;
} Land;

static inline void clear_land(Land *land)
{
    g_free(land->ground);
    g_free(land->water);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Land, clear_land)

/* Of any shape up to `side`, and by turns terraced, holed with no data, and partly sea. */
static inline Land random_land(int seed, int side)
{
    HwKey key = hw_key((uint32_t)seed, "test");
    HwGrid grid = {1 + (int)(hw_hash(key, 0, 1) % (uint32_t)side),
                   1 + (int)(hw_hash(key, 0, 2) % (uint32_t)side)};
    Land land = {grid, hw_noise_field(grid, (HwNoise){key, 0.3f, 6, 0.65f}),
                 hw_new0(uint8_t, hw_cells(grid))};
    for (int i = 0; i < hw_cells(grid); i++) {
        float z = 300 + 1000 * land.ground[i];
        z = seed % 2 ? 100 * floorf(z / 100) : z;
        land.ground[i] = seed % 3 == 0 && hw_chance(key, i, 3) < 0.001f ? NAN : z;
        if (seed % 5 < 2 && land.ground[i] <= 0) {
            land.water[i] = HW_SEA;
            land.ground[i] = 0;
        }
    }
    return land;
}

static inline bool is_outlet(const Land *land, int x, int y)
{
    bool outlet = hw_on_edge(land->grid, x, y) || land->water[hw_cell(land->grid, x, y)] == HW_SEA;
    for (int i = 0; i < 9; i++) {
        outlet |=
            isnan(land->ground[hw_nearest_cell(land->grid, x + i % 3 - 1, y + i / 3 - 1)]) != 0;
    }
    return outlet;
}
