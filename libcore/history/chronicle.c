/* The chronicle's outline, its list of places, and each town's own story. */
#include "history/chronicle.h"

#include "base/memory.h"
#include "history/stories.h"

static void tell_place(HwTeller *teller, const HwSite *site)
{
    static const char *const wordings[HW_SITE_KINDS][2] = {
        [HW_RUIN] =
            {"Abandoned after the {detail} of {year}; much was left where it lay.|"
             "The {detail} of {year} emptied it, and shepherds will not stay there after dark.",
             "Razed by {nation} in {year}, during {war}. Its cellars were never cleared.|"
             "{Nation} destroyed it in {year}, and its people's descendants in {other} still keep "
             "the keys of their houses.|"
             "{Nation} left it roofless in {year}. The well is still sweet, and outlaws know it.|"
             "Its people fled from {nation} in {year}, and buried their silver first.|"
             "Only the gate has stood since {nation} came in {year}; carters go round rather than "
             "through.|"
             "A town of {other} until {year}, when {nation} burned it. Trees grow through the "
             "temple floor."},
        [HW_CASTLE] = {NULL, "Built by {person} in {year}, to hold {town} against {other}.|"
                             "It has guarded {town} since {year}.|"
                             "{Nation} raised it over {town} in {year}, in the midst of {war}."},
        [HW_BATTLEFIELD] = {NULL, "Here {nation} defeated {other} in {year}, and {dead} died.|"
                                  "The {dead} who fell in {year} lie in long mounds, {nation} on "
                                  "one side and {other} on the other.|"
                                  "{Person} won the day for {nation} in {year}. Lights are seen "
                                  "there on its anniversary."},
        [HW_GRAVE] = {NULL,
                      "{Person} of {nation} fell near {town} in {year}, and was buried in armour.|"
                      "Raised in haste in {year} over {person} of {nation}, with whatever the army "
                      "could not carry home.|"
                      "{Person} has lain here since {year}. {Nation} would like the bones back."},
        [HW_TREASURE] = {
            NULL,
            "Lost by {nation} near {town} in {year}. Whoever returned it could name the reward.|"
            "Last seen in the retreat from {town} in {year}, during {war}.|"
            "{Nation} has wanted it back since the rout at {town} in {year}, and has paid for "
            "three forgeries.|"
            "A servant rode off with it from the field of {town} in {year}, and never arrived.|"
            "It went missing near {town} in {year}; {other} searched for a month, and found "
            "nothing."}};
    const HwSociety *society = teller->history->society;
    const HwEvent *event = hw_event(teller->history, site->event + 1);
    HwHexAddress hex = hw_hex_address(
        &society->hex_grid,
        hw_hex_at(&society->hex_grid, hw_centre(society->survey->cells, site->cell)));
    static const char *const titles[HW_SITE_KINDS] = {
        [HW_RUIN] = "- **The ruins of {name}** (hex {at}).",
        [HW_BATTLEFIELD] = "- **The battlefield of {town}** (hex {at})."};
    hw_tell(teller, event, titles[site->kind] ? titles[site->kind] : "- **{Name}** (hex {at}).",
            "name", site->name, "at", hex.text);
    hw_tell(teller, event, wordings[site->kind][event->war > 0]);
    g_string_append_c(teller->out, '\n');
}

void hw_tell_places(HwTeller *teller)
{
    static const int most[HW_SITE_KINDS] = {6, 3, 3, 3, 5};
    const GArray *sites = teller->history->annals->sites;
    g_autofree bool *told = hw_new0(bool, sites->len);
    const char *heading = "## Places to seek out\n\n";
    for (HwSiteKind kind = HW_RUIN; kind < HW_SITE_KINDS; kind++) {
        for (int count = 0; count < most[kind]; count++) {
            const HwSite *all = (const HwSite *)(const void *)sites->data, *best = NULL;
            for (guint i = 0; i < sites->len; i++) {
                const HwSite *site = &all[i];
                best = site->kind == kind && !site->until && !told[i] &&
                               (!best || site->renown > best->renown)
                           ? site
                           : best;
            }
            if (best) {
                for (guint i = 0; i < sites->len; i++) { /* one of a kind for a town */
                    told[i] |= all[i].kind == kind && all[i].town == best->town;
                }
                g_string_append(teller->out, heading);
                tell_place(teller, best);
                heading = "";
            }
        }
    }
}

