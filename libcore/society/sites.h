/* Where towns stand. */
#pragma once

#include "society/survey.h"
#include "society/town.h"

/* Founds `counts[kind]` towns of each kind, the most important first, each on the best plot left,
 * and makes each its plot's waypoint. There must be a land plot for each. Their nations are not yet
 * set. The caller frees the array. */
HwTown *hw_found_towns(HwSurvey *survey, const int counts[HW_TOWN_KINDS]);
