/* Each nation that mattered, from its rise to its fall or to the present. */
#include "history/stories.h"

#include "base/memory.h"

enum {
    MOST_FALLEN = 5,
    MOST_LIVING = 30,
    MOST_IN_FULL = 8,
    WORTH_TELLING = 6 /* towns at its height */
};

typedef struct {
    const HwEvent *crowning;
    int won, founded, years;
} Reign;

typedef struct {
    int index;
    const HwEvent *birth, *end, *rebirth;
    int restorations, rulers;
    int victories, surrenders, slain, disputes, moves;
    int towns, height, height_year;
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
    life->surrenders += event->kind == HW_SURRENDER;
    life->slain += event->kind == HW_DEATH && event->detail;
    life->disputes += event->kind == HW_SUCCESSION && hw_has_detail(event, "disputed");
    life->moves += event->kind == HW_NEW_CAPITAL;
    *(event->kind == HW_FOUNDING ? &life->reign.founded : &life->reign.won) +=
        event->changes_owner && event->owner == event->nation && event->kind != HW_REBELLION;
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
        hw_remark(teller, NULL,
                  "Its old enemy was always {rival}: the two fought {wars}.|"
                  "It was at war with {rival} {times}.|"
                  "Children there are still frightened with tales of {rival}, after {wars}.|"
                  "{Wars} with {rival} left the two peoples with the same ballads, and different "
                  "endings.|"
                  "No neighbour gave it so much trouble as {rival}.",
                  "rival", hw_nation_name(teller, rival + 1), "wars",
                  hw_counted(teller, wars[rival], "war", "wars"), "times",
                  hw_times(teller, wars[rival]));
    }
}

static void tell_greatest(HwTeller *teller, const Life *life)
{
    const Reign *reign = &life->greatest;
    const char *wordings =
        "The greatest of its {rulers} was {person}, who won {won} in a reign of {years}.|"
        "{Person}, called the Great, was crowned in {year} and brought {won} under its rule.|"
        "Its songs are mostly about {person}, who took the throne in {year} and {won} after it.|"
        "All its {rulers} are measured against {person}, who gained it {won}.|"
        "The face on its seals is that of {person}, the winner of {won}.|"
        "Under {person}, from {year}, it seemed that it could not lose, and {won} came to it.";
    if (life->rulers < 3) {
        return;
    }
    if (life->towns == 0) {
        wordings =
            hw_if(reign->won > 1, "Its best years were those of {person}, who won {won}.|"
                                  "{Person} gained it {won}, which the heirs could not keep.|"
                                  "It had {rulers}, of whom only {person} is much remembered.");
    } else if (reign->won + reign->founded < 2) {
        wordings =
            "Of its {rulers} the best loved is {person}, who reigned {years} and attempted little.";
    } else if (reign->founded > reign->won) {
        wordings =
            "{Person}, called the Builder, came to the throne in {year} and founded {founded}.|"
            "It honours no conqueror so much as {person}, the founder of {founded}.|"
            "It owes {founded} to the settlers sent out by {person}.";
    }
    hw_remark(teller, reign->crowning, wordings, "rulers",
              hw_counted(teller, life->rulers, "", "rulers"), "years",
              hw_counted(teller, reign->years, "year", "years"), "won",
              hw_counted(teller, reign->won, "town", "towns"), "founded",
              hw_counted(teller, reign->founded, "town", "towns"));
}

/* Something that sets it apart. */
static void tell_character(HwTeller *teller, const Life *life)
{
    hw_remark(teller, NULL,
              "Its crown was never a safe thing to wear: {slain} of its rulers died in battle.|"
              "{Slain} of its rulers lie under barrows on the fields where they fell.|"
              "Its heirs came to blows over the succession {disputes}.|"
              "Its court learned to travel light, having lost its capital {moves}.|"
              "It was driven from its seat {moves}, and each time found another.|"
              "Enemies surrendered to it {victories}, as its envoys seldom fail to mention.|"
              "It surrendered {surrenders}, and came to be good at it.",
              "slain", hw_if(life->slain > 1, hw_figure(teller, life->slain)), "disputes",
              hw_if(life->disputes > 3, hw_times(teller, life->disputes)), "moves",
              hw_if(life->moves > 2, hw_times(teller, life->moves)), "victories",
              hw_if(life->victories > life->surrenders + 2, hw_times(teller, life->victories)),
              "surrenders",
              hw_if(life->surrenders > life->victories + 2, hw_times(teller, life->surrenders)));
}

/* Wordings may also name the nation's {name}, {people}, {ruler}, {capital}, {lord}, {towns}, its
 * one town {alone}, its {height}, the {peak} year and the {times} that it was restored. */
