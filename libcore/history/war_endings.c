#include "history/war_endings.h"

#include "society/prose.h"

enum { MOST_NAMED = 3 /* towns */ };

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

HwOutcome hw_outcome_of(const HwTeller *teller, const HwStory *story)
{
    const HwHistory *history = teller->history;
    const HwEvent *war = hw_story_event(story, HW_WAR);
    int ended = hw_war(history, war->war - 1)->ended;
    const HwEvent *end = ended ? hw_event(history, ended) : NULL;
    HwOutcome outcome = {war, end, .fall = hw_story_event(story, HW_EXTINCTION)};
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

bool hw_tell_outcome(HwTeller *teller, const HwEvent *event, const HwOutcome *outcome,
                     int most_uses, const char *wordings)
{
    const char *first = hw_nation_name(teller, outcome->war->nation);
    return hw_tell_pairs(
        teller, event, most_uses,
        (const char *const[]){wordings, "winner", hw_nation_name(teller, outcome->winner), "loser",
                              hw_nation_name(teller, outcome->loser), "gains", outcome->gains,
                              "years", outcome->years, "aggressor",
                              hw_if(outcome->loser == outcome->war->nation &&
                                        !hw_has_detail(outcome->war, "rebellion"),
                                    first),
                              "invader", hw_if(outcome->winner == outcome->war->nation, first),
                              NULL});
}

const char *hw_terms(const HwOutcome *outcome)
{
    if (outcome->fall && hw_has_detail(outcome->war, "rebellion") &&
        outcome->loser == outcome->war->other) {
        return "The rebel towns went back to their old master.|The gallows were busy that winter.|"
               "That was the end of the revolt.|The new crown was melted down for coin.";
    }
    if (hw_has_detail(outcome->war, "rebellion") && outcome->loser == outcome->war->nation &&
        hw_has_detail(outcome->end, "cession")) {
        return "{Winner} had won its freedom.|Nobody called them rebels after that.|"
               "The two signed as equals.|"
               "In {winner} the day is a holiday.";
    }
    if (outcome->fall) {
        return "{Winner} left it nothing, not even its name.|"
               "The towns of {loser} became provinces of {winner}.|"
               "The crown was carried off to {winner}, and {loser} vanished from the map.|"
               "There was no treaty, since {winner} left nobody to sign one.|"
               "Governors came from {winner}, and the heralds struck {loser} from their rolls.";
    }
    if (hw_has_detail(outcome->end, "vassalage")) {
        return "{Loser} kept its throne, but as a vassal.|"
               "Tribute and hostages now went to {winner} every spring.|"
               "The rulers of {loser} were left their title, and held it from {winner}.|"
               "{Winner} was content with homage and a yearly tribute.|"
               "{Loser} was allowed to live on, as a client of {winner}.|"
               "An envoy of {winner} stayed behind, to tell its new vassal what to think.";
    }
    return "The price was {gains}.|"
           "{Winner} came away with {gains}.|"
           "The treaty left {gains} to {winner}.|"
           "{Loser} was the poorer by {gains}.|"
           "{Gains} passed to the victor.|"
           "When the border was drawn again, {gains} lay on the far side of it.";
}

static const char *surrender(const HwOutcome *outcome, int favoured)
{
    if (favoured == outcome->loser) {
        return "Yet it was {loser} that tired first, and {when} it asked for terms.|"
               "Such days were too few, and by {year} {loser} was beaten.|"
               "{Winner} came back with another army, and {when} {loser} gave way.|"
               "It was not enough. {When} {loser} surrendered.|"
               "The luck of {loser} did not hold, and after {cause} it sued for peace, {when}.|"
               "For all that, {loser} was the one to sue for peace, {when}.|"
               "But {winner} could better afford its losses, and {when} {loser} submitted.";
    }
    return "{Loser} could not bear {cause}, and {when} {person} asked for terms.|"
           "{Loser} could not rally after {cause}, and surrendered {when}.|"
           "{Loser} fought on until {cause} broke its spirit; the end came {when}.|"
           "{When} the treasury of {loser} was empty, and its soldiers would not fight on credit.|"
           "The surrender of {loser} came {when}.|"
           "By {year} even {person} could see that {loser} was beaten.|"
           "The levies of {loser} began to slip home, and {when} {person} knelt to {winner}.|"
           "{When} the council of {loser} made {person} sue for peace.|"
           "{When} {loser} had no army left to send, and sent envoys.|"
           "{Aggressor}, which had begun the war, was begging to end it by {year}.|"
           "After {years} {loser} laid down its arms.|{When} {loser} yielded.|"
           "{When} {person} of {loser} rode to the enemy's camp, bareheaded.";
}

static const char *peace(const HwOutcome *outcome)
{
    if (outcome->fall) {
        return "By {year} there was no {loser} left to make peace with.|"
               "The last town of {loser} had fallen by {year}.";
    }
    if (outcome->overtaken) {
        return "The war lapsed {when}, when one side was undone by another enemy.|"
               "Other quarrels overtook this one, and it was dropped {when}.";
    }
    if (hw_has_detail(outcome->war, "rebellion")) {
        return "After {years} {nation} gave up the fight, and {other} was free.|"
               "{When} {nation} received an ambassador from {other}, which was as good as a "
               "treaty.|"
               "{When} {nation} counted the cost of retaking them, and called its soldiers home.|"
               "The war to bring them back was abandoned {when}.|"
               "The rebels had only to outlast {nation}, and by {year} they had.|"
               "{Nation} went on calling them rebels, but after {year} it sent no more armies.|"
               "The peace of {year} left {other} its own master.";
    }
    return outcome->winner
               ? "The peace of {year} let each side keep what it held, and {winner} held {gains}.|"
                 "Both were exhausted by {year}, and stopped where they stood, with {winner} in "
                 "possession of {gains}.|"
                 "For {years} of war, {winner} had {gains} to show.|"
                 "The envoys who met in {year} awarded {gains} to {winner}, whose soldiers were "
                 "there already.|"
                 "Neither side would admit defeat, but the truce of {year} left {gains} with "
                 "{winner}.|"
                 "{When} {loser} bought peace by forgetting about {gains}."
               : "When peace came, after {years}, neither realm was a town the richer.|"
                 "{When} both sides went home, and both held a triumph.|"
                 "The war guttered out {when}, having settled nothing.|"
                 "It ended {when}, with no gain to either side.";
}

void hw_tell_end(HwTeller *teller, const HwOutcome *outcome, int favoured)
{
    if (!outcome->end) {
        hw_tell(teller, NULL, "The war is still being fought.|No end to it is in sight.");
    } else if (outcome->end->kind == HW_SURRENDER) {
        hw_tell_outcome(teller, outcome->end, outcome, G_MAXINT, surrender(outcome, favoured));
        hw_tell_outcome(teller, outcome->end, outcome, G_MAXINT, hw_terms(outcome));
    } else {
        hw_tell_outcome(teller, outcome->end, outcome, G_MAXINT, peace(outcome));
    }
}
