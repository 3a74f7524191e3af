/* What happened, each thing linked to its cause. It is the sidecar events.json. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    HW_FOUNDING,
    HW_NATIONHOOD, /* a nation arises, or returns */
    HW_SUCCESSION,
    HW_ADVANCE,
    HW_CLEARING,
    HW_SEA_LANE,
    HW_MARKET_OPENING,
    HW_FAMINE,
    HW_EPIDEMIC,
    HW_DISASTER,
    HW_WAR,
    HW_BATTLE,
    HW_SIEGE,
    HW_CAPTURE,
    HW_DESTRUCTION,
    HW_FORTIFICATION,
    HW_DEATH,
    HW_LOSS,
    HW_PEACE,
    HW_SURRENDER,
    HW_ABSORPTION,
    HW_VASSALAGE,
    HW_CESSION,
    HW_INDEPENDENCE,
    HW_REBELLION,
    HW_DEFECTION,
    HW_NEW_CAPITAL,
    HW_EXTINCTION,
    HW_REVELATION,
    HW_SCHISM,
    HW_CONVERSION,
    HW_EVENT_KINDS
} HwEventKind;

static const char *const hw_event_kinds[HW_EVENT_KINDS] = {
    "founding",  "nationhood", "succession",  "advance",    "clearing",   "sea lane",
    "market",    "famine",     "epidemic",    "disaster",   "war",        "battle",
    "siege",     "capture",    "destruction", "castle",     "death",      "treasure lost",
    "peace",     "surrender",  "absorption",  "vassalage",  "cession",    "independence",
    "rebellion", "defection",  "new capital", "extinction", "revelation", "schism",
    "conversion"};

/* Towns, nations, wars and events are given by their ids: the index + 1, and 0 for none. */
typedef struct {
    HwEventKind kind;
    int town;
    int nation; /* who acts, or suffers alone */
    int other;  /* who is acted on */
    int war, cause;
    int dead;
    const char *person, *detail; /* may be NULL */
    int year;
    bool changes_owner;
    int owner; /* of the town afterwards */
} HwEvent;