static bool tell(HwTeller *teller, const Life *life, const HwEvent *event, int most_uses,
                 const char *wordings)
{
    const HwHistory *history = teller->history;
    const HwNation *nation = hw_nation(history->society, life->index);
    return hw_tell_pairs(
        teller, event, most_uses,
        (const char *const[]){wordings,
                              "name",
                              nation->name,
                              "people",
                              hw_people(history->society->lore, nation->people)->name,
                              "ruler",
                              hw_state_of(history, life->index)->ruler.titled,
                              "capital",
                              hw_town_name(teller, nation->capital + 1),
                              "lord",
                              hw_nation_name(teller, nation->lord),
                              "towns",
                              hw_if(life->towns > 1, hw_counted(teller, life->towns, "", "towns")),
                              "alone",
                              hw_if(life->towns == 1, hw_town_name(teller, nation->capital + 1)),
                              "height",
                              hw_counted(teller, life->height, "town", "towns"),
                              "peak",
                              hw_year_text(teller, life->height_year),
                              "times",
                              hw_times(teller, life->restorations),
                              NULL});
}

static void tell_present(HwTeller *teller, const Life *life)
{
    const HwNation *nation = hw_nation(teller->history->society, life->index);
    if (nation->fallen) {
        hw_tell(teller, life->end,
                "It fell to {other} in {year}; {person} was the last to rule it.|"
                "{Other} made an end of it in {year}.|"
                "Its last ruler, {person}, lost {town} to {other} in {year}.");
        return;
    }
    tell(teller, life, NULL, G_MAXINT,
         nation->lord ? "Today {ruler} holds its {towns} as a vassal of {lord}.|"
                        "{Ruler} still sits at {capital}, but the orders come from {lord}.|"
                        "It now pays tribute to {lord} for its {towns}.|"
                        "What is left is {alone}, held by leave of {lord}."
                      : "Today {ruler} rules {towns} from {capital}.|"
                        "It now has {towns}, and {ruler} sits at {capital}.|"
                        "{Ruler} reigns at {capital} now, over {towns}.|"
                        "Its {towns} answer today to {ruler}, at {capital}.|"
                        "{Ruler} now rules {alone}, and nothing else.|"
                        "Today it ends at the fields of {alone}.");
}

static void tell_rebirth(HwTeller *teller, const Life *life)
{
    tell(teller, life, life->rebirth, 1,
         life->restorations > 1
             ? "It was wiped from the map and restored {times}, most lately in {year}.|"
               "Conquerors found that it would not stay dead: it came back {times}.|"
               "Its crown was dug up and put on again {times}, the last in {year}."
             : "Conquered once, it rose again at {town} in {year}.|"
               "For a time it was only a memory, until {town} restored it in {year}.|"
               "It owed a second life to the rising of {year}.");
}

static void tell_life(HwTeller *teller, const Life *life)
{
    const HwNation *nation = hw_nation(teller->history->society, life->index);
    const HwEvent *origin = hw_event(teller->history, life->birth->cause);
    bool rebel = origin->kind == HW_REBELLION, faded = life->height > life->towns + 2,
         present_first =
             !nation->fallen && !nation->lord && life->index % 2 &&
             tell(teller, life, origin, 1,
                  rebel ? "{Ruler} of **{name}** has {towns} and a court at {capital}, all come of "
                          "a revolt against {other} in {year}.|"
                          "The {towns} of **{name}**, ruled from {capital} by {ruler}, keep a "
                          "feast for the day in {year} when {town} defied {other}."
                        : "From {capital}, {ruler} governs the {towns} of **{name}**, a realm of "
                          "{people} as old as the calendar.|"
                          "A visitor to the {towns} of **{name}**, where {ruler} reigns, is soon "
                          "told that it all began with a few huts at {town}.");
    if (!present_first) {
        tell(teller, life, origin, G_MAXINT,
             rebel
                 ? "**{Name}** was born in {year}, when {town} rose against {other}.|"
                   "**{Name}** began as the revolt of {town} against {other}, in {year}.|"
                   "Until {year} there was no **{name}**, only a discontented province of {other}.|"
                   "{Other} has itself to blame for **{name}**, which broke from it in {year}."
                 : "**{Name}** grew from the first hearths of the {people} at {town}.|"
                   "**{Name}** goes back to the first year, and to the {people} of {town}.|"
                   "**{Name}** was once no more than {town}, a hamlet of {people}.|"
                   "The {people} who first cleared the ground at {town} were the makers of "
                   "**{name}**.");
    }
    for (int i = 0; i < 3; i++) { /* in an order of its own */
        int topic = (life->index + i) % 3;
        if (topic == 0) {
            tell_greatest(teller, life);
        } else if (topic == 1 && life->towns > 0 && (i < 2 || life->height > 20)) {
            tell_rival(teller, life->index);
        } else if (topic == 2 && life->towns > 0) {
            tell_character(teller, life);
        }
    }
    bool reborn_first = life->rebirth && life->rebirth->year < life->height_year;
    if (reborn_first) {
        tell_rebirth(teller, life);
    }
    if (faded) {
        tell(teller, life, NULL, 1,
             "At its height, in {peak}, it held {height}.|"
             "It was never greater than in {peak}, with {height}.|"
             "In {peak} its writ ran in {height}.|Old maps, from {peak}, give it {height}.|"
             "It could count {height} in {peak}, and never more.|"
             "The tide turned in {peak}, at {height}.");
    }
    if (life->rebirth && !reborn_first) {
        tell_rebirth(teller, life);
    }
    if (!present_first) {
        tell_present(teller, life);
    }
    hw_end_paragraph(teller);
}

