#include "society/settle.h"

#include "base/memory.h"
#include "geometry/geojson.h"
#include "society/names.h"
#include "society/nations.h"
#include "society/roads.h"
#include "society/sites.h"
#include "terrain/rivers.h"

typedef struct {
    int cities, towns, capitals;
} SettleOptions;

enum { MAX_TOWNS = 20000 };

/* By default a map gets as many towns as it can show, if its land can feed them. */
static int usual_count(const HwWorld *world, const HwSurvey *survey, double plots_each,
                       double km2_each)
{
    double side = hw_longer_side(survey->grid), share = survey->land_plots / (side * side);
    double km2 = survey->land_plots * hw_world_cell_area(world) * (double)hw_cells(world->grid) /
                 (double)hw_cells(survey->grid);
    /* The root spares a small island from being empty, and a continent from being crowded. */
    double shown = sqrt(0.4 * share) * HW_STEPS_ACROSS * HW_STEPS_ACROSS / plots_each;
    return (int)(MIN(MIN(shown, km2 / km2_each), survey->land_plots / 30.0) + 0.5);
}

static bool choose_counts(const HwWorld *world, const HwSurvey *survey,
                          const SettleOptions *options, int counts[HW_TOWN_KINDS], GError **error)
{
    int least = MAX(options->capitals, survey->land_plots > 0);
    int cities =
        options->cities >= 0 ? options->cities : MAX(least, usual_count(world, survey, 1250, 600));
    int capitals = options->capitals >= 0
                       ? options->capitals
                       : MAX(MIN(cities, 1), MIN(cities, usual_count(world, survey, 3900, 4000)));
    counts[HW_CAPITAL] = capitals;
    counts[HW_CITY] = cities - capitals;
    counts[HW_TOWN] = options->towns >= 0 ? options->towns : usual_count(world, survey, 330, 40);
    return cities + counts[HW_TOWN] <= survey->land_plots ||
           hw_fail(error,
                   "the land has room for %d cities and towns, not %d; ask for fewer with --cities "
                   "and --towns",
                   survey->land_plots, cities + counts[HW_TOWN]);
}

static void write_towns(HwWorld *world, const HwTown *towns, int count, HwNamer *namer,
                        const HwDialect *dialects)
{
    HwGeoJson file = hw_geojson_begin(world, HW_TOWNS);
    HwKey key = hw_key((uint32_t)world->record.seed, "town name");
    for (int i = 0; i < count; i++) {
        const HwTown *town = &towns[i];
        const char *name = hw_invent_name(namer, dialects[town->nation], HW_NAME_OF_TOWN,
                                          hw_hash(key, town->plot, 0));
        hw_geojson_point(&file,
                         json_pack("{s:i, s:s, s:s, s:i, s:i}", "id", i + 1, "name", name, "kind",
                                   hw_town_kinds[town->kind], "population", town->population,
                                   "nation", town->nation + 1),
                         hw_centre(world->grid, town->cell));
    }
    hw_geojson_end(&file);
}

static void write_nations(HwWorld *world, const uint8_t *nations, const char *const *names,
                          int count)
{
    g_autoptr(GArray) polygons =
        hw_outline(&(HwClasses){world->grid, .bytes = nations}, HW_EVERY_CLASS);
    g_autoptr(GPtrArray) lands = hw_polygons_by_class(polygons, count);
    HwGeoJson file = hw_geojson_begin(world, HW_NATIONS);
    for (int id = 1; id <= count; id++) {
        hw_geojson_polygons(
            &file, json_pack("{s:i, s:s, s:i}", "id", id, "name", names[id - 1], "capital", id),
            lands->pdata[id]);
    }
    hw_geojson_end(&file);
}

static void write_roads(HwWorld *world, const GArray *roads)
{
    HwGeoJson file = hw_geojson_begin(world, HW_ROADS);
    for (guint i = 0; i < roads->len; i++) {
        const HwRoad *road = &g_array_index(roads, HwRoad, i);
        hw_geojson_line(&file,
                        json_pack("{s:i, s:s, s:i, s:i}", "id", (int)i + 1, "kind",
                                  hw_road_kinds[road->kind], "from", road->from + 1, "to",
                                  road->to + 1),
                        road->line);
    }
    hw_geojson_end(&file);
}

static bool settle(HwWorld *world, const void *values, G_GNUC_UNUSED HwReport *report,
                   GError **error)
{
    g_auto(HwSurvey) survey = {0};
    int counts[HW_TOWN_KINDS];
    if (!hw_survey(&survey, world, error) ||
        !choose_counts(world, &survey, values, counts, error)) {
        return false;
    }
    int capitals = counts[HW_CAPITAL], cities = capitals + counts[HW_CITY],
        count = cities + counts[HW_TOWN];
    g_autofree HwTown *towns = hw_found_towns(&survey, counts);
    g_autofree uint8_t *nations = capitals > 0 ? hw_divide_land(&survey, towns, capitals)
                                               : hw_new0(uint8_t, hw_cells(world->grid));
    for (int i = 0; i < count; i++) {
        towns[i].nation = nations[towns[i].cell] - 1;
    }

    g_autoptr(HwNamer) namer = hw_namer_new();
    HwDialect dialects[HW_MAX_NATIONS];
    const char *names[HW_MAX_NATIONS];
    for (int i = 0; i < capitals; i++) {
        HwKey place = hw_hash(hw_key(survey.seed, "nation"), towns[i].plot, 0);
        dialects[i] = hw_choose_dialect(namer, place);
        names[i] = hw_invent_name(namer, dialects[i], HW_NAME_OF_NATION, place);
    }
    g_autoptr(GArray) roads = hw_build_roads(&survey, towns, cities, count);
    write_towns(world, towns, count, namer, dialects);
    write_roads(world, roads);
    write_nations(world, nations, names, capitals);
    return true;
}

static bool check(void *values, G_GNUC_UNUSED const char *output_path, GError **error)
{
    const SettleOptions *options = values;
    return options->cities < 0 || options->capitals <= options->cities ||
           hw_fail_usage(error,
                         "capitals count as cities, so --capitals cannot be more than --cities");
}

static const HwOption options[] = {
    HW_INTEGER("cities", SettleOptions, cities, NULL,
               "Cities, capitals included (default: by the amount of land)",
               .range = {1, MAX_TOWNS}),
    HW_INTEGER("towns", SettleOptions, towns, NULL,
               "Smaller towns (default: by the amount of land)", .range = {0, MAX_TOWNS}),
    HW_INTEGER("capitals", SettleOptions, capitals, NULL,
               "Cities that rule a nation (default: by the amount of land)",
               .range = {1, HW_MAX_NATIONS}),
    {0},
};

const HwStage hw_settle_stage = {
    .name = "settle",
    .summary = "Found and name towns, and give them roads and nations",
    .examples =
        HW_NAMES("hw-import island.png | hw-erode | hw-settle -o world.tif",
                 "hw-settle rivers.tif --capitals 4 --cities 12 --towns 60 --seed 7 -o world.tif"),
    .options = options,
    .options_size = sizeof(SettleOptions),
    .needs = HW_STAGES(&hw_rivers_stage),
    .makes = HW_NAMES(HW_TOWNS, HW_ROADS, HW_NATIONS),
    .check = check,
    .filter = settle,
};
