/* What lies where on the sheet, coarsely, so that lettering can find room. */
#pragma once

#include "draw/scene.h"

typedef enum {
    HW_SPACE_TAKEN = 1, /* by a symbol or a label, or off the map */
    HW_SPACE_LINE = 2,  /* a coast, river, road or border */
    HW_SPACE_LAND = 4,
} HwSpaceFlags;

typedef struct {
    HwGrid grid;
    double cell; /* px */
    uint8_t *flags;
    uint8_t *nations; /* the index of the nation + 1, or 0 */
} HwSpace;

HwSpace hw_space_new(const HwScene *scene, double cell);
void hw_space_clear(HwSpace *space);

static inline HwCell hw_space_cell(const HwSpace *space, HwPoint point)
{
    return hw_nearest_cell(space->grid, (int)(point.x / space->cell), (int)(point.y / space->cell));
}

void hw_space_take(HwSpace *space, HwBox box);
void hw_space_mark_line(HwSpace *space, const HwLine *line);
void hw_space_mark_nation(HwSpace *space, const HwPath *land, uint8_t nation);

/* Shares of a box. */
typedef struct {
    double taken, lines, land;
} HwCover;

HwCover hw_space_cover(const HwSpace *space, HwBox box);
