/* A tool's output. A file appears whole or not at all. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    const char *path; /* as given; NULL for standard output */
    char *target;     /* the file to replace, or NULL if `path` is written directly */
    char *temporary;
    FILE *file;
    int failure; /* errno of the first write that failed */
} HwOutput;

/* Finds out, before any work is done, whether `path` can be written. NULL or "-" is standard
 * output. `path` must outlive the output. */
bool hw_output_prepare(HwOutput *output, const char *path, GError **error);

/* A failure is kept for hw_output_commit to report. */
void hw_output_write(HwOutput *output, const void *data, size_t size);

bool hw_output_commit(HwOutput *output, GError **error);

/* Removes what was written and not committed. */
void hw_output_clear(HwOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwOutput, hw_output_clear)
