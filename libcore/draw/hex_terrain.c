/* Each hex in its terrain's colour, lighter with height, and with a few of its symbols. */
#include "draw/hexes.h"

#include "base/text_file.h"
#include "draw/sketch.h"
#include "draw/surface.h"

enum { MOST_FIGURES = 6, SHIFTS = 30 };

/* A hex's nib is this share of its width, within limits. */
static const double nib_share = 1.0 / 48;

/* Ice above this share of the world's height lies on a mountain. */
static const double icy_peak = 0.45;

/* In hexes' widths. */
typedef struct {
    HwSymbolKind kind, cold_kind;
    double height;
    int count;
} Cover;

static const Cover covers[HW_TERRAINS] = {
    [HW_TERRAIN_PLAINS] = {HW_SYMBOL_FIELD, HW_SYMBOL_FIELD, 0.11, 2},
    [HW_TERRAIN_GRASSLAND] = {HW_SYMBOL_GRASS, HW_SYMBOL_GRASS, 0.13, 3},
    [HW_TERRAIN_FOREST] = {HW_SYMBOL_BROADLEAF, HW_SYMBOL_CONIFER, 0.28, 5},
    [HW_TERRAIN_JUNGLE] = {HW_SYMBOL_PALM, HW_SYMBOL_PALM, 0.32, 4},
    [HW_TERRAIN_BOG] = {HW_SYMBOL_REEDS, HW_SYMBOL_REEDS, 0.14, 3},
    [HW_TERRAIN_SCRUB] = {HW_SYMBOL_BUSH, HW_SYMBOL_BUSH, 0.13, 3},
    [HW_TERRAIN_DESERT] = {HW_SYMBOL_DUNE, HW_SYMBOL_DUNE, 0.11, 2},
    [HW_TERRAIN_TUNDRA] = {HW_SYMBOL_STONES, HW_SYMBOL_STONES, 0.08, 3},
    [HW_TERRAIN_ICE] = {HW_SYMBOL_DRIFT, HW_SYMBOL_DRIFT, 0.1, 2},
    [HW_TERRAIN_HILLS] = {HW_SYMBOL_HILL, HW_SYMBOL_HILL, 0.16, 2},
    [HW_TERRAIN_MOUNTAINS] = {HW_SYMBOL_MOUNTAIN, HW_SYMBOL_MOUNTAIN, 0.42, 1}};

/* The middles of 1 to 5 figures, below the hex's number. */
static const HwPoint groups[MOST_FIGURES][MOST_FIGURES] = {
    [1] = {{0, 0.08}},
    [2] = {{-0.12, -0.03}, {0.11, 0.2}},
    [3] = {{-0.22, -0.02}, {0.21, 0.01}, {-0.01, 0.25}},
    [4] = {{-0.26, 0}, {0.1, -0.07}, {-0.09, 0.22}, {0.24, 0.17}},
    [5] = {{-0.26, 0}, {0, -0.06}, {0.26, 0.01}, {-0.13, 0.22}, {0.14, 0.23}}};

HwPoint hw_hex_middle(const HwFeature *hex)
{
    return hw_box_centre(hw_line_bounds(hex->lines->pdata[0]));
}

HwTerrain hw_terrain_of(const HwFeature *hex)
{
    int terrain = hw_word_index(hw_terrains, hw_feature_text(hex, "terrain"));
    return (HwTerrain)MAX(terrain, HW_TERRAIN_PLAINS);
}

void hw_path_hex(HwPath *path, const HwChart *chart, const HwFeature *hex)
{
    const HwLine *ring = hex->lines->pdata[0];
    HwPoint middle = hw_chart_point(chart, hw_hex_middle(hex), HW_EXACT);
    for (guint i = 0; i + 1 < ring->len; i++) {
        /* Half a pixel over its neighbours, or the paper would show between them. */
        HwPoint corner = hw_chart_point(chart, hw_points(ring)[i], HW_EXACT);
        (i ? hw_path_line : hw_path_move)(
            path, hw_between(middle, corner, 1 + 0.6 / (hw_apart(middle, corner) + 1e-9)));
    }
    hw_path_close(path);
}

typedef struct {
    HwTerrain terrain;
    HwPoint centre;
    double across, height; /* px; and from 0 to 1 */
    bool cold, wooded;
    HwColour colour;
    HwKey key;
} Tile;

