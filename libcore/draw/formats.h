/* A scene as a file. */
#pragma once

#include "base/output.h"
#include "draw/scene.h"

void hw_write_png(const HwScene *scene, HwOutput *output);

/* Each layer of the scene is an Inkscape layer; the ground is an embedded JPEG. */
void hw_write_svg(const HwScene *scene, HwOutput *output);
