/* Names from the built-in languages: sayable, decent, and unique on the map. */
#pragma once

#include "base/hash.h"

#include <glib.h>
#include <stdbool.h>

typedef struct HwNamer HwNamer;

HwNamer *hw_namer_new(void);
void hw_namer_free(HwNamer *namer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwNamer, hw_namer_free)

/* A language, and the endings of it that one nation favours. */
typedef struct {
    int language;
    HwKey taste;
} HwDialect;

/* In what follows, `place` is a hash of where the thing stands. */

/* No language comes twice until all have come once. */
HwDialect hw_choose_dialect(HwNamer *namer, HwKey place);

typedef enum { HW_NAME_OF_TOWN, HW_NAME_OF_NATION } HwNameKind;

/* The namer owns the result. */
const char *hw_invent_name(HwNamer *namer, HwDialect dialect, HwNameKind kind, HwKey place);
