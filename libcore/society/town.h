#pragma once

#include "world/grid.h"

/* Most important first. */
typedef enum { HW_CAPITAL, HW_CITY, HW_TOWN, HW_TOWN_KINDS } HwTownKind;

/* As towns.geojson spells them. */
static const char *const hw_town_kinds[HW_TOWN_KINDS] = {"capital", "city", "town"};

typedef struct {
    HwTownKind kind;
    int plot;    /* of the survey */
    HwCell cell; /* of the world */
    int population;
    int nation; /* the index of its capital among the towns */
} HwTown;
