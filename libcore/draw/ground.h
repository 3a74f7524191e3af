/* The picture of the ground: height colours, shading, and in working views the water. */
#pragma once

#include "draw/style.h"
#include "world/world.h"

/* `size` pixels of 0xFFRRGGBB. The caller frees them. */
uint32_t *hw_draw_ground(const HwWorld *world, const HwGroundStyle *style, HwGrid size);
