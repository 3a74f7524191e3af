/* What can be seen from a place. */
#pragma once

#include "world/grid.h"

/* Metres to the horizon from a height in metres: 3.57 km times its root. */
double hw_horizon(double height);

typedef struct {
    HwGrid grid;
    HwCellSize cell;
    const float *surface; /* m, of land and water; NaN hides nothing */
} HwLandscape;

/* 1 for each cell that shows over the ridges and the curve of the earth, from `eye` metres above
 * the cell `from`; else 0. The caller frees them. */
float *hw_viewshed(const HwLandscape *land, HwCell from, float eye);
