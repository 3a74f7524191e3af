#include "society/places.h"

#include "base/table.h"
#include "base/text_file.h"
#include "society/sites.h"
#include "world/json.h"
#include "world/stage.h"

enum { MAX_NAME = 80 /* characters */, MAX_POPULATION = 100000000 };

typedef struct {
    HwSociety *society;
    const HwWorld *world;
    const char *path;
    GHashTable *taken; /* cells */
    json_t *renamed;
    const HwPlacing *asked;
    int *entries; /* so far */
} Placing;

/* One town, as the file has it. Texts may be empty. */
typedef struct {
    char *where; /* for messages */
    const char *name, *rank, *kind;
    double population; /* 0 if not given */
    HwPoint at;        /* cells */
} Entry;

static void clear_entry(Entry *entry) { g_free(entry->where); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, clear_entry)

/* Either word may be a rank or a kind: people write "capital" and "mine" in the same column. */
static bool read_sort(const Entry *entry, HwRank *rank, HwTownKind *kind, GError **error)
{
    int found_rank = -1, found_kind = -1;
    const char *words[] = {entry->rank, entry->kind};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        int as_rank = hw_word_index(hw_ranks, words[i]),
            as_kind = hw_word_index(hw_town_kinds, words[i]);
        if (*words[i] && as_rank < 0 && as_kind < 0) {
            return hw_fail(error,
                           "%s: '%s' is not capital, city, town, village, camp, mine or farm",
                           entry->where, words[i]);
        }
        found_rank = found_rank < 0 ? as_rank : found_rank;
        found_kind = as_kind < 0 ? found_kind : as_kind;
    }
    *rank = found_rank < 0 ? HW_TOWN : (HwRank)found_rank;
    HwTownKind usual = *rank == HW_TOWN ? HW_KIND_TOWN : HW_KIND_CITY;
    bool stated = found_kind == HW_KIND_CAMP || found_kind == HW_KIND_VILLAGE ||
                  (found_kind >= HW_KIND_MINE && *rank == HW_TOWN);
    *kind = stated ? (HwTownKind)found_kind : usual;
    return true;
}

/* -1 off the map. */
static HwCell cell_of(const Placing *job, const Entry *entry)
{
    HwGrid grid = job->society->survey->cells;
    HwPoint at = entry->at;
    return at.x >= 0 && at.y >= 0 && at.x < grid.width && at.y < grid.height
               ? hw_cell_under(grid, at)
               : -1;
}

static bool check_ground(const Placing *job, const Entry *entry, GError **error)
{
    const HwSurvey *survey = job->society->survey;
    HwCell cell = cell_of(job, entry);
    if (cell < 0) {
        return hw_fail(error, "%s is off the map; check its position", entry->where);
    }
    if (isnan(survey->ground[cell])) {
        return hw_fail(error, "%s stands where there is no data; move it onto land", entry->where);
    }
    if (!hw_is_land(survey, cell)) {
        return hw_fail(error, "%s stands in %s; move it onto land", entry->where,
                       survey->water[cell] == HW_SEA ? "the sea" : "a lake");
    }
    return g_hash_table_add(job->taken, g_memdup2(&(gint64){cell}, sizeof(gint64))) ||
           hw_fail(error, "%s stands on the very spot of another town; move one", entry->where);
}

static bool place(const Placing *job, const Entry *entry, GError **error)
{
    HwSociety *society = job->society;
    HwRank rank = HW_TOWN;
    HwTownKind kind = HW_KIND_TOWN;
    (*job->entries)++;
    HwCell cell = cell_of(job, entry);
    if (job->asked->skip_drowned && cell >= 0 && society->survey->water[cell] != HW_LAND) {
        hw_note(job->asked->report, "%s is under water, and is left out",
                *entry->name ? entry->name : entry->where);
        return true;
    }
    if (!read_sort(entry, &rank, &kind, error) || !check_ground(job, entry, error)) {
        return false;
    }
    if (entry->population < 0 || entry->population > MAX_POPULATION ||
        g_utf8_strlen(entry->name, -1) > MAX_NAME) {
        return hw_fail(error, "%s: a population is from 1 to %d, and a name up to %d characters",
                       entry->where, MAX_POPULATION, MAX_NAME);
    }
    g_autofree char *one_line = g_strdelimit(g_strdup(entry->name), "\r\n\t", ' ');
    const char *name = *entry->name ? hw_reserve_name(society->namer, one_line) : NULL;
    if (*entry->name && !name) {
        return hw_fail(error, "%s has the name of another town; give each its own", entry->where);
    }

    hw_move_site(society->survey, cell);
    int index = hw_add_town(society, cell, rank, kind);
    hw_town(society, index)->placed = true;
    hw_town(society, index)->name = name;
    hw_town(society, index)->population = (int)entry->population;
    return true;
}

