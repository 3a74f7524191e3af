#pragma once

#include "world/stage.h"

extern const HwStage hw_sealevel_stage;

/* Takes the lakes out of the water layer. */
void hw_keep_only_sea(HwWorld *world);

/* Takes `ground` as the elevation. A sea that was found stays at 0 m, and gets its new coast. */
void hw_replace_ground(HwWorld *world, float *ground);
