/* Hexes as text for Text Mapper, in the words of its Gnomeyland tiles. */
#include "gis/exports.h"

#include "base/memory.h"
#include "geometry/box.h"
#include "gis/playing_grid.h"
#include "society/ways.h"

static const char *const tiles[HW_TERRAINS] = {[HW_TERRAIN_SEA] = "water",
                                               [HW_TERRAIN_LAKE] = "water",
                                               [HW_TERRAIN_PLAINS] = "light-green grass",
                                               [HW_TERRAIN_GRASSLAND] = "light-soil grass",
                                               [HW_TERRAIN_FOREST] = "green forest",
                                               [HW_TERRAIN_JUNGLE] = "dark-green forest",
                                               [HW_TERRAIN_BOG] = "blue-green swamp",
                                               [HW_TERRAIN_SCRUB] = "dust bushes",
                                               [HW_TERRAIN_DESERT] = "sand desert",
                                               [HW_TERRAIN_TUNDRA] = "light-grey grass",
                                               [HW_TERRAIN_ICE] = "light-grey",
                                               [HW_TERRAIN_HILLS] = "soil hill",
                                               [HW_TERRAIN_MOUNTAINS] = "grey mountains"};

typedef struct {
    HwHexGrid hexes;
    GArray *land, *rolled, *miles, *towns, *places, *rivers, *roads;
    GString *out;
} Mapper;

static void append_address(const Mapper *mapper, int hex)
{
    g_string_append(mapper->out, hw_hex_address(&mapper->hexes, hex).text);
}

static const char *icon_of(const HwFeature *town)
{
    static const struct {
        double below;
        const char *icon;
    } icons[] = {{1, "chaos"},   {80, "thorp"},         {1000, "village"},
                 {8000, "town"}, {25000, "large-town"}, {G_MAXDOUBLE, "city"}};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(icons) && hw_feature_number(town, "population") >= icons[i].below) {
        i++;
    }
    return icons[i].icon;
}

/* Text Mapper puts a label into its SVG as it stands, and ends it at a quote. */
static void append_label(GString *out, const char *name)
{
    g_autofree char *line = g_strdelimit(g_strdup(name), "\r\n", ' ');
    g_autofree char *escaped = g_markup_escape_text(line, -1);
    g_string_append_printf(out, " \"%s\"", escaped);
}

static void write_hex(const Mapper *mapper, int hex, const HwFeature *land, const HwFeature *town)
{
    int terrain =
        land ? hw_word_index(hw_terrains, hw_feature_text(land, "terrain")) : HW_TERRAIN_SEA;
    if (terrain < 0 || (!land && mapper->miles->len > 0)) {
        return;
    }
    const char *tile = land && hw_feature_flag(land, "settled") && terrain < HW_TERRAIN_HILLS
                           ? "light-soil fields"
                           : tiles[terrain];
    append_address(mapper, hex);
    g_string_append_printf(mapper->out, " %.*s", (int)(town ? strcspn(tile, " ") : strlen(tile)),
                           tile);
    if (town) {
        g_string_append_printf(mapper->out, " %s", icon_of(town));
        append_label(mapper->out, hw_feature_text(town, "name"));
    }
    g_string_append_c(mapper->out, '\n');
}

/* A hex shows the largest of its towns. */
static void write_hexes(const Mapper *mapper, const GArray *lands)
{
    HwCell count = hw_cells(mapper->hexes.grid);
    g_autofree const HwFeature **by_hex = hw_new0(const HwFeature *, 2 * count);
    const HwFeature **towns = by_hex + count;
    for (guint i = 0; i < lands->len; i++) {
        by_hex[hw_hex_at(&mapper->hexes,
                         hw_box_centre(hw_line_bounds(hw_feature(lands, i)->lines->pdata[0])))] =
            hw_feature(lands, i);
    }
    for (guint i = 0; i < mapper->towns->len + mapper->places->len; i++) {
        const HwFeature *town = i < mapper->towns->len
                                    ? hw_feature(mapper->towns, i)
                                    : hw_feature(mapper->places, i - mapper->towns->len),
                        **held = &towns[hw_hex_at(&mapper->hexes, hw_feature_point(town))];
        *held =
            !*held || hw_feature_number(town, "population") > hw_feature_number(*held, "population")
                ? town
                : *held;
    }
    for (int hex = 0; hex < count; hex++) {
        write_hex(mapper, hex, by_hex[hex], towns[hex]);
    }
}

