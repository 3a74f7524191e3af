/* Who rules where. */
#pragma once

#include "society/survey.h"
#include "society/town.h"

enum { HW_MAX_NATIONS = 250 };

/* Gives all land, lakes too, to the capital that is cheapest to reach. Returns, for each of the
 * world's cells, its capital's index + 1, or 0 on sea and no data. The caller frees it. */
uint8_t *hw_divide_land(const HwSurvey *survey, const HwTown *capitals, int count);
