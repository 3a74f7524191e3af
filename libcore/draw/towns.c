/* Which towns are shown: the greater ones, and the lesser where they are not crowded. */
#include "draw/marks.h"

#include "base/text_file.h"
#include "draw/themes.h"

/* Units that must be clear round a mark for it to be shown. A capital always is. */
static const double elbow_room[HW_RANKS] = {0, 4, 13};

HwMark hw_mark_of(const HwFeature *town)
{
    static const HwMark by_kind[HW_TOWN_KINDS] = {(HwMark)HW_TOWN, (HwMark)HW_TOWN,
                                                  HW_MARK_CAMP,    HW_MARK_VILLAGE,
                                                  HW_MARK_MINE,    HW_MARK_VILLAGE};
    int rank = hw_word_index(hw_ranks, hw_feature_text(town, "rank")),
        kind = hw_word_index(hw_town_kinds, hw_feature_text(town, "kind"));
    return rank == HW_CAPITAL || rank == HW_CITY ? (HwMark)rank : by_kind[MAX(kind, 0)];
}

typedef struct {
    const HwFeature *town;
    HwMark mark;
    double population;
} Candidate;

static int by_importance(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    int order = MIN((int)a->mark, HW_TOWN) - MIN((int)b->mark, HW_TOWN);
    return order ? order : (a->population < b->population) - (a->population > b->population);
}

void hw_chart_towns(HwChart *chart)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < chart->towns->len && hw_chart_shows(chart, HW_LAYER_TOWNS); i++) {
        const HwFeature *town = hw_feature(chart->towns, i);
        Candidate candidate = {town, hw_mark_of(town), hw_feature_number(town, "population")};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, by_importance);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        HwSpot spot = {hw_feature_text(candidate->town, "name"), candidate->mark,
                       .at = hw_chart_point(chart, hw_feature_point(candidate->town), HW_ROUGH)};
        double pie = hw_pie_radius(chart, candidate->town),
               room = elbow_room[MIN((int)spot.mark, HW_TOWN)] *
                      MAX(chart->unit, chart->least_size / 9.5);
        spot.box = pie > 0 ? hw_box_around(spot.at, pie)
                           : hw_box_moved(hw_mark_box(chart, spot.mark), spot.at);
        if (!hw_box_holds(chart->scene->map, spot.at) ||
            (room > 0 && hw_space_has(&chart->space, hw_box_grown(spot.box, room), HW_SPACE_INK))) {
            continue;
        }
        if (pie > 0) {
            hw_draw_pie(chart, candidate->town, spot.at);
        } else {
            hw_draw_mark(chart, HW_LAYER_TOWNS, spot.mark, spot.at);
        }
        hw_add_spot(chart, spot);
    }
}