/* One sentence, in a paragraph of such. */
static void tell_in_passing(HwTeller *teller, const Life *life)
{
    const HwEvent *birth = life->rebirth ? life->rebirth : life->birth;
    const char *wordings = "**{Name}** has {towns} under {ruler}.|"
                           "{Ruler} rules the {towns} of **{name}** from {capital}.|"
                           "**{Name}** keeps {towns} and its own laws.|"
                           "{Capital} is the seat of **{name}** and its {towns}.|"
                           "**{Name}** is no more than {alone}.|"
                           "{Ruler} can see all **{name}** from the roofs of {alone}.|"
                           "**{Name}** has a ruler, {ruler}, and one town, {alone}.|"
                           "{Alone} is all there is of **{name}**.|"
                           "The {people} of {alone} call their fields **{name}**.|"
                           "At {alone} {ruler} is the whole government of **{name}**.";
    if (hw_nation(teller->history->society, life->index)->lord) {
        wordings = "**{Name}** holds {towns} as a vassal of {lord}.|"
                   "{Ruler} of **{name}** does homage to {lord}.|"
                   "**{Name}**, which is only {alone}, pays tribute to {lord}.|"
                   "{Lord} suffers **{name}** to keep a court at {capital}.|"
                   "At {capital}, **{name}** does as {lord} tells it.";
    } else if (birth->year > 1 &&
               tell(teller, life, birth, 1,
                    life->rebirth
                        ? "**{Name}** has been back on the map since {year}, and has {towns}.|"
                          "**{Name}**, restored in {year}, is ruled from {capital} by {ruler}."
                        : "**{Name}** dates only from {year}, and has {towns}.|"
                          "**{Name}** won its place in {year}, and {ruler} keeps it at "
                          "{capital}.")) {
        return;
    }
    tell(teller, life, NULL, G_MAXINT, wordings);
}

static int by_greatness(const void *left, const void *right)
{
    const Life *a = left, *b = right;
    return b->height + b->towns - a->height - a->towns;
}

/* An array of Life, the greatest first. */
static GArray *follow_lives(const HwHistory *history)
{
    GArray *all = g_array_new(FALSE, TRUE, sizeof(Life));
    Life *lives = (Life *)(void *)g_array_set_size(all, history->society->nations->len)->data;
    g_autofree int *owners = hw_new0(int, hw_town_count(history->society) + 1);
    for (int id = 1; id <= (int)history->events->len; id++) {
        const HwEvent *event = hw_event(history, id);
        follow(&lives[(event->nation ? event->nation : event->other) - 1], event);
        if (event->kind == HW_SURRENDER) {
            lives[event->other - 1].victories++;
        }
        if (event->changes_owner && owners[event->town]) {
            lives[owners[event->town] - 1].towns--;
        }
        if (event->changes_owner && (owners[event->town] = event->owner)) {
            Life *life = &lives[event->owner - 1];
            life->height_year = ++life->towns > life->height ? event->year : life->height_year;
            life->height = MAX(life->height, life->towns);
        }
    }
    for (guint i = 0; i < all->len; i++) {
        lives[i].index = (int)i;
        end_reign(&lives[i], history->year);
    }
    g_array_sort(all, by_greatness);
    return all;
}

void hw_tell_nations(HwTeller *teller)
{
    g_autoptr(GArray) lives = follow_lives(teller->history);
    int living = 0, fallen = 0;
    g_string_append(teller->out, "## The nations\n\n");
    for (guint i = 0; i < lives->len && living < MOST_LIVING; i++) {
        const Life *life = &g_array_index(lives, Life, i);
        living += life->towns > 0;
        if (life->towns > 0 && living <= MOST_IN_FULL && life->height > 1) {
            tell_life(teller, life);
        } else if (life->towns > 0) {
            hw_remark(teller, NULL,
                      hw_if(i > 0 && !hw_in_paragraph(teller), "The rest are sooner told."));
            tell_in_passing(teller, life);
        }
    }
    if (hw_in_paragraph(teller)) {
        hw_end_paragraph(teller);
    }
    for (guint i = 0; i < lives->len && fallen < MOST_FALLEN; i++) {
        const Life *life = &g_array_index(lives, Life, i);
        if (life->towns == 0 && life->height >= WORTH_TELLING) {
            g_string_append(teller->out, fallen++ ? "" : "## Nations that are gone\n\n");
            tell_life(teller, life);
        }
    }
}
