#include "history/war.h"

/* A beaten nation is absorbed if the victor has this many times its people; and may be made a
 * vassal from the second. */
static const float absorbing = 2.6f, subduing = 1.3f;

enum { MOST_CEDED = 3, FEWEST_KEPT = 2, MOST_ABSORBED = 12 /* towns */ };

/* What a surrender leaves of morale: enough to live on, too little to fight. */
static const float beaten_morale = 30;

void hw_absorb(HwHistory *history, int loser, int victor, HwEvent terms)
{
    int capital = hw_nation(history->society, loser)->capital;
    terms.kind = HW_ABSORPTION;
    for (int i = 0; i < hw_town_count(history->society); i++) {
        if (hw_owner(history, i) == loser && i != capital) {
            hw_give_town(history, i, victor, terms);
        }
    }
    hw_give_town(history, capital, victor, terms);
}

static void cede(HwHistory *history, int loser, int victor, HwEvent terms, int aim)
{
    HwKey dice = hw_hash(hw_dice(history, "cession"), loser, 0);
    terms.kind = HW_CESSION;
    for (int left = 1 + (int)(dice % MOST_CEDED);
         left > 0 && hw_state_of(history, loser)->towns > FEWEST_KEPT; left--) {
        int town = hw_border_town(history, victor, loser, aim, hw_hash(dice, left, 0));
        if (town >= 0 && town != hw_nation(history->society, loser)->capital) {
            hw_give_town(history, town, victor, terms);
        }
    }
}

int hw_surrender(HwHistory *history, int war, int loser)
{
    const HwSociety *society = history->society;
    const HwWar *fought = hw_war(history, war);
    int beaten = fought->sides[loser], victor = fought->sides[!loser];
    hw_count_nations(history);
    HwNationState *state = hw_state_of(history, beaten), *winner = hw_state_of(history, victor);
    float odds = (winner->urban + winner->rural) / hw_max(state->urban + state->rural, 1),
          luck = hw_chance(hw_dice(history, "terms"), war, 0);
    bool borders = hw_border_town(history, victor, beaten, -1, 0) >= 0,
         absorbed = borders && ((fought->revolt && loser == 1 && luck < 0.75f) ||
                                (odds > absorbing && state->towns <= MOST_ABSORBED && luck < 0.3f)),
         subdued = !absorbed && odds > subduing && luck > 0.62f &&
                   !hw_nation(society, victor)->lord && !hw_nation(society, beaten)->lord;
    const char *outcome = subdued ? "vassalage" : "cession";
    int id = hw_happen(history, (HwEvent){HW_SURRENDER, hw_nation(society, beaten)->capital + 1,
                                          beaten + 1, victor + 1, war + 1,
                                          state->grief_weight > 0.5f ? state->grief : fought->began,
                                          .person = state->ruler.titled,
                                          .detail = absorbed ? "absorption" : outcome});
    HwEvent terms = {
        HW_VASSALAGE, hw_nation(society, beaten)->capital + 1, victor + 1, beaten + 1, war + 1,
        id,           .person = winner->ruler.titled};
    hw_move_morale(history, beaten, hw_max(beaten_morale - state->morale, 0), 0);
    hw_move_morale(history, victor, 2 * history->rules->victory, 0);
    state->obedient_until = history->year + (int)history->rules->grace;
    state->grief = id;
    state->grief_weight = beaten_morale;
    if (absorbed) {
        hw_absorb(history, beaten, victor, terms);
    } else if (subdued) {
        hw_happen(history, terms);
        hw_change(history, HW_NATION_LORD, beaten, victor + 1);
    } else {
        cede(history, beaten, victor, terms, fought->aim);
    }
    return id;
}
