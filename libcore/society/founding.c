#include "society/founding.h"

#include "base/memory.h"
#include "geometry/raster.h"
#include "society/infrastructure.h"
#include "society/lanes.h"
#include "society/network.h"

/* Of the towns. */
static const double mine_share = 0.1, farm_share = 0.12;

/* Steps: a shorter road gets no town; a longer one than 50 to 60 often gets two. */
enum { SHORTEST_ROAD = 10, LONG_ROAD = 50 };

/* For each plot, the people that likes its surroundings best, with luck that varies by region. */
static uint8_t *divide_among_peoples(const HwSociety *society)
{
    const HwSurvey *survey = society->survey;
    HwCell plots = hw_cells(survey->grid);
    uint8_t *peoples = hw_new0(uint8_t, plots);
    g_autofree float *best = hw_new0(float, plots);
    g_autofree float *liking = hw_new(float, plots);
    for (guint index = 0; index < society->lore->peoples->len; index++) {
        const HwPeople *people = hw_people(society->lore, (int)index);
        for (HwCell i = 0; i < plots; i++) {
            liking[i] =
                survey->plots[i].land * society->hexes[society->plot_hexes[i]].desirability[index];
        }
        g_autofree float *around =
            hw_blur(liking, survey->grid, 0.02f * (float)hw_longer_side(survey->grid));
        g_autofree float *luck =
            hw_noise_field(survey->grid, (HwNoise){hw_key(survey->seed, people->name), 0.3f, 1, 0});
        for (HwCell i = 0; i < plots; i++) {
            float claim = around[i] * people->share * hw_exp2(luck[i]);
            peoples[i] = claim > best[i] ? (uint8_t)index : peoples[i];
            best[i] = hw_max(claim, best[i]);
        }
    }
    return peoples;
}

/* Dry or frozen open country makes herders, and wet wilderness hunters. */
static HwWayOfLife way_of_life(const HwSociety *society, int plot, const HwPeople *people)
{
    static const float leanings[HW_TERRAINS][HW_WAYS_OF_LIFE] = {
        [HW_TERRAIN_PLAINS] = {1, 0.2f, 0.1f},
        [HW_TERRAIN_GRASSLAND] = {0.6f, 0.8f, 0.1f},
        [HW_TERRAIN_FOREST] = {0.8f, 0.1f, 0.4f},
        [HW_TERRAIN_JUNGLE] = {0.4f, 0, 1},
        [HW_TERRAIN_BOG] = {0.3f, 0.1f, 1},
        [HW_TERRAIN_SCRUB] = {0.5f, 1, 0.2f},
        [HW_TERRAIN_DESERT] = {0.3f, 1, 0.2f},
        [HW_TERRAIN_TUNDRA] = {0.1f, 1, 0.8f},
        [HW_TERRAIN_ICE] = {0, 0.3f, 1},
        [HW_TERRAIN_HILLS] = {0.7f, 0.4f, 0.3f},
        [HW_TERRAIN_MOUNTAINS] = {0.3f, 0.3f, 0.3f}};
    enum { REACH = 14 };
    const HwSurvey *survey = society->survey;
    /* A great river feeds farmers even in a desert. */
    float votes[HW_WAYS_OF_LIFE] = {[HW_FEUDAL] = REACH * REACH * survey->plots[plot].water.river};
    for (int dy = -REACH; dy <= REACH; dy++) {
        for (int dx = -REACH; dx <= REACH; dx++) {
            HwTerrain terrain =
                survey
                    ->plots[hw_nearest_cell(survey->grid, hw_column(survey->grid, plot) + dx,
                                            hw_row(survey->grid, plot) + dy)]
                    .terrain;
            for (int way = 0; way < HW_WAYS_OF_LIFE; way++) {
                votes[way] += leanings[terrain][way];
            }
        }
    }
    HwWayOfLife best = (HwWayOfLife)__builtin_ctz(people->ways);
    for (HwWayOfLife way = best; way < HW_WAYS_OF_LIFE; way++) {
        best = (people->ways >> way & 1) && votes[way] > votes[best] ? way : best;
    }
    return best;
}

/* Languages take turns across the map, among those at home in the climate, so neighbours differ. */
static HwDialect dialect_at(const HwSociety *society, int plot, const HwPeople *people)
{
    const HwSurvey *survey = society->survey;
    int side = hw_longer_side(survey->grid), x = 6 * hw_column(survey->grid, plot) / side,
        y = 6 * hw_row(survey->grid, plot) / side;
    g_autoptr(GArray) fitting = g_array_new(FALSE, FALSE, sizeof(const HwLanguage *));
    for (int strict = 1; fitting->len == 0; strict--) {
        for (char **name = people->languages; *name; name++) {
            const HwLanguage *language = hw_lore_language(society->lore, *name);
            double warmth = (double)survey->plots[plot].temperature;
            if (!strict || (warmth >= language->warmth.min && warmth <= language->warmth.max)) {
                g_array_append_val(fitting, language);
            }
        }
    }
    HwKey key = hw_key(survey->seed, "dialect");
    guint turn = key % 1000 + (guint)(x + 2 * y);
    return (HwDialect){g_array_index(fitting, const HwLanguage *, turn % fitting->len),
                       hw_hash(key, x, y)};
}