static bool replace_name(const Placing *job, const Entry *entry, const char *original,
                         GError **error)
{
    g_autofree char *one_line = g_strdelimit(g_strdup(entry->name), "\r\n\t", ' ');
    if (!*one_line || g_utf8_strlen(one_line, -1) > MAX_NAME) {
        return hw_fail(error, "%s: %s needs a new name, of up to %d characters", entry->where,
                       original, MAX_NAME);
    }
    (*job->entries)++;
    json_object_set_new(job->renamed, original, json_string(one_line));
    return hw_replace_name(job->society->namer, original, one_line) ||
           hw_fail(error, "%s: that name is in use, or %s is renamed twice", entry->where,
                   original);
}

static char *describe(const Placing *job, const char *unit, int number, const char *name)
{
    return g_strdup_printf("%s, %s %d: %s", job->path, unit, number, *name ? name : "a town");
}

typedef struct {
    int name, rank, kind, population, x, y, pixel_x, pixel_y, hex, was;
} Columns;

static const char *cell_text(GStrv row, int column) { return column < 0 ? "" : row[column]; }

static bool read_number(const HwTable *table, const Entry *entry, const char *text, bool whole,
                        double *value, GError **error)
{
    HwNumberResult result = hw_table_number(table, text, whole, value);
    if (result == HW_NUMBER_AMBIGUOUS) {
        return hw_fail(error,
                       "%s: '%s' could have thousands or decimals; leave out the thousands mark",
                       entry->where, text);
    }
    return result == HW_NUMBER_READ ||
           hw_fail(error, "%s: '%s' is not a number", entry->where, text);
}

static bool locate_hex(const Placing *job, const char *address, Entry *entry, GError **error)
{
    const HwSociety *society = job->society;
    int hex = -1;
    if (!hw_hex_parse(&society->hex_grid, address, &hex)) {
        return hw_fail(error, "%s: '%s' is not a hex such as 0412 or 100.07", entry->where,
                       address);
    }
    entry->at = (HwPoint){-1, -1};
    /* The hex's best site, or for a second town another one. */
    for (int i = -1; hex >= 0 && i < hw_cells(society->survey->grid); i++) {
        int plot = i < 0 ? society->hexes[hex].plot : i;
        gint64 site = society->survey->plots[plot].site;
        if (i < 0 || (society->plot_hexes[plot] == hex && site >= 0)) {
            entry->at = site >= 0 ? hw_centre(society->survey->cells, site)
                                  : hw_plot_centre(society->survey, plot);
        }
        if (site >= 0 && society->plot_hexes[plot] == hex &&
            !g_hash_table_contains(job->taken, &site)) {
            break;
        }
    }
    return true;
}

static bool locate_row(const Placing *job, const HwTable *table, const Columns *columns, GStrv row,
                       Entry *entry, GError **error)
{
    const HwWorld *world = job->world;
    bool in_pixels = *cell_text(row, columns->pixel_x) || *cell_text(row, columns->pixel_y);
    const char *x = cell_text(row, in_pixels ? columns->pixel_x : columns->x),
               *y = cell_text(row, in_pixels ? columns->pixel_y : columns->y);
    if (!*x && !*y && *cell_text(row, columns->hex)) {
        return locate_hex(job, row[columns->hex], entry, error);
    }
    if (!*x || !*y) {
        return hw_fail(error, "%s has no position; give x and y, px and py, or a hex",
                       entry->where);
    }
    HwPoint given;
    if (!read_number(table, entry, x, false, &given.x, error) ||
        !read_number(table, entry, y, false, &given.y, error)) {
        return false;
    }
    double side = hw_longer_side(world->grid), pixels = hw_world_pixels(world);
    /* A whole number is the middle of that pixel. */
    double middle = given.x == floor(given.x) && given.y == floor(given.y) ? 0.5 : 0;
    entry->at = in_pixels ? (HwPoint){(given.x + middle) * side / pixels,
                                      (given.y + middle) * side / pixels}
                          : hw_from_map(world, given);
    bool like_pixels = given.x > 0 && given.y > 0 && MAX(given.x, given.y) <= pixels &&
                       pixels < 0.01 * side * world->frame.step_x;
    return in_pixels || !like_pixels || world->crs.epsg != HW_EPSG_INVENTED ||
           hw_fail(error,
                   "%s: x and y are metres from the map's middle; for pixels, call the columns px "
                   "and py",
                   entry->where);
}

