#pragma once

#include "world/stage.h"

extern const HwStage hw_sealevel_stage;

/* Takes the lakes out of the water layer. */
void hw_keep_only_sea(HwWorld *world);
