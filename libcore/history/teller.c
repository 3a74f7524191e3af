#include "history/teller.h"

#include "society/prose.h"

/* Years for which a misfortune is still blamed. */
enum { BLAMED = 12 };

HwTeller hw_teller_new(const HwHistory *history)
{
    return (HwTeller){history, g_string_new(NULL),
                      .uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      .met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .mourned = g_new0(int, history->society->nations->len + 1)};
}

void hw_teller_clear(HwTeller *teller)
{
    g_string_free(teller->out, TRUE);
    g_hash_table_unref(teller->uses);
    g_hash_table_unref(teller->met);
    g_free(teller->mourned);
}

static char *person_key(const HwEvent *event)
{
    return g_strdup_printf("%d %s", event->nation, event->person);
}

bool hw_has_met(const HwTeller *teller, const HwEvent *event)
{
    g_autofree char *key = person_key(event);
    return g_hash_table_contains(teller->met, key);
}

const char *hw_spelled(const HwTeller *teller, double count)
{
    static const char *const words[] = {"no",    "one",   "two",  "three", "four",   "five",  "six",
                                        "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    g_autofree char *figure = hw_count_in_words(count);
    return count < (int)G_N_ELEMENTS(words)
               ? words[(int)count]
               : hw_compose_name(teller->history->society->namer, "%s", figure);
}

const char *hw_figure(const HwTeller *teller, int count)
{
    return count < 100 ? hw_spelled(teller, count) : hw_year_text(teller, count);
}

const char *hw_counted(const HwTeller *teller, int count, const char *one, const char *many)
{
    return hw_compose_name(teller->history->society->namer, "%s %s", hw_figure(teller, count),
                           count == 1 ? one : many);
}

const char *hw_times(const HwTeller *teller, int count)
{
    return count == 2
               ? "twice"
               : hw_if(count > 0, count == 1 ? "once" : hw_counted(teller, count, "", "times"));
}

const char *hw_year_text(const HwTeller *teller, int year)
{
    return hw_compose_name(teller->history->society->namer, "%d", year);
}

/* Only the opening of a sentence bears much more than a plain date. */
static const char *when(const HwTeller *teller, int year, bool opening)
{
    static const char *const soon[2][3] = {{"that same year", "within months", "soon afterwards"},
                                           {"a year later", "the next year", "the following year"}};
    HwNamer *namer = teller->history->society->namer;
    int gap = teller->last_year ? year - teller->last_year : -1;
    if (gap == 0 || gap == 1) {
        return soon[gap][opening || gap ? teller->dates % 3 : 0];
    }
    if (opening && gap > 1 && gap < 10 && teller->dates % 2) {
        return hw_compose_name(namer, "%s years later", hw_spelled(teller, gap));
    }
    return hw_compose_name(namer, year < 100 ? "in the year %d" : "in %d", year);
}

/* Empty if it is stale, has just been told, or came before the war that it would explain. */
static const char *cause_phrase(const HwTeller *teller, const HwEvent *event)
{
    const HwHistory *history = teller->history;
    const HwEvent *cause = event->cause ? hw_event(history, event->cause) : NULL;
    if (!cause || event->year - cause->year > BLAMED ||
        (teller->last && teller->last->town == cause->town) ||
        (event->kind == HW_SURRENDER && event->cause < hw_war(history, event->war - 1)->began)) {
        return "";
    }
    HwNamer *namer = history->society->namer;
    const char *town = hw_town_name(teller, cause->town),
               *nation = hw_nation_name(teller, cause->nation);
    bool same_war = cause->war == event->war;
    switch (cause->kind) {
    case HW_FAMINE:
        return hw_has_detail(cause, "drought") ? "a failed harvest"
                                               : hw_compose_name(namer, "the famine in %s", town);
    case HW_EPIDEMIC:
    case HW_DISASTER:
        return hw_compose_name(namer, "the %s at %s", cause->detail, town);
    case HW_BATTLE:
        return same_war ? hw_compose_name(namer, "its defeat at %s", town)
                        : hw_compose_name(namer,
                                          cause->year % 2 ? "a beating at the hands of %s"
                                                          : "a battle lost to %s",
                                          nation);
    case HW_DEATH:
        return hw_compose_name(namer, "the death of %s", cause->person);
    case HW_DESTRUCTION:
        return hw_compose_name(namer, "the ruin of %s", town);
    case HW_SUCCESSION:
        return "a quarrel over its crown";
    case HW_SCHISM:
        return hw_compose_name(namer, "the schism at %s", town);
    case HW_REBELLION:
        return hw_compose_name(namer, "the revolt of %s", town);
    case HW_SURRENDER:
        return hw_if(
            event->kind != HW_SURRENDER,
            hw_compose_name(namer, "its surrender to %s", hw_nation_name(teller, cause->other)));
    default:
        return hw_if(cause->changes_owner, hw_compose_name(namer, "the loss of %s", town));
    }
}

/* Only the first few wars between two nations are worth naming by number. */
static const char *war_name(const HwTeller *teller, int id)
{
    static const char *const early[] = {"the First", "the Second", "the Third", "the Fourth"};
    for (size_t i = 0; id && i < G_N_ELEMENTS(early); i++) {
        if (g_str_has_prefix(hw_war(teller->history, id - 1)->name, early[i])) {
            return hw_war(teller->history, id - 1)->name;
        }
    }
    return "";
}

/* Whether every key that it names has a text, and no sentence would open with a numeral. */
static bool fits(const char *wording, const char *const *pairs)
{
    for (const char *at = strchr(wording, '{'); at; at = strchr(at, '{')) {
        size_t length = strcspn(++at, "}");
        const char *const *pair = pairs;
        while (*pair && (strlen(*pair) != length || g_ascii_strncasecmp(*pair, at, length) != 0)) {
            pair += 2;
        }
        if (!*pair || !*pair[1] || (g_ascii_isupper(*at) && g_ascii_isdigit(*pair[1]))) {
            return false;
        }
    }
    return true;
}

static int *uses_of(HwTeller *teller, const char *wording)
{
    int *uses = g_hash_table_lookup(teller->uses, wording);
    if (!uses) {
        uses = g_new0(int, 1);
        g_hash_table_insert(teller->uses, g_strdup(wording), uses);
    }
    return uses;
}

/* The least used that fits, or NULL. One that gives a cause wins a tie, and then the seed decides.
 */
static const char *choose_wording(HwTeller *teller, char *const *wordings, const char *const *pairs,
                                  int most_uses)
{
    const char *best = NULL;
    gint64 least = G_MAXINT64;
    for (; *wordings; wordings++) {
        int uses = *uses_of(teller, *wordings);
        gint64 rank = (2 * (gint64)uses + !strstr(*wordings, "ause}")) * 1000 +
                      hw_key(teller->history->seed, *wordings) % 1000;
        if (uses < most_uses && rank < least && fits(*wordings, pairs)) {
            best = *wordings;
            least = rank;
        }
    }
    return best;
}

bool hw_tell_pairs(HwTeller *teller, const HwEvent *event, int most_uses, const char *const *words)
{
    const HwEvent *told = event ? event : &(HwEvent){0};
    const char *own[] = {"when",   when(teller, told->year, false),
                         "year",   hw_year_text(teller, told->year),
                         "town",   hw_town_name(teller, told->town),
                         "nation", hw_nation_name(teller, told->nation),
                         "other",  hw_nation_name(teller, told->other),
                         "person", told->person ? told->person : "",
                         "detail", told->detail ? told->detail : "",
                         "dead",   hw_if(told->dead > 1, hw_spelled(teller, told->dead)),
                         "war",    war_name(teller, told->war),
                         "cause",  cause_phrase(teller, told)};
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(const char *));
    for (const char *const *word = words + 1; *word; word++) {
        g_array_append_vals(all, word, 1);
    }
    guint date = all->len + 1;
    const char **pairs =
        (const char **)(void *)g_array_append_vals(all, own, G_N_ELEMENTS(own))->data;
    g_auto(GStrv) wordings = g_strsplit(words[0], "|", -1);
    const char *wording = choose_wording(teller, wordings, pairs, most_uses);
    if (!wording) {
        return false;
    }
    ++*uses_of(teller, wording);
    pairs[date] = when(teller, told->year, strstr(wording, "{When}") != NULL);
    bool dated = strstr(wording, "{When}") || strstr(wording, "{when}");
    teller->dates += dated;
    if (hw_in_paragraph(teller)) {
        g_string_append_c(teller->out, ' ');
    }
    hw_say_pairs(teller->out, wording, pairs);
    if (dated || strstr(wording, "{year}")) {
        teller->last_year = told->year;
    }
    if (told->person && strstr(wording, "erson}")) {
        g_hash_table_add(teller->met, person_key(told));
    }
    teller->last = event ? event : teller->last;
    return true;
}

void hw_end_paragraph(HwTeller *teller)
{
    g_string_append(teller->out, "\n\n");
    hw_break_thread(teller);
}
