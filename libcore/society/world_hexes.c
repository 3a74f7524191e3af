#include "society/world_hexes.h"

enum { FEWEST_ACROSS = 12 };

bool hw_choose_hexes(const HwWorld *world, double across, HwHexGrid *hexes)
{
    HwCellSize cell = hw_world_cell_size(world);
    double width = (double)cell.width * world->grid.width,
           height = (double)cell.height * world->grid.height;
    bool open = isnan(across), crowded = false;
    across = open ? 20 * HW_MILE : across;
    while (open && MAX(width, height) < FEWEST_ACROSS * across) {
        across /= 2;
    }
    while ((crowded = (width / across / 0.866 + 2) * (height / across + 2) > HW_MOST_HEXES) &&
           open) {
        across *= 2;
    }
    if (!crowded) {
        *hexes = hw_hex_grid(world->grid, cell, across);
    }
    return !crowded;
}

HwHexGrid hw_world_hexes(const HwWorld *world)
{
    const HwStep *step = hw_record_find(&world->record, "settle");
    const char *asked = step ? g_tree_lookup(step->settings, "hex-size") : NULL;
    double across = 0;
    HwHexGrid hexes = {0};
    if (!asked || !hw_parse_quantity(asked, HW_QUANTITY_LENGTH, &across) || across <= 0 ||
        !hw_choose_hexes(world, across, &hexes)) {
        hw_choose_hexes(world, (double)NAN, &hexes);
    }
    return hexes;
}
