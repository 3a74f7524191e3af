/* A war or a rising, told at a length and in an order that suit how it ended. */
#include "history/war_endings.h"

enum { LONG_WAR = 16 /* years */ };

/* A whole war in a sentence; NULL if it does not go into one. */
static const char *summary(const HwOutcome *outcome)
{
    if (!outcome->end || outcome->overtaken) {
        return NULL;
    }
    if (outcome->fall) {
        return "{Invader} fell on {loser} in {year}, and in {years} had swallowed it whole.|"
               "{Aggressor} was rash enough to attack {winner} in {year}, and did not survive the "
               "mistake.|"
               "{Loser} went under in the war of {year}, and {winner} took what was left.|"
               "The war that began in {year} took {winner} {years}, and left nothing of {loser}.";
    }
    if (hw_has_detail(outcome->end, "vassalage")) {
        return "{Invader} attacked {loser} in {year}, and after {years} had it for a vassal.|"
               "{Person} of {aggressor} went to war with {winner} in {year}; {years} later the "
               "realm was paying tribute.|"
               "It took {winner} {years}, from {year}, to bring {loser} to heel as its vassal.";
    }
    return outcome->winner
               ? "In a war begun in {year}, {loser} lost {gains} to {winner}.|"
                 "{Person} of {invader} marched on {loser} in {year}, and the realm was the richer "
                 "by {gains}.|"
                 "{Aggressor} set out in {year} to take {town} from {winner}, and ended by losing "
                 "{gains}.|"
                 "{Loser} had to give up {gains} after the war of {year} with {winner}.|"
                 "The quarrel of {year} between {nation} and {other} was settled by moving {gains} "
                 "to the side of {winner}.|"
                 "From {year} {nation} and {other} were at war for {years}, and {winner} came out "
                 "of it with {gains}.|"
                 "{Invader} helped itself to {gains} in a war with {loser} that began in {year}."
               : "{Nation} and {other} fought for {years} from {year}, to the profit of neither.|"
                 "In {year} {nation} went to war with {other} over {town}, and after {years} was "
                 "no better off.";
}

/* The end before the beginning, for some of the wars that had a clear one. */
static bool tell_end_first(HwTeller *teller, const HwOutcome *outcome)
{
    if (!outcome->end || outcome->end->kind != HW_SURRENDER || outcome->war->war % 2 ||
        hw_in_paragraph(teller)) {
        return false;
    }
    bool told = hw_tell_outcome(
        teller, outcome->end, outcome, 1,
        outcome->fall ? "The end of {loser} was {years} in the making.|"
                        "It took {winner} only {years} to destroy {loser}.|"
                        "{Aggressor} brought its destruction on itself."
                      : "{Aggressor} would have done better to stay at home.|"
                        "{Loser} learned in {years} what {winner} could do.|"
                        "The road that brought {person} of {loser} to kneel before {winner} was "
                        "{years} long.");
    hw_break_thread(teller);
    return told;
}

static void tell_reprisal(HwTeller *teller, const HwOutcome *outcome)
{
    hw_tell(teller, outcome->war,
            "{Person} answered with {war}.|{Nation} would not hear of it.|"
            "{Person} of {nation} swore to hang them all.|{Nation} called out its levies.|"
            "{Person} was not the sort to let them go.|"
            "Then came the army of {nation}.|"
            "The reply of {person} was an army.|"
            "Nobody expected {nation} to take it quietly, and it did not.|"
            "{Person} had the rebels' letter burned unread, and marched.");
}

static void tell_lesser_rising(HwTeller *teller, const HwOutcome *outcome)
{
    const char *wordings = "{Loser} tried force, and had surrendered to the rebels by {year}.|"
                           "By {year} they had fought {loser} to its knees.|"
                           "{Loser} sent an army after them, and was beaten into a treaty {when}.|"
                           "The war that followed ended {when}, with {loser} asking for terms.";
    if (!outcome->end || outcome->end->kind != HW_SURRENDER) {
        hw_tell_end(teller, outcome, 0);
        return;
    }
    if (outcome->loser == outcome->war->other && outcome->fall) {
        wordings = "{Winner} had crushed them by {year}.|"
                   "It lasted {years}, until {winner} took everything back.|"
                   "The adventure was over by {year}, and the garrisons of {winner} were back.|"
                   "By {year} the leaders were dead or fled, and {winner} ruled there as before.";
    } else if (outcome->loser == outcome->war->other) {
        wordings = hw_has_detail(outcome->end, "vassalage")
                       ? "Beaten {when}, the rebels kept their name and paid tribute for it.|"
                         "Their freedom lasted until {year}, when they had to take {winner} for an "
                         "overlord.|"
                         "By {year} {winner} had made a vassal of it."
                       : "The rebels lost the war that followed, {when}, but not their country.|"
                         "{Winner} forced a surrender {when}, yet let the realm stand.";
    }
    hw_tell_outcome(teller, outcome->end, outcome, G_MAXINT, wordings);
}

/* Explains a nation that the reader last saw destroyed. */
static void tell_return(HwTeller *teller, const HwEvent *event, int nation)
{
    if (!teller->mourned[nation] || teller->mourned[nation] >= event->year) {
        return;
    }
    teller->mourned[nation] = 0;
    while (event > hw_event(teller->history, 1) &&
           (event->kind != HW_NATIONHOOD || event->nation != nation)) {
        event--;
    }
    hw_tell(teller, event,
            "{Nation} had been restored in {year}, by a rising at {town}.|"
            "{Nation} had been back among the living since {year}.|"
            "{Nation} had not stayed conquered: {town} had raised its flag again in {year}.");
    hw_break_thread(teller);
}

