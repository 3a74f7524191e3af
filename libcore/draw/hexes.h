/* The hex grid with its numbers, and hexes filled by terrain. */
#pragma once

#include "draw/chart.h"

/* The middle of a feature that is a hex, in cells. */
HwPoint hw_hex_middle(const HwFeature *hex);

HwTerrain hw_terrain_of(const HwFeature *hex);

/* Adds a hex's outline to a path. */
void hw_path_hex(HwPath *path, const HwChart *chart, const HwFeature *hex);

/* A kind of tile is an HwTerrain, or this. */
enum { HW_TILE_ICY_PEAKS = HW_TERRAINS };

/* A bit for each kind. */
unsigned hw_tiles_in_view(const HwChart *chart);

/* A tile `across` pixels from flat to flat, for the legend. */
void hw_draw_terrain_sample(const HwChart *chart, int kind, HwPoint centre, double across);

/* Parts of hw_chart_hexes. */
void hw_chart_hex_terrain(HwChart *chart, double across);