GBytes *hw_write_chronicle(const HwHistory *history)
{
    g_auto(HwTeller) teller = hw_teller_new(history);
    g_autoptr(GArray) stories = hw_gather_stories(history);
    hw_tell(&teller, NULL, "# A Chronicle of {years}", "years",
            hw_compose_name(history->society->namer, history->year > 1 ? "%d Years" : "%d Year",
                            history->year));
    hw_end_paragraph(&teller);
    hw_tell_ages(&teller, stories);
    hw_tell_nations(&teller);
    hw_tell_places(&teller);
    return g_bytes_new(teller.out->str, teller.out->len);
}

typedef struct {
    const HwEvent *founding, *ruin, *last_taken, *worst, *rising, *castle;
    int hands;
} Past;

static void remember(Past *past, const HwEvent *event)
{
    past->founding = event->kind == HW_FOUNDING ? event : past->founding;
    past->ruin = event->kind == HW_DESTRUCTION ? event : past->ruin;
    past->rising = event->kind == HW_REBELLION ? event : past->rising;
    past->castle = event->kind == HW_FORTIFICATION ? event : past->castle;
    if (event->changes_owner) {
        past->hands = event->kind == HW_FOUNDING ? 0 : past->hands + 1;
        past->last_taken = event;
    }
    if ((event->kind == HW_EPIDEMIC || event->kind == HW_DISASTER) &&
        (!past->worst || event->dead > past->worst->dead)) {
        past->worst = event;
    }
}

static void tell_past(HwTeller *teller, const Past *past)
{
    if (past->ruin) {
        hw_tell(teller, past->founding,
                "It was built in {year} on the ruins of a town destroyed in {then}.", "then",
                hw_year_text(teller, past->ruin->year));
    } else {
        hw_tell(teller, past->founding,
                past->founding->detail
                    ? "Settlers from {detail} founded it in {year}.|"
                      "It dates from {year}, as a colony of {detail}.|"
                      "Its first families came from {detail} in {year}."
                    : "It has stood since the first year.|It is as old as the count of years.");
    }
    if (past->rising) {
        hw_tell(
            teller, past->rising,
            "It led the rising against {other} in {year}.|In {year} it rebelled against {other}.");
    }
    if (past->hands > 0 && past->last_taken != past->rising) {
        hw_tell(teller, past->last_taken,
                past->hands > 2
                    ? "It has changed hands {times}, and passed to {nation} in {year}."
                    : "{Nation} has held it since {year}; before that it belonged to {other}.|"
                      "It passed from {other} to {nation} in {year}.",
                "times", hw_times(teller, past->hands));
    }
    if (past->castle) {
        hw_tell(teller, past->castle,
                "{Detail} has guarded it since {year}.|{Person} gave it {detail} in {year}.");
    }
    if (past->worst && past->worst->dead >= 200) {
        hw_tell(teller, past->worst,
                "The {detail} of {year} killed {dead} here.|"
                "It lost {dead} people to the {detail} of {year}.");
    }
}

GStrv hw_tell_towns(const HwHistory *history)
{
    int count = hw_town_count(history->society);
    g_autofree Past *pasts = hw_new0(Past, count + 1);
    for (int id = 1; id <= (int)history->events->len; id++) {
        remember(&pasts[hw_event(history, id)->town], hw_event(history, id));
    }
    g_auto(HwTeller) teller = hw_teller_new(history);
    GStrv stories = g_new0(char *, (gsize)count + 1);
    for (int i = 0; i < count; i++) {
        g_string_truncate(teller.out, 0);
        if (!hw_town(history->society, i)->gone) {
            tell_past(&teller, &pasts[i + 1]);
        }
        stories[i] = g_strconcat(" ", teller.out->str, NULL);
    }
    return stories;
}
