#include "society/roads.h"

#include "base/memory.h"
#include "society/travel.h"

/* Travellers put up with this much detour before they make a new way. */
static const float detour = 1.7f;
/* A built step costs this share of a new one, which draws ways together into trunks. */
static const float built_share = 0.4f;

enum { SMOOTHING_ROUNDS = 3 };

typedef struct {
    const HwSurvey *survey;
    const HwTown *towns;
    HwSteps *wild;     /* before any way is built */
    HwSteps *built;    /* the same, on built steps only */
    HwSteps *building; /* the same, cheaper where built */
    HwSearch search;
    GArray *roads;
    GPtrArray *routes; /* for each road, an array of its plots */
} Network;

/* Two towns whose surroundings touch. */
typedef struct {
    int from, to;
    float cost;
} Pair;

static int by_towns(const void *left, const void *right)
{
    const Pair *a = left, *b = right;
    if (a->from != b->from || a->to != b->to) {
        return a->from != b->from ? a->from - b->from : a->to - b->to;
    }
    return (a->cost > b->cost) - (a->cost < b->cost);
}

static int by_cost(const void *left, const void *right)
{
    const Pair *a = left, *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : by_towns(a, b);
}

/* Among the first `count` towns; cheapest first. */
static GArray *find_neighbours(Network *network, int count)
{
    g_autofree int *plots = hw_new(int, count);
    for (int i = 0; i < count; i++) {
        plots[i] = network->towns[i].plot;
    }
    HwSearch *search = &network->search;
    hw_spread(search, network->wild, plots, count);
    g_autoptr(GArray) meetings = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < search->reached->len; i++) {
        int plot = g_array_index(search->reached, int, i);
        for (int n = 0; n < HW_NEIGHBOURS; n++) {
            HwCell next = plot + hw_step(search->grid, n);
            float step = network->wild[plot].to[n];
            if (isinf(step) || search->sources[plot] >= search->sources[next]) {
                continue;
            }
            Pair pair = {search->sources[plot], search->sources[next],
                         search->costs[plot] + step + search->costs[next]};
            g_array_append_val(meetings, pair);
        }
    }
    g_array_sort(meetings, by_towns);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < meetings->len; i++) {
        const Pair *pair = &g_array_index(meetings, Pair, i);
        if (i == 0 || pair->from != pair[-1].from || pair->to != pair[-1].to) {
            g_array_append_val(pairs, *pair);
        }
    }
    g_array_sort(pairs, by_cost);
    return pairs;
}

static void build_step(Network *network, int plot, int n)
{
    network->built[plot].to[n] = network->wild[plot].to[n];
    network->building[plot].to[n] = network->wild[plot].to[n] * built_share;
}

static void build(Network *network, const Pair *pair, HwRoadKind kind)
{
    HwSearch *search = &network->search;
    int plot = network->towns[pair->from].plot;
    hw_find_way(search, network->building, network->towns[pair->to].plot, plot, INFINITY);
    GArray *route = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(route, plot);
    while (search->back[plot] >= 0) {
        int n = (uint8_t)search->back[plot];
        build_step(network, plot, n);
        plot += (int)hw_step(search->grid, n);
        build_step(network, plot, n ^ 4);
        g_array_append_val(route, plot);
    }
    HwRoad road = {kind, pair->from, pair->to, hw_line_new()};
    g_array_append_val(network->roads, road);
    g_ptr_array_add(network->routes, route);
}

static void connect(Network *network, int count, HwRoadKind kind)
{
    g_autoptr(GArray) pairs = find_neighbours(network, count);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        if (!hw_find_way(&network->search, network->built, network->towns[pair->from].plot,
                         network->towns[pair->to].plot, detour * pair->cost)) {
            build(network, pair, kind);
        }
    }
}

/* Moves a waypoint toward those that it is joined to, if that keeps its ways dry. */
static void ease(const Network *network, HwPoint *points, int plot)
{
    HwPoint joined[HW_NEIGHBOURS], middle = {0, 0};
    int count = 0;
    for (int n = 0; n < HW_NEIGHBOURS; n++) {
        if (!isinf(network->built[plot].to[n])) {
            joined[count] = points[plot + hw_step(network->survey->grid, n)];
            middle = hw_between(middle, joined[count], 1.0 / (count + 1));
            count++;
        }
    }
    HwPoint eased = hw_between(points[plot], middle, 0.4);
    bool dry = count > 1;
    for (int i = 0; i < count && dry; i++) {
        dry = hw_is_dry(network->survey, eased, joined[i]);
    }
    if (dry) {
        points[plot] = eased;
    }
}

static void draw_lines(const Network *network, int count)
{
    const HwSurvey *survey = network->survey;
    HwCell plots = hw_cells(survey->grid);
    g_autofree HwPoint *points = hw_new(HwPoint, plots);
    g_autofree bool *fixed = hw_new0(bool, plots);
    for (HwCell plot = 0; plot < plots; plot++) {
        points[plot] = hw_centre(survey->cells, survey->plots[plot].waypoint);
    }
    for (int i = 0; i < count; i++) {
        fixed[network->towns[i].plot] = true;
    }
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        for (int plot = 0; plot < plots; plot++) {
            if (!fixed[plot]) {
                ease(network, points, plot);
            }
        }
    }
    for (guint i = 0; i < network->roads->len; i++) {
        const GArray *route = network->routes->pdata[i];
        for (guint step = 0; step < route->len; step++) {
            hw_line_add(g_array_index(network->roads, HwRoad, i).line,
                        points[g_array_index(route, int, step)]);
        }
    }
}

static void clear_road(void *road) { g_array_unref(((HwRoad *)road)->line); }

GArray *hw_build_roads(const HwSurvey *survey, const HwTown *towns, int cities, int count)
{
    HwCell plots = hw_cells(survey->grid);
    g_autofree HwSteps *wild = hw_travel_costs(survey, INFINITY);
    g_autofree HwSteps *building = hw_copy(HwSteps, wild, plots);
    g_autofree HwSteps *built = hw_new(HwSteps, plots);
    for (HwCell plot = 0; plot < plots; plot++) {
        for (int n = 0; n < HW_NEIGHBOURS; n++) {
            built[plot].to[n] = INFINITY;
        }
    }
    g_autoptr(GPtrArray) routes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Network network = {survey,
                       towns,
                       wild,
                       built,
                       building,
                       hw_search_new(survey->grid),
                       g_array_new(FALSE, FALSE, sizeof(HwRoad)),
                       routes};
    g_array_set_clear_func(network.roads, clear_road);
    connect(&network, cities, HW_ROAD);
    connect(&network, count, HW_TRAIL);
    draw_lines(&network, count);
    hw_search_clear(&network.search);
    return network.roads;
}
