/* Each nation that mattered, from its rise to its fall or to the present. */
#include "history/stories.h"

#include "base/memory.h"

enum { MOST_FALLEN = 6, MOST_LIVING = 30, WORTH_TELLING = 6 /* towns at its height */ };

typedef struct {
    const HwEvent *crowning;
    int won, founded, years;
} Reign;

typedef struct {
    int index;
    const HwEvent *birth, *end, *rebirth;
    int restorations, rulers;
    const HwCount *height;
    Reign reign, greatest;
} Life;

static float glory(const Reign *reign)
{
    return (float)reign->won + 0.8f * (float)reign->founded + (float)reign->years / 40;
}

static void end_reign(Life *life, int year)
{
    if (life->reign.crowning) {
        life->reign.years = year - life->reign.crowning->year;
        life->greatest = !life->greatest.crowning || glory(&life->reign) > glory(&life->greatest)
                             ? life->reign
                             : life->greatest;
    }
    life->reign = (Reign){0};
}

static void follow(Life *life, const HwEvent *event)
{
    if (event->kind == HW_NATIONHOOD || event->kind == HW_SUCCESSION ||
        event->kind == HW_EXTINCTION) {
        end_reign(life, event->year);
        life->reign.crowning = event->kind == HW_EXTINCTION ? NULL : event;
        life->rulers += event->kind != HW_EXTINCTION;
        life->end = event->kind == HW_EXTINCTION ? event : life->end;
    }
    if (event->kind == HW_NATIONHOOD) {
        life->restorations += life->birth != NULL;
        *(life->birth ? &life->rebirth : &life->birth) = event;
    }
    *(event->kind == HW_FOUNDING ? &life->reign.founded : &life->reign.won) +=
        event->changes_owner && event->owner == event->nation;
}

static void tell_rival(HwTeller *teller, int nation)
{
    const HwHistory *history = teller->history;
    g_autofree int *wars = hw_new0(int, hw_nation_count(history->society));
    int rival = nation;
    for (guint i = 0; i < history->wars->len; i++) {
        const int *sides = hw_war(history, (int)i)->sides;
        int other = sides[sides[0] == nation];
        if ((sides[0] == nation || sides[1] == nation) && ++wars[other] > wars[rival]) {
            rival = other;
        }
    }
    if (wars[rival] > 2) {
        hw_tell(teller, NULL,
                "Its old enemy is {rival}: the two fought {wars}.|It went to war with {rival} "
                "{times} times.|"
                "Children there are still frightened with tales of {rival}, after {wars}.",
                "rival", hw_nation_name(teller, rival + 1), "wars",
                hw_counted(teller, wars[rival], "war", "wars"), "times",
                hw_spelled(teller, wars[rival]));
    }
}

static void tell_greatest(HwTeller *teller, const Life *life)
{
    const Reign *reign = &life->greatest;
    const char *rulers = hw_spelled(teller, life->rulers),
               *years = hw_counted(teller, reign->years, "year", "years");
    if (life->rulers < 3) {
        return;
    }
    if (reign->won + reign->founded < 2) {
        hw_tell(teller, reign->crowning,
                "Of its {rulers} rulers the best loved is {person}, in whose {years} nothing "
                "happened at all.",
                "rulers", rulers, "years", years);
    } else if (reign->founded > reign->won) {
        hw_tell(teller, reign->crowning,
                "{Person}, called the Builder, came to the throne in {year} and founded {towns}.|"
                "It remembers {person}, crowned in {year}, as the founder of {towns}.",
                "towns", hw_counted(teller, reign->founded, "town", "towns"));
    } else {
        hw_tell(
            teller, reign->crowning,
            "The greatest of its {rulers} rulers was {person}, who won {towns} in a reign of "
            "{years}.|"
            "{Person}, called the Great, was crowned in {year} and brought {towns} under its rule.|"
            "Its songs are mostly about {person}, who took the throne in {year} and {towns} after "
            "it.|"
            "It has had {rulers} rulers, and measures them all against {person}, who gained it "
            "{towns}.",
            "rulers", rulers, "years", years, "towns",
            hw_counted(teller, reign->won, "town", "towns"));
    }
}

