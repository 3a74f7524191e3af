#include "society/names.h"

extern const char hw_builtin_languages[];

typedef struct {
    GStrv parts;
    int count;
} Parts;

typedef struct {
    Parts starts, middles, endings[2]; /* endings by HwNameKind */
    int speakers;                      /* nations */
} Language;

struct HwNamer {
    Language *languages;
    int language_count, nations;
    GStrv banned;
    GHashTable *taken; /* lower-case name to name */
};

enum { SHORTEST = 4, LONGEST = 11, FAVOURITE_ENDINGS = 7 };

static Parts read_parts(GKeyFile *file, const char *group, const char *key)
{
    gsize count = 0;
    GStrv parts = g_key_file_get_string_list(file, group, key, &count, NULL);
    g_assert(count > 0);
    return (Parts){parts, (int)count};
}

HwNamer *hw_namer_new(void)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_list_separator(file, ' ');
    g_key_file_load_from_data(file, hw_builtin_languages, (gsize)-1, G_KEY_FILE_NONE, NULL);
    HwNamer *namer = g_new0(HwNamer, 1);
    namer->banned = read_parts(file, "banned", "parts").parts;
    g_key_file_remove_group(file, "banned", NULL);
    gsize count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(file, &count);
    namer->languages = g_new0(Language, count);
    namer->language_count = (int)count;
    for (gsize i = 0; i < count; i++) {
        namer->languages[i] = (Language){.starts = read_parts(file, groups[i], "starts"),
                                         .middles = read_parts(file, groups[i], "middles"),
                                         .endings = {read_parts(file, groups[i], "towns"),
                                                     read_parts(file, groups[i], "nations")}};
    }
    namer->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return namer;
}

void hw_namer_free(HwNamer *namer)
{
    for (int i = 0; i < namer->language_count; i++) {
        const Language *language = &namer->languages[i];
        g_strfreev(language->starts.parts);
        g_strfreev(language->middles.parts);
        g_strfreev(language->endings[HW_NAME_OF_TOWN].parts);
        g_strfreev(language->endings[HW_NAME_OF_NATION].parts);
    }
    g_free(namer->languages);
    g_strfreev(namer->banned);
    g_hash_table_unref(namer->taken);
    g_free(namer);
}

HwDialect hw_choose_dialect(HwNamer *namer, HwKey place)
{
    int language = (int)(place % (uint32_t)namer->language_count);
    while (namer->languages[language].speakers > namer->nations / namer->language_count) {
        language = (language + 1) % namer->language_count;
    }
    namer->languages[language].speakers++;
    namer->nations++;
    return (HwDialect){language, hw_scramble(place)};
}

static bool is_vowel(char letter) { return letter && strchr("aeiouy", letter); }

static const char *pick(const Parts *parts, uint32_t draw)
{
    return parts->parts[draw % (uint32_t)parts->count];
}

/* Where two vowels or two of a letter would meet, the first gives way. */
static void join(GString *name, const char *part)
{
    char last = name->str[name->len - 1];
    if (last == *part || (is_vowel(last) && is_vowel(*part))) {
        g_string_truncate(name, name->len - 1);
    }
    g_string_append(name, part);
}

static bool is_sayable(const HwNamer *namer, const char *name)
{
    int consonants = 0, vowels = 0;
    for (const char *at = name; *at; at++) {
        vowels = is_vowel(*at) ? vowels + 1 : 0;
        consonants = vowels ? 0 : consonants + (*at != 'h' && *at != at[1]);
        bool stutters = at[1] && at[2] &&
                        (strncmp(at, at + 2, 2) == 0 || strncmp(at, at + 3, 3) == 0 ||
                         (*at == at[1] && *at == at[2]));
        if (consonants > 3 || vowels > 2 || stutters) {
            return false;
        }
    }
    for (char **part = namer->banned; *part; part++) {
        if (strstr(name, *part)) {
            return false;
        }
    }
    return strlen(name) >= SHORTEST;
}

const char *hw_invent_name(HwNamer *namer, HwDialect dialect, HwNameKind kind, HwKey place)
{
    const Language *language = &namer->languages[dialect.language];
    for (int attempt = 0;; attempt++) {
        /* On a crowded map, names grow longer until a free one turns up. */
        int middles = (hw_chance(place, attempt, 0) < 0.25f) + attempt / 24;
        uint32_t ending = hw_hash(place, attempt, 1);
        if (attempt < 8 && hw_chance(place, attempt, 2) < 0.55f) {
            ending = hw_hash(dialect.taste, (int)(ending % FAVOURITE_ENDINGS), 0);
        }
        g_autoptr(GString) name = g_string_new(pick(&language->starts, hw_hash(place, attempt, 3)));
        for (int i = 0; i < middles; i++) {
            join(name, pick(&language->middles, hw_hash(place, attempt, 4 + i)));
        }
        join(name, pick(&language->endings[kind], ending));
        if (name->len > LONGEST + (gsize)attempt / 8 || !is_sayable(namer, name->str) ||
            g_hash_table_contains(namer->taken, name->str)) {
            continue;
        }
        char *written = g_strdup(name->str);
        *written = g_ascii_toupper(*written);
        g_hash_table_insert(namer->taken, g_strdup(name->str), written);
        return written;
    }
}
