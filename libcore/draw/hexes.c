#include "draw/hexes.h"

#include "society/world_hexes.h"

/* A hex holds its number if it is this many times as wide as that is high. */
static const double least_numbered = 3.5;

/* The hexes [left, right) by [top, bottom) that may be in view. */
typedef struct {
    HwHexGrid hexes;
    int left, top, right, bottom;
    double across; /* px */
} Range;

static Range range_in_view(const HwChart *chart)
{
    HwHexGrid hexes = hw_world_hexes(chart->view->whole);
    HwPoint origin = chart->view->origin;
    return (Range){
        hexes,
        MAX((int)(origin.x / hexes.size.x) - 1, 0),
        MAX((int)(origin.y / hexes.size.y) - 1, 0),
        MIN((int)((origin.x + chart->world->grid.width) / hexes.size.x) + 2, hexes.grid.width),
        MIN((int)((origin.y + chart->world->grid.height) / hexes.size.y) + 2, hexes.grid.height),
        hexes.size.y * chart->scale.y};
}

/* Each hex draws its three upper sides, so none is drawn twice. */
static void draw_grid(HwChart *chart, const Range *range)
{
    for (int y = range->top; y < range->bottom; y++) {
        g_autoptr(HwPath) path = hw_path_new();
        for (int x = range->left; x < range->right; x++) {
            int hex = (int)hw_cell(range->hexes.grid, x, y);
            for (int corner = 0; corner < 4; corner++) {
                (corner ? hw_path_line : hw_path_move)(
                    path,
                    hw_chart_point(chart, hw_hex_corner(&range->hexes, hex, corner), HW_EXACT));
            }
        }
        hw_scene_add(chart->scene, HW_LAYER_HEXES, path, hw_chart_pen(chart, HW_LINE_HEX));
    }
}

/* An address is stamped in two halves, each of which many hexes share. */
typedef struct {
    HwPath *path;
    double width;
} Half;

static void free_half(void *half)
{
    g_array_unref(((Half *)half)->path);
    g_free(half);
}

static const Half *half_for(const HwChart *chart, GHashTable *halves, const char *digits,
                            size_t count, double size)
{
    g_autofree char *words = g_strndup(digits, count);
    Half *half = g_hash_table_lookup(halves, words);
    if (!half) {
        g_auto(HwText) text =
            hw_text_set(chart->typesetter, &chart->style->texts[HW_TEXT_NUMBER], words);
        HwSetting setting = hw_level_setting(&text, size, (HwPoint){0, 0});
        half = g_new(Half, 1);
        *half = (Half){hw_setting_path(&setting), round(size * (text.width + text.spacing))};
        g_hash_table_insert(halves, g_steal_pointer(&words), half);
    }
    return half;
}

static double number_size(const HwChart *chart, const Range *range)
{
    return MAX(MIN(hw_chart_text_size(chart, &chart->style->texts[HW_TEXT_NUMBER], 1.5),
                   0.2 * range->across),
               chart->least_size);
}

/* Where a number `width` wide stands: at a hex's top for a `side` of -1, or its foot for 1. */
static HwBox number_box(const HwChart *chart, const Range *range, int hex, double width, int side)
{
    double tall = HW_CAP_HEIGHT * number_size(chart, range);
    HwPoint centre = hw_chart_point(chart, hw_hex_centre(&range->hexes, hex), HW_EXACT);
    HwPoint start = {round(centre.x - width / 2),
                     round(centre.y + tall / 2 + side * MAX(0.43 * range->across - tall / 2, 0))};
    return (HwBox){start.x, start.y - tall, start.x + width, start.y};
}

void hw_reserve_numbers(HwChart *chart)
{
    Range range = range_in_view(chart);
    double size = number_size(chart, &range);
    bool each = hw_chart_shows(chart, HW_LAYER_NUMBERS) && range.across >= least_numbered * size;
    for (int y = range.top; y < range.bottom && each; y++) {
        for (int x = range.left; x < range.right; x++) {
            hw_space_mark_box(
                &chart->space,
                number_box(chart, &range, (int)hw_cell(range.hexes.grid, x, y), 2 * size, -1),
                HW_SPACE_BORDER);
        }
    }
}

/* At the hex's top; or at its foot, if a name or a mark is in the way. */
static void number_hex(HwChart *chart, const Range *range, GHashTable *halves, int hex, double size)
{
    const HwTextStyle *style = &chart->style->texts[HW_TEXT_NUMBER];
    HwHexAddress address = hw_hex_address(&range->hexes, hex);
    size_t length = strlen(address.text), split = length == 4 ? 2 : strcspn(address.text, ".");
    const Half *parts[] = {half_for(chart, halves, address.text, split, size),
                           half_for(chart, halves, address.text + split, length - split, size)};
    double width = parts[0]->width + parts[1]->width;
    HwBox box = number_box(chart, range, hex, width, -1);
    if (!hw_box_holds(chart->scene->map, (HwPoint){box.left, box.top}) ||
        !hw_box_holds(chart->scene->map, (HwPoint){box.right, box.bottom})) {
        return;
    }
    if (hw_space_has(&chart->space, box, HW_SPACE_INK)) {
        box = number_box(chart, range, hex, width, 1);
    }
    if (hw_space_has(&chart->space, box, HW_SPACE_INK)) {
        return;
    }
    HwPoint start = {box.left, box.bottom};
    HwCover cover = hw_space_cover(&chart->space, box);
    /* At sea they are fainter; a halo is only worth its weight over a line or over relief. */
    bool ashore = cover.water < 1,
         busy = ashore && (cover.lines > 0 || hw_chart_shows(chart, HW_LAYER_GROUND));
    HwPaint paint = {hw_faded(style->colour, ashore ? 1 : 0.7), busy ? style->halo_colour : 0,
                     style->halo * chart->unit, .halo = true};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hw_scene_add_shape(chart->scene, HW_LAYER_NUMBERS,
                           (HwShape){parts[i]->path, paint, true, .at = start});
        start.x += parts[i]->width;
    }
    hw_space_mark_box(&chart->space, box, HW_SPACE_INK);
}

/* Where hexes are too small to hold their numbers, only every few have one. */
static void draw_numbers(HwChart *chart, const Range *range)
{
    double size = number_size(chart, range);
    int every =
        range->across >= least_numbered * size ? 1 : (int)MIN(ceil(6 * size / range->across), 1000);
    g_autoptr(GHashTable) halves =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_half);
    for (int y = range->top; y < range->bottom; y++) {
        for (int x = range->left; x < range->right && (y + 1) % every == 0; x++) {
            if ((x + 1) % every == 0) {
                number_hex(chart, range, halves, (int)hw_cell(range->hexes.grid, x, y), size);
            }
        }
    }
}

void hw_chart_hexes(HwChart *chart)
{
    Range range = range_in_view(chart);
    if (hw_chart_shows(chart, HW_LAYER_HEXES)) {
        draw_grid(chart, &range);
    }
    if (hw_chart_shows(chart, HW_LAYER_NUMBERS)) {
        draw_numbers(chart, &range);
    }
    if (hw_chart_shows(chart, HW_LAYER_TERRAIN)) {
        hw_chart_hex_terrain(chart, range.across);
    }
}
