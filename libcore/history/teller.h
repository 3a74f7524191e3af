/* Turning events into sentences. */
#pragma once

#include "history/history.h"

typedef struct {
    const HwHistory *history;
    GString *out;
    GHashTable *turns; /* how often each set of wordings has been used */
    int last_year;     /* that was told in this paragraph, or 0 */
} HwTeller;

HwTeller hw_teller_new(const HwHistory *history);
void hw_teller_clear(HwTeller *teller);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwTeller, hw_teller_clear)

/* Adds a sentence in one of several wordings, parted by `|`, which take turns. They may name the
 * event's {year}, {town}, {hex}, {nation}, {other}, {person}, {detail}, {dead} and {war}; {when},
 * as in "two years later"; {cause}, as in "the famine of 1203"; and the keys that follow, each
 * before its text. The event may be NULL. */
#define hw_tell(teller, event, ...)                                                                \
    hw_tell_pairs(teller, event, (const char *const[]){__VA_ARGS__, NULL})
void hw_tell_pairs(HwTeller *teller, const HwEvent *event, const char *const *words);

void hw_end_paragraph(HwTeller *teller);

/* "three", or "14", or "2,300". The namer owns these texts. */
const char *hw_spelled(const HwTeller *teller, double count);

/* "one town", "three towns". */
const char *hw_counted(const HwTeller *teller, int count, const char *one, const char *many);

const char *hw_year_text(const HwTeller *teller, int year);

static inline const char *hw_town_name(const HwTeller *teller, int id)
{
    return id ? hw_town(teller->history->society, id - 1)->name : "";
}
static inline const char *hw_nation_name(const HwTeller *teller, int id)
{
    return id ? hw_nation(teller->history->society, id - 1)->name : "";
}
static inline bool hw_has_detail(const HwEvent *event, const char *detail)
{
    return g_strcmp0(event->detail, detail) == 0;
}