static const Cover *cover_of(const Tile *tile)
{
    return &covers[tile->terrain == HW_TERRAIN_ICE && tile->height > icy_peak ? HW_TERRAIN_MOUNTAINS
                                                                              : tile->terrain];
}

/* From 0 to 1. */
static double height_of(const HwWorld *world, HwSpan span, HwCell cell)
{
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    return (double)hw_clamp(
        (ground[cell] - (float)span.min) / hw_max((float)(span.max - span.min), 1500), 0, 1);
}

unsigned hw_tiles_in_view(const HwChart *chart)
{
    const HwWorld *world = chart->view->whole;
    HwSpan span = hw_surface_span(world);
    unsigned tiles = 0;
    for (guint i = 0; i < chart->hexes->len; i++) {
        const HwFeature *hex = hw_feature(chart->hexes, i);
        HwTerrain terrain = hw_terrain_of(hex);
        bool peak =
            terrain == HW_TERRAIN_ICE &&
            height_of(world, span, hw_cell_under(world->grid, hw_hex_middle(hex))) > icy_peak;
        tiles |= hw_chart_sees(chart, hex) ? 1U << (peak ? HW_TILE_ICY_PEAKS : terrain) : 0;
    }
    return tiles;
}

/* Beyond the cover's own count come the trees of wooded heights. */
static HwFigure figure_for(const HwChart *chart, const Tile *tile, int index, int shift)
{
    bool extra = index >= cover_of(tile)->count;
    const Cover *cover = extra ? &covers[HW_TERRAIN_FOREST] : cover_of(tile);
    HwSymbolKind kind = tile->cold ? cover->cold_kind : cover->kind;
    shift += extra;
    double shake = shift ? 0.16 + 0.008 * shift : 0.045,
           luck = (double)hw_chance(tile->key, index, -1);
    double height = tile->across * cover->height * (0.9 + 0.2 * luck) *
                    (1 - (cover->count > 2 ? 0.3 : 0.7) * shift / SHIFTS) *
                    (kind == HW_SYMBOL_MOUNTAIN ? 0.85 + 0.4 * tile->height : 1);
    height *= extra ? 0.78 : 1;
    HwPoint spot = extra ? (HwPoint){index % 2 ? -0.27 : 0.27, 0.14} : groups[cover->count][index];
    spot.x = spot.x * (tile->key & 1 ? -1 : 1) +
             shake * (double)(2 * hw_chance(tile->key, index, 2 * shift) - 1);
    spot.y += shake * (double)(2 * hw_chance(tile->key, index, 2 * shift + 1) - 1);
    double out = MAX(1, hw_hypot(spot.x, spot.y) / 0.36);
    bool leafy = kind >= HW_SYMBOL_BROADLEAF && kind <= HW_SYMBOL_BUSH;
    HwColour lit = hw_mix_colours(tile->colour, chart->style->paper,
                                  kind == HW_SYMBOL_MOUNTAIN ? 0.4 + 0.6 * tile->height : 0.3);
    return (HwFigure){kind,
                      {tile->centre.x + tile->across * spot.x / out,
                       tile->centre.y + tile->across * spot.y / out + height / 2},
                      height,
                      leafy ? chart->style->foliage : lit,
                      .layer = HW_LAYER_TERRAIN};
}

static double nib_for(const HwChart *chart, double across)
{
    return CLAMP(nib_share * across, 0.55 * chart->unit, 1.6 * chart->unit);
}

static void sketch_tile(HwChart *chart, const Tile *tile, HwSketch *sketch)
{
    guint before = sketch->len;
    for (int index = 0; index < cover_of(tile)->count + 2 * tile->wooded; index++) {
        for (int shift = 0; shift < (index ? SHIFTS / 4 : 2 * SHIFTS / 3); shift++) {
            HwFigure figure = figure_for(chart, tile, index, shift);
            if (hw_figure_fits(chart, &figure, shift ? HW_SPACE_SYMBOL : 0)) {
                hw_mark_figure(chart, &figure);
                g_array_append_val(sketch, figure);
                break;
            }
        }
    }
    /* Where there is no room, the terrain still shows through what is written over it. */
    bool crowded = sketch->len == before;
    for (int index = 0; crowded && index < cover_of(tile)->count; index++) {
        HwFigure figure = figure_for(chart, tile, index, 0);
        figure.faint = true;
        if (!hw_space_has(&chart->space, hw_box_around(figure.foot, figure.height / 2),
                          HW_SPACE_WATER)) {
            g_array_append_val(sketch, figure);
        }
    }
}