static bool read_row(const Placing *job, const HwTable *table, const Columns *columns, GStrv row,
                     Entry *entry, GError **error)
{
    const char *population = cell_text(row, columns->population),
               *was = cell_text(row, columns->was);
    bool located = *cell_text(row, columns->pixel_x) || *cell_text(row, columns->x) ||
                   *cell_text(row, columns->hex);
    if (*was && !(located && job->asked->pin)) {
        if (located) {
            g_ptr_array_add(job->asked->pinnable, g_strdup(entry->name));
        }
        return replace_name(job, entry, was, error);
    }
    return (!*population ||
            read_number(table, entry, population, true, &entry->population, error)) &&
           locate_row(job, table, columns, row, entry, error) && place(job, entry, error);
}

static bool is_blank(GStrv row)
{
    while (*row && !**row) {
        row++;
    }
    return !*row;
}

static bool place_from_table(const Placing *job, const char *text, GError **error)
{
    g_auto(HwTable) table = {0};
    if (!hw_read_table(&table, text, job->path, HW_NAMES("name", "town", "townname", "place"),
                       error)) {
        return false;
    }
    Columns columns = {hw_table_column(&table, HW_NAMES("name", "town", "townname", "place")),
                       hw_table_column(&table, HW_NAMES("rank")),
                       hw_table_column(&table, HW_NAMES("kind", "type")),
                       hw_table_column(&table, HW_NAMES("population", "pop")),
                       hw_table_column(&table, HW_NAMES("x")),
                       hw_table_column(&table, HW_NAMES("y")),
                       hw_table_column(&table, HW_NAMES("px", "pixelx")),
                       hw_table_column(&table, HW_NAMES("py", "pixely")),
                       hw_table_column(&table, HW_NAMES("hex")),
                       hw_table_column(&table, HW_NAMES("was"))};
    for (guint i = 0; i < table.rows->len; i++) {
        GStrv row = table.rows->pdata[i];
        if (is_blank(row)) {
            continue;
        }
        g_auto(Entry) entry = {describe(job, "row", table.first_row + (int)i, row[columns.name]),
                               row[columns.name],
                               cell_text(row, columns.rank),
                               cell_text(row, columns.kind),
                               0,
                               {0, 0}};
        if (!read_row(job, &table, &columns, row, &entry, error)) {
            return false;
        }
    }
    return true;
}

/* In any letter case, as a round through another format may change it. */
static json_t *property(json_t *feature, const char *wanted)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(feature, "properties"), key, value)
    {
        if (g_ascii_strcasecmp(key, wanted) == 0) {
            return value;
        }
    }
    return NULL;
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

/* Map units to each of the file's. An invented world's degrees are simply scaled metres. */
static bool find_scale(const Placing *job, const json_t *root, double *scale, GError **error)
{
    const HwCrs *crs = &job->world->crs;
    const char *name = text_of(
        json_object_get(json_object_get(json_object_get(root, "crs"), "properties"), "name"));
    const char *code = strstr(name, "EPSG:") ? strrchr(name, ':') + 1 : "0";
    int epsg = g_str_has_suffix(name, "CRS84")
                   ? HW_EPSG_LONGITUDE_LATITUDE
                   : (int)MIN(g_ascii_strtoull(code, NULL, 10), G_MAXINT);
    bool as_degrees = epsg == HW_EPSG_LONGITUDE_LATITUDE && crs->epsg == HW_EPSG_INVENTED;
    *scale = as_degrees ? 6378137 * HW_PI / 180 : 1;
    return !epsg || epsg == crs->epsg || as_degrees ||
           hw_fail(error, "%s is in %s; save it in the world's CRS, %.40s", job->path, name,
                   job->world->record.crs);
}

