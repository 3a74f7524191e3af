/* Local gods, which spread along the ways and split. */
#pragma once

#include "society/society.h"

typedef struct {
    const char *name; /* "the Church of Aluin" */
    const char *god, *title, *site, *rite;
    HwDomain domain;
    bool church;      /* or else shamans */
    int seat;         /* the town where it arose */
    HwCell holy_cell; /* where the site is */
    int parent;       /* the faith from which it split, or -1 */
} HwFaith;

/* An array of HwFaith. It gives each town and peopled hex its faith. The towns must have names. */
GArray *hw_found_faiths(HwSociety *society);
