/* The frame, the compass, and the legend with its title and scale. Lengths are in units. */
#include "draw/chart.h"

static const double legend_width = 300, padding = 22, line_height = 27, title_height = 56,
                    scale_height = 74, compass_radius = 74;

typedef struct {
    const char *name;
    HwRank town;         /* if it has no line */
    const HwPaint *line; /* or NULL */
} Entry;

enum { MAX_ENTRIES = HW_RANKS + HW_WAY_KINDS + 1 };

/* Only what the map shows. */
static int list_entries(const HwChart *chart, Entry entries[MAX_ENTRIES])
{
    static const char *const ways[HW_WAY_KINDS] = {"road", "pass", "caravan", "trail", "sea lane"};
    bool has_rank[HW_RANKS] = {0}, has_way[HW_WAY_KINDS] = {0};
    for (guint i = 0; i < chart->towns->len; i++) {
        has_rank[hw_rank_of(&g_array_index(chart->towns, HwFeature, i))] = true;
    }
    for (guint i = 0; i < chart->roads->len; i++) {
        has_way[hw_way_kind_of(&g_array_index(chart->roads, HwFeature, i))] = true;
    }
    int count = 0;
    for (HwRank rank = HW_CAPITAL; rank < HW_RANKS; rank++) {
        if (has_rank[rank]) {
            entries[count++] = (Entry){hw_ranks[rank], rank, NULL};
        }
    }
    for (int kind = 0; kind < HW_WAY_KINDS; kind++) {
        if (has_way[kind]) {
            entries[count++] = (Entry){.name = ways[kind], .line = &chart->style->roads[kind]};
        }
    }
    if (chart->nations->len > 1) {
        entries[count++] = (Entry){.name = "border", .line = &chart->style->border};
    }
    return count;
}

/* The emptiest place for a box along the map's edge, corners first; an empty box if none fits. */
static HwBox find_room(HwChart *chart, double width, double height, double most_land)
{
    enum { STEPS = 12 };
    HwBox inner = hw_box_grown(chart->scene->map, -30 * chart->unit), best = {0};
    double spare_x = inner.right - inner.left - width, spare_y = inner.bottom - inner.top - height,
           least_fault = G_MAXDOUBLE;
    for (int place = 0; place < 4 * STEPS && spare_x > 0 && spare_y > 0 &&
                        MAX(spare_x / width, spare_y / height) > 1.5;
         place++) {
        static const HwPoint corners[] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}};
        HwPoint at = hw_between(corners[place / STEPS], corners[place / STEPS + 1],
                                (double)(place % STEPS) / STEPS);
        HwBox box = {inner.left + at.x * spare_x, inner.top + at.y * spare_y, 0, 0};
        box.right = box.left + width;
        box.bottom = box.top + height;
        HwCover cover = hw_space_cover(&chart->space, hw_box_grown(box, 18 * chart->unit));
        double fault = 10 * cover.land + 300 * cover.taken + (place % STEPS ? 0.1 : 0);
        if (fault < least_fault && cover.land <= most_land && cover.taken < 0.02) {
            least_fault = fault;
            best = box;
        }
    }
    if (best.right > 0) {
        hw_space_take(&chart->space, hw_box_grown(best, 4 * chart->unit));
    }
    return best;
}

static double title_size(const HwChart *chart, const HwText *title)
{
    return MIN(chart->style->title.size,
               (1.25 * legend_width - 2 * padding) / MAX(title->width, 1));
}