void hw_tell_war(HwTeller *teller, const HwStory *story, bool great)
{
    bool rising = story->first->kind == HW_REBELLION;
    if (rising) {
        teller->mourned[story->first->nation] = 0;
    }
    tell_return(teller, story->first, story->first->nation);
    tell_return(teller, story->first, story->first->other);
    if (rising) {
        hw_tell_rising(teller, story, great);
    }
    if (!hw_story_event(story, HW_WAR)) {
        hw_remark(teller, story->first,
                  "{Other} had no heart for a war, and let them go.|No army came to punish them.|"
                  "The court of {other} protested, and did nothing.|"
                  "Not a blow was struck to keep them.");
        return;
    }
    HwOutcome outcome = hw_outcome_of(teller, story);
    if (outcome.fall) {
        teller->mourned[outcome.loser] = outcome.fall->year;
    }
    bool razed = hw_story_event(story, HW_DESTRUCTION) != NULL, foretold = false;
    if (!great && rising) {
        tell_lesser_rising(teller, &outcome);
        return;
    }
    if (!great && summary(&outcome) &&
        hw_tell_outcome(teller, outcome.war, &outcome, 2, summary(&outcome))) {
        hw_break_thread(teller);
        hw_tell_course(teller, story, razed);
        return;
    }
    if (rising) {
        tell_reprisal(teller, &outcome);
    } else {
        foretold = tell_end_first(teller, &outcome);
        hw_tell_outbreak(teller, outcome.war);
    }
    if (!foretold && outcome.end && outcome.end->year - outcome.war->year >= LONG_WAR) {
        hw_tell_outcome(
            teller, NULL, &outcome, 1,
            "The children of those who began it had to finish it.|"
            "Both sides expected to be home by harvest.|The fighting was to drag on for {years}.");
        hw_break_thread(teller);
    }
    int favoured = hw_tell_course(
        teller, story, great ? (int)hw_clamp(story->weight / 2.2f, 1, rising ? 2 : 3) : 1);
    if (foretold && favoured != outcome.loser) {
        hw_tell_outcome(
            teller, outcome.end, &outcome, G_MAXINT,
            outcome.fall || *outcome.gains || hw_has_detail(outcome.end, "vassalage")
                ? hw_terms(&outcome)
                : "The end could not be long put off.|"
                  "After that it was only a matter of time.|The rest was left to the envoys.");
    } else {
        hw_tell_end(teller, &outcome, favoured);
    }
}

static const char *rising_in_brief(const HwStory *story)
{
    const HwEvent *fall = hw_story_event(story, HW_EXTINCTION),
                  *birth = hw_story_event(story, HW_NATIONHOOD);
    if (fall && fall->nation == story->first->nation) {
        return "{Town} rises against {other}, and is crushed.|"
               "{Other} faces a revolt at {town}, and puts it down.";
    }
    return birth && birth->detail
               ? "{Nation} rises from its grave, and takes {towns} from {other}.|"
                 "{Town} throws off {other} and restores {nation}.|"
                 "{Nation} returns, at the expense of {other}."
               : "{Town} rises against {other}, and {nation} is born.|"
                 "{Nation} breaks away from {other}, with {towns}.|"
                 "{Other} loses {towns} to a new realm, {nation}.";
}

void hw_tell_war_in_brief(HwTeller *teller, const HwStory *story)
{
    const HwEvent *ruin = hw_story_event(story, HW_DESTRUCTION);
    if (story->first->kind == HW_REBELLION) {
        int towns = 1 + hw_story_count(story, HW_DEFECTION);
        hw_tell(teller, story->first, rising_in_brief(story), "towns",
                hw_if(towns > 1, hw_counted(teller, towns, "", "towns")));
        return;
    }
    HwOutcome outcome = hw_outcome_of(teller, story);
    const char *wordings = "{Nation} and {other} go to war.";
    if (outcome.war->war == 1) {
        wordings = "{Nation} attacks {other}, in the first of all wars.";
    } else if (outcome.fall) {
        wordings = "{Invader} sets out on the conquest of {loser}.|"
                   "{Aggressor} attacks {winner}, and is destroyed for it.|"
                   "The war begins in which {winner} swallows {loser}.|"
                   "{Invader} invades {loser}, which does not survive.";
    } else if (outcome.end && hw_has_detail(outcome.end, "vassalage")) {
        wordings = "The war begins that makes {loser} a vassal of {winner}.|"
                   "{Invader} marches to subdue {loser}.";
    } else if (ruin) {
        hw_tell(teller, story->first,
                "{Nation} attacks {other}, in the war that leaves {ruin} in ashes.|"
                "War between {nation} and {other} dooms {ruin}.",
                "ruin", hw_town_name(teller, ruin->town));
        return;
    } else if (outcome.winner && *outcome.gains) {
        wordings = "{Invader} invades {loser}, and wins {gains}.|"
                   "{Aggressor} attacks {winner}, and loses {gains}.|"
                   "{Loser} fights {winner}, and loses {gains}.";
    }
    hw_tell_outcome(teller, story->first, &outcome, G_MAXINT, wordings);
}
