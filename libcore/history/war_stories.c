/* A war or a rising, told at a length and in an order that suit how it ended. */
#include "history/stories.h"

#include "society/prose.h"

enum { MOST_NAMED = 3 /* towns */, LONG_WAR = 16 /* years */ };

typedef struct {
    const HwEvent *war;
    const HwEvent *end;  /* the peace or the surrender, or NULL while it lasts */
    const HwEvent *fall; /* of a nation, or NULL */
    int winner, loser;   /* ids; 0 after a draw */
    bool overtaken;      /* by another war, which undid one of the sides */
    const char *gains;   /* of the winner, or empty */
    const char *years;   /* empty if under two */
} Outcome;

/* The towns that a nation holds at the end of a story and did not at the start. */
static GPtrArray *gains_of(const HwTeller *teller, const HwStory *story, int nation)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        bool gained = event->changes_owner && event->other != nation;
        int owner = 0;
        for (guint k = 0; gained && k < story->events->len; k++) {
            const HwEvent *move = story->events->pdata[k];
            if (move->changes_owner && move->town == event->town) {
                gained = k >= i;
                owner = move->owner;
            }
        }
        if (gained && owner == nation) {
            g_ptr_array_add(names, g_strdup(hw_town_name(teller, event->town)));
        }
    }
    return names;
}

static bool is_overtaken(const HwHistory *history, const HwEvent *peace)
{
    for (const HwEvent *event = peace;
         event > hw_event(history, 1) && event->year >= peace->year - 1; event--) {
        int undone = event->kind == HW_VASSALAGE ? event->other : 0;
        undone = event->kind == HW_EXTINCTION ? event->nation : undone;
        if (event->war != peace->war && (undone == peace->nation || undone == peace->other)) {
            return true;
        }
    }
    return false;
}

static Outcome outcome_of(const HwTeller *teller, const HwStory *story)
{
    const HwHistory *history = teller->history;
    const HwEvent *war = hw_story_event(story, HW_WAR);
    int ended = hw_war(history, war->war - 1)->ended;
    const HwEvent *end = ended ? hw_event(history, ended) : NULL;
    Outcome outcome = {war, end, .fall = hw_story_event(story, HW_EXTINCTION)};
    g_autoptr(GPtrArray) won = gains_of(teller, story, war->nation);
    g_autoptr(GPtrArray) lost = gains_of(teller, story, war->other);
    if (outcome.fall || (end && end->kind == HW_SURRENDER)) {
        outcome.loser = (outcome.fall ? outcome.fall : end)->nation;
    } else if (won->len != lost->len) {
        outcome.loser = won->len > lost->len ? war->other : war->nation;
    }
    outcome.winner = outcome.loser ? war->nation + war->other - outcome.loser : 0;
    outcome.overtaken = end && end->kind == HW_PEACE && is_overtaken(history, end);
    const GPtrArray *gains = outcome.winner == war->nation ? won : lost;
    g_autofree char *list = hw_list_in_words(gains);
    outcome.gains = gains->len > MOST_NAMED ? hw_counted(teller, (int)gains->len, "", "towns")
                                            : hw_compose_name(history->society->namer, "%s", list);
    int years = (end ? end->year : history->year) - war->year;
    outcome.years = hw_if(years > 1, hw_counted(teller, years, "", "years"));
    return outcome;
}

/* Wordings may also name the {winner}, the {loser}, the winner's {gains} and the {years}; and the
 * {aggressor}, if it lost, or the {invader}, if it won. */
static bool tell(HwTeller *teller, const HwEvent *event, const Outcome *outcome, int most_uses,
                 const char *wordings)
{
    const char *first = hw_nation_name(teller, outcome->war->nation);
    return hw_tell_pairs(
        teller, event, most_uses,
        (const char *const[]){wordings, "winner", hw_nation_name(teller, outcome->winner), "loser",
                              hw_nation_name(teller, outcome->loser), "gains", outcome->gains,
                              "years", outcome->years, "aggressor",
                              hw_if(outcome->loser == outcome->war->nation, first), "invader",
                              hw_if(outcome->winner == outcome->war->nation, first), NULL});
}

