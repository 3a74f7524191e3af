/* Sidecars outside a world: packed for the stream's private tag, or as files in a folder. */
#pragma once

#include "world/world.h"

/* For each sidecar a line "SIZE NAME", then its SIZE bytes. */
GBytes *hw_sidecars_pack(const HwWorld *world);

/* Adds the sidecars to `world`, and reads its record. */
bool hw_sidecars_unpack(HwWorld *world, GBytes *packed, GError **error);

/* As further files of `output`. */
bool hw_sidecars_save(const HwWorld *world, const char *folder, HwOutput *output, GError **error);
