/* Each reader by itself, which is a thousand times faster than a tool. */
#pragma once

#include "trial.h"

typedef void (*Target)(const Trial *trial);

/* NULL if there is none. */
Target target_named(const char *name);
