/* A war or a rising, told by its shape: why it began, the few days that decided it, how it ended.
 */
#include "history/stories.h"

#include "society/prose.h"

enum { MOST_HIGHLIGHTS = 4, LONG_WAR = 16 /* years */ };

static int count_of(const HwStory *story, HwEventKind kind)
{
    int count = 0;
    for (guint i = 0; i < story->events->len; i++) {
        count += ((const HwEvent *)story->events->pdata[i])->kind == kind;
    }
    return count;
}

static void tell_rising(HwTeller *teller, const HwStory *story)
{
    const HwEvent *rising = story->first, *birth = hw_story_event(story, HW_NATIONHOOD);
    if (rising->cause) {
        hw_tell(
            teller, rising,
            "{Cause} showed how weak {other} had grown, and in {year} {town} shut its gates on the "
            "tax gatherers.|"
            "After {cause}, few in {town} still feared {other}; in {year} they turned out its "
            "governor.|"
            "{Other} was still reeling from {cause} when, in {year}, {town} rose against it.|"
            "It was {cause} that decided the people of {town}. In {year} they renounced {other}.");
    } else {
        hw_tell(
            teller, rising,
            "By {year} {town} had grown too rich to take orders from a distant court, and it broke "
            "with {other}.|"
            "{Town} had long paid more to {other} than it got back. In {year} it stopped paying.|"
            "In {year} a riot in the market of {town} became a rising against {other}.|"
            "The lords of {other} seldom came as far as {town}, and in {year} they found its gates "
            "closed.");
    }
    hw_tell(teller, rising,
            birth && birth->detail
                ? "The old banners of {nation} came out of hiding, and {person} was crowned "
                  "beneath them.|"
                  "The rebels took back the name of {nation}, and found an heir to it in {person}.|"
                  "{Nation}, which had been only a name in songs, had a throne again, and {person} "
                  "sat on it."
                : "The rebels called their country {nation}, and made {person} its first ruler.|"
                  "So began {nation}, under {person}.|Its leader took the style of {person}, and "
                  "named the new realm {nation}.");
    int followers = count_of(story, HW_DEFECTION);
    if (followers > 1) {
        hw_tell(
            teller, rising,
            "{Count} followed within the year.|Before winter {count} had declared for the rebels.|"
            "The revolt ran along the roads, and took {count} with it.",
            "count", hw_counted(teller, followers, "", "more towns"));
    }
    if (!hw_story_event(story, HW_WAR)) {
        hw_tell(teller, rising,
                "{Other} had no heart for a war, and let them go.|No army came to punish them.|The "
                "court of {other} protested, and did nothing.");
    }
}

static void tell_outbreak(HwTeller *teller, const HwEvent *war)
{
    static const struct {
        const char *reason, *wordings;
    } openings[] = {
        {"rebellion", "{Person} answered with {war}.|{Nation} would not hear of it, and {war} "
                      "followed.|{Person} swore to hang them all, and began {war}."},
        {"weakness",
         "{Cause} left {other} in no state to fight, which was all the reason {person} of {nation} "
         "needed. {War} began in {year}.|"
         "In {year}, hearing how {other} had suffered from {cause}, {person} led {nation} over the "
         "border and into {war}.|"
         "{War} was a jackal's war: {nation} fell on {other} in {year}, in the wake of {cause}.|"
         "{Nation} had waited years for {other} to stumble. After {cause}, {person} marched, in "
         "{year}, and so opened {war}."},
        {"revenge", "The people of {town} spoke the tongue of {nation} and paid their taxes to "
                    "{other}. In {year} {person} began {war} to bring them home.|"
                    "{Nation} had never forgiven the loss of {town}, and in {year} {person} went "
                    "to win it back from {other}, in {war}.|"
                    "{Person} of {nation} was raised on tales of lost {town}. In {year} those "
                    "tales became {war}."},
        {"faith", "In {year} the priests of {nation} declared that {other} worshipped a false god, "
                  "and {person} gave them {war}.|"
                  "{War} began in {year}, when pilgrims from {nation} were turned away at {town}, "
                  "and {person} resolved to humble {other}.|"
                  "{Person} of {nation} vowed in {year} to break the altars of {other}, starting "
                  "at {town}. That was {war}."},
        {"ambition",
         "{Person} of {nation} wanted {town}, and {other} would not sell. {War} opened in {year}.|"
         "A dispute over the tolls of {town} grew, in {year}, into {war}, with {nation} the first "
         "to march.|"
         "In {year} {person} of {nation}, who had inherited a full treasury and no patience, began "
         "{war}.|"
         "{War} started in {year} with cattle raids round {town}. {Person} of {nation} made them a "
         "pretext.|"
         "An old claim to {town} was dusted off in {year} by {person} of {nation}, and {war} "
         "followed."}};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        if (hw_has_detail(war, openings[i].reason)) {
            hw_tell(teller, war, openings[i].wordings);
        }
    }
}

