/* Further images, laid over the first. Each is stretched to fit, and must have its shape. */
#pragma once

#include "gis/picture.h"

/* Adds to the heights: white adds half of `range` metres, black takes as much away. */
bool hw_apply_adjustment(HwPicture *heights, const char *path, double range, GError **error);

/* Flags as river the blue of the image or, if it has none, whatever stands out from its ground. */
bool hw_apply_river_mask(HwPicture *heights, const char *path, GError **error);