static bool is_wooded(const HwWorld *world, HwCell cell)
{
    const unsigned woods = 1U << HW_BIOME_TAIGA | 1U << HW_BIOME_FOREST |
                           1U << HW_BIOME_RAINFOREST | 1U << HW_BIOME_MONSOON_FOREST |
                           1U << HW_BIOME_JUNGLE;
    const HwLayer *layer = hw_world_layer(world, HW_BIOME);
    const uint8_t *biomes = hw_world_cells(world, HW_BIOME);
    return layer && woods >> MIN(biomes[hw_same_place(world->grid, hw_column(world->grid, cell),
                                                      hw_row(world->grid, cell), layer->grid)],
                                 HW_BIOMES) &
                        1;
}

void hw_chart_hex_terrain(HwChart *chart, double across)
{
    const HwWorld *world = chart->view->whole;
    const HwLayer *warmth = hw_world_layer(world, HW_TEMPERATURE);
    HwSpan span = hw_surface_span(world);
    HwSketch *sketch = hw_sketch_new();
    for (guint i = 0; i < chart->hexes->len; i++) {
        const HwFeature *hex = hw_feature(chart->hexes, i);
        if (!hw_chart_sees(chart, hex)) {
            continue;
        }
        HwCell cell = hw_cell_under(world->grid, hw_hex_middle(hex));
        Tile tile = {hw_terrain_of(hex), hw_chart_point(chart, hw_hex_middle(hex), HW_EXACT),
                     across, height_of(world, span, cell),
                     .key = hw_hash(hw_chart_key(chart, "tiles"), (int)cell, 0)};
        if (warmth) {
            const int16_t *degrees = g_bytes_get_data(warmth->cells, NULL);
            tile.cold = HW_TEMPERATURE_STEP *
                            degrees[hw_same_place(world->grid, hw_column(world->grid, cell),
                                                  hw_row(world->grid, cell), warmth->grid)] <
                        6;
        }
        tile.wooded = tile.terrain == HW_TERRAIN_HILLS && is_wooded(world, cell);
        /* Only a little lighter, or the legend's colour would not be known. */
        tile.colour =
            hw_mix_colours(chart->style->terrains[tile.terrain], 0xffffffff, 0.28 * tile.height);
        g_autoptr(HwPath) path = hw_path_new();
        hw_path_hex(path, chart, hex);
        hw_scene_add(chart->scene, HW_LAYER_TERRAIN, path, (HwPaint){.fill = tile.colour});
        /* Under this size, symbols are only specks. */
        if (across >= 18) {
            sketch_tile(chart, &tile, sketch);
        }
    }
    hw_finish_sketch(chart, sketch, nib_for(chart, across));
}

void hw_draw_terrain_sample(const HwChart *chart, int kind, HwPoint centre, double across)
{
    HwTerrain terrain = kind == HW_TILE_ICY_PEAKS ? HW_TERRAIN_ICE : (HwTerrain)kind;
    Tile tile = {terrain,
                 {centre.x, centre.y - 0.09 * across},
                 across,
                 kind == HW_TILE_ICY_PEAKS ? 0.5 : 0,
                 .colour = chart->style->terrains[terrain]};
    g_autoptr(HwPath) path = hw_path_new();
    hw_path_figure(path, "M-0.577 0 L-0.289 -0.5 0.289 -0.5 0.577 0 0.289 0.5 -0.289 0.5 Z", centre,
                   across);
    HwPaint paint = hw_chart_pen(chart, HW_LINE_HEX);
    paint.fill = tile.colour;
    hw_scene_add(chart->scene, HW_LAYER_LEGEND, path, paint);
    HwSketch *sketch = hw_sketch_new();
    for (int index = 0; index < cover_of(&tile)->count; index++) {
        HwFigure figure = figure_for(chart, &tile, index, 0);
        figure.layer = HW_LAYER_LEGEND;
        g_array_append_val(sketch, figure);
    }
    hw_finish_sketch(chart, sketch, nib_for(chart, across));
}