static const char *terms(const Outcome *outcome)
{
    if (outcome->fall && hw_has_detail(outcome->war, "rebellion") &&
        outcome->loser == outcome->war->other) {
        return "The rebel towns went back to their old master.|The gallows were busy that winter.|"
               "That was the end of the revolt.|The new crown was melted down for coin.";
    }
    if (outcome->fall) {
        return "{Winner} left it nothing, not even its name.|The towns of {loser} became provinces "
               "of {winner}.|"
               "The crown was carried off to {winner}, and {loser} vanished from the map.|"
               "There was no treaty, since {winner} left nobody to sign one.|"
               "Governors came from {winner}, and the heralds struck {loser} from their rolls.";
    }
    if (hw_has_detail(outcome->end, "vassalage")) {
        return "{Loser} kept its throne, but as a vassal.|Tribute and hostages now went to "
               "{winner} every spring.|"
               "The rulers of {loser} were left their title, and held it from {winner}.|"
               "{Winner} was content with homage and a yearly tribute.|"
               "An envoy of {winner} stayed behind, to tell its new vassal what to think.";
    }
    return "The price was {gains}.|{Winner} came away with {gains}.|The treaty left {gains} to "
           "{winner}.|"
           "The war had cost it {gains}.|{Gains} passed to the victor.|When the border was drawn "
           "again, {winner} had {gains}.";
}

static const char *surrender(const Outcome *outcome, int favoured)
{
    if (favoured == outcome->loser) {
        return "Yet it was {loser} that tired first, and {when} it asked for terms.|"
               "It was not enough. {When} {loser} surrendered.|"
               "The luck of {loser} did not hold, and after {cause} it gave in, {when}.|"
               "For all that, {loser} was the one to sue for peace, {when}.|"
               "But {winner} could better afford its losses, and {when} {loser} submitted.";
    }
    return "{Loser} could not bear {cause}, and {when} {person} asked for terms.|"
           "{Loser} never recovered from {cause}, and surrendered {when}.|"
           "{Loser} fought on until {cause} broke its spirit; it gave in {when}.|"
           "The levies of {loser} began to slip home, and {when} {person} knelt to {winner}.|"
           "{When} the council of {loser} made {person} sue for peace.|"
           "{When} {loser} had no army left to send, and sent envoys.|"
           "{Aggressor}, which had begun the war, was begging to end it by {year}.|"
           "After {years} {loser} laid down its arms.|{When} {loser} yielded.|"
           "{When} {person} of {loser} rode to the enemy's camp, bareheaded.";
}

static const char *peace(const Outcome *outcome)
{
    if (outcome->fall) {
        return "By {year} there was no {loser} left to make peace with.|The last town of {loser} "
               "had fallen by {year}.";
    }
    if (outcome->overtaken) {
        return "The war lapsed {when}, when one side was undone by another enemy.|Other quarrels "
               "overtook this one, and it was dropped {when}.";
    }
    if (hw_has_detail(outcome->war, "rebellion")) {
        return "After {years} {nation} gave it up, and {other} was free.|"
               "{When} {nation} received an ambassador from {other}, which was as good as a "
               "treaty.|"
               "The rebels had only to outlast {nation}, and by {year} they had.|"
               "{Nation} went on calling them rebels, but after {year} it sent no more armies.|"
               "The peace of {year} left {other} its own master.";
    }
    return outcome->winner ? "The peace of {year} let each side keep what it held, which gave "
                             "{winner} {gains}.|"
                             "Both were exhausted by {year}, and stopped where they stood, with "
                             "{winner} in possession of {gains}.|"
                             "For {years} of war, {winner} had {gains} to show.|"
                             "Neither side would admit defeat, but the truce of {year} left "
                             "{gains} with {winner}.|"
                             "{When} {loser} bought peace by forgetting about {gains}."
                           : "When peace came, after {years}, neither realm was a town the richer.|"
                             "{When} both sides went home, and both held a triumph.|"
                             "The war guttered out {when}, having settled nothing.|"
                             "It ended {when}, with no gain to either side.";
}

