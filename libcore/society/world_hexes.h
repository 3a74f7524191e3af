/* The size of a world's hexes. */
#pragma once

#include "geometry/hexes.h"
#include "world/world.h"

#define HW_MILE 1609.344 /* m */

enum { HW_MOST_HEXES = 20000 };

/* `across` metres from flat to flat; or, for NaN, 20 miles, halved or doubled until the map has a
 * useful number of them. False if they would be too many. */
bool hw_choose_hexes(const HwWorld *world, double across, HwHexGrid *hexes);

/* Those that the world was settled with, or else would be. */
HwHexGrid hw_world_hexes(const HwWorld *world);
