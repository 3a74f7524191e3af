/* A square terrain for Unity, Unreal or Godot, with its tiles, weight maps and scale. */
#include "gis/exports.h"

#include "base/memory.h"
#include "geometry/raster.h"
#include "terrain/biomes.h"

enum { MOST_POINTS = 16385 /* along the side of all the tiles */ };

/* Points along a tile's side; each list ends with 0. */
static const int doublings[] = {33, 65, 129, 257, 513, 1025, 2049, 4097, 0},
                 unreal_sizes[] = {127, 253, 505, 1009, 2017, 4033, 8129, 0};

typedef struct {
    const HwExport *job;
    int tiles, size;   /* along a side; and points along each of those */
    HwGrid all, world; /* the points of the square, and those of them that the world covers */
    double side;       /* m */
    HwSpan range;      /* m at black and at white */
    const char *ending;
} Terrain;

static bool choose_size(Terrain *terrain, GError **error)
{
    const HwExportOptions *options = terrain->job->options;
    const int *sizes = options->format == HW_EXPORT_UNREAL ? unreal_sizes : doublings,
              *size = sizes;
    int wanted = options->size > 0 ? options->size
                                   : hw_longer_side(terrain->job->world->grid) / terrain->tiles;
    while (size[1] && *size < wanted) {
        size++;
    }
    if (options->size > 0 && *size != wanted) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (size = sizes; *size; size++) {
            g_string_append_printf(list, "%s%d", list->len ? ", " : "", *size);
        }
        return hw_fail_usage(error, "for that engine, --size is one of %s", list->str);
    }
    terrain->size = *size;
    int points = terrain->tiles * (*size - 1) + 1;
    terrain->all = (HwGrid){points, points, false};
    return points <= MOST_POINTS || hw_fail_usage(error,
                                                  "the tiles would be %d points along a side, and "
                                                  "the limit is %d; give a smaller --size",
                                                  points, MOST_POINTS);
}

/* The world in the middle of the square, its edges drawn out to fill it. The caller frees it. */
static float *squared(const Terrain *terrain, const float *values, HwGrid from)
{
    HwGrid all = terrain->all, own = terrain->world;
    from.wraps = false;
    g_autofree float *fitted = hw_resample(values, from, own);
    if (hw_same_grid(own, all)) {
        return g_steal_pointer(&fitted);
    }
    float *square = hw_new(float, hw_cells(all));
    for (int y = 0; y < all.height; y++) {
        for (int x = 0; x < all.width; x++) {
            square[hw_cell(all, x, y)] = fitted[hw_nearest_cell(
                own, x - (all.width - own.width) / 2, y - (all.height - own.height) / 2)];
        }
    }
    return square;
}

static GBytes *encode(const Terrain *terrain, HwGreys greys, bool heights)
{
    if (!heights || g_ascii_strcasecmp(terrain->ending, "png") == 0) {
        return hw_greys_as_png(greys, heights ? 16 : 8, NULL);
    }
    return hw_greys_as_raw(greys, terrain->job->options->format == HW_EXPORT_UNITY);
}

/* Neighbours share their edge. Unity counts its rows from the south. */
static bool write_tiles(const Terrain *terrain, const char *name, const uint16_t *samples,
                        bool heights, GError **error)
{
    bool written = true, unity = terrain->job->options->format == HW_EXPORT_UNITY;
    const char *ending = heights ? terrain->ending : "png";
    for (int i = 0; i < terrain->tiles * terrain->tiles && written; i++) {
        int x = i % terrain->tiles, y = i / terrain->tiles;
        g_autofree char *place = unity ? g_strdup_printf("_%d_%d", x, terrain->tiles - 1 - y)
                                       : g_strdup_printf("_x%d_y%d", x, y);
        g_autofree char *path =
            g_strdup_printf("%s%s.%s", name, terrain->tiles > 1 ? place : "", ending);
        HwGreys tile = {samples +
                            hw_cell(terrain->all, x * (terrain->size - 1), y * (terrain->size - 1)),
                        {terrain->size, terrain->size, false},
                        terrain->all.width};
        g_autoptr(GBytes) file = encode(terrain, tile, heights);
        written = hw_export_file(terrain->job, path, file, error);
    }
    return written;
}

/* Each is the step in the sum of those so far, so that at every point they add up to exactly 255.
 */