static void tell_end(HwTeller *teller, const Outcome *outcome, int favoured)
{
    if (!outcome->end) {
        hw_tell(teller, NULL, "The war is still being fought.|No end to it is in sight.");
    } else if (outcome->end->kind == HW_SURRENDER) {
        tell(teller, outcome->end, outcome, G_MAXINT, surrender(outcome, favoured));
        tell(teller, outcome->end, outcome, G_MAXINT, terms(outcome));
    } else {
        tell(teller, outcome->end, outcome, G_MAXINT, peace(outcome));
    }
}

/* A whole war in a sentence; NULL if it does not go into one. */
static const char *summary(const Outcome *outcome)
{
    if (!outcome->end || outcome->overtaken) {
        return NULL;
    }
    if (outcome->fall) {
        return "{Invader} fell on {loser} in {year}, and in {years} had swallowed it whole.|"
               "{Aggressor} was rash enough to attack {winner} in {year}, and did not survive the "
               "mistake.|"
               "The war that began in {year} took {winner} {years}, and left nothing of {loser}.";
    }
    if (hw_has_detail(outcome->end, "vassalage")) {
        return "{Invader} attacked {loser} in {year}, and after {years} had it for a vassal.|"
               "{Person} of {aggressor} went to war with {winner} in {year}; {years} later the "
               "realm was paying tribute.|"
               "It took {winner} {years}, from {year}, to bring {loser} to heel as its vassal.";
    }
    return outcome->winner
               ? "A war begun in {year} cost {loser} {gains}, which went to {winner}.|"
                 "{Person} of {invader} marched on {loser} in {year}, and the realm was the richer "
                 "by {gains}.|"
                 "{Aggressor} set out in {year} to take {town} from {winner}, and instead lost "
                 "{gains}.|"
                 "From {year} {nation} and {other} were at war for {years}, and {winner} came out "
                 "of it with {gains}.|"
                 "{Invader} helped itself to {gains} in a war with {loser} that began in {year}."
               : "{Nation} and {other} fought for {years} from {year}, to the profit of neither.|"
                 "In {year} {nation} went to war with {other} over {town}, and after {years} was "
                 "no better off.";
}

/* The end before the beginning, for some of the wars that had a clear one. */
static bool tell_end_first(HwTeller *teller, const Outcome *outcome)
{
    if (!outcome->end || outcome->end->kind != HW_SURRENDER || outcome->war->war % 2) {
        return false;
    }
    bool told =
        tell(teller, outcome->end, outcome, 1,
             outcome->fall
                 ? "{Loser} was wiped from the map in {year}, and this is how it came about.|"
                   "It took {winner} only {years} to destroy {loser}.|"
                   "{Aggressor} brought its destruction on itself."
                 : "Few wars have gone so badly for those who began them as the one that "
                   "{aggressor} gave up in {year}.|"
                   "{Winner} owed {gains} to a war of {years}, and to the surrender of {loser} "
                   "that ended it.|"
                   "In {year} {person} of {loser} surrendered to {winner}, after {years} of war.");
    teller->last = NULL;
    teller->last_year = 0;
    return told;
}

static void tell_reprisal(HwTeller *teller, const Outcome *outcome)
{
    hw_remark(teller, outcome->war,
              "{Person} answered with {war}.|{Nation} would not hear of it.|"
              "{Person} of {nation} swore to hang them all.|{Nation} called out its levies.|"
              "The reply of {person} was an army.|Nobody expected {nation} to take it quietly, and "
              "it did not.|"
              "{Person} had the rebels' letter burned unread, and marched.");
}

static void tell_lesser_rising(HwTeller *teller, const Outcome *outcome)
{
    const char *wordings = "{Loser} tried force, and had surrendered to the rebels by {year}.|"
                           "{Loser} sent an army after them, and was beaten into a treaty {when}.|"
                           "The war that followed ended {when}, with {loser} asking for terms.";
    if (!outcome->end || outcome->end->kind != HW_SURRENDER) {
        tell_end(teller, outcome, 0);
        return;
    }
    if (outcome->loser == outcome->war->other && outcome->fall) {
        wordings = "{Winner} had crushed them by {year}.|It lasted {years}, until {winner} took "
                   "everything back.|"
                   "By {year} the leaders were dead or fled, and {winner} ruled there as before.";
    } else if (outcome->loser == outcome->war->other) {
        wordings = hw_has_detail(outcome->end, "vassalage")
                       ? "Beaten {when}, the rebels kept their name and paid tribute for it.|By "
                         "{year} {winner} had made a vassal of it."
                       : "The rebels lost the war that followed, {when}, but not their "
                         "country.|{Winner} forced a surrender {when}, yet let the realm stand.";
    }
    tell(teller, outcome->end, outcome, G_MAXINT, wordings);
}