int hw_found_nation(HwSociety *society, int capital, int people)
{
    static const int technologies[HW_WAYS_OF_LIFE] = {[HW_FEUDAL] = 2, [HW_NOMADIC] = 1};
    const HwTown *seat = hw_town(society, capital);
    const HwPeople *folk = hw_people(society->lore, people);
    HwNation nation = {.capital = capital,
                       .people = people,
                       .way = way_of_life(society, seat->plot, folk),
                       .dialect = dialect_at(society, seat->plot, folk)};
    nation.technology = technologies[nation.way];
    nation.name = hw_invent_name(society->namer, nation.dialect, HW_NAME_NATION,
                                 hw_hex_key(society, "nation", seat->hex));
    g_array_append_val(society->nations, nation);
    return hw_nation_count(society) - 1;
}

static int count_of(const HwSociety *society, HwRank rank)
{
    int count = 0;
    for (int i = 0; i < hw_town_count(society); i++) {
        count += hw_town(society, i)->rank == rank;
    }
    return count;
}

/* Returns how many it founded, which is fewer only if the good sites run out. */
static int found_best(HwSites *sites, int count)
{
    int founded = 0;
    for (int plot = 0; founded < count && (plot = hw_best_site(sites)) >= 0; founded++) {
        int town = hw_found_at(sites, plot);
        if (sites->rank == HW_TOWN) {
            hw_build_spur(sites->society, town);
        }
    }
    return founded;
}

static void found_great_places(HwSites *sites, const HwQuota *quota)
{
    if (quota->open_ended) {
        g_autoptr(GArray) plots = hw_outstanding_sites(sites, quota->plots_each[sites->rank]);
        for (guint i = 0; i < plots->len; i++) {
            hw_found_at(sites, g_array_index(plots, int, i));
        }
    }
    found_best(sites, quota->counts[sites->rank] - count_of(sites->society, sites->rank));
}

static void found_capitals(HwSociety *society, const HwQuota *quota, const HwWeights *weights)
{
    g_autofree uint8_t *peoples = divide_among_peoples(society);
    g_auto(HwSites) sites = hw_sites_new(society, HW_CAPITAL, HW_KIND_CITY, weights,
                                         quota->plots_each[HW_CAPITAL], peoples);
    found_great_places(&sites, quota);
    g_autoptr(GArray) seats = hw_sources_new();
    for (int i = 0; i < hw_town_count(society); i++) {
        int plot = hw_town(society, i)->plot;
        if (hw_town(society, i)->rank == HW_CAPITAL) {
            hw_sources_add(seats, (HwSource){plot, hw_found_nation(society, i, peoples[plot]), 0});
        }
    }
    hw_spread(&society->search, society->travel.ruling, seats, INFINITY);
    memcpy(society->homelands, society->search.sources,
           (size_t)hw_cells(society->survey->grid) * sizeof(int));
    for (int i = 0; i < hw_town_count(society); i++) {
        hw_naturalise(society, hw_town(society, i));
    }
    for (int i = 0; i < hw_nation_count(society); i++) { /* two capitals may share a plot */
        hw_town(society, hw_nation(society, i)->capital)->nation = i;
    }
    for (HwCell hex = 0; hex < hw_cells(society->hex_grid.grid); hex++) {
        society->hexes[hex].nation = society->homelands[society->hexes[hex].plot];
    }
}

/* The best plot of a stretch of road, unless a town stands on it already; else -1. */
static int best_on_stretch(const HwSites *sites, const GArray *route, guint first, guint end)
{
    int best = -1;
    for (guint i = first; i < end; i++) {
        int plot = g_array_index(route, int, i);
        if (signbit(sites->appeal[plot])) {
            return -1;
        }
        best = best < 0 || sites->appeal[plot] > sites->appeal[best] ? plot : best;
    }
    return best;
}

/* Gives towns to the routes from `first_route` on. Returns how many of `spare` are left. */
static int line_roads(HwSociety *society, guint first_route, int spare, float plots_each,
                      const HwWeights *weights)
{
    const GArray *routes = society->network->routes;
    g_auto(HwSites) sites = hw_sites_new(society, HW_TOWN, HW_KIND_TOWN, weights, plots_each, NULL);
    for (guint index = first_route; index < routes->len; index++) {
        HwRoute route = g_array_index(routes, HwRoute, index); /* a spur may move the array */
        HwKey luck =
            hw_hex_key(society, "roadside",
                       hw_town(society, route.from)->hex + hw_town(society, route.to)->hex);
        guint steps = route.plots->len - 1,
              parts = steps > LONG_ROAD + luck % 11 && hw_chance(luck, 0, 0) < 0.8f ? 2 : 1;
        for (guint part = 0; part < parts && spare > 0 && steps >= SHORTEST_ROAD; part++) {
            int plot = best_on_stretch(&sites, route.plots, steps * (5 * part + 1) / (5 * parts),
                                       steps * (5 * part + 4) / (5 * parts) + 1);
            if (plot < 0 || sites.appeal[plot] < 0.12f * sites.scores[plot]) {
                continue;
            }
            hw_build_spur(society, hw_found_at(&sites, plot));
            spare--;
        }
    }
    return spare;
}