HwSheet hw_chart_reserve_sheet(HwChart *chart, const char *title)
{
    Entry entries[MAX_ENTRIES];
    int rows = (list_entries(chart, entries) + 1) / 2;
    double width = legend_width, height = 2 * padding + rows * line_height + scale_height;
    if (title) {
        g_auto(HwText) text = hw_text_set(chart->typesetter, &chart->style->title, title);
        width = MAX(width, text.width * title_size(chart, &text) + 2 * padding + 10);
        height += title_height;
    }
    HwSheet sheet = {.title = title};
    static const struct {
        double scale, most_land;
    } tries[] = {{1, 0}, {0.88, 0}, {0.76, 0}, {0.76, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(tries) && sheet.legend.right == 0; i++) {
        sheet.legend_unit = tries[i].scale * chart->unit;
        sheet.legend = find_room(chart, width * sheet.legend_unit, height * sheet.legend_unit,
                                 tries[i].most_land);
    }
    sheet.compass = find_room(chart, 2.3 * compass_radius * chart->unit,
                              2.6 * compass_radius * chart->unit, 0.03);
    return sheet;
}

/* `anchor` is 0 to start at the point, 0.5 to centre on it. */
static void add_text(HwChart *chart, const HwTextStyle *style, double size, const char *words,
                     HwPoint at, double anchor)
{
    g_auto(HwText) text = hw_text_set(chart->typesetter, style, words);
    size *= chart->unit;
    g_autoptr(HwPath) path =
        hw_text_path(&text, (HwPoint){at.x - anchor * text.width * size, at.y}, size);
    hw_scene_add(chart->scene, path, (HwPaint){.fill = style->colour});
}

static void draw_box(HwChart *chart, HwBox box, HwColour fill, double line_width)
{
    g_autoptr(HwPath) path = hw_path_new();
    hw_path_box(path, box);
    hw_scene_add(
        chart->scene, path,
        (HwPaint){.fill = fill, .line = chart->style->ink, .width = line_width * chart->unit});
}

/* The longest round length that is no more than `most`. */
static double round_length(double most)
{
    static const double leads[] = {8, 5, 4, 3, 2, 1.5, 1};
    double power = 1e-6;
    while (power * 10 <= most) {
        power *= 10;
    }
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(leads) && leads[i] * power > most) {
        i++;
    }
    return leads[i] * power;
}

static void draw_scale(HwChart *chart, HwPoint middle, double room)
{
    const HwChartStyle *style = chart->style;
    double unit = chart->unit,
           metres_per_px = (double)hw_world_cell_size(chart->world).width / chart->scale.x;
    bool large = room * metres_per_px >= 2000;
    const struct {
        const char *name;
        double metres, side;
    } bars[] = {{large ? "km" : "m", large ? 1000 : 1, -1},
                {large ? "miles" : "feet", large ? 1609.344 : 0.3048, 1}};
    double left = middle.x - room / 2 - 12 * unit;
    for (size_t i = 0; i < G_N_ELEMENTS(bars); i++) {
        double length = round_length(room * metres_per_px / bars[i].metres),
               px = length * bars[i].metres / metres_per_px;
        for (int part = 0; part < 4; part++) {
            draw_box(chart,
                     (HwBox){left + px * part / 4, middle.y, left + px * (part + 1) / 4,
                             middle.y + bars[i].side * 4 * unit},
                     (part + (int)i) % 2 ? style->paper : style->ink, 0.7);
        }
        double baseline = middle.y + (bars[i].side < 0 ? -9 : 19) * unit;
        g_autofree char *number = g_strdup_printf("%g", length);
        g_auto(HwText) set = hw_text_set(chart->typesetter, &style->legend, number);
        g_autofree char *end = g_strdup_printf("%s %s", number, bars[i].name);
        add_text(chart, &style->legend, 14.5, "0", (HwPoint){left, baseline}, 0.5);
        add_text(chart, &style->legend, 14.5, end,
                 (HwPoint){left + px - set.width * 14.5 * unit / 2, baseline}, 0);
    }
}

static void draw_entry(HwChart *chart, const Entry *entry, HwPoint at)
{
    double unit = chart->unit;
    g_autoptr(HwPath) sample = hw_path_new();
    hw_path_move(sample, at);
    hw_path_line(sample, (HwPoint){at.x + 36 * unit, at.y});
    if (entry->line) {
        hw_scene_add(chart->scene, sample, hw_chart_paint(chart, *entry->line));
    } else {
        hw_draw_town_symbol(chart, entry->town, (HwPoint){at.x + 18 * unit, at.y});
    }
    g_autofree char *name = g_strdup_printf("%c%s", g_ascii_toupper(*entry->name), entry->name + 1);
    add_text(chart, &chart->style->legend, chart->style->legend.size, name,
             (HwPoint){at.x + 46 * unit, at.y + 5.2 * unit}, 0);
}