/* How much an event of a war deserves a sentence. */
static float interest(const HwEvent *event, const HwEvent *bloodiest)
{
    static const float kinds[HW_EVENT_KINDS] = {
        [HW_DESTRUCTION] = 9,   [HW_LOSS] = 6,     [HW_FAMINE] = 4,
        [HW_FORTIFICATION] = 2, [HW_DEATH] = 2.5f, [HW_CAPTURE] = 3};
    if (event->kind == HW_BATTLE) {
        return event == bloodiest ? 5 : 0;
    }
    return event->detail && (event->kind == HW_DEATH || event->kind == HW_CAPTURE)
               ? 8
               : kinds[event->kind];
}

static void tell_highlight(HwTeller *teller, const HwEvent *event)
{
    static const char *const wordings[HW_EVENT_KINDS][2] = {
        [HW_BATTLE] =
            {NULL,
             "The worst day came {when}, at {detail}, where {person} broke the army of {other} and "
             "{dead} were left on the field.|"
             "{When} the two hosts met in {detail}. {Nation} had the day, at a cost of {dead} "
             "lives on both sides.|"
             "{Person} won {detail} for {nation} {when}; it took a week to bury the {dead} dead.|"
             "At {detail}, fought {when}, {other} lost the flower of its army to {person}.|"
             "Farmers near {town} still plough up the bones of the {dead} who fell there {when}, "
             "when {nation} routed {other}."},
        [HW_CAPTURE] =
            {"{When} {town} fell to {nation}.|{Person} took {town} for {nation} {when}.|{Other} "
             "lost {town} {when}.|"
             "{When} the banner of {nation} went up over {town}.",
             "{When} {person} stormed {town} itself, the capital of {other}.|{When} the court of "
             "{other} fled {town} by one gate as {person} entered by another.|"
             "Even {town}, the seat of {other}, could not hold: it opened to {person} {when}."},
        [HW_DESTRUCTION] =
            {"{When} {person} burned {town} to the ground.|{Town} refused to yield, and {when} the "
             "army of {nation} left not a roof standing there.|"
             "{When} {town} was sacked so thoroughly that the survivors never went back.",
             "{When} {town}, the capital of {other}, was taken and pulled down stone by "
             "stone.|{When} {person} gave {town}, the seat of {other}, to the flames."},
        [HW_DEATH] = {"{Person}, the best general that {nation} had, was killed at {town} "
                      "{when}.|{When} {nation} lost its general, {person}, before {town}.|"
                      "{Person} died {when}, covering the retreat of {nation} from {town}.",
                      "{When} {person} of {nation} was cut down at {town}, and lies under a barrow "
                      "there.|{Person} led the charge at {town} {when}, and did not come back; "
                      "{nation} crowned an heir in the field.|"
                      "An arrow at {town} {when} made an end of {person} of {nation}."},
        [HW_LOSS] =
            {NULL,
             "In the rout at {town} {when}, {detail} was lost, and it has never been found.|{When} "
             "{nation} fled the field at {town} and left {detail} somewhere behind it.|"
             "The guards of {person} buried {detail} near {town} {when}, to keep it from {other}; "
             "none of them lived to say where."},
        [HW_FAMINE] =
            {NULL,
             "{When} {town}, cut off from its fields, was eating its dogs; {dead} starved.|Hunger "
             "killed {dead} in {town} {when}, with no road open to bring them grain.|"
             "{When} the granaries of {town} ran out, and {dead} died within sight of the enemy's "
             "cooking fires."},
        [HW_FORTIFICATION] = {NULL, "{Town} held, and {when} {person} raised {detail} to make sure "
                                    "that it always would.|{Detail} dates from this war: {nation} "
                                    "built it {when}, after beating off an attack on {town}."}};
    hw_tell(teller, event, wordings[event->kind][event->detail != NULL]);
}

static void tell_course(HwTeller *teller, const HwStory *story)
{
    const HwEvent *bloodiest = NULL, *best[HW_EVENT_KINDS] = {0};
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        bloodiest = event->kind == HW_BATTLE && (!bloodiest || event->dead > bloodiest->dead)
                        ? event
                        : bloodiest;
    }
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i], **rival = &best[event->kind];
        *rival = interest(event, bloodiest) > (*rival ? interest(*rival, bloodiest) : 0) ? event
                                                                                         : *rival;
    }
    int room = (int)hw_clamp(story->weight / 1.6f, 1, MOST_HIGHLIGHTS);
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        int better = 0;
        for (int kind = 0; kind < HW_EVENT_KINDS; kind++) {
            better += best[kind] && interest(best[kind], bloodiest) > interest(event, bloodiest);
        }
        if (best[event->kind] == event && better < room) {
            tell_highlight(teller, event);
        }
    }
}

