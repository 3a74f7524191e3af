#include "terrain/held_lakes.h"

#include "base/memory.h"

/* A painting with more lakes than this, on more of its land than this, did not mean them all. */
enum { FEW_LAKES = 10 };
static const double meant_share = 0.029;

/* Of the map: when rims are cut, smaller remnants go too. */
static const double smallest_remnant = 1.0 / 9000;

/* How far every rim must be cut, in metres, to leave `allowed` cells under water. */
static float find_cut(const HwLakes *lakes, const float *ground, double allowed)
{
    enum { BINS = 4096 };
    const HwRegions *regions = &lakes->regions;
    float deepest = 0;
    for (int i = 0; i < regions->count; i++) {
        deepest = hw_max(deepest, lakes->lakes[i].level - lakes->lakes[i].bed);
    }
    HwCell counts[BINS + 1] = {0};
    for (const HwRun *run = regions->runs; run < regions->runs + regions->run_count; run++) {
        const HwLake *lake = &lakes->lakes[run->region];
        for (HwCell i = hw_run_first(regions->grid, run);
             !lake->drawn && i < hw_run_end(regions->grid, run); i++) {
            counts[(int)hw_clamp((lake->level - ground[i]) / deepest * BINS, 0, BINS)]++;
        }
    }
    int bin = BINS;
    for (HwCell wet = 0; bin >= 0 && (double)(wet + counts[bin]) <= allowed; bin--) {
        wet += counts[bin];
    }
    return hw_coarsely((float)(bin + 1) * deepest / BINS);
}

static float choose_cut(const HwWorld *world, HwLakeChoice choice, const HwLakes *lakes,
                        const uint8_t *water)
{
    if (choice == HW_LAKES_NONE) {
        return INFINITY;
    }
    if (choice == HW_LAKES_ALL || lakes->regions.count <= FEW_LAKES) {
        return 0;
    }
    HwCell land = 0;
    for (HwCell i = 0; i < hw_cells(world->grid); i++) {
        land += water[i] != HW_SEA;
    }
    return find_cut(lakes, hw_world_cells(world, HW_ELEVATION), meant_share * (double)land);
}

/* A small hollow a grey or two deep is a slip of the brush, or JPEG noise. */
static bool is_slip(const HwWorld *world, const HwLakes *lakes, int index)
{
    const HwPainting *painting = &world->record.painting;
    const HwLake *lake = &lakes->lakes[index];
    return world->record.painted && !lake->drawn &&
           (double)(lake->level - lake->bed) < 2.5 * (painting->white - painting->black) / 255 &&
           lakes->regions.regions[index].cells <= hw_cells(world->grid) / 2000;
}

void hw_hold_lakes(const HwWorld *world, HwLakeChoice choice, uint8_t *water, float *surface,
                   uint8_t *fixed)
{
    HwGrid grid = world->grid;
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    g_auto(HwLakes) lakes = hw_measure_lakes(world, water);
    float cut = choose_cut(world, choice, &lakes, water);
    for (const HwRun *run = lakes.regions.runs; run < lakes.regions.runs + lakes.regions.run_count;
         run++) {
        const HwLake *lake = &lakes.lakes[run->region];
        float level = lake->drawn ? lake->level : lake->level - cut;
        if (choice == HW_LAKES_MEANT && is_slip(world, &lakes, run->region))
            level = -INFINITY;
        for (HwCell i = hw_run_first(grid, run); i < hw_run_end(grid, run); i++) {
            water[i] = ground[i] < level ? HW_LAKE : HW_LAND;
            surface[i] = hw_max(ground[i], level);
            fixed[i] = lake->drawn;
        }
    }
    g_auto(HwRegions) left = hw_find_regions(water, grid, HW_LAKE);
    g_autofree uint8_t *kinds = hw_new(uint8_t, left.count);
    for (int i = 0; i < left.count; i++) {
        bool remnant =
            cut > 0 && (double)left.regions[i].cells < smallest_remnant * (double)hw_cells(grid);
        kinds[i] = remnant && !fixed[left.regions[i].first] ? HW_LAND : HW_LAKE;
    }
    hw_paint_regions(&left, kinds, water);
}

void hw_level_lakes(const HwRegions *lakes, float *ground)
{
    g_autofree float *lowest = hw_new(float, lakes->count);
    for (int i = 0; i < lakes->count; i++) {
        lowest[i] = INFINITY;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (const HwRun *run = lakes->runs; run < lakes->runs + lakes->run_count; run++) {
            for (HwCell i = hw_run_first(lakes->grid, run); i < hw_run_end(lakes->grid, run); i++) {
                ground[i] = lowest[run->region] = hw_min(ground[i], lowest[run->region]);
            }
        }
    }
}
