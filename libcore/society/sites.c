#include "society/sites.h"

#include "base/heap.h"
#include "base/memory.h"
#include "geometry/raster.h"

typedef struct {
    float water;      /* how much a river or a harbour matters */
    float hinterland; /* how much the farmland around matters */
    float reach;      /* of that farmland, as a share of the map */
    float population; /* on a middling site */
} Needs;

static const Needs needs[HW_TOWN_KINDS] = {
    [HW_CAPITAL] = {1.0f, 1.0f, 0.05f, 60000},
    [HW_CITY] = {1.0f, 0.5f, 0.025f, 18000},
    [HW_TOWN] = {0.45f, 0.3f, 0.012f, 3200},
};

static float farmland(const HwPlot *plot)
{
    return 1 / ((1 + 2 * plot->roughness) * (1 + 3 * plot->height * plot->height));
}

/* `enclosure` is the share of land around: in a bay it is high, on a headland low. */
static float water_appeal(const HwPlot *plot, float enclosure)
{
    float harbour = plot->coast ? 0.3f + 0.8f * hw_smoothstep(0.45f, 0.8f, enclosure) : 0;
    return 1.4f * plot->river + harbour + (plot->lakeside ? 0.6f : 0) +
           (plot->confluence ? 0.35f : 0);
}

/* Positive on land, about 1 for a good site, and 0 elsewhere. */
static float *score_plots(const HwSurvey *survey, HwTownKind kind)
{
    HwGrid grid = survey->grid;
    g_autofree float *land = hw_new(float, hw_cells(grid));
    float *scores = hw_new(float, hw_cells(grid));
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        land[i] = survey->plots[i].land;
        scores[i] = land[i] * farmland(&survey->plots[i]);
    }
    float side = (float)hw_longer_side(grid);
    g_autofree float *enclosure = hw_blur(land, grid, 0.01f * side);
    g_autofree float *hinterland = hw_blur(scores, grid, needs[kind].reach * side);
    HwKey key = hw_key(survey->seed, hw_town_kinds[kind]);
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        const HwPlot *plot = &survey->plots[i];
        int x = hw_column(grid, i), y = hw_row(grid, i);
        float luck = 0.75f + 0.5f * hw_chance(key, x, y);
        float from_edge = (float)MIN(MIN(x, grid.width - 1 - x), MIN(y, grid.height - 1 - y));
        float inside = 0.05f + hw_smoothstep(0, 0.04f * side, from_edge);
        scores[i] = plot->site < 0
                        ? 0
                        : luck * inside * farmland(plot) *
                              (0.5f + needs[kind].water * water_appeal(plot, enclosure[i])) *
                              hw_pow(hw_max(hinterland[i], 1e-3f), needs[kind].hinterland);
    }
    return scores;
}

/* Plots within `spacing` steps of a town lose appeal, and its own has none. */
static void repel(float *appeal, HwGrid grid, int plot, float spacing)
{
    int x0 = hw_column(grid, plot), y0 = hw_row(grid, plot), reach = (int)spacing;
    for (int y = MAX(y0 - reach, 0); y <= MIN(y0 + reach, grid.height - 1); y++) {
        for (int x = MAX(x0 - reach, 0); x <= MIN(x0 + reach, grid.width - 1); x++) {
            float away = (float)hw_hypot(x - x0, y - y0) / spacing;
            appeal[hw_cell(grid, x, y)] *= hw_min(1, away * sqrtf(away));
        }
    }
    appeal[plot] = -1;
}

/* Rounded to two digits: nobody has counted more closely. */
static int population_of(HwTownKind kind, float score, float luck)
{
    double people =
        (double)(needs[kind].population * (0.45f + 0.8f * sqrtf(score)) * hw_exp2(luck - 0.5f));
    int unit = 1;
    while (people / unit >= 100) {
        unit *= 10;
    }
    return (int)(people / unit + 0.5) * unit;
}

/* Adds towns of one kind to the `founded` there are, until there are `wanted`. */
static void found_kind(const HwSurvey *survey, HwTownKind kind, HwTown *towns, int founded,
                       int wanted)
{
    HwGrid grid = survey->grid;
    g_autofree float *scores = score_plots(survey, kind);
    g_autofree float *appeal = hw_copy(float, scores, hw_cells(grid));
    float spacing = 1.15f * sqrtf((float)survey->land_plots / (float)wanted);
    for (int i = 0; i < founded; i++) {
        repel(appeal, grid, towns[i].plot, spacing);
    }
    g_auto(HwHeap) best = {0};
    for (int plot = 0; plot < hw_cells(grid); plot++) {
        if (survey->plots[plot].site >= 0) {
            hw_heap_push(&best, -appeal[plot], plot);
        }
    }
    /* Appeal only falls, so a plot whose key is still true is the best. */
    HwHeapItem item;
    while (founded < wanted && hw_heap_pop(&best, &item)) {
        int plot = item.index;
        if (item.key != -appeal[plot]) {
            hw_heap_push(&best, -appeal[plot], plot);
        } else if (!signbit(appeal[plot])) {
            float luck = hw_chance(hw_key(survey->seed, "population"), plot, 0);
            towns[founded++] = (HwTown){kind, plot, survey->plots[plot].site,
                                        population_of(kind, scores[plot], luck), -1};
            repel(appeal, grid, plot, spacing);
        }
    }
}

HwTown *hw_found_towns(HwSurvey *survey, const int counts[HW_TOWN_KINDS])
{
    HwTown *towns = hw_new0(HwTown, counts[HW_CAPITAL] + counts[HW_CITY] + counts[HW_TOWN]);
    int founded = 0;
    for (HwTownKind kind = HW_CAPITAL; kind < HW_TOWN_KINDS; kind++) {
        if (counts[kind] > 0) {
            found_kind(survey, kind, towns, founded, founded + counts[kind]);
        }
        founded += counts[kind];
    }
    for (int i = 0; i < founded; i++) {
        survey->plots[towns[i].plot].waypoint = towns[i].cell;
    }
    return towns;
}
