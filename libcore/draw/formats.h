/* A scene as a file. */
#pragma once

#include "base/output.h"
#include "draw/scene.h"

void hw_write_png(const HwScene *scene, HwOutput *output);

/* Each layer of the scene is an Inkscape layer. With `live_text`, labels are text, not outlines. */
void hw_write_svg(const HwScene *scene, bool live_text, HwOutput *output);

/* One page. The scene must have a size on paper. */
void hw_write_pdf(const HwScene *scene, HwOutput *output);

/* A picture as a JPEG of the best quality that fits in `most_bytes`. */
GBytes *hw_compress_picture(const HwPicture *picture, size_t most_bytes);