/* Gives a port to each settled landmass that lacks one, if there are others to sail to. */
static int found_ports(HwSites *sites, int spare)
{
    HwSociety *society = sites->society;
    const int *landmasses = society->network->landmasses;
    int plots = (int)hw_cells(society->survey->grid), settled = 0;
    g_autofree int *best = hw_new0(int, plots); /* for each landmass, its best shore + 1 */
    for (int plot = 0; plot < plots; plot++) {
        int *shore = &best[landmasses[plot]];
        settled += sites->settled[plot];
        if (society->survey->plots[plot].water.coast &&
            sites->appeal[plot] > (*shore ? sites->appeal[*shore - 1] : 0)) {
            *shore = plot + 1;
        }
    }
    for (int landmass = 0; landmass < plots && spare > 0 && settled > 1; landmass++) {
        if (sites->settled[landmass] && !sites->harboured[landmass] && best[landmass]) {
            hw_build_spur(society, hw_found_at(sites, best[landmass] - 1));
            spare--;
        }
    }
    return spare;
}

static int found_kind(HwSociety *society, HwTownKind kind, int count, float plots_each,
                      const HwWeights *weights)
{
    g_auto(HwSites) sites = hw_sites_new(society, HW_TOWN, kind, weights, plots_each, NULL);
    int left = kind == HW_KIND_TOWN ? found_ports(&sites, count) : count;
    return count - left + found_best(&sites, left);
}

void hw_settle_land(HwSociety *society, const HwQuota *quota, const HwWeights *weights)
{
    int placed = hw_town_count(society);
    float each = quota->plots_each[HW_TOWN];
    int spare = quota->counts[HW_TOWN] - count_of(society, HW_TOWN);
    int mines = (int)(mine_share * spare), farms = (int)(farm_share * spare);
    found_capitals(society, quota, weights);
    hw_connect_towns(society, HW_CAPITAL);
    spare = line_roads(society, 0, spare - mines - farms, each, weights);

    g_auto(HwSites) sites =
        hw_sites_new(society, HW_CITY, HW_KIND_CITY, weights, quota->plots_each[HW_CITY], NULL);
    found_great_places(&sites, quota);
    guint old_routes = society->network->routes->len;
    hw_connect_towns(society, HW_CITY);
    hw_spread_infrastructure(society);
    spare = line_roads(society, old_routes, spare, each, weights);

    for (int i = 0; i < placed; i++) {
        if (hw_town(society, i)->rank == HW_TOWN) {
            hw_build_spur(society, i);
        }
    }
    found_kind(society, HW_KIND_TOWN, spare, each, weights);
    spare = mines + farms - found_kind(society, HW_KIND_MINE, mines, each, weights);
    spare -= found_kind(society, HW_KIND_FARM, farms, each, weights);
    if (spare > 0) {
        found_kind(society, HW_KIND_TOWN, spare, each, weights);
    }
    hw_connect_towns(society, HW_TOWN);
    /* A place with no better reason owes its life to the ways that came to meet there. */
    for (int i = 0; i < hw_town_count(society); i++) {
        HwTown *town = hw_town(society, i);
        if (town->reason >= HW_FOR_LANDING && town->kind < HW_KIND_MINE &&
            hw_ways_from(society->network, town->plot) > 2) {
            town->reason = HW_FOR_CROSSROADS;
        }
    }
    hw_open_lanes(society);
}

void hw_name_towns(HwSociety *society)
{
    static const HwNameKind sounds[HW_TOWN_KINDS] = {[HW_KIND_CAMP] = HW_NAME_CAMP,
                                                     [HW_KIND_VILLAGE] = HW_NAME_VILLAGE,
                                                     [HW_KIND_FARM] = HW_NAME_VILLAGE};
    for (int i = 0; i < hw_town_count(society); i++) {
        HwTown *town = hw_town(society, i);
        const HwNation *culture = hw_culture_of(society, town);
        if (town->kind <= HW_KIND_TOWN && !town->name && culture->way != HW_FEUDAL) {
            town->kind = culture->way == HW_NOMADIC ? HW_KIND_CAMP : HW_KIND_VILLAGE;
        }
        if (!town->name) {
            town->name = hw_invent_name(society->namer, culture->dialect, sounds[town->kind],
                                        hw_hex_key(society, "town", town->hex));
        }
    }
}
