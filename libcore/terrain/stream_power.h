/* River erosion by the stream-power law: dz/dt = -K A^m slope. */
#pragma once

#include "terrain/bedrock.h"

/* Areas and distances are in cells. */
typedef struct {
    float rate;       /* K dt */
    float area_power; /* m */
} HwStreamPower;

/* Routes, then solves one step implicitly, from the outlets up. The slope counts only as far as it
 * exceeds the floor's. */
void hw_stream_power_step(const HwBedrock *rock, HwKey key, HwStreamPower law);
