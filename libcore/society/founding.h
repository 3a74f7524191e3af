/* Settling empty land: capitals, the roads between them, towns on those roads, then the rest. */
#pragma once

#include "society/sites.h"

/* Founds settlements until there are `counts[rank]` of each rank, beside those that stand already,
 * and joins them all. There must be a land plot for each, and a capital if there is anything. */
void hw_settle_land(HwSociety *society, const int counts[HW_RANKS], const HwWeights *weights);

/* Adds a nation of a people, ruled from a town, and returns its index. */
int hw_found_nation(HwSociety *society, int capital, int people);

/* Gives each town its kind and, if it has none, its name, by its nation. */
void hw_name_towns(HwSociety *society);
