/* The cost of going from plot to plot. A step over a plain costs about 1. */
#pragma once

#include "society/survey.h"

/* Between waypoints. A step that meets water or no data costs `afloat` a step, which may be
 * infinite. The caller frees the array. */
HwSteps *hw_travel_costs(const HwSurvey *survey, float afloat);

/* Whether the straight way between two points, in cells, is on land throughout. */
bool hw_is_dry(const HwSurvey *survey, HwPoint from, HwPoint to);
