/* The world's hexes: flat-topped, with even columns lower, counted from 0101 in the north-west. A
 * hex is an index into `grid`. Points are in the world's cells. */
#pragma once

#include "geometry/line.h"

enum { HW_HEX_SIDES = 6 };

typedef struct {
    HwGrid grid;
    double across; /* m, from flat to flat */
    HwPoint size;  /* cells from one column, and from one row, to the next */
} HwHexGrid;

/* Just enough hexes to cover a raster. */
HwHexGrid hw_hex_grid(HwGrid cells, HwCellSize cell, double across);

/* km2 */
double hw_hex_area(const HwHexGrid *hexes);

HwPoint hw_hex_centre(const HwHexGrid *hexes, int hex);
HwPoint hw_hex_corner(const HwHexGrid *hexes, int hex, int corner);
int hw_hex_at(const HwHexGrid *hexes, HwPoint point);

/* Clockwise from north; -1 off the grid. */
int hw_hex_neighbour(const HwHexGrid *hexes, int hex, int side);

typedef struct {
    char text[24];
} HwHexAddress;

/* Column then row: "0412", or "100.07" past 99. */
HwHexAddress hw_hex_address(const HwHexGrid *hexes, int hex);

/* False if it is no address. The hex is -1 if the address is off the grid. */
bool hw_hex_parse(const HwHexGrid *hexes, const char *address, int *hex);
