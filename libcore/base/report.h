/* What a tool says on standard error. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *tool;
    bool quiet;
    bool progress_showing;
    GString *notes; /* held back until the work succeeds, so that a failure prints one line */
} HwReport;

/* One line on a choice that the tool made for the user. */
void hw_note(HwReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shown on a terminal only. `done` runs from 0 to 1; 1 clears the line. */
void hw_progress(HwReport *report, const char *work, double done);

/* Ends the report with its notes, or with `failure` alone unless that is NULL. */
void hw_report_finish(HwReport *report, const GError *failure);
