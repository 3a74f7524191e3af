/* The constants of history. samples/history.ini is the built-in file, and explains each. Here a
 * percentage is a share, from 0 to 1. */
#pragma once

#include "base/error.h"

enum { HW_MAX_DISEASES = 8, HW_MAX_DISEASE_NAME = 48 /* bytes */ };

typedef struct {
    char name[HW_MAX_DISEASE_NAME];
    bool waterborne;
    float chance, contacts, days, fatality, spread;
} HwDisease;

typedef struct {
    float hamlet, growth, growth_per_level, first_capacity, capacity_per_level, learning;
    float founding, reach, new_sites, refounding;
    float farmers_per_townsman, drought, disasters;
    float war, battles, peace, truce, razing, castles;
    float recovery, weariness, defeat, victory, surrender;
    float rebellion, rebel_infrastructure, capital_share, grace, drift;
    float conversion, schism;
    HwDisease diseases[HW_MAX_DISEASES];
    int disease_count;
} HwRules;

/* The built-in rules, changed by the file at `path` unless that is NULL. */
bool hw_rules_read(HwRules *rules, const char *path, GError **error);