static bool place_from_geojson(const Placing *job, const char *text, GError **error)
{
    json_error_t problem;
    g_autoptr(json_t) root = json_loads(text, 0, &problem);
    const json_t *features = json_object_get(root, "features");
    double scale = 1;
    if (!root) {
        return hw_fail(error, "%s, line %d is not JSON: %s", job->path, problem.line, problem.text);
    }
    if (!json_is_array(features)) {
        return hw_fail(error, "%s is not a GeoJSON FeatureCollection", job->path);
    }
    if (!find_scale(job, root, &scale, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(features); i++) {
        json_t *feature = json_array_get(features, i),
               *population = property(feature, "population");
        const char *name = text_of(property(feature, "name"));
        g_auto(Entry) entry = {describe(job, "feature", (int)i + 1, name),
                               name,
                               text_of(property(feature, "rank")),
                               text_of(property(feature, "kind")),
                               json_number_value(population),
                               {0, 0}};
        const json_t *point = json_object_get(json_object_get(feature, "geometry"), "coordinates");
        point = json_array_size(point) == 1 ? json_array_get(point, 0)
                                            : point; /* a MultiPoint of one */
        if (!json_is_number(json_array_get(point, 0)) ||
            !json_is_number(json_array_get(point, 1))) {
            return hw_fail(error, "%s is not a point", entry.where);
        }
        if (*text_of(population) &&
            !hw_parse_quantity(text_of(population), HW_QUANTITY_NUMBER, &entry.population)) {
            return hw_fail(error, "%s: '%s' is not a number", entry.where, text_of(population));
        }
        entry.at =
            hw_from_map(job->world, (HwPoint){scale * json_number_value(json_array_get(point, 0)),
                                              scale * json_number_value(json_array_get(point, 1))});
        if (!place(job, &entry, error)) {
            return false;
        }
    }
    return true;
}

static bool place_from_file(const Placing *job, GError **error)
{
    g_autofree char *text = hw_read_text_file(job->path, error);
    if (!text || !(text[strspn(text, " \t\r\n")] == '{' ? place_from_geojson
                                                        : place_from_table)(job, text, error)) {
        return false;
    }
    return *job->entries > 0 || hw_fail(error, "%s lists no towns", job->path);
}

bool hw_place_towns(HwSociety *society, HwWorld *world, const HwPlacing *placing, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(json_t) renamed = json_object();
    g_auto(GStrv) files = g_strsplit(placing->paths, "\n", -1);
    for (char **file = files; *file; file++) {
        if (!place_from_file(&(Placing){society, world, *file, taken, renamed, placing, &(int){0}},
                             error)) {
            return false;
        }
    }
    if (json_object_size(renamed) > 0) {
        hw_world_set_sidecar(world, HW_RENAMED, hw_json_text(renamed));
    }
    return true;
}

static json_t *read_renamed(const HwWorld *world)
{
    GBytes *text = hw_world_sidecar(world, HW_RENAMED);
    return text ? hw_json_parse(text) : NULL;
}

void hw_note_idle_names(const HwSociety *society, const HwWorld *world, HwReport *report)
{
    g_autoptr(json_t) renamed = read_renamed(world);
    const char *original = NULL;
    const json_t *name = NULL;
    json_object_foreach(renamed, original, name)
    {
        if (!hw_name_is_taken(society->namer, original)) {
            hw_note(report, "nothing is called %s, so only a history may bring %s", original,
                    text_of(name));
        }
    }
}

void hw_recall_new_names(HwSociety *society, const HwWorld *world)
{
    g_autoptr(json_t) renamed = read_renamed(world);
    const char *original = NULL;
    const json_t *name = NULL;
    json_object_foreach(renamed, original, name)
    {
        if (*text_of(name)) {
            hw_replace_name(society->namer, original, text_of(name));
        }
    }
}
