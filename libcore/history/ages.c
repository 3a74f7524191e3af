/* The years cut into ages at their turning points, each named for what marked it. */
#include "history/stories.h"

#include "base/memory.h"

enum {
    MOST_AGES = 7,
    YEARS_AN_AGE = 450,
    STORIES_AN_AGE = 12,
    GREAT_WARS = 5, /* the places, among the wars of an age, that are told in full */
    GREAT_RISINGS = 2,
    MOST_OF_A_KIND = 4,
    TURNING_POINTS = 10
};

/* Under this a story is routine. */
static const float least_weight = 1.2f;

typedef struct {
    guint first, end; /* stories */
    int from, to;     /* years */
    int counts[HW_EVENT_KINDS];
    float plague_share;     /* the dead, of the townspeople */
    int settled, rebuilt;   /* towns */
    const HwEvent *advance; /* the art that marks it */
    const HwEvent *colony;
} Age;

static int heaviest_untold(const GArray *stories, guint first, guint end, const bool *barred)
{
    int best = -1;
    for (guint i = first; i < end; i++) {
        float weight = hw_story(stories, i)->weight;
        best = !barred[i] && weight >= least_weight &&
                       (best < 0 || weight > hw_story(stories, (guint)best)->weight)
                   ? (int)i
                   : best;
    }
    return best;
}

/* Marks the heaviest stories of a range, with no more than `alike` of one kind, and none within
 * `apart` years of another. The caller frees the marks. */
static bool *choose(const GArray *stories, guint first, guint end, int most, int alike, int apart)
{
    bool *chosen = hw_new0(bool, stories->len);
    g_autofree bool *barred = hw_new0(bool, stories->len);
    int told[HW_EVENT_KINDS] = {0};
    for (int best = 0; most > 0 && (best = heaviest_untold(stories, first, end, barred)) >= 0;
         most--) {
        const HwEvent *event = hw_story(stories, (guint)best)->first;
        chosen[best] = barred[best] = true;
        bool common = event->kind == HW_FAMINE || event->kind == HW_DISASTER ||
                      event->kind == HW_CONVERSION,
             enough = ++told[event->kind] >= alike - (event->kind != HW_WAR) - 2 * common;
        for (guint i = first; i < end; i++) {
            const HwEvent *other = hw_story(stories, i)->first;
            barred[i] |=
                abs(other->year - event->year) < apart || (enough && other->kind == event->kind);
        }
    }
    return chosen;
}

/* The newest art that the world had early in an age, unless a newer came before its middle. */
static const HwEvent *art_of(const GArray *stories, const Age *age)
{
    const HwEvent *art = NULL;
    int span = age->to - age->from;
    for (guint i = 0; i < age->end; i++) {
        const HwEvent *event = hw_story(stories, i)->first;
        if (event->kind == HW_ADVANCE && hw_story(stories, i)->weight > least_weight &&
            event->year <= age->from + span / 2) {
            art = event->year <= age->from + span / 4 ? event : NULL;
        }
    }
    return art;
}

static void survey_age(const HwHistory *history, const GArray *stories, Age *age)
{
    float greatest = 0;
    age->advance = art_of(stories, age);
    for (guint i = age->first; i < age->end; i++) {
        const HwStory *story = hw_story(stories, i);
        for (guint e = 0; e < story->events->len; e++) {
            age->counts[((const HwEvent *)story->events->pdata[e])->kind]++;
        }
        if (story->first->kind == HW_EPIDEMIC) {
            age->plague_share +=
                (float)story->dead / (hw_count_world(history, story->first->year).urban + 1);
        }
        bool colony = story->first->kind == HW_FOUNDING && story->first->detail;
        age->settled += colony && !story->first->cause;
        age->rebuilt += colony && story->first->cause;
        if (colony && !story->first->cause &&
            history->towns[story->first->town - 1].people > greatest) {
            greatest = history->towns[story->first->town - 1].people;
            age->colony = story->first;
        }
    }
}

