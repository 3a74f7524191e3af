/* The one parallel-for. Its threads sleep while they wait, as a pipe of several tools needs. */
#pragma once

/* Does items [begin, end). */
typedef void (*HwWork)(void *context, int begin, int end);

/* 0 means one thread per core. Call it only while no parallel work runs. */
void hw_set_threads(int count);
int hw_threads(void);

/* Cuts [0, count) into pieces of `grain` items, the same pieces at any thread count, and returns
 * when all are done. `work` may itself call hw_parallel. */
void hw_parallel(int count, int grain, HwWork work, void *context);

/* Rows to a piece, for passes over a raster. */
enum { HW_ROWS = 32 };
