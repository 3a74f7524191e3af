#include "history/teller.h"

#include "society/prose.h"

HwTeller hw_teller_new(const HwHistory *history)
{
    return (HwTeller){history, g_string_new(NULL),
                      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free), 0};
}

void hw_teller_clear(HwTeller *teller)
{
    g_string_free(teller->out, TRUE);
    g_hash_table_unref(teller->turns);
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

const char *hw_counted(const HwTeller *teller, int count, const char *one, const char *many)
{
    return count < 100 ? hw_compose_name(teller->history->society->namer, "%s %s",
                                         hw_spelled(teller, count), count == 1 ? one : many)
                       : hw_compose_name(teller->history->society->namer, "%d %s", count, many);
}

const char *hw_year_text(const HwTeller *teller, int year)
{
    return hw_compose_name(teller->history->society->namer, "%d", year);
}

static const char *when(const HwTeller *teller, int year)
{
    HwNamer *namer = teller->history->society->namer;
    int gap = year - teller->last_year;
    if (teller->last_year == 0 || gap < 0 || gap > 6) {
        return hw_compose_name(namer, year < 100 ? "in the year %d" : "in %d", year);
    }
    if (gap < 2) {
        static const char *const soon[2][2] = {{"that same year", "before the year was out"},
                                               {"the next year", "the following summer"}};
        return soon[gap][year % 2];
    }
    return hw_compose_name(namer, year % 2 ? "%s years later" : "after %s more years",
                           hw_spelled(teller, gap));
}

/* As the one who suffered it would name it. */
static const char *cause_phrase(const HwTeller *teller, const HwEvent *cause)
{
    HwNamer *namer = teller->history->society->namer;
    const char *town = hw_town_name(teller, cause->town);
    switch (cause->kind) {
    case HW_FAMINE:
        return hw_has_detail(cause, "drought")
                   ? hw_compose_name(namer, "the failed harvest of %d", cause->year)
                   : hw_compose_name(namer, "the hunger at %s", town);
    case HW_EPIDEMIC:
    case HW_DISASTER:
        return hw_compose_name(namer, "the %s at %s", cause->detail, town);
    case HW_BATTLE:
        return hw_compose_name(namer, "the defeat at %s", town);
    case HW_DEATH:
        return hw_compose_name(namer, "the death of %s", cause->person);
    case HW_DESTRUCTION:
        return hw_compose_name(namer, "the ruin of %s", town);
    case HW_SUCCESSION:
        return "a quarrel over the succession";
    case HW_SCHISM:
        return hw_compose_name(namer, "the schism at %s", town);
    case HW_REBELLION:
        return hw_compose_name(namer, "the rising at %s", town);
    case HW_SURRENDER:
        return hw_compose_name(namer, "the surrender of %d", cause->year);
    case HW_EXTINCTION:
        return hw_compose_name(namer, "the fall of %s", hw_nation_name(teller, cause->nation));
    default:
        return cause->changes_owner ? hw_compose_name(namer, "the loss of %s", town)
                                    : "the long strain of war";
    }
}

void hw_tell_pairs(HwTeller *teller, const HwEvent *event, const char *const *words)
{
    const HwHistory *history = teller->history;
    g_auto(GStrv) wordings = g_strsplit(words[0], "|", -1);
    guint *turn = g_hash_table_lookup(teller->turns, words[0]);
    if (!turn) {
        turn = g_new(guint, 1);
        *turn = hw_key(history->seed, words[0]) % 1000;
        g_hash_table_insert(teller->turns, GSIZE_TO_POINTER((gsize)words[0]),
                            turn); // NOLINT(performance-no-int-to-ptr)
    }
    const char *wording = wordings[(*turn)++ % g_strv_length(wordings)];
    const HwEvent *told = event ? event : &(HwEvent){0};
    HwHexAddress hex =
        hw_hex_address(&history->society->hex_grid,
                       told->town ? hw_town(history->society, told->town - 1)->hex : 0);
    const char *own[] = {
        "year",   hw_year_text(teller, told->year),
        "town",   hw_town_name(teller, told->town),
        "hex",    hex.text,
        "nation", hw_nation_name(teller, told->nation),
        "other",  hw_nation_name(teller, told->other),
        "person", told->person ? told->person : "",
        "detail", told->detail ? told->detail : "",
        "dead",   hw_spelled(teller, told->dead),
        "war",    told->war ? hw_war(history, told->war - 1)->name : "",
        "when",   when(teller, told->year),
        "cause",  told->cause ? cause_phrase(teller, hw_event(history, told->cause)) : "",
        NULL};
    g_autoptr(GArray) pairs = g_array_new(TRUE, FALSE, sizeof(const char *));
    for (const char *const *word = words + 1; *word; word++) {
        g_array_append_vals(pairs, word, 1);
    }
    g_array_append_vals(pairs, own, G_N_ELEMENTS(own));
    if (teller->out->len > 0 && teller->out->str[teller->out->len - 1] != '\n') {
        g_string_append_c(teller->out, ' ');
    }
    hw_say_pairs(teller->out, wording, (const char *const *)(const void *)pairs->data);
    teller->last_year =
        strstr(wording, "hen}") || strstr(wording, "{year}") ? told->year : teller->last_year;
}

void hw_end_paragraph(HwTeller *teller)
{
    g_string_append(teller->out, "\n\n");
    teller->last_year = 0;
}
