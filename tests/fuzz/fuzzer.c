/* libFuzzer's entry points. With --reader=TARGET a trial goes to that reader, and without it
 * through the tools. --worlds=FOLDER only saves the tiny worlds. */
#include "targets.h"

#include <stdlib.h>

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's own
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static Target reader;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    trials_begin();
    atexit(trials_end);
    for (char **word = *argv; word < *argv + *argc; word++) {
        if (g_str_has_prefix(*word, "--reader=")) {
            reader = target_named(strchr(*word, '=') + 1);
            g_assert_true(reader != NULL);
        } else if (g_str_has_prefix(*word, "--worlds=")) {
            save_tiny_worlds(strchr(*word, '=') + 1);
            exit(0);
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Trial) trial = {0};
    if (trial_open(&trial, data, size)) {
        reader ? reader(&trial) : (void)trial_run(&trial);
    }
    return 0;
}

typedef struct {
    gssize start, length;
} Stretch;

/* The stretch of those characters at or after a random place; it may be empty. */
static Stretch pick(const GString *text, const char *characters, GRand *random)
{
    const char *at = text->str + g_rand_int_range(random, 0, (int)text->len + 1);
    at += strcspn(at, characters);
    while (at > text->str && at[-1] && strchr(characters, at[-1])) {
        at--;
    }
    return (Stretch){at - text->str, (gssize)strspn(at, characters)};
}

static Stretch pick_line(const GString *text, GRand *random)
{
    const char *at = text->str + pick(text, "\n", random).start;
    return (Stretch){at - text->str, *at ? 1 + (gssize)strcspn(at + 1, "\n") : 0};
}

enum { KEY_END = 5 /* characters that tell one key from another */ };

/* Gives a key the same value in every feature. */
static void change_after(GString *text, const char *key, const char *characters, const char *value)
{
    const char *at = text->str;
    for (int left = 200; left > 0 && (at = strstr(at, key)); left--) {
        gssize start = at - text->str + KEY_END;
        g_string_erase(text, start, (gssize)strspn(text->str + start, characters));
        at = g_string_insert(text, start, value)->str + start + strlen(value);
    }
}

/* Changed bytes seldom get past a parser, so this changes a whole number, word or line. */
static void change_text(GString *text, GRand *random)
{
    static const char *const numbers[] = {
        "0",    "1",     "2",     "3",    "-1",     "0.5",   "7",          "100",
        "1000", "65536", "1e-30", "1e-6", "1e-320", "1e9",   "2147483647", "-2147483648",
        "1e19", "-1e19", "1e38",  "1e99", "1e308",  "1e999", "-1e308",     "-1e999"};
    static const char *const words[] = {"",     " ",  "null", "true",   "false",   "%s%n",    "<&>",
                                        "東京", "İß", "\\n",  "\\\"",   "\\u0000", "\\ud800", "-",
                                        "{}",   "[]", ".",    "\u0301", "{name}"};
    int kind = g_rand_int_range(random, 0, 10);
    const char *characters = kind < 5 ? "-." G_CSET_DIGITS : "_-" G_CSET_a_2_z G_CSET_A_2_Z;
    Stretch old = kind < 8 ? pick(text, characters, random) : pick_line(text, random),
            other = kind < 8 ? pick(text, characters, random) : pick_line(text, random);
    g_autoptr(GString) new = g_string_new_len(text->str + other.start, other.length);
    if (kind < 4) {
        g_string_assign(new, numbers[g_rand_int(random) % G_N_ELEMENTS(numbers)]);
    } else if (kind == 5) {
        g_string_assign(new, words[g_rand_int(random) % G_N_ELEMENTS(words)]);
    } else if (kind == 6 && g_rand_int_range(random, 0, 4) == 0) {
        for (int i = g_rand_int_range(random, 0, 100); i > 0; i--) {
            g_string_append_len(new, text->str + other.start, other.length);
        }
    } else if (kind == 8) {
        g_string_truncate(new, 0);
    }
    if (kind < 6 && old.start >= KEY_END && g_rand_int_range(random, 0, 8) == 0) {
        g_autofree char *key = g_strndup(text->str + old.start - KEY_END, KEY_END);
        change_after(text, key, characters, new->str);
    } else {
        g_string_erase(text, old.start, old.length);
        g_string_insert_len(text, old.start, new->str, (gssize) new->len);
    }
}

/* Changed bytes would put most layers out of range, so this fills a run of cells. */
static void change_cells(uint8_t *data, size_t size, GRand *random)
{
    static const union {
        float height;
        uint8_t bytes[4];
    } cells[] = {{NAN},
                 {NAN},
                 {0},
                 {-1},
                 {1e-40f},
                 {9000},
                 {1e7f},
                 {-1e7f},
                 {.bytes = {1, 1, 1, 1}},
                 {.bytes = {2, 2, 2, 2}},
                 {.bytes = {2, 0, 1, 0}},
                 {.bytes = {255, 127, 0, 128}}};
    const uint8_t *cell = cells[g_rand_int(random) % G_N_ELEMENTS(cells)].bytes;
    size_t start = g_rand_int(random) % size / 4 * 4,
           length = 4U << g_rand_int_range(random, 0, 13);
    for (size_t i = start; i < MIN(start + length, size); i++) {
        data[i] = cell[i % 4];
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    const uint8_t *end = memchr(data, '\n', size);
    size_t first = end ? (size_t)(end - data) + 1 : most;
    if (first >= most) {
        return size;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool binary = memchr(data + first, 0, size - first);
    if (binary && g_rand_boolean(random)) {
        change_cells(data + first, size - first, random);
        return size;
    }
    if (binary || g_rand_int_range(random, 0, reader ? 2 : 8) == 0) {
        return first + LLVMFuzzerMutate(data + first, size - first, most - first);
    }
    g_autoptr(GString) text = g_string_new_len((const char *)data + first, (gssize)(size - first));
    for (int i = 1 << g_rand_int_range(random, 0, 6); i > 0 && text->len < most; i--) {
        change_text(text, random);
    }
    memcpy(data + first, text->str, MIN(text->len, most - first));
    return first + MIN(text->len, most - first);
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