/* The title that fits best, of those not yet used. */
static void tell_title(HwTeller *teller, const Age *age, GHashTable *used)
{
    HwNamer *namer = teller->history->society->namer;
    HwWorldCount middle = hw_count_world(teller->history, (age->from + age->to) / 2);
    float centuries = (float)(age->to - age->from + 1) / 100,
          wars = (float)age->counts[HW_WAR] / centuries;
    const char *greatest = hw_nation_name(teller, middle.greatest_nation->nation + 1);
    static const char *const metals[][2] = {{"bronze", "The Age of Bronze"},
                                            {"iron", "The Age of Iron"},
                                            {"mills", "The Age of Coin"},
                                            {"steel", "The Age of Sails"},
                                            {"printing", "The Age of Letters"}};
    const char *metal = "The Quiet Years";
    for (size_t i = 0; age->advance && i < G_N_ELEMENTS(metals); i++) {
        metal = g_str_has_prefix(age->advance->detail, metals[i][0]) ? metals[i][1] : metal;
    }
    float sway = middle.nations > 1 && middle.greatest_nation->towns > 5
                     ? 3.1f * (float)middle.greatest_nation->towns / (float)middle.towns
                     : 0;
    const struct {
        const char *title;
        float fit;
    } titles[] = {
        {"The Age of Hearths", age->first == 0 ? G_MAXFLOAT : 0},
        {hw_compose_name(namer, "The Ascendancy of %s", greatest),
         g_hash_table_contains(used, "ascendancy") ? 0 : sway},
        {hw_compose_name(namer, "The High Noon of %s", greatest),
         g_hash_table_contains(used, greatest) ? 0 : 0.8f * sway},
        {hw_compose_name(namer, "The Peace of %s", greatest), middle.nations == 1 ? 3.0f : 0},
        {"The Age of Empty Streets", 3 * age->plague_share},
        {"The Age of Broken Crowns", (float)age->counts[HW_EXTINCTION] / centuries},
        {"The Sundering", (float)age->counts[HW_REBELLION] / centuries / 1.5f},
        {"The Age of Castles", (float)age->counts[HW_FORTIFICATION] / centuries / 2.2f},
        {"The Age of Spears", wars / 6},
        {"The Long Peace", 1.3f - wars},
        {"The Age of Prophets",
         0.45f * (float)(age->counts[HW_SCHISM] + age->counts[HW_REVELATION])},
        {"The Age of Settlers", (float)age->counts[HW_FOUNDING] / centuries / 5},
        {metal, age->advance ? 1.15f : 0.1f}};
    size_t best = G_N_ELEMENTS(titles) - 1;
    float most = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        float fit = g_hash_table_contains(used, titles[i].title) ? -1 : titles[i].fit;
        best = fit > most ? i : best;
        most = hw_max(fit, most);
    }
    g_hash_table_add(used, g_strdup(titles[best].title));
    if (g_str_has_suffix(titles[best].title, greatest)) { /* one age for a nation is enough */
        g_hash_table_add(used, g_strdup("ascendancy"));
        g_hash_table_add(used, g_strdup(greatest));
    }
    hw_tell(teller, NULL, age->to > age->from ? "### {title}, {from}–{to}" : "### {title}", "title",
            titles[best].title, "from", hw_year_text(teller, age->from), "to",
            hw_year_text(teller, age->to));
    hw_end_paragraph(teller);
}

typedef struct {
    int nations, towns;
    int greatest, held; /* a nation's id, and its towns */
    bool tied;          /* with another nation */
} Realms;

/* Who holds what as an age opens; or, for the first, once its hamlets are founded. */
static Realms count_realms(const HwHistory *history, const Age *age)
{
    g_autofree int *owners = hw_new0(int, hw_town_count(history->society) + 1);
    g_autofree int *held = hw_new0(int, hw_nation_count(history->society) + 1);
    for (int id = 1;
         id <= (int)history->events->len && hw_event(history, id)->year < MAX(age->from, 2); id++) {
        const HwEvent *event = hw_event(history, id);
        if (event->changes_owner && (age->first > 0 || !event->detail)) {
            held[owners[event->town]]--;
            held[event->owner]++;
            owners[event->town] = event->owner;
        }
    }
    Realms realms = {0};
    for (int id = 1; id <= hw_nation_count(history->society); id++) {
        realms.nations += held[id] > 0;
        realms.towns += held[id];
        if (held[id] >= realms.held) {
            realms.tied = held[id] == realms.held;
            realms.greatest = id;
            realms.held = held[id];
        }
    }
    return realms;
}

