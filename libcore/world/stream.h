/* A world as one multi-page GeoTIFF. docs/stream.md describes the format. */
#pragma once

#include "base/input.h"
#include "world/world.h"

/* Reads a world, or a plain one-band GeoTIFF in metres. NULL on failure. */
HwWorld *hw_stream_read(const HwInput *input, GError **error);

bool hw_stream_write(const HwWorld *world, HwOutput *output, GError **error);
