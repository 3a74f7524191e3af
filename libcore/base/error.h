/* Failures at the boundary. A message is one line: the cause, then the cure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define HW_ERROR (hw_error_quark())

typedef enum {
    HW_ERROR_FAILED,    /* bad input, or work that could not be done: exit 1 */
    HW_ERROR_USAGE,     /* a wrong call: exit 2 */
    HW_ERROR_ELSEWHERE, /* another tool failed and has said why, or nobody waits: exit 1 in silence
                         */
} HwErrorCode;

GQuark hw_error_quark(void);

/* Each sets `error` and is false, so that a caller can `return hw_fail(...)`. */
#define hw_fail(error, ...) (g_set_error(error, HW_ERROR, HW_ERROR_FAILED, __VA_ARGS__), false)
#define hw_fail_usage(error, ...) (g_set_error(error, HW_ERROR, HW_ERROR_USAGE, __VA_ARGS__), false)
#define hw_fail_elsewhere(error)                                                                   \
    (g_set_error_literal(error, HW_ERROR, HW_ERROR_ELSEWHERE, "another tool failed"), false)
