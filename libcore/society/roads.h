/* The ways between towns. */
#pragma once

#include "society/survey.h"
#include "society/town.h"

typedef enum { HW_ROAD, HW_TRAIL, HW_ROAD_KINDS } HwRoadKind;

/* As roads.geojson spells them. */
static const char *const hw_road_kinds[HW_ROAD_KINDS] = {"road", "trail"};

typedef struct {
    HwRoadKind kind;
    int from, to; /* towns */
    HwLine *line; /* where ways share a trunk, they share its points */
} HwRoad;

/* An array of HwRoad that joins all towns on each piece of land: roads between the first `cities`
 * towns, then trails. */
GArray *hw_build_roads(const HwSurvey *survey, const HwTown *towns, int cities, int count);
