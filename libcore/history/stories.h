/* Events gathered into the stories that a chronicle tells, each with its importance. */
#pragma once

#include "history/teller.h"

typedef struct {
    const HwEvent *first;
    GPtrArray *events; /* the first, and all that belong with it */
    const HwEvent *last;
    int dead;
    int towns_moved; /* that ended in other hands */
    float weight;    /* about 1 for what a town remembers, and 10 for what the world does */
} HwStory;

/* An array of HwStory, in order of time. */
GArray *hw_gather_stories(const HwHistory *history);

static inline const HwStory *hw_story(const GArray *stories, guint index)
{
    return &g_array_index(stories, HwStory, index);
}

/* The first of its events of a kind, or NULL. */
const HwEvent *hw_story_event(const HwStory *story, HwEventKind kind);

/* How many of its events are of a kind. */
int hw_story_count(const HwStory *story, HwEventKind kind);

/* The world at the survey nearest before a year. */
typedef struct {
    int nations, towns;
    float urban;
    const HwCount *greatest_nation, *greatest_town;
} HwWorldCount;

HwWorldCount hw_count_world(const HwHistory *history, int year);

/* Its paragraph, and its one line among the turning points. A war that is not `great` is told in a
 * sentence or two. */
void hw_tell_story(HwTeller *teller, const HwStory *story, bool great);
void hw_tell_in_brief(HwTeller *teller, const HwStory *story);

/* The same for a war or a rising. */
void hw_tell_war(HwTeller *teller, const HwStory *story, bool great);
void hw_tell_war_in_brief(HwTeller *teller, const HwStory *story);

/* Parts of a war's paragraph. The course returns the id of the nation that its last sentence
 * favours, or 0. */
void hw_tell_rising(HwTeller *teller, const HwStory *story, bool great);
void hw_tell_outbreak(HwTeller *teller, const HwEvent *war);
int hw_tell_course(HwTeller *teller, const HwStory *story, int sentences);

/* Parts of the chronicle. */
void hw_tell_ages(HwTeller *teller, const GArray *stories);
void hw_tell_nations(HwTeller *teller);
void hw_tell_places(HwTeller *teller);
