#include "society/prose.h"

#include <stdbool.h>
#include <string.h>

static void append_escaped(GString *out, const char *text, bool capital)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>#&|~$", *at)) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, capital && at == text ? g_ascii_toupper(*at) : *at);
    }
}

void hw_say_pairs(GString *out, const char *form, const char *const *pairs)
{
    for (const char *at = form; *at; at++) {
        if (*at != '{') {
            g_string_append_c(out, *at);
            continue;
        }
        size_t length = strcspn(++at, "}");
        const char *const *pair = pairs;
        while (*pair && (strlen(*pair) != length || g_ascii_strncasecmp(*pair, at, length) != 0)) {
            pair += 2;
        }
        g_assert(*pair);
        append_escaped(out, pair[1], g_ascii_isupper(*at));
        at += length;
    }
}

char *hw_list_in_words(const GPtrArray *items)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        if (i > 0) {
            g_string_append(list, i + 1 == items->len ? " and " : ", ");
        }
        g_string_append(list, items->pdata[i]);
    }
    return g_string_free(list, FALSE);
}

char *hw_count_in_words(double count)
{
    count = count > 0 ? MIN(count, 1e15) : 0; /* a sidecar may hold any number */
    gint64 unit = 1;
    while (count / (double)unit >= 100) {
        unit *= 10;
    }
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GINT64_FORMAT, (gint64)(count / (double)unit + 0.5) * unit);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3) {
        g_string_insert_c(digits, at, ',');
    }
    return g_string_free(digits, FALSE);
}
