/* A players' map. What they cannot see is taken out of the world, so no file can give it away. */
#pragma once

#include "world/world.h"

typedef struct {
    HwWorld *world;
    char *title;
} HwLookout;

/* `place` is a town, a small place, a site or a hex. `eye` is in metres above the ground.
 * With `by_hex`, the ground of a world's hex is shown whole or not at all. */
bool hw_lookout_open(HwLookout *lookout, const HwWorld *whole, const char *place, double eye,
                     bool by_hex, GError **error);

void hw_lookout_clear(HwLookout *lookout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwLookout, hw_lookout_clear)
