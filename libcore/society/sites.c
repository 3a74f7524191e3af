#include "society/sites.h"

#include "base/memory.h"
#include "geometry/raster.h"
#include "society/network.h"

#include <float.h>

typedef struct {
    float water;      /* how much a river or a harbour matters */
    float hinterland; /* how much the land around matters */
    float reach;      /* of that land, as a share of the map */
    float population; /* on good land, among a feudal people */
} Needs;

static const Needs needs[HW_RANKS] = {
    [HW_CAPITAL] = {1.0f, 1.0f, 0.045f, 62000},
    [HW_CITY] = {1.0f, 0.5f, 0.025f, 21000},
    [HW_TOWN] = {0.5f, 0.3f, 0.012f, 3800},
};

static const float way_of_life_sizes[HW_WAYS_OF_LIFE] = {1, 0.16f, 0.05f};
static const float least_hinterland = 0.12f;
static const float largest_town = 160000; /* on the best land */

/* `enclosure` is the share of land around: in a bay it is high, on a headland low. */
static float water_appeal(HwWaterside water, float enclosure)
{
    float harbour = water.coast ? 0.35f + 0.8f * hw_smoothstep(0.45f, 0.8f, enclosure) : 0;
    return 1.4f * water.river + harbour + (water.lakeside ? 0.6f : 0) +
           (water.confluence ? 0.35f : 0);
}

int hw_ore_in(const HwSociety *society, int hex)
{
    const HwHex *here = &society->hexes[hex];
    int technology = hw_nation(society, society->homelands[here->plot])->technology;
    for (guint i = 0; i < society->lore->resources->len; i++) {
        const HwResource *resource = &g_array_index(society->lore->resources, HwResource, i);
        if ((here->resources >> i & 1) && resource->mined && resource->technology <= technology) {
            return (int)i;
        }
    }
    return -1;
}

/* What suits one sort of settlement in particular. */
static float fitness(const HwSites *sites, const HwWeights *weights, int index, float enclosure)
{
    const HwSociety *society = sites->society;
    const HwPlot *plot = &society->survey->plots[index];
    bool feudal = sites->rank == HW_CAPITAL ||
                  hw_nation(society, society->homelands[index])->way == HW_FEUDAL;
    if (sites->kind == HW_KIND_MINE) {
        return plot->terrain >= HW_TERRAIN_HILLS &&
                       hw_ore_in(society, society->plot_hexes[index]) >= 0
                   ? 1.0f
                   : 0;
    }
    if (sites->kind == HW_KIND_FARM) {
        return feudal && plot->terrain <= HW_TERRAIN_FOREST && !plot->water.coast &&
                       !society->network->on_way[index]
                   ? 1.0f
                   : 0;
    }
    float pull = (float)weights->water_pull;
    float dry = sites->rank < HW_TOWN && !hw_is_watered(plot->water) ? 1 / (1 + 8 * pull) : 1;
    int ways = hw_ways_from(society->network, index);
    float road = hw_pow(1 + (float)weights->road_pull, ways > 2 ? 1.5f : ways > 0 ? 0.8f : 0);
    /* Mouths and harbours are few among the plots of rivers, so great places must want them more.
     */
    return dry * road *
           hw_pow(0.5f + pull * needs[sites->rank].water * water_appeal(plot->water, enclosure),
                  sites->rank < HW_TOWN ? 2 : 1);
}

/* A factor with a long tail, so that the best sites stand well clear of the next, and a small
 * change of the ground seldom swaps them. Every rank shares it: a site that misses one gets
 * another. */
static float fortune(float chance, float spread)
{
    return hw_pow(-hw_log2(hw_clamp(chance, 1e-7f, 0.999999f)), -spread);
}

static void score_plots(HwSites *sites, const HwWeights *weights, const uint8_t *peoples)
{
    const HwSociety *society = sites->society;
    const HwSurvey *survey = society->survey;
    HwGrid grid = survey->grid;
    g_autofree float *land = hw_new(float, hw_cells(grid));
    g_autofree float *liking = hw_new0(float, hw_cells(grid));
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        const HwPlot *plot = &survey->plots[i];
        land[i] = plot->land;
        if (plot->site >= 0) {
            liking[i] = hw_desirability(
                hw_people(society->lore,
                          peoples ? peoples[i] : hw_nation(society, society->homelands[i])->people),
                plot->terrain, plot->temperature, plot->rain);
        }
    }
    float side = (float)hw_longer_side(grid);
    g_autofree float *enclosure = hw_blur(land, grid, 0.01f * side);
    sites->hinterland = hw_blur(liking, grid, needs[sites->rank].reach * side);
    HwKey key = hw_key(survey->seed, "site");
    for (int i = 0; i < hw_cells(grid); i++) {
        int x = hw_column(grid, i), y = hw_row(grid, i), hex = society->plot_hexes[i];
        if (survey->plots[i].site < 0) {
            continue;
        }
        float luck = fortune(hw_chance(key, hex, 0), 0.22f) * fortune(hw_chance(key, i, 1), 0.05f);
        float inside = 0.05f + hw_smoothstep(0, 0.04f * side,
                                             (float)MIN(MIN(x, grid.width - 1 - x),
                                                        MIN(y, grid.height - 1 - y)));
        float built_up = sites->rank == HW_TOWN
                             ? hw_exp2(0.5f * (float)weights->city_pull *
                                       hw_min((float)society->hexes[hex].infrastructure / 80, 1.5f))
                             : 1;
        float ground = sites->kind == HW_KIND_MINE ? 1 : 0.03f + liking[i];
        sites->scores[i] =
            luck * inside * built_up * ground * fitness(sites, weights, i, enclosure[i]) *
            hw_pow(hw_max(sites->hinterland[i], 1e-3f), needs[sites->rank].hinterland);
    }
}