static void tell_setting(HwTeller *teller, const Age *age, const Realms *before, const Realms *now)
{
    if (age->first == 0) {
        hw_tell(teller, NULL,
                now->towns == 1 ? "In the beginning there was one hamlet, alone in the wilderness."
                                : "In the beginning there were {hamlets}, each alone in the "
                                  "wilderness and sure that it was the middle of the world.|"
                                  "The count of years begins with {hamlets}, and nothing between "
                                  "them but beasts and weather.",
                "hamlets", hw_counted(teller, now->towns, "hamlet", "hamlets"));
        hw_end_paragraph(teller);
        return;
    }
    const char *wordings =
        "The age opened on {nations}. {Greatest} was the greatest, with {held} of the world's "
        "{towns}.|"
        "Of the {towns} that then stood, {held} obeyed {greatest}; there were {nations} in all.|"
        "A traveller at this time would have counted {nations} and {towns}, and heard most about "
        "{greatest}, which held {held}.";
    bool led = !before->tied && before->nations > 1;
    if (now->nations == 1) {
        wordings = "All the world's towns obeyed {greatest}.|There was no realm but {greatest}.";
    } else if (now->tied) {
        wordings = "There were now {towns} in {nations}, and no one realm stood above the rest.|"
                   "No crown led the {nations} of this time.";
    } else if (led && before->greatest != now->greatest) {
        wordings =
            "The first place had passed from {former} to {greatest}, which held {held} of the "
            "world's {towns}.|"
            "People who had once feared {former} now feared {greatest}, the largest of {nations}.|"
            "{Greatest}, with {held} towns, had taken the place of {former} at the head of the "
            "nations.";
    } else if (led && now->held < before->held) {
        wordings = "{Greatest} was still the first of {nations}, but it had shrunk from {had} "
                   "towns to {held}.|"
                   "Though down to {held} towns, {greatest} had no equal yet.";
    } else if (led && now->held > before->held) {
        wordings =
            "{Greatest} had grown from {had} towns to {held}, out of {towns} in the world.|"
            "The shadow of {greatest} had lengthened: of {towns}, {held} were now its own.|"
            "There were {nations} now, and all the rest watched {greatest}, with its {held} towns.";
    }
    hw_tell(teller, NULL, wordings, "nations", hw_counted(teller, now->nations, "realm", "realms"),
            "greatest", hw_nation_name(teller, now->greatest), "former",
            hw_nation_name(teller, before->greatest), "held", hw_figure(teller, now->held), "had",
            hw_figure(teller, before->held), "towns",
            hw_counted(teller, now->towns, "town", "towns"));
    const HwCount *city = hw_count_world(teller->history, age->from).greatest_town;
    hw_remark(teller, NULL,
              "No town could match {city}, with its {people} people.|"
              "{City} had {people} people, and thought itself the wonder of the world.|"
              "The largest town was {city}, of some {people} souls.|"
              "Anyone with a fortune to seek went to {city}, where {people} were seeking theirs.|"
              "Some {people} people were crowded into {city}.",
              "city", hw_town_name(teller, city->greatest_town + 1), "people",
              hw_spelled(teller, (double)city->its_people));
    hw_end_paragraph(teller);
}

static void tell_routine(HwTeller *teller, const Age *age, int wars_told)
{
    int wars = age->counts[HW_WAR] - wars_told;
    gsize start = teller->out->len;
    if (wars > 1) {
        hw_remark(teller, NULL,
                  "There were {wars} other wars, which only the widows remembered.|"
                  "The annals list {wars} more wars, over one border town or another.|"
                  "Between these came {wars} lesser wars.|"
                  "Of {wars} other wars it is enough to say that they were fought.|"
                  "The heralds, who keep count, know of {wars} wars besides.|"
                  "Another {wars} wars must go untold.",
                  "wars", hw_figure(teller, wars));
    }
    if (age->colony) {
        hw_tell(teller, age->colony,
                age->settled == 1
                    ? "The only new town was {town}, founded from {detail} in {year}.|"
                      "Settlers broke new ground just once, at {town} in {year}."
                    : "Settlers founded {count}, among them {town}, in {year}.|"
                      "Of the {count} founded in these years, {town}, settled from {detail} in "
                      "{year}, was to do best.|"
                      "All the while the axe and the plough went on: {count} appeared, {town} the "
                      "chief.|"
                      "{Town} dates from this age, one of {count} on fresh ground.|"
                      "Families who left {detail} in {year} built {town}, the most fortunate of "
                      "the age's {count}.",
                "count", hw_counted(teller, age->settled, "", "towns"));
    }
    if (age->rebuilt > 1) {
        hw_remark(teller, NULL,
                  "Smoke rose again from {count} that had lain in ruins.|"
                  "People went back to {count} long abandoned.",
                  "count", hw_counted(teller, age->rebuilt, "", "towns"));
    }
    float before = hw_count_world(teller->history, age->from).urban,
          after = hw_count_world(teller->history, age->to).urban;
    if (age->to > 4 * HW_SURVEY_YEARS) {
        hw_remark(
            teller, NULL,
            after < before
                ? "The towns ended the age emptier than they began it, with some {people} people.|"
                  "The townspeople had dwindled to about {people}."
                : "By the end of the age some {people} people lived in towns.|"
                  "The townspeople had come to number about {people}.|"
                  "There were now some {people} who lived by streets and markets.",
            "people", hw_spelled(teller, (double)after));
    }
    if (teller->out->len > start) {
        hw_end_paragraph(teller);
    }
}

