#include "society/names.h"

struct HwNamer {
    const HwLore *lore;
    GHashTable *taken; /* folded names */
    GStringChunk *texts;
    /* From a folded name that the user has replaced to the new one, and back. */
    GHashTable *replacements, *originals;
};

enum { SHORTEST = 4, LONGEST = 11, FAVOURITE_ENDINGS = 6, LAST_RESORT = 200 /* attempts */ };

HwNamer *hw_namer_new(const HwLore *lore)
{
    HwNamer *namer = g_new(HwNamer, 1);
    *namer = (HwNamer){lore, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_string_chunk_new(4096),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return namer;
}

void hw_namer_free(HwNamer *namer)
{
    g_hash_table_unref(namer->taken);
    g_hash_table_unref(namer->replacements);
    g_hash_table_unref(namer->originals);
    g_string_chunk_free(namer->texts);
    g_free(namer);
}

static const char *look_up(GHashTable *table, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_hash_table_lookup(table, folded);
}

bool hw_name_is_taken(const HwNamer *namer, const char *name)
{
    return look_up(namer->taken, name) != NULL;
}

const char *hw_original_name(const HwNamer *namer, const char *name)
{
    const char *original = look_up(namer->originals, name);
    return original ? original : name;
}

/* A new name holds the place of the one that it replaced, so all others fall as they did. */
const char *hw_reserve_name(HwNamer *namer, const char *name)
{
    return g_hash_table_add(namer->taken, g_utf8_casefold(hw_original_name(namer, name), -1))
               ? g_string_chunk_insert(namer->texts, name)
               : NULL;
}

bool hw_replace_name(HwNamer *namer, const char *original, const char *name)
{
    if (look_up(namer->replacements, original) || look_up(namer->originals, name) ||
        hw_name_is_taken(namer, name)) {
        return false;
    }
    g_hash_table_insert(namer->replacements, g_utf8_casefold(original, -1),
                        g_string_chunk_insert(namer->texts, name));
    g_hash_table_insert(namer->originals, g_utf8_casefold(name, -1),
                        g_string_chunk_insert(namer->texts, original));
    return true;
}

/* NULL if it is taken, or the user has given it to another. */
static const char *claim_name(HwNamer *namer, const char *name)
{
    const char *replacement = look_up(namer->replacements, name);
    if (replacement) {
        return hw_reserve_name(namer, replacement);
    }
    return look_up(namer->originals, name) ? NULL : hw_reserve_name(namer, name);
}

const char *hw_compose_name(HwNamer *namer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(namer->texts, text);
}

static bool is_vowel(char letter) { return letter && strchr("aeiouy", letter); }

/* Where two vowels or two of a letter would meet, the first gives way, unless it is all there is.
 */
static void join(GString *name, const char *part)
{
    char last = name->str[name->len - 1];
    bool clash = last == *part || (is_vowel(last) && is_vowel(*part) && last != 'y');
    if (g_ascii_isalpha(last) && clash && name->len > 1) {
        g_string_truncate(name, name->len - 1);
    }
    g_string_append(name, part);
}

/* Letters beyond ASCII are the author's own affair, and pass. */
static bool is_sayable(const char *name)
{
    int consonants = 0, vowels = 0;
    for (const char *at = name; *at; at++) {
        vowels = is_vowel(*at) ? vowels + 1 : 0;
        consonants =
            vowels || !g_ascii_isalpha(*at) ? 0 : consonants + (*at != 'h' && *at != at[1]);
        bool stutters = at[1] && at[2] &&
                        (strncmp(at, at + 2, 2) == 0 || strncmp(at, at + 3, 3) == 0 ||
                         (at[3] && strncmp(at, at + 4, 4) == 0) || (*at == at[1] && *at == at[2]));
        if (consonants > 3 || vowels > 2 || (stutters && g_ascii_isalpha(*at))) {
            return false;
        }
    }
    return strlen(name) >= SHORTEST;
}

static bool is_banned(const HwLore *lore, const char *name)
{
    for (char **part = lore->banned_parts; *part; part++) {
        if (strstr(name, *part)) {
            return true;
        }
    }
    return g_strv_contains((const char *const *)lore->banned_names, name);
}

static GString *draw_name(HwDialect dialect, HwNameKind kind, HwKey place, int attempt)
{
    const HwLanguage *language = dialect.language;
    uint32_t ending = hw_hash(place, attempt, 1);
    if (attempt < 8 && hw_chance(place, attempt, 2) < 0.55f) {
        ending = hw_hash(dialect.taste, (int)(ending % FAVOURITE_ENDINGS), 0);
    }
    GString *name = g_string_new(hw_pick(language->starts, hw_hash(place, attempt, 3)));
    /* On a crowded map, names grow longer until a free one turns up. */
    int middles =
        (hw_chance(place, attempt, 0) < (attempt < 6 ? 0.22f : 0.8f)) + MIN(attempt / 40, 2);
    for (int i = 0; i < middles && *language->middles; i++) {
        join(name, hw_pick(language->middles, hw_hash(place, attempt, 4 + i)));
    }
    join(name, hw_pick(language->endings[kind], ending));
    return name;
}

static void capitalise(GString *name)
{
    gunichar first = g_utf8_get_char(name->str);
    g_string_erase(name, 0, g_utf8_next_char(name->str) - name->str);
    g_string_prepend_unichar(name, g_unichar_totitle(first));
}

const char *hw_invent_name(HwNamer *namer, HwDialect dialect, HwNameKind kind, HwKey place)
{
    for (int attempt = 0;; attempt++) {
        g_autoptr(GString) name = draw_name(dialect, kind, place, attempt);
        bool fits = g_utf8_strlen(name->str, -1) <= LONGEST + attempt / 8 && is_sayable(name->str);
        /* A language of a few sounds runs out of names, and then they are numbered. */
        if (attempt >= LAST_RESORT) {
            g_string_append_printf(
                name, " %u", g_hash_table_size(namer->taken) + (guint)(attempt - LAST_RESORT));
        }
        if ((!fits && attempt < LAST_RESORT) ||
            (attempt < 2 * LAST_RESORT && is_banned(namer->lore, name->str))) {
            continue;
        }
        capitalise(name);
        /* People may share a name. */
        const char *written = kind >= HW_NAME_MAN
                                  ? g_string_chunk_insert_const(namer->texts, name->str)
                                  : claim_name(namer, name->str);
        if (written) {
            return written;
        }
    }
}
