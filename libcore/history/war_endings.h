/* How a war ended. */
#pragma once

#include "history/stories.h"

typedef struct {
    const HwEvent *war;
    const HwEvent *end;  /* the peace or the surrender, or NULL while it lasts */
    const HwEvent *fall; /* of a nation, or NULL */
    int winner, loser;   /* ids; 0 after a draw */
    bool overtaken;      /* by another war, which undid one of the sides */
    const char *gains;   /* of the winner, or empty */
    const char *years;   /* empty if under two */
} HwOutcome;

/* The story must have a war in it. The namer owns the texts. */
HwOutcome hw_outcome_of(const HwTeller *teller, const HwStory *story);

/* Wordings may also name the {winner}, the {loser}, the winner's {gains} and the {years}; and the
 * {aggressor}, if it lost, or the {invader}, if it won. */
bool hw_tell_outcome(HwTeller *teller, const HwEvent *event, const HwOutcome *outcome,
                     int most_uses, const char *wordings);

/* Wordings for what a surrender cost. */
const char *hw_terms(const HwOutcome *outcome);

/* `favoured` is the nation that came off best in the sentence before, or 0. */
void hw_tell_end(HwTeller *teller, const HwOutcome *outcome, int favoured);
