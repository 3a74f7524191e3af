/* One input of a fuzzer. Its first line, which is never mutated, says what to do with the rest:
 *
 *     WORLD PART COMMAND
 *     history towns.geojson render --style political
 *
 * The rest replaces a sidecar or a layer of that tiny world, or all of it if PART is `stream`. If
 * PART is `FILE` or `TEXT`, the command gets it in that word's place. The command may be a pipe. */
#pragma once

#include "world/world.h"

typedef struct {
    GStrv words;
    const char *world, *part;
    GBytes *bytes;
    char *text; /* the same, up to any zero */
} Trial;

/* Moves into a new temporary folder, where the trials' files go, and removes it again. */
void trials_begin(void);
void trials_end(void);

/* False if it has no such first line. */
bool trial_open(Trial *trial, const void *data, size_t size);
void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* The name of a file that holds its bytes. */
const char *trial_file(const Trial *trial);

/* Runs the command through the tools' own main function, and gives its exit status. */
int trial_run(const Trial *trial);

/* Made when first asked for. */
const HwWorld *tiny_world(const char *name);

/* Writes FOLDER/WORLD/PART for every world, to make seeds from. */
void save_tiny_worlds(const char *folder);