static void write_path(const Mapper *mapper, const GArray *hexes, const char *kind)
{
    for (guint i = 0; i < hexes->len && hexes->len > 1; i++) {
        append_address(mapper, g_array_index(hexes, int, i));
        g_string_append_printf(mapper->out, i + 1 < hexes->len ? "-" : " %s\n", kind);
    }
}

/* From hex to hex. It breaks where it goes round a globe. */
static void write_line(const Mapper *mapper, const HwFeature *feature, const char *kind)
{
    g_autoptr(HwLine) even = hw_line_resampled(feature->lines->pdata[0], mapper->hexes.size.y / 4);
    g_autoptr(GArray) hexes = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < even->len; i++) {
        int hex = hw_hex_at(&mapper->hexes, hw_points(even)[i]),
            last = hexes->len ? g_array_index(hexes, int, hexes->len - 1) : hex;
        if (abs(hw_column(mapper->hexes.grid, hex) - hw_column(mapper->hexes.grid, last)) > 1) {
            write_path(mapper, hexes, kind);
            g_array_set_size(hexes, 0);
        }
        if (hexes->len > 1 && g_array_index(hexes, int, hexes->len - 2) == hex) {
            g_array_set_size(hexes, hexes->len - 1);
        } else if (hexes->len == 0 || hex != last) {
            g_array_append_val(hexes, hex);
        }
    }
    write_path(mapper, hexes, kind);
}

static void write_map(const Mapper *mapper)
{
    const GArray *world_hexes = mapper->land->len > 0 ? mapper->land : mapper->rolled;
    write_hexes(mapper, mapper->miles->len > 0 ? mapper->miles : world_hexes);
    for (guint i = 0; i < mapper->rivers->len; i++) {
        /* On a world's map, the brooks would fill every hex. */
        if (mapper->miles->len > 0 || hw_feature_id(hw_feature(mapper->rivers, i), "order") > 1) {
            write_line(mapper, hw_feature(mapper->rivers, i), "river");
        }
    }
    for (guint i = 0; i < mapper->roads->len; i++) {
        if (hw_way_kind_of(hw_feature(mapper->roads, i)) != HW_LANE) {
            write_line(mapper, hw_feature(mapper->roads, i), "trail");
        }
    }
    g_string_append(mapper->out, "include gnomeyland.txt\n");
}

bool hw_export_text_mapper(const HwExport *job, GError **error)
{
    if (!hw_world_has(job->world, HW_HEXES) && !hw_world_has(job->world, HW_ROLLED)) {
        return hw_fail(error, "the world has no hexes; run hw-settle first");
    }
    g_autoptr(GString) out = g_string_new(NULL);
    Mapper mapper = {hw_playing_grid(job->world), .out = out};
    const HwFeatureSource sources[] = {{HW_MILES, &mapper.miles},   {HW_HEXES, &mapper.land},
                                       {HW_RIVERS, &mapper.rivers}, {HW_ROADS, &mapper.roads},
                                       {HW_ROLLED, &mapper.rolled}, {HW_TOWNS, &mapper.towns},
                                       {HW_PLACES, &mapper.places}};
    bool read = hw_read_all_features(job->world, sources, G_N_ELEMENTS(sources), error);
    if (read) {
        write_map(&mapper);
        hw_output_write(job->output, out->str, out->len);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (*sources[i].features) {
            g_array_unref(*sources[i].features);
        }
    }
    return read;
}