/* Plots near a town lose appeal, and its own has none. */
static void make_room_for(HwSites *sites, const HwTown *town)
{
    HwGrid grid = sites->society->survey->grid;
    /* A city pays little heed to a town, but does not crowd it. */
    float spacing = town->rank > sites->rank ? hw_min(sites->spacing, 9) : sites->spacing;
    int x0 = hw_column(grid, town->plot), y0 = hw_row(grid, town->plot), reach = (int)spacing;
    for (int y = MAX(y0 - reach, 0); y <= MIN(y0 + reach, grid.height - 1) && reach > 0; y++) {
        for (int x = MAX(x0 - reach, 0); x <= MIN(x0 + reach, grid.width - 1); x++) {
            float away = (float)hw_hypot(x - x0, y - y0) / spacing;
            sites->appeal[hw_cell(grid, x, y)] *= hw_clamp(away * away, 1e-3f, 1);
        }
    }
    sites->appeal[town->plot] = -1;
    int landmass = sites->society->network->landmasses[town->plot];
    sites->settled[landmass] = true;
    sites->harboured[landmass] |= town->port;
}

HwSites hw_sites_new(HwSociety *society, HwRank rank, HwTownKind kind, const HwWeights *weights,
                     float plots_each, const uint8_t *peoples)
{
    const HwSurvey *survey = society->survey;
    HwCell plots = hw_cells(survey->grid);
    float spacing = 0.8f * sqrtf(plots_each);
    HwSites sites = {society,
                     rank,
                     kind,
                     spacing *
                         (float)(rank == HW_TOWN ? weights->town_spacing : weights->city_spacing),
                     hw_new0(float, plots),
                     .harboured = hw_new0(bool, plots),
                     .settled = hw_new0(bool, plots)};
    score_plots(&sites, weights, peoples);
    sites.appeal = hw_copy(float, sites.scores, plots);
    for (int i = 0; i < hw_town_count(society); i++) {
        make_room_for(&sites, hw_town(society, i));
    }
    for (int plot = 0; plot < plots; plot++) {
        if (sites.scores[plot] > 0) {
            hw_heap_push(&sites.best, -sites.appeal[plot], plot);
        }
    }
    return sites;
}

void hw_sites_clear(HwSites *sites)
{
    g_free(sites->scores);
    g_free(sites->appeal);
    g_free(sites->hinterland);
    g_free(sites->harboured);
    g_free(sites->settled);
    hw_heap_clear(&sites->best);
}

static bool is_stranded(const HwSites *sites, int plot)
{
    const HwSociety *society = sites->society;
    const HwWaterside *water = &society->survey->plots[plot].water;
    return sites->rank > HW_CAPITAL && !sites->settled[society->network->landmasses[plot]] &&
           !water->coast && !water->lakeside;
}

GArray *hw_outstanding_sites(const HwSites *sites, float plots_each)
{
    const HwSociety *society = sites->society;
    HwGrid grid = society->survey->grid;
    g_autofree float *claims = hw_new(float, hw_cells(grid));
    for (int plot = 0; plot < hw_cells(grid); plot++) {
        bool fit = sites->hinterland[plot] >= least_hinterland && !is_stranded(sites, plot);
        claims[plot] = fit ? sites->appeal[plot] : 0;
    }
    for (int i = 0; i < hw_town_count(society); i++) {
        if (hw_town(society, i)->rank <= sites->rank) {
            claims[hw_town(society, i)->plot] = FLT_MAX;
        }
    }
    float radius = hw_min(sqrtf(plots_each / (float)G_PI), (float)hw_longer_side(grid));
    g_autofree float *best = hw_dilate(claims, grid, (int)radius);
    GArray *plots = g_array_new(FALSE, FALSE, sizeof(int));
    for (int plot = 0; plot < hw_cells(grid); plot++) {
        if (claims[plot] > 0 && claims[plot] < FLT_MAX && claims[plot] == best[plot]) {
            g_array_append_val(plots, plot);
        }
    }
    return plots;
}

