/* The few days of a war that are worth a sentence. */
#include "history/stories.h"

/* For each kind: without a detail, and with one. */
static const char *const wordings[HW_EVENT_KINDS][2] = {
    [HW_BATTLE] =
        {NULL,
         "The worst day came at {town} {when}, when {person} broke the army of {other} and {dead} "
         "were left on the field.|"
         "{When} the two hosts met outside {town}; {nation} had the day, and {dead} did not see "
         "the end of it.|"
         "{When} {nation} won at {town}, and it took a week to bury the {dead} dead.|"
         "{When} {other} lost the flower of its army before {town}.|"
         "Farmers near {town} still plough up the bones of the {dead} who fell in {year}, when "
         "{nation} routed {other}.|"
         "{When} a captain of {nation} named {person} caught the enemy on the march near {town}, "
         "and {dead} died before dark.|"
         "At {town}, {when}, the line of {other} held until evening and then gave way all at once.|"
         "{When} {nation} bought a victory at {town}, in a fight that cost the two sides {dead} "
         "lives.|"
         "The army of {other} offered battle at {town} {when}, against advice, and was cut to "
         "pieces.|"
         "{When} {nation} beat {other} in the rain at {town}."},
    [HW_CAPTURE] =
        {"{When} {town} fell to {nation}.|"
         "{When} the garrison of {town} marched out and {nation} marched in.|"
         "{When} the banner of {nation} went up over {town}.|"
         "{When} {other} was driven out of {town}.|"
         "{Nation} took {town} by night {when}.",
         "{When} {nation} stormed {town} itself, the capital of {other}.|"
         "{When} the court of {other} fled {town} by one gate as the enemy entered by another.|"
         "Even {town}, the seat of {other}, could not hold: it opened its gates {when}.|"
         "{When} the soldiers of {nation} were stabling their horses in the palace at {town}.|"
         "{When} {person}, commanding for {nation}, was handed the keys of {town}, the enemy's "
         "capital.|"
         "{When} {nation} forced the gates of {town}, and {other} had to find another capital.|"
         "{When} {other} lost {town}, and with it the throne room and the treasury."},
    [HW_DESTRUCTION] =
        {"{When} {person}, a general of {nation}, burned {town} to the ground.|"
         "{Town} refused to yield, and {when} the army of {nation} left not a roof standing there.|"
         "{When} {nation} sacked {town} so thoroughly that the survivors did not go back.|"
         "{When} {nation} took {town} and, having no men to spare for holding it, razed it.|"
         "What {nation} did at {town} {when} is left out of its own histories: {dead} died, and "
         "the rest were driven off.|"
         "{Town}, which had the bad luck to lie in the path of {nation}, ceased to exist {when}.|"
         "{When} {town} was put to the torch, and {other} watched the smoke for three days.|"
         "{When} the troops of {nation} got out of hand at {town}, and by morning there was no "
         "town.",
         "{When} {town}, the capital of {other}, was taken and pulled down stone by stone.|"
         "{When} {nation} gave {town}, the seat of {other}, to the flames."},
    [HW_DEATH] =
        {"{When} {person}, the best general that {nation} had, was killed at {town}.|"
         "{When} {nation} lost its general, {person}, before {town}.|"
         "{When} {person} died covering the retreat of {nation} from {town}.",
         "{When} {person} of {nation} was cut down at {town}, and was laid under a barrow there.|"
         "{When} {person} led the charge at {town} and did not come back; {nation} crowned an heir "
         "in the field.|"
         "{Person} of {nation} was unhorsed and killed at {town} {when}.|"
         "{When} an arrow at {town} made an end of {person} of {nation}.|"
         "After the fighting at {town} {when}, {person} of {nation} was found among the dead, and "
         "known only by a ring.|"
         "{When} {nation} lost both a battle and a ruler at {town}, where {person} would not leave "
         "the field."},
    [HW_LOSS] =
        {NULL, "{When} {detail}, an heirloom of {nation}, vanished in the rout at {town}.|"
               "{When} {nation} fled the field at {town} and left {detail} somewhere behind it.|"
               "{When} the beaten guards of {nation} buried {detail} near {town}; none of them "
               "lived to say where.|"
               "{Nation} carried {detail} into battle at {town} {when}, for luck, and lost both."},
    [HW_FAMINE] = {NULL,
                   "{When} {town}, cut off from its fields, was eating its dogs; {dead} starved.|"
                   "{When} hunger killed {dead} in {town}, with no road open to bring them grain.|"
                   "{When} {town} went hungry, and buried {dead}.|"
                   "{When} the granaries of {town} ran out, and {dead} died.|"
                   "{When} a loaf in {town} cost as much as a house, and {dead} had neither.|"
                   "No carts reached {town} {when}, and the famine there took {dead}."},
    [HW_FORTIFICATION] = {
        NULL, "{Town} held, and {when} {person} raised {detail} to make sure that it always would.|"
              "{Detail} dates from this war: {nation} built it {when}, after beating off an attack "
              "on {town}."}};

/* How much an event of a war deserves a sentence; 0 for not at all. */
static float interest(const HwEvent *event)
{
    static const float kinds[HW_EVENT_KINDS] = {
        [HW_DESTRUCTION] = 9,   [HW_BATTLE] = 5,   [HW_LOSS] = 4.5f, [HW_FAMINE] = 5.5f,
        [HW_FORTIFICATION] = 2, [HW_DEATH] = 2.5f, [HW_CAPTURE] = 3};
    if (kinds[event->kind] == 0 ||
        (event->kind == HW_FAMINE && hw_has_detail(event, "too few farmers"))) {
        return 0;
    }
    bool royal = event->detail && (event->kind == HW_DEATH || event->kind == HW_CAPTURE);
    return (royal ? 8 : kinds[event->kind]) + hw_log2(1 + (float)event->dead) / 50;
}

/* The best event of a kind, and a year, that has not been chosen; or NULL. */
static const HwEvent *next_best(const HwStory *story, const HwEvent *const *chosen, int until)
{
    const HwEvent *best = NULL;
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        bool fresh = !chosen[event->kind] && event->year <= until;
        for (int kind = 0; kind < HW_EVENT_KINDS; kind++) {
            fresh &= !chosen[kind] || chosen[kind]->year != event->year;
        }
        best = fresh && interest(event) > (best ? interest(best) : 0) ? event : best;
    }
    return best;
}

int hw_tell_course(HwTeller *teller, const HwStory *story, int sentences)
{
    const HwEvent *chosen[HW_EVENT_KINDS] = {0}, *war = hw_story_event(story, HW_WAR);
    int ended = hw_war(teller->history, war->war - 1)->ended, favoured = 0;
    for (; sentences > 0; sentences--) {
        const HwEvent *best =
            next_best(story, chosen, ended ? hw_event(teller->history, ended)->year : G_MAXINT);
        if (best) {
            chosen[best->kind] = best;
        }
    }
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        if (chosen[event->kind] == event &&
            hw_tell(teller, event, wordings[event->kind][event->detail != NULL])) {
            favoured =
                event->kind == HW_DEATH || event->kind == HW_LOSS ? event->other : event->nation;
            favoured = event->kind == HW_FAMINE ? 0 : favoured;
        }
    }
    return favoured;
}