void hw_tell_war(HwTeller *teller, const HwStory *story, bool great)
{
    bool rising = story->first->kind == HW_REBELLION;
    if (rising) {
        hw_tell_rising(teller, story, great);
    }
    if (!hw_story_event(story, HW_WAR)) {
        hw_remark(
            teller, story->first,
            "{Other} had no heart for a war, and let them go.|No army came to punish them.|"
            "The court of {other} protested, and did nothing.|Not a blow was struck to keep them.");
        return;
    }
    Outcome outcome = outcome_of(teller, story);
    bool razed = hw_story_event(story, HW_DESTRUCTION) != NULL, foretold = false;
    if (!great && rising) {
        tell_lesser_rising(teller, &outcome);
        return;
    }
    if (!great && summary(&outcome) && tell(teller, outcome.war, &outcome, 2, summary(&outcome))) {
        teller->last_year = 0;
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
        tell(teller, NULL, &outcome, 1,
             "The children of those who began it had to finish it.|"
             "Both sides expected to be home by harvest.|The fighting went on for a generation.");
    }
    int favoured = hw_tell_course(
        teller, story, great ? (int)hw_clamp(story->weight / 2.2f, 1, rising ? 2 : 3) : 1);
    if (foretold && favoured == outcome.winner) {
        tell(teller, outcome.end, &outcome, G_MAXINT,
             outcome.fall || hw_has_detail(outcome.end, "vassalage")
                 ? terms(&outcome)
                 : "After that it was only a matter of time.|The rest was left to the envoys.");
    } else {
        tell_end(teller, &outcome, favoured);
    }
}

static const char *rising_in_brief(const HwStory *story)
{
    const HwEvent *fall = hw_story_event(story, HW_EXTINCTION),
                  *birth = hw_story_event(story, HW_NATIONHOOD);
    if (fall && fall->nation == story->first->nation) {
        return "{Town} rises against {other}, and is crushed.|{Other} faces a revolt at {town}, "
               "and puts it down.";
    }
    return birth && birth->detail
               ? "{Nation} rises from its grave, and takes {towns} from {other}.|{Town} throws off "
                 "{other} and restores {nation}.|{Nation} returns, at the expense of {other}."
               : "{Town} rises against {other}, and {nation} is born.|{Nation} breaks away from "
                 "{other}, with {towns}.|{Other} loses {towns} to a new realm, {nation}.";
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
    Outcome outcome = outcome_of(teller, story);
    const char *wordings = "{Nation} and {other} go to war.";
    if (outcome.war->war == 1) {
        wordings = "{Nation} attacks {other}, in the first of all wars.";
    } else if (outcome.fall) {
        wordings = "{Invader} sets out on the conquest of {loser}.|{Aggressor} attacks {winner}, "
                   "and is destroyed for it.|"
                   "The war begins in which {winner} swallows {loser}.|{Invader} invades {loser}, "
                   "which does not survive.";
    } else if (outcome.end && hw_has_detail(outcome.end, "vassalage")) {
        wordings = "The war begins that makes {loser} a vassal of {winner}.|{Invader} marches to "
                   "subdue {loser}.";
    } else if (ruin) {
        hw_tell(teller, story->first,
                "{Nation} attacks {other}, in the war that leaves {ruin} in ashes.|"
                "War between {nation} and {other} dooms {ruin}.",
                "ruin", hw_town_name(teller, ruin->town));
        return;
    } else if (outcome.winner && *outcome.gains) {
        wordings = "{Invader} invades {loser}, and wins {gains}.|{Aggressor} attacks {winner}, and "
                   "loses {gains}.|A war with {winner} costs {loser} {gains}.";
    }
    tell(teller, story->first, &outcome, G_MAXINT, wordings);
}
