/* The user's own towns, from a CSV or GeoJSON file. docs/settlement.md describes both. */
#pragma once

#include "society/society.h"

/* Adds them to a society whose ways are not yet open. `paths` has one file a line. The names that
 * they replace become the world's sidecar. */
bool hw_place_towns(HwSociety *society, HwWorld *world, const char *paths, GError **error);

/* Gives a later society of the same world those new names too. */
void hw_recall_new_names(HwSociety *society, const HwWorld *world);
