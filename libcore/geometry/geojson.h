/* Vector sidecars. In memory their points are in cells; in the file, in the world's CRS. */
#pragma once

#include "geometry/outline.h"
#include "world/json.h"
#include "world/world.h"

typedef struct {
    const HwWorld *world;
    GString *text;
    int decimals; /* enough for a thousandth of a cell */
    int count;
} HwGeoJson;

HwGeoJson hw_geojson_begin(const HwWorld *world);

/* Each adds a feature, and takes `properties`. Several polygons make a MultiPolygon. */
void hw_geojson_point(HwGeoJson *file, json_t *properties, HwPoint point);
void hw_geojson_line(HwGeoJson *file, json_t *properties, const HwLine *line);
void hw_geojson_polygon(HwGeoJson *file, json_t *properties, const HwPolygon *polygon);
void hw_geojson_polygons(HwGeoJson *file, json_t *properties, const GPtrArray *polygons);

/* The whole text. */
GBytes *hw_geojson_end(HwGeoJson *file);

typedef struct {
    json_t *properties;
    GPtrArray *lines; /* of HwLine, none empty: the point, the line, or every ring */
} HwFeature;

/* An array of HwFeature, empty if the world has no such sidecar; NULL if it is damaged. */
GArray *hw_geojson_read(const HwWorld *world, const char *name, GError **error);

/* A property; 0 or "" if it is absent. */
double hw_feature_number(const HwFeature *feature, const char *key);
const char *hw_feature_text(const HwFeature *feature, const char *key);