static bool is_war(const HwStory *story)
{
    return story->first->kind == HW_WAR || story->first->kind == HW_REBELLION;
}

/* Tells its weightiest stories and its turning points. `realms` goes from the last age's to its
 * own. */
static void tell_age(HwTeller *teller, const GArray *stories, Age age, const bool *points,
                     GHashTable *titles, Realms *realms)
{
    Realms before = *realms;
    *realms = count_realms(teller->history, &age);
    survey_age(teller->history, stories, &age);
    tell_title(teller, &age, titles);
    tell_setting(teller, &age, &before, realms);
    g_autofree bool *chosen =
        choose(stories, age.first, age.end, STORIES_AN_AGE, MOST_OF_A_KIND, 0);
    int wars = 0;
    for (guint i = age.first; i < age.end; i++) {
        const HwStory *story = hw_story(stories, i);
        if (!chosen[i] && !points[i] && (i != age.first || i == 0)) {
            continue;
        }
        int greater = 0;
        for (guint k = age.first; k < age.end; k++) {
            greater += chosen[k] && is_war(hw_story(stories, k)) &&
                       hw_story(stories, k)->weight > story->weight;
        }
        hw_tell_story(teller, story,
                      points[i] ||
                          greater < (story->first->kind == HW_WAR ? GREAT_WARS : GREAT_RISINGS));
        hw_end_paragraph(teller);
        wars += hw_story_event(story, HW_WAR) != NULL;
    }
    tell_routine(teller, &age, wars);
}

void hw_tell_ages(HwTeller *teller, const GArray *stories)
{
    int years = teller->history->year, count = CLAMP(years / YEARS_AN_AGE, 1, MOST_AGES),
        shortest = years / (2 * count);
    g_autofree bool *points =
        choose(stories, 0, stories->len, TURNING_POINTS, MOST_OF_A_KIND, years / 40);
    const char *heading = "## Turning points\n\n";
    for (guint i = 0; i < stories->len; i++) {
        if (points[i]) {
            g_string_append_printf(teller->out, "%s- **%d.**", heading,
                                   hw_story(stories, i)->first->year);
            hw_tell_in_brief(teller, hw_story(stories, i));
            g_string_append_c(teller->out, '\n');
            heading = "";
        }
    }
    g_string_append(teller->out, *heading ? "## The ages\n\n" : "\n## The ages\n\n");
    hw_break_thread(teller);
    guint first = 0, end = stories->len;
    while (first < end && hw_story(stories, first)->first->year < shortest) {
        first++;
    }
    while (end > first && hw_story(stories, end - 1)->first->year > years - shortest) {
        end--;
    }
    g_autofree bool *openings = choose(stories, first, end, count - 1, G_MAXINT, 3 * shortest / 2);
    g_autoptr(GHashTable) titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Age age = {.from = 1};
    Realms realms = {0};
    for (guint i = 1; i <= stories->len; i++) {
        if (i == stories->len || openings[i]) {
            age.end = i;
            age.to = i == stories->len ? years : hw_story(stories, i)->first->year - 1;
            tell_age(teller, stories, age, points, titles, &realms);
            age = (Age){i, .from = age.to + 1};
        }
    }
}
