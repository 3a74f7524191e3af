/* Choosing where a settlement stands, and founding it. */
#pragma once

#include "base/heap.h"
#include "society/society.h"

/* 1 is usual for each, and 0 makes it count for nothing. */
typedef struct {
    double water_pull, road_pull;
    double city_pull; /* on towns; below 0 they shun cities */
    double city_spacing, town_spacing;
} HwWeights;

/* How good each plot is for one sort of settlement, given those that stand already. */
typedef struct {
    HwSociety *society;
    HwRank rank;
    HwTownKind
        kind;      /* HW_KIND_MINE or HW_KIND_FARM; any other is left to the nation's way of life */
    float spacing; /* steps */
    float *scores; /* positive on land */
    float *appeal; /* the scores, less for nearness to others; negative where a town stands */
    float *hinterland; /* how well the land around is liked, 0 to 1; the sea is not */
    HwHeap best;
    bool *harboured; /* for each landmass: it has a port */
    bool *settled;
} HwSites;

/* `plots_each` is the land for each settlement of this rank and above. For capitals, `peoples`
 * gives each plot's people; for the others it is NULL, and they are of their homeland's. */
HwSites hw_sites_new(HwSociety *society, HwRank rank, HwTownKind kind, const HwWeights *weights,
                     float plots_each, const uint8_t *peoples);

void hw_sites_clear(HwSites *sites);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwSites, hw_sites_clear)

/* The best plot left, or -1. A lesser settlement opens a new landmass only as a port. */
int hw_best_site(HwSites *sites);

/* The plots, as an array of int, that are the best of their own `plots_each` and have land to live
 * on. Unlike a series of best sites, each depends only on what is near it. */
GArray *hw_outstanding_sites(const HwSites *sites, float plots_each);

/* Adds a settlement on a plot, and returns its index. */
int hw_found_at(HwSites *sites, int plot);

/* Adds a settlement on any land cell, with only its place known. */
int hw_add_town(HwSociety *society, HwCell cell, HwRank rank, HwTownKind kind);

/* Gives a town its homeland's nation and way of life, and a size if it has none. */
void hw_naturalise(HwSociety *society, HwTown *town);

/* What best explains a town's site, as the ways now are. */
HwReason hw_reason_for(const HwSociety *society, const HwTown *town);

/* The first resource that can be mined in a hex by those whose homeland it is, or -1. */
int hw_ore_in(const HwSociety *society, int hex);