static void draw_legend(HwChart *chart, HwBox box, const char *title)
{
    const HwChartStyle *style = chart->style;
    double unit = chart->unit, middle = (box.left + box.right) / 2, y = box.top + padding * unit;
    draw_box(chart, box, style->paper, 1.6);
    draw_box(chart, hw_box_grown(box, -5 * unit), 0, 0.6);
    if (title) {
        g_auto(HwText) text = hw_text_set(chart->typesetter, &style->title, title);
        add_text(chart, &style->title, title_size(chart, &text), title,
                 (HwPoint){middle, y + 35 * unit}, 0.5);
        y += title_height * unit;
    }
    Entry entries[MAX_ENTRIES];
    int count = list_entries(chart, entries), rows = (count + 1) / 2;
    for (int i = 0; i < count; i++) {
        draw_entry(chart, &entries[i],
                   (HwPoint){middle + (i < rows ? -122 : 8) * unit,
                             y + (i % rows + 0.5) * line_height * unit});
    }
    y += rows * line_height * unit;
    draw_scale(chart, (HwPoint){middle, y + 35 * unit}, 205 * unit);
    g_autofree char *small_print =
        g_strdup_printf("Headwaters · seed %d", chart->world->record.seed);
    add_text(chart, &style->legend, 12.5, small_print,
             (HwPoint){middle, y + (scale_height + 5) * unit}, 0.5);
}

static void draw_compass(HwChart *chart, HwBox box)
{
    const HwChartStyle *style = chart->style;
    double radius = compass_radius * chart->unit;
    HwPoint centre = {(box.left + box.right) / 2, box.bottom - 1.1 * radius};
    g_autoptr(HwPath) rings = hw_path_new();
    hw_path_circle(rings, centre, 0.66 * radius);
    hw_path_circle(rings, centre, 0.6 * radius);
    hw_scene_add(chart->scene, rings,
                 (HwPaint){.line = style->coast.line, .width = 0.9 * chart->unit});
    /* The half-winds lie under the winds; each point has a dark side and a light one. */
    for (int i = 0; i < 16; i++) {
        int point = i / 2;
        double angle = HW_PI / 2 * point + (i < 8 ? HW_PI / 4 : 0),
               side = angle + (i % 2 ? HW_PI / 4 : -HW_PI / 4);
        double tip = radius * (i < 8 ? 0.58 : 1), waist = radius * (i < 8 ? 0.13 : 0.17);
        g_autoptr(HwPath) half = hw_path_new();
        hw_path_polygon(
            half,
            (HwPoint[]){centre,
                        {centre.x + tip * hw_sin(angle), centre.y - tip * hw_cos(angle)},
                        {centre.x + waist * hw_sin(side), centre.y - waist * hw_cos(side)}},
            3);
        hw_scene_add(chart->scene, half,
                     (HwPaint){.fill = i % 2 ? style->coast.line : style->paper,
                               .line = style->coast.line,
                               .width = 0.8 * chart->unit});
    }
    HwTextStyle north = style->towns[HW_CITY];
    north.colour = style->coast.line;
    add_text(chart, &north, 26, "N", (HwPoint){centre.x, centre.y - 1.1 * radius}, 0.5);
}

void hw_chart_sheet(HwChart *chart, const HwSheet *sheet)
{
    HwScene *scene = chart->scene;
    hw_scene_begin_layer(scene, "compass");
    if (sheet->compass.right > 0) {
        draw_compass(chart, sheet->compass);
    }
    hw_scene_begin_layer(scene, "legend");
    if (sheet->legend.right > 0) {
        HwChart scaled = *chart;
        scaled.unit = sheet->legend_unit;
        draw_legend(&scaled, sheet->legend, sheet->title);
    }

    hw_scene_begin_layer(scene, "frame");
    HwBox map = scene->map;
    g_autoptr(HwPath) margin = hw_path_new();
    hw_path_box(margin, (HwBox){0, 0, scene->size.width, scene->size.height});
    hw_path_box(margin, (HwBox){map.right, map.top, map.left,
                                map.bottom}); /* the other way round: a hole */
    hw_scene_add(scene, margin, (HwPaint){.fill = chart->style->paper});
    draw_box(chart, map, 0, 1.2);
    draw_box(chart, hw_box_grown(map, 0.25 * map.left), 0, 3);
}
