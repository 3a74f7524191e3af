#include "geometry/geojson.h"

HwGeoJson hw_geojson_begin(const HwWorld *world)
{
    HwGeoJson file = {.world = world};
    double cell = MIN(world->frame.step_x, world->frame.step_y);
    while (cell < 1000 && file.decimals < 12) {
        cell *= 10;
        file.decimals++;
    }
    /* GeoJSON's own name for longitude and latitude settles the order of the axes. */
    g_autoptr(json_t) crs =
        world->crs.epsg == HW_EPSG_LONGITUDE_LATITUDE ? json_string("urn:ogc:def:crs:OGC:1.3:CRS84")
        : world->crs.epsg ? json_sprintf("urn:ogc:def:crs:EPSG::%d", world->crs.epsg)
                          : json_string(world->record.crs);
    file.text = g_string_new(
        "{\"type\":\"FeatureCollection\",\n\"crs\":{\"type\":\"name\",\"properties\":{\"name\":");
    hw_json_append(file.text, crs, 0);
    g_string_append(file.text, "}},\n\"features\":[");
    return file;
}

/* Writes backwards from `end`, and returns the start. Coordinates are most of a sidecar, and a
 * JSON value for each would take longer than finding them. */
static char *prepend_number(char *end, double value, int decimals)
{
    for (int i = 0; i < decimals; i++) {
        value *= 10;
    }
    uint64_t digits = (uint64_t)(fabs(value) + 0.5);
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0) {
            *--end = '.';
        }
        *--end = (char)('0' + digits % 10);
    }
    if (value <= -0.5) {
        *--end = '-';
    }
    return end;
}

static void append_point(HwGeoJson *file, HwPoint point)
{
    const HwFrame *frame = &file->world->frame;
    char buffer[64], *end = buffer + sizeof buffer, *start = end;
    *--start = ']';
    start = prepend_number(start, frame->north - point.y * frame->step_y, file->decimals);
    *--start = ',';
    start = prepend_number(start, frame->west + point.x * frame->step_x, file->decimals);
    *--start = '[';
    g_string_append_len(file->text, start, end - start);
}

static void append_line(HwGeoJson *file, const HwLine *line)
{
    for (guint i = 0; i < line->len; i++) {
        g_string_append_c(file->text, i ? ',' : '[');
        append_point(file, hw_points(line)[i]);
    }
    g_string_append_c(file->text, ']');
}

static void append_polygon(HwGeoJson *file, const HwPolygon *polygon)
{
    for (guint i = 0; i < polygon->rings->len; i++) {
        g_string_append_c(file->text, i ? ',' : '[');
        append_line(file, polygon->rings->pdata[i]);
    }
    g_string_append_c(file->text, ']');
}

static void begin_feature(HwGeoJson *file, json_t *properties, const char *geometry)
{
    g_string_append(file->text, file->count++ ? "}},\n" : "\n");
    g_string_append(file->text, "{\"type\":\"Feature\",\"properties\":");
    hw_json_append(file->text, properties, JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_decref(properties);
    g_string_append_printf(file->text, ",\"geometry\":{\"type\":\"%s\",\"coordinates\":", geometry);
}

void hw_geojson_point(HwGeoJson *file, json_t *properties, HwPoint point)
{
    begin_feature(file, properties, "Point");
    append_point(file, point);
}

void hw_geojson_line(HwGeoJson *file, json_t *properties, const HwLine *line)
{
    begin_feature(file, properties, "LineString");
    append_line(file, line);
}

void hw_geojson_polygon(HwGeoJson *file, json_t *properties, const HwPolygon *polygon)
{
    begin_feature(file, properties, "Polygon");
    append_polygon(file, polygon);
}

void hw_geojson_polygons(HwGeoJson *file, json_t *properties, const GPtrArray *polygons)
{
    begin_feature(file, properties, "MultiPolygon");
    g_string_append_c(file->text, '[');
    for (guint i = 0; i < polygons->len; i++) {
        g_string_append(file->text, i ? "," : "");
        append_polygon(file, polygons->pdata[i]);
    }
    g_string_append_c(file->text, ']');
}

GBytes *hw_geojson_end(HwGeoJson *file)
{
    g_string_append(file->text, file->count ? "}}\n]}\n" : "]}\n");
    return g_string_free_to_bytes(g_steal_pointer(&file->text));
}

static bool is_position(const json_t *value)
{
    return json_is_number(json_array_get(value, 0)) && json_is_number(json_array_get(value, 1));
}

/* Points far off the map are drawn in, so that no reader has to guard against them. */
static HwPoint read_point(const HwWorld *world, const json_t *position)
{
    const HwFrame *frame = &world->frame;
    double x = (json_number_value(json_array_get(position, 0)) - frame->west) / frame->step_x;
    double y = (frame->north - json_number_value(json_array_get(position, 1))) / frame->step_y;
    return (HwPoint){CLAMP(x, -1, world->grid.width + 1), CLAMP(y, -1, world->grid.height + 1)};
}

// NOLINTNEXTLINE(misc-no-recursion): jansson limits the depth
static void read_lines(const HwWorld *world, const json_t *coordinates, GPtrArray *lines)
{
    g_autoptr(HwLine) line = hw_line_new();
    if (is_position(coordinates)) {
        hw_line_add(line, read_point(world, coordinates));
    }
    for (size_t i = 0; i < json_array_size(coordinates); i++) {
        const json_t *item = json_array_get(coordinates, i);
        if (is_position(item)) {
            hw_line_add(line, read_point(world, item));
        } else if (json_is_array(item)) {
            read_lines(world, item, lines);
        }
    }
    if (line->len > 0) {
        g_ptr_array_add(lines, g_steal_pointer(&line));
    }
}

static void clear_feature(void *data)
{
    HwFeature *feature = data;
    json_decref(feature->properties);
    g_ptr_array_unref(feature->lines);
}

GArray *hw_geojson_read(const HwWorld *world, const char *name, GError **error)
{
    GBytes *text = hw_world_sidecar(world, name);
    g_autoptr(json_t) root = text ? hw_json_parse(text) : NULL;
    const json_t *items = json_object_get(root, "features");
    if (text && !json_is_array(items)) {
        (void)hw_fail(error, "the world's %s is damaged; make the world again", name);
        return NULL;
    }
    GArray *features = g_array_new(FALSE, FALSE, sizeof(HwFeature));
    g_array_set_clear_func(features, clear_feature);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        HwFeature feature = {json_incref(json_object_get(item, "properties")), hw_lines_new()};
        read_lines(world, json_object_get(json_object_get(item, "geometry"), "coordinates"),
                   feature.lines);
        if (feature.lines->len > 0) {
            g_array_append_val(features, feature);
        } else {
            clear_feature(&feature);
        }
    }
    return features;
}

double hw_feature_number(const HwFeature *feature, const char *key)
{
    return json_number_value(json_object_get(feature->properties, key));
}

const char *hw_feature_text(const HwFeature *feature, const char *key)
{
    const char *text = json_string_value(json_object_get(feature->properties, key));
    return text ? text : "";
}