static void tell_life(HwTeller *teller, const Life *life)
{
    const HwHistory *history = teller->history;
    const HwNation *nation = hw_nation(history->society, life->index);
    const HwEvent *origin = hw_event(history, life->birth->cause);
    int towns = hw_state_of(history, life->index)->towns;
    hw_tell(teller, origin,
            origin->kind == HW_REBELLION
                ? "**{Nation}** was born in {year}, when {town} rose against {other}.|**{Nation}** "
                  "began as the revolt of {town} against {other}, in {year}.|**{Nation}** was part "
                  "of {other} until {year}."
                : "**{Nation}** grew from the first hearths of the {people} at "
                  "{town}.|**{Nation}** is as old as the count of years; its {people} began at "
                  "{town}.|**{Nation}** was once no more than {town}, a hamlet of {people}.",
            "people", hw_people(history->society->lore, nation->people)->name);
    tell_greatest(teller, life);
    if (life->height && life->height->towns > towns + 2) {
        hw_tell(teller, NULL,
                "At its height, about {then}, it held {towns}.|It was greatest about {then}, with "
                "{towns}.|About {then} its writ ran in {towns}.",
                "then", hw_year_text(teller, life->height->year - 1), "towns",
                hw_counted(teller, life->height->towns, "town", "towns"));
    }
    tell_rival(teller, life->index);
    if (life->rebirth) {
        hw_tell(teller, life->rebirth,
                life->restorations > 1
                    ? "It has been wiped from the map and restored {times} times, most lately in "
                      "{year}."
                    : "It fell once, and rose again at {town} in {year}.|For a time it was only a "
                      "memory, until {town} restored it in {year}.",
                "times", hw_spelled(teller, life->restorations));
    }
    if (nation->fallen) {
        hw_tell(teller, life->end,
                "It fell to {other} in {year}; {person} was the last to rule it.|{Other} made an "
                "end of it in {year}.|Its last ruler, {person}, lost {town} to {other} in {year}.");
    } else {
        hw_tell(teller, NULL,
                nation->lord
                    ? "Today {ruler} holds its {towns} from {capital}, as a vassal of {lord}."
                    : "Today {ruler} rules {towns} from {capital}.|It now has {towns}, and {ruler} "
                      "sits at {capital}.|{Ruler} reigns there now, at {capital}, over {towns}.",
                "ruler", hw_state_of(history, life->index)->ruler.titled, "towns",
                hw_counted(teller, towns, "town", "towns"), "capital",
                hw_town_name(teller, nation->capital + 1), "lord",
                hw_nation_name(teller, nation->lord));
    }
    hw_end_paragraph(teller);
}

static int by_height(const void *left, const void *right)
{
    const Life *a = left, *b = right;
    return (b->height ? b->height->towns : 0) - (a->height ? a->height->towns : 0);
}

void hw_tell_nations(HwTeller *teller)
{
    const HwHistory *history = teller->history;
    g_autoptr(GArray) all = g_array_new(FALSE, TRUE, sizeof(Life));
    Life *lives = (Life *)(void *)g_array_set_size(all, history->society->nations->len)->data;
    for (int id = 1; id <= (int)history->events->len; id++) {
        follow(&lives[hw_event(history, id)->nation ? hw_event(history, id)->nation - 1
                                                    : hw_event(history, id)->other - 1],
               hw_event(history, id));
    }
    for (guint i = 0; i < history->censuses->len; i++) {
        const HwCount *count = &g_array_index(history->censuses, HwCount, i),
                      **height = &lives[count->nation].height;
        *height = !*height || count->towns > (*height)->towns ? count : *height;
    }
    for (guint i = 0; i < all->len; i++) {
        lives[i].index = (int)i;
        end_reign(&lives[i], history->year);
    }
    g_array_sort(all, by_height);
    for (int fallen = 0; fallen < 2; fallen++) {
        const char *heading = fallen ? "## Nations that are gone\n\n" : "## The nations\n\n";
        for (guint i = 0, room = fallen ? MOST_FALLEN : MOST_LIVING; i < all->len && room > 0;
             i++) {
            if (lives[i].birth && hw_nation(history->society, lives[i].index)->fallen == fallen &&
                (!fallen || (lives[i].height && lives[i].height->towns >= WORTH_TELLING))) {
                g_string_append(teller->out, heading);
                tell_life(teller, &lives[i]);
                heading = "";
                room--;
            }
        }
    }
}
