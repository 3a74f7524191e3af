/* Turning events into sentences. */
#pragma once

#include "history/history.h"

typedef struct {
    const HwHistory *history;
    GString *out;
    GHashTable *uses;    /* how often each wording has been used */
    GHashTable *met;     /* the people who have been named */
    int *mourned;        /* by id, the year in which a nation last heard of fell; or 0 */
    const HwEvent *last; /* that was told in this paragraph, or NULL */
    int last_year;       /* that was told in this paragraph, or 0 */
    int dates;           /* how many have been given */
} HwTeller;

HwTeller hw_teller_new(const HwHistory *history);
void hw_teller_clear(HwTeller *teller);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwTeller, hw_teller_clear)

/* Adds a sentence in the least used of several wordings, parted by `|`. They may name the event's
 * {year}, {town}, {nation}, {other}, {person}, {detail}, {dead} and {war}; {when}, as in "two years
 * later"; {cause}, as its sufferer would say it; and the keys that follow, each before its text.
 * A wording that names an empty text is passed over. The event may be NULL. Returns whether
 * anything was said. */
#define hw_tell(teller, event, ...)                                                                \
    hw_tell_pairs(teller, event, G_MAXINT, (const char *const[]){__VA_ARGS__, NULL})

/* The same for a sentence that can be spared: no wording is used a second time. */
#define hw_remark(teller, event, ...)                                                              \
    hw_tell_pairs(teller, event, 1, (const char *const[]){__VA_ARGS__, NULL})

bool hw_tell_pairs(HwTeller *teller, const HwEvent *event, int most_uses, const char *const *words);

/* Whether the event's person has been named before. */
bool hw_has_met(const HwTeller *teller, const HwEvent *event);

void hw_end_paragraph(HwTeller *teller);

/* "three", or "14", or "2,300". The namer owns these texts. */
const char *hw_spelled(const HwTeller *teller, double count);

/* The same, never rounded. */
const char *hw_figure(const HwTeller *teller, int count);

/* "one town", "three towns". */
const char *hw_counted(const HwTeller *teller, int count, const char *one, const char *many);

/* "once", "twice", "three times". */
const char *hw_times(const HwTeller *teller, int count);

const char *hw_year_text(const HwTeller *teller, int year);

static inline const char *hw_town_name(const HwTeller *teller, int id)
{
    return id ? hw_town(teller->history->society, id - 1)->name : "";
}
static inline const char *hw_nation_name(const HwTeller *teller, int id)
{
    return id ? hw_nation(teller->history->society, id - 1)->name : "";
}
/* The text, or else an empty one, which rules out the wordings that name it. */
static inline const char *hw_if(bool holds, const char *text) { return holds ? text : ""; }

static inline bool hw_in_paragraph(const HwTeller *teller)
{
    return teller->out->len > 0 && teller->out->str[teller->out->len - 1] != '\n';
}

/* Keeps the next sentence from being dated by, or leaning on, the last. */
static inline void hw_break_thread(HwTeller *teller)
{
    teller->last = NULL;
    teller->last_year = 0;
}

static inline bool hw_has_detail(const HwEvent *event, const char *detail)
{
    return g_strcmp0(event->detail, detail) == 0;
}
