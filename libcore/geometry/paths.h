/* Least-cost paths over a grid whose cells are linked to their eight neighbours. */
#pragma once

#include "world/grid.h"

/* The cost of each step out of a cell: positive, or infinite where there is no way, as off the
 * grid. */
typedef struct {
    float to[HW_NEIGHBOURS];
} HwSteps;

/* What the latest search found. A search costs only as much as the cells that it reaches. */
typedef struct {
    HwGrid grid;
    float *costs;    /* infinite where it did not reach */
    int *sources;    /* an index into the sources, where it did */
    int8_t *back;    /* the neighbour toward the source; -1 at the source */
    GArray *reached; /* of int */
} HwSearch;

HwSearch hw_search_new(HwGrid grid);
void hw_search_clear(HwSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwSearch, hw_search_clear)

/* Finds the nearest source of every cell that can be reached. */
void hw_spread(HwSearch *search, const HwSteps *steps, const int *sources, int count);

/* Whether there is a way that costs at most `limit`; `back` then leads from `goal` to `start`. */
bool hw_find_way(HwSearch *search, const HwSteps *steps, int start, int goal, float limit);
