#include "base/error.h"

GQuark hw_error_quark(void) { return g_quark_from_static_string("headwaters"); }