int hw_best_site(HwSites *sites)
{
    /* Appeal only falls, so a plot whose key is still true is the best. */
    HwHeapItem item;
    while (hw_heap_pop(&sites->best, &item)) {
        int plot = item.index;
        if (is_stranded(sites, plot) && sites->appeal[plot] > 1e-20f) {
            sites->appeal[plot] *= 1e-20f;
        }
        if (item.key != -sites->appeal[plot]) {
            hw_heap_push(&sites->best, -sites->appeal[plot], plot);
        } else if (!signbit(sites->appeal[plot])) {
            return plot;
        }
    }
    return -1;
}

int hw_add_town(HwSociety *society, HwCell cell, HwRank rank, HwTownKind kind)
{
    const HwSurvey *survey = society->survey;
    int plot = hw_plot_of(survey, cell);
    HwWaterside water = survey->plots[plot].water;
    HwTown town = {.cell = cell,
                   .rank = rank,
                   .kind = kind,
                   .plot = plot,
                   .hex = hw_hex_at(&society->hex_grid, hw_centre(survey->cells, cell)),
                   .nation = -1,
                   .faith = -1,
                   .port = water.coast || water.lakeside};
    g_array_append_val(society->towns, town);
    society->hexes[town.hex].has_town = true;
    return hw_town_count(society) - 1;
}

int hw_found_at(HwSites *sites, int plot)
{
    HwSociety *society = sites->society;
    int index = hw_add_town(society, society->survey->plots[plot].site, sites->rank, sites->kind);
    make_room_for(sites, hw_town(society, index));
    if (sites->rank != HW_CAPITAL) {
        hw_naturalise(society, hw_town(society, index));
    }
    return index;
}

void hw_naturalise(HwSociety *society, HwTown *town)
{
    town->nation = town->homeland = society->homelands[town->plot];
    town->reason = hw_reason_for(society, town);
    if (town->population > 0) {
        return;
    }
    const HwNation *nation = hw_nation(society, town->nation);
    const HwPlot *plot = &society->survey->plots[town->plot];
    float liking = society->hexes[town->hex].desirability[nation->people];
    float trade = 0.7f + 0.45f * water_appeal(plot->water, 0.6f),
          luck = hw_exp2(1.1f * hw_chance(hw_hex_key(society, "size", town->hex), 0, 0) - 0.55f);
    float people = needs[town->rank].population * way_of_life_sizes[nation->way] *
                   (0.3f + 0.7f * liking) * trade * luck;
    if (town->kind >= HW_KIND_MINE) {
        people *= town->kind == HW_KIND_MINE ? 0.35f : 0.09f;
    }
    town->population = hw_round_count((double)hw_max(hw_min(people, largest_town * liking), 30));
}

/* A town on the last level ground below a road that climbs into the mountains. */
static bool guards_pass(const HwSociety *society, int plot)
{
    const HwSurvey *survey = society->survey;
    int x0 = hw_column(survey->grid, plot), y0 = hw_row(survey->grid, plot);
    for (int i = 0; i < 11 * 11; i++) {
        HwCell near = hw_nearest_cell(survey->grid, x0 + i % 11 - 5, y0 + i / 11 - 5);
        if (society->network->on_way[near] && survey->plots[near].terrain == HW_TERRAIN_MOUNTAINS &&
            survey->plots[near].low > survey->plots[plot].low + 0.04f * survey->relief) {
            return true;
        }
    }
    return false;
}

HwReason hw_reason_for(const HwSociety *society, const HwTown *town)
{
    const HwPlot *plot = &society->survey->plots[town->plot];
    HwWaterside water = plot->water;
    int ways = hw_ways_from(society->network, town->plot);
    const bool holds[HW_REASONS] = {
        [HW_FOR_MINE] = town->kind == HW_KIND_MINE,
        [HW_FOR_PASS] = ways >= 2 && !town->port && guards_pass(society, town->plot),
        [HW_FOR_MOUTH] = water.coast && water.river > 0,
        [HW_FOR_HARBOUR] = water.coast,
        [HW_FOR_CONFLUENCE] = water.confluence,
        [HW_FOR_LAKESHORE] = water.lakeside,
        [HW_FOR_CROSSROADS] = ways >= 3,
        [HW_FOR_LANDING] = water.navigable,
        [HW_FOR_FORD] = water.river > 0,
        [HW_FOR_WAYSTATION] = ways == 2,
        [HW_FOR_WELL] = plot->cover == HW_TERRAIN_DESERT || plot->cover == HW_TERRAIN_SCRUB,
        [HW_FOR_STRONGHOLD] = plot->terrain >= HW_TERRAIN_HILLS,
        [HW_FOR_LAND] = true,
    };
    HwReason reason = town->kind == HW_KIND_FARM ? HW_FOR_LAND : HW_FOR_MINE;
    while (!holds[reason]) {
        reason++;
    }
    return reason;
}