static bool write_weights(const Terrain *terrain, GError **error)
{
    const HwLayer *layer = hw_world_layer(terrain->job->world, HW_BIOME);
    if (!layer) {
        hw_note(terrain->job->report,
                "the world has no biomes, so there are no weight maps; run hw-climate first");
        return true;
    }
    const uint8_t *biomes = g_bytes_get_data(layer->cells, NULL);
    HwCell cells = hw_cells(layer->grid), points = hw_cells(terrain->all);
    g_autofree float *so_far = hw_new0(float, cells);
    g_autofree uint16_t *given = hw_new0(uint16_t, points);
    g_autofree uint16_t *weights = hw_new(uint16_t, points);
    bool written = true;
    for (int biome = 0; biome < HW_BIOMES && written; biome++) {
        if (!memchr(biomes, biome, (size_t)cells)) {
            continue;
        }
        for (HwCell i = 0; i < cells; i++) {
            so_far[i] = biomes[i] <= biome || biomes[i] >= HW_BIOMES ? 1 : 0;
        }
        g_autofree float *soft = hw_blur(so_far, layer->grid, 1.2f);
        g_autofree float *sums = squared(terrain, soft, layer->grid);
        for (HwCell i = 0; i < points; i++) {
            weights[i] =
                (uint16_t)(hw_clamp(255 * sums[i] + 0.5f, given[i], 255) - (float)given[i]);
            given[i] += weights[i];
        }
        written = write_tiles(terrain, biome == HW_BIOME_NONE ? "sea" : hw_biome_names[biome],
                              weights, false, error);
    }
    return written;
}

/* What to type into the engine. The caller frees it. */
static char *describe_scale(const Terrain *terrain)
{
    double tile = terrain->side / terrain->tiles, spacing = tile / (terrain->size - 1),
           tall = terrain->range.max - terrain->range.min;
    switch (terrain->job->options->format) {
    case HW_EXPORT_UNITY:
        return g_strdup_printf(
            "Depth 16 bit, Byte Order Windows, Resolution %d, Flip Vertically off; Terrain Size X "
            "%.7g, Y %.7g, Z %.7g; Position Y %.7g puts the sea at 0",
            terrain->size, tile, tall, tile, terrain->range.min);
    case HW_EXPORT_UNREAL:
        return g_strdup_printf(
            "Resolution %d; Scale X %.7g, Y %.7g, Z %.7g; Location Z 0 puts the sea at 0",
            terrain->size, 100 * spacing, 100 * spacing, tall * 100 / 512);
    default:
        return g_strdup_printf("R16 Size %d x %d, R16 Range %.7g to %.7g, Vertex Spacing %.7g",
                               terrain->size, terrain->size, terrain->range.min, terrain->range.max,
                               spacing);
    }
}

/* They are not ours to delete: the user may have worked on them. */
static void note_other_tiles(const Terrain *terrain)
{
    g_autofree char *folder = hw_export_folder_path(terrain->job);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_autoptr(GRegex) tile = g_regex_new("_x?(\\d+)_y?\\d+\\.\\w+$", 0, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *column =
            g_regex_match(tile, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
        if (column && g_ascii_strtoll(column, NULL, 10) >= terrain->tiles) {
            hw_note(
                terrain->job->report,
                "%s still holds tiles of an export with more of them; they were left as they were",
                folder);
            return;
        }
    }
}

bool hw_export_engine(const HwExport *job, GError **error)
{
    const HwWorld *world = job->world;
    HwExtent extent = hw_world_extent(world);
    Terrain terrain = {job, MAX(job->options->tiles, 1), .side = hw_world_length(world),
                       .range = hw_height_span(world),
                       .ending = strrchr(job->output->path, '.') + 1};
    if (!choose_size(&terrain, error)) {
        return false;
    }
    terrain.world =
        (HwGrid){MAX((int)lround(terrain.all.width * extent.width / terrain.side), 1),
                 MAX((int)lround(terrain.all.width * extent.height / terrain.side), 1), false};
    if (job->options->format == HW_EXPORT_UNREAL) { /* 32768 is 0 m */
        double half = MAX(-terrain.range.min, terrain.range.max) + 1;
        terrain.range = (HwSpan){-half, half * 32767 / 32768};
    }
    g_autofree float *heights = squared(&terrain, hw_world_cells(world, HW_ELEVATION), world->grid);
    g_autofree uint16_t *samples =
        hw_heights_as_greys(heights, hw_cells(terrain.all), terrain.range);
    g_free(g_steal_pointer(&heights));
    terrain.range.max += job->options->format == HW_EXPORT_UNREAL ? -terrain.range.min / 32768 : 0;
    g_autofree char *scale = describe_scale(&terrain);
    g_autofree char *line = g_strconcat(scale, "\n", NULL);
    g_autoptr(GBytes) note = g_bytes_new(line, strlen(line));
    if (!hw_export_file(job, "scale.txt", note, error) || !write_weights(&terrain, error) ||
        (terrain.tiles > 1 && !write_tiles(&terrain, "heights", samples, true, error))) {
        return false;
    }
    hw_send_bytes(job->output,
                  encode(&terrain, (HwGreys){samples, terrain.all, terrain.all.width}, true));
    note_other_tiles(&terrain);
    hw_note(job->report, "%s%s", terrain.tiles > 1 ? "for each tile, " : "", scale);
    return true;
}
