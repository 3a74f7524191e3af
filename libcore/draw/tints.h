/* Colouring a map of regions. */
#pragma once

#include "geometry/features.h"

/* For each feature, an index under `count` that no feature with a border in common has, if one is
 * left. `by_id` keeps a feature's tint while others come and go. The caller frees them. */
int *hw_choose_tints(const GArray *features, int count, bool by_id);