/* The towns given up by treaty. The caller frees the text. */
static char *list_ceded(const HwTeller *teller, const HwStory *story)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        if (event->kind == HW_CESSION) {
            g_ptr_array_add(names, g_strdup(hw_town_name(teller, event->town)));
        }
    }
    return hw_list_in_words(names);
}

static void tell_surrender(HwTeller *teller, const HwStory *story, const HwEvent *surrender)
{
    g_autofree char *ceded = list_ceded(teller, story);
    hw_tell(teller, surrender,
            count_of(story, HW_BATTLE) == 0
                ? "There was no battle. {Nation} had been broken by {cause}, and gave in {when}."
                : "{Cause} was more than {nation} could bear, and {when} {person} asked for terms.|"
                  "{Nation} never recovered from {cause}; it surrendered {when}.|"
                  "After {cause} the levies of {nation} began to slip home, and {when} {person} "
                  "knelt to {other}.|"
                  "{When}, with {cause} still fresh, the council of {nation} made {person} sue for "
                  "peace.");
    if (hw_has_detail(surrender, "absorption")) {
        hw_tell(
            teller, surrender,
            story->first->kind == HW_REBELLION && surrender->nation == story->first->nation
                ? "The rebel towns went back to their old master.|The gallows at {town} were busy "
                  "that winter, and {nation} was heard of no more.|That was the end of the revolt."
                : "{Other} left it nothing, not even its name.|Its towns became provinces of "
                  "{other}.|The crown was carried off to {other}, and {nation} vanished from the "
                  "map.");
    } else if (hw_has_detail(surrender, "vassalage")) {
        hw_tell(teller, surrender,
                "It kept its throne, as a vassal of {other}.|From then on it sent tribute and "
                "hostages to {other}.|Its rulers were left their title, and held it from {other}.");
    } else if (*ceded) {
        hw_tell(teller, surrender,
                "The price was {ceded}.|{Other} took {ceded}.|The treaty gave {ceded} to {other}.",
                "ceded", ceded);
    }
}

static void tell_peace(HwTeller *teller, const HwStory *story, const HwEvent *peace)
{
    const char *years = hw_counted(teller, peace->year - story->first->year, "year", "years"),
               *towns = hw_counted(teller, story->towns_moved, "town", "towns");
    if (story->first->kind == HW_REBELLION) {
        hw_tell(teller, peace,
                "After {years} {nation} gave it up, and {other} was free.|{When} {nation} at last "
                "received an ambassador from {other}, which was as good as a treaty.|"
                "The rebels had only to outlast {nation}, and {when} they had.",
                "years", years);
    } else if (story->towns_moved == 0) {
        hw_tell(teller, peace,
                "When peace came, after {years}, the border ran exactly where it had "
                "before.|{When} both sides went home with nothing.",
                "years", years);
    } else {
        hw_tell(teller, peace,
                "The peace of {year} let each side keep what it held, and {towns} had changed "
                "hands.|Both were exhausted by {year}, and stopped where they stood, with {towns} "
                "under new masters.|"
                "It took {years} to move {towns} from one crown to the other.",
                "years", years, "towns", towns);
    }
}

void hw_tell_war(HwTeller *teller, const HwStory *story)
{
    const HwEvent *war = hw_story_event(story, HW_WAR),
                  *surrender = hw_story_event(story, HW_SURRENDER),
                  *peace = hw_story_event(story, HW_PEACE),
                  *extinction = hw_story_event(story, HW_EXTINCTION);
    if (story->first->kind == HW_REBELLION) {
        tell_rising(teller, story);
    }
    if (!war) {
        return;
    }
    tell_outbreak(teller, war);
    if (story->last->year - war->year >= LONG_WAR) {
        hw_tell(teller, NULL,
                "It ran for {years}, and the sons of those who began it had to finish it.|Nobody "
                "expected it to last {years}.|"
                "There were {battles} in {years}.",
                "years", hw_counted(teller, story->last->year - war->year, "year", "years"),
                "battles", hw_counted(teller, count_of(story, HW_BATTLE), "battle", "battles"));
    }
    tell_course(teller, story);
    if (surrender) {
        tell_surrender(teller, story, surrender);
    } else if (extinction) {
        hw_tell(teller, extinction,
                "With {town} went the last of {nation}.|After {town} there was no {nation} left to "
                "make peace with.|{Nation} ended {when}, in the streets of {town}.");
    } else if (peace) {
        tell_peace(teller, story, peace);
    } else {
        hw_tell(teller, NULL, "It is still being fought.|No end to it is in sight.");
    }
}
