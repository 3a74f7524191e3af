#include "base/text_file.h"

#include "base/input.h"

#include <string.h>

enum { MAX_BYTES = 64 << 20 };

char *hw_read_text_file(const char *path, GError **error)
{
    g_auto(HwInput) input = {0};
    if (!hw_input_open(&input, path, error)) {
        return NULL;
    }
    size_t size = 0;
    const char *text = g_bytes_get_data(input.bytes, &size);
    if (size > MAX_BYTES || !g_utf8_validate_len(text, size, NULL)) {
        (void)hw_fail(error, "%s %s", path,
                      size > MAX_BYTES ? "is over the limit of 64 MB"
                                       : "is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    size_t mark = g_utf8_get_char(text) == 0xfeff ? 3 : 0;
    return g_strndup(text + mark, size - mark);
}

int hw_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

char *hw_word_list(const char *const *words, guint32 chosen)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; words[i]; i++) {
        if (chosen >> i & 1) {
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", words[i]);
        }
    }
    return g_string_free(list, FALSE);
}
