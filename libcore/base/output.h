/* A tool's output, and the files that go with it. They appear whole and together, or not at all. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    const char *path; /* as given; NULL for standard output */
    char *target;     /* the file to replace, or NULL if `path` is written directly */
    FILE *file;
    int failure;           /* errno of the first write that failed */
    GPtrArray *unfinished; /* HwUnfinished: all that the commit puts in place */
    GArray *spared;        /* struct stat */
} HwOutput;

/* Finds out, before any work is done, whether `path` can be written. NULL or "-" is standard
 * output. `path` must outlive the output. */
bool hw_output_prepare(HwOutput *output, const char *path, GError **error);

/* Names an input that must not be replaced, and fails if the output would. NULL or "-" is standard
 * input. */
bool hw_output_spare(HwOutput *output, const char *path, GError **error);

/* A failure is kept for hw_output_commit to report. */
void hw_output_write(HwOutput *output, const void *data, size_t size);

/* A further file, for the same commit. The folder is made if it is missing. */
bool hw_output_add_file(HwOutput *output, const char *folder, const char *name, GBytes *bytes,
                        GError **error);

bool hw_output_commit(HwOutput *output, GError **error);

/* Removes what was written and not committed. */
void hw_output_clear(HwOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwOutput, hw_output_clear)
