/* What a tool says on standard error. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct HwWorld;

/* Someone who follows the work in the same process. */
typedef struct {
    bool (*hear_progress)(void *context, double done); /* false if it is no longer wanted */
    bool (*wants_glimpse)(void *context);
    void (*take_glimpse)(void *context, struct HwWorld *unfinished);
    void *context;
} HwAudience;

typedef struct {
    const char *tool;
    bool quiet;
    bool progress_showing;
    GString *notes; /* held back until the work succeeds, so that a failure prints one line */
    const HwAudience *audience; /* in place of the terminal; or NULL */
} HwReport;

/* One line on a choice that the tool made for the user. */
void hw_note(HwReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shown on a terminal only. `done` runs from 0 to 1; 1 clears the line. False if the work
 * should be given up, with hw_fail_elsewhere. */
bool hw_progress(HwReport *report, const char *work, double done);

/* Ends the report with its notes, or with `failure` alone unless that is NULL. */
void hw_report_finish(HwReport *report, const GError *failure);
