/* Cutting lines and features down to a region. */
#pragma once

#include "geometry/features.h"
#include "geometry/geojson.h"

typedef struct {
    bool (*holds)(const void *context, HwPoint point);
    const void *context;
    double grain; /* no gap in the region is narrower than this */
} HwRegionTest;

/* The pieces of a line that lie in the region, as an array of HwLine. */
GPtrArray *hw_clip_line(const HwLine *line, const HwRegionTest *region);

/* Adds each piece with a copy of `properties`. All but the first get an `id` of their own, and
 * one whose start was cut off gets `cut`. One whose end was has no `next`. */
void hw_geojson_pieces(HwGeoJson *file, json_t *properties, const HwLine *line,
                       const HwRegionTest *region);

/* Adds a point if it is in the region, the pieces of a line that are, or a whole ring that touches
 * it. */
void hw_geojson_clipped(HwGeoJson *file, const HwFeature *feature, const HwRegionTest *region);
