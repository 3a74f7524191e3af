/* A file that is being written, and takes its place only when it is whole. Where the system allows
 * it has no name until then, so that even SIGKILL leaves nothing behind. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct HwUnfinished HwUnfinished;

/* A failure, here and below, sets errno. */
HwUnfinished *hw_unfinished_new(const char *target);
FILE *hw_unfinished_stream(const HwUnfinished *file);
const char *hw_unfinished_target(const HwUnfinished *file);
bool hw_unfinished_close(HwUnfinished *file);

/* Puts closed files in their places, with no interruption between them. Returns how many. */
unsigned hw_unfinished_install(HwUnfinished *const *files, unsigned count);

/* Removes it, unless it was installed. */
void hw_unfinished_free(HwUnfinished *file);

/* For a process that is about to end. Safe in a signal handler, on any thread. */
void hw_unfinished_abandon_all(void);
