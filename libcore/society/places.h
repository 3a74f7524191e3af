/* The user's own towns, from a CSV or GeoJSON file. docs/settlement.md describes both. */
#pragma once

#include "society/society.h"

/* Adds them to a society whose ways are not yet open. */
bool hw_place_towns(HwSociety *society, const HwWorld *world, const char *path, GError **error);
