#include "world/command.h"

#include "base/text_file.h"

#include <popt.h>

enum { HELP_INDENT = 24, HELP_WIDTH = 80 };

const HwOption hw_common_options[] = {
    HW_FILE("output", HwCommonOptions, output, NULL,
            "Write this file, whole or not at all (default: standard output)",
            .control = HW_NO_CONTROL),
    HW_FOLDER("sidecars", HwCommonOptions, sidecars, NULL,
              "Also write the world's sidecars into this folder", .control = HW_NO_CONTROL),
    HW_INTEGER("seed", HwCommonOptions, seed, NULL,
               "Seed for all that is random, carried downstream (default: the world's, at first 1)",
               .range = {0, G_MAXINT}, .control = HW_COMMON),
    HW_INTEGER("threads", HwCommonOptions, threads, "0",
               "Threads to use, 0 for one a core; the result is the same", .range = {0, 256},
               .control = HW_NO_CONTROL),
    HW_FLAG("quiet", HwCommonOptions, quiet, "Print errors only", .control = HW_NO_CONTROL),
    HW_FLAG("help", HwCommonOptions, help, "Print this help", .control = HW_NO_CONTROL),
    HW_FLAG("version", HwCommonOptions, version, "Print the version", .control = HW_NO_CONTROL),
    {0},
};

static char short_name(const char *name)
{
    static const char *const abbreviated[] = {"output", "quiet", "help", NULL};
    return (char)(g_strv_contains(abbreviated, name) ? name[0] : '\0');
}

static bool takes_common(const HwTool *tool, const HwOption *option)
{
    return !tool->serve || (option->type != HW_OPTION_FILE && option->type != HW_OPTION_FOLDER);
}

/* Whether another of the tool's stages has an option of that name. The fallback's give way. */
static bool is_shared(const HwTool *tool, const HwOption *option)
{
    for (const HwStage *const *stage = tool->stages; *stage; stage++) {
        const HwOption *other = hw_option_named((*stage)->options, option->name);
        if (other && other != option) {
            return true;
        }
    }
    return false;
}

/* One spelling of an option, and where its value goes. */
typedef struct {
    char *name;
    const HwOption *option;
    HwSettings *settings;
} Spelling;

static void clear_spelling(void *spelling) { g_free(((Spelling *)spelling)->name); }

static void add_spelling(GArray *spellings, char *name, const HwOption *option,
                         HwSettings *settings)
{
    Spelling spelling = {.option = option, .settings = settings};
    spelling.name = name;
    g_array_append_val(spellings, spelling);
}

/* In a tool of several stages every option also answers to its stage's prefix, so that a script
 * can be safe from clashes to come. */
static GArray *list_spellings(const HwCommand *command, const HwTool *tool)
{
    GArray *spellings = g_array_new(FALSE, FALSE, sizeof(Spelling));
    g_array_set_clear_func(spellings, clear_spelling);
    for (const HwOption *option = hw_common_options; option->name; option++) {
        if (takes_common(tool, option)) {
            add_spelling(spellings, g_strdup(option->name), option, command->common_settings);
        }
    }
    for (int i = 0; i < command->call_count + (tool->fallback != NULL); i++) {
        const HwCall *call = i < command->call_count ? &command->calls[i] : &command->fallback;
        for (const HwOption *option = call->stage->options; option->name; option++) {
            if (!is_shared(tool, option)) {
                add_spelling(spellings, g_strdup(option->name), option, call->settings);
            }
            if (command->call_count > 1) {
                add_spelling(spellings, g_strdup_printf("%s-%s", call->stage->name, option->name),
                             option, call->settings);
            }
        }
    }
    return spellings;
}

static bool read_arguments(HwCommand *command, poptContext parser, const GArray *spellings,
                           GError **error)
{
    int code = 0;
    while ((code = poptGetNextOpt(parser)) > 0) {
        const Spelling *spelling = &g_array_index(spellings, Spelling, code - 1);
        g_autofree char *value = poptGetOptArg(parser);
        /* Of two options with one name, a choice goes to the one that knows it. */
        const HwOption *other =
            command->fallback.stage
                ? hw_option_named(command->fallback.stage->options, spelling->name)
                : NULL;
        bool theirs = other && other->choices && value && hw_word_index(other->choices, value) >= 0;
        hw_settings_give(theirs ? command->fallback.settings : spelling->settings,
                         theirs ? other : spelling->option, value ? value : "");
    }
    if (code < -1) {
        return hw_fail_usage(error, "%s: %s; see --help", poptBadOption(parser, 0),
                             poptStrerror(code));
    }
    command->input = g_strdup(poptGetArg(parser));
    const char *extra = poptGetArg(parser);
    if (command->input &&
        (command->calls->stage->invent ||
         (command->fallback.stage && g_tree_nnodes(command->fallback.settings) > 0))) {
        return hw_fail_usage(
            error, "a generated world takes no input, but got '%s'; name the output with -o",
            command->input);
    }
    return !extra ||
           hw_fail_usage(error, "takes one input, but '%s' follows '%s'; name the output with -o",
                         extra, command->input);
}

bool hw_tool_may_skip(const HwTool *tool, const HwStage *stage)
{
    const HwStage *const *optional = tool->optional;
    while (optional && *optional && *optional != stage) {
        optional++;
    }
    return optional && *optional;
}

static void drop_unwanted(HwCommand *command, const HwTool *tool)
{
    int kept = 0;
    for (int i = 0; i < command->call_count; i++) {
        if (!hw_tool_may_skip(tool, command->calls[i].stage) ||
            g_tree_nnodes(command->calls[i].settings) > 0) {
            command->calls[kept++] = command->calls[i];
        } else {
            hw_call_clear(&command->calls[i]);
        }
    }
    command->call_count = kept;
}

bool hw_command_parse(HwCommand *command, const HwTool *tool, int argc, char **argv, GError **error)
{
    *command = (HwCommand){.common_settings = hw_settings_new()};
    while (tool->stages[command->call_count]) {
        command->call_count++;
    }
    command->calls = g_new(HwCall, (gsize)command->call_count);
    for (int i = 0; i < command->call_count; i++) {
        command->calls[i] = hw_call_new(tool->stages[i]);
    }

    if (tool->fallback) {
        command->fallback = hw_call_new(tool->fallback);
    }

    g_autoptr(GArray) spellings = list_spellings(command, tool);
    g_autofree struct poptOption *table = g_new0(struct poptOption, spellings->len + 1);
    for (guint i = 0; i < spellings->len; i++) {
        const Spelling *spelling = &g_array_index(spellings, Spelling, i);
        table[i] = (struct poptOption){
            .longName = spelling->name,
            .shortName = short_name(spelling->name),
            .argInfo = spelling->option->type == HW_OPTION_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = (int)i + 1};
    }
    g_autofree const char **words = g_memdup2(argv, ((size_t)argc + 1) * sizeof *argv);
    poptContext parser = poptGetContext(NULL, argc, words, table, 0);
    bool parsed = read_arguments(command, parser, spellings, error);
    poptFreeContext(parser);

    parsed = parsed &&
             hw_options_read(hw_common_options, command->common_settings, &command->common, error);
    if (tool->serve) {
        return parsed;
    }
    drop_unwanted(command, tool);
    for (int i = 0; parsed && i < command->call_count; i++) {
        parsed = hw_call_read_options(&command->calls[i], error);
    }
    bool asked = command->fallback.stage && g_tree_nnodes(command->fallback.settings) > 0;
    return parsed && (!asked || hw_command_fall_back(command, error));
}

bool hw_command_fall_back(HwCommand *command, GError **error)
{
    HwCall *first = command->calls;
    for (GTreeNode *at = g_tree_node_first(first->settings); at; at = g_tree_node_next(at)) {
        const char *name = g_tree_node_key(at);
        if (!hw_option_named(command->fallback.stage->options, name)) {
            return hw_fail_usage(error, "--%s is for an image, and none is named", name);
        }
        hw_settings_set(command->fallback.settings, name, g_tree_node_value(at));
    }
    hw_call_clear(first);
    *first = command->fallback;
    command->fallback = (HwCall){0};
    return hw_call_read_options(first, error);
}

void hw_command_clear(HwCommand *command)
{
    hw_call_clear(&command->fallback);
    for (int i = 0; i < command->call_count; i++) {
        hw_call_clear(&command->calls[i]);
    }
    g_free(command->calls);
    g_free(command->input);
    if (command->common_settings) {
        g_tree_unref(command->common_settings);
    }
}

static void append_wrapped(GString *help, const char *heading, const char *text)
{
    g_string_append_printf(help, "  %-*s", HELP_INDENT - 3, heading);
    size_t column = MAX(HELP_INDENT - 1, strlen(heading) + 2);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (column + 1 + strlen(*word) > HELP_WIDTH) {
            column = HELP_INDENT - 1;
            g_string_append_printf(help, "\n%*s", HELP_INDENT - 1, "");
        }
        g_string_append_printf(help, " %s", *word);
        column += 1 + strlen(*word);
    }
    g_string_append_c(help, '\n');
}

static void append_option(GString *help, const HwOption *option, const char *prefix)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    if (short_name(option->name)) {
        g_string_append_printf(heading, "-%c, ", short_name(option->name));
    }
    g_string_append_printf(heading, "--%s%s%s %s", prefix, *prefix ? "-" : "", option->name,
                           option->placeholder ? option->placeholder : "");
    g_autoptr(GString) text = g_string_new(option->help);
    for (int i = 0; option->choices && option->choices[i]; i++) {
        g_string_append_printf(text, "%s %s", i ? "," : ":", option->choices[i]);
    }
    if (option->fallback) {
        g_string_append_printf(text, " (default: %s)", option->fallback);
    }
    append_wrapped(help, heading->str, text->str);
}

static void append_stage(GString *help, const HwTool *tool, const HwStage *stage)
{
    g_string_append_printf(help, "\nOptions of hw-%s%s:\n", stage->name,
                           stage == tool->fallback ? ", which runs if there is no input" : "");
    for (const HwOption *option = stage->options; option->name; option++) {
        append_option(help, option, is_shared(tool, option) ? stage->name : "");
    }
}

char *hw_tool_help(const HwTool *tool)
{
    GString *help = g_string_new(NULL);
    bool reads = !(*tool->stages)->invent;
    const char *input = tool->serve ? "[IMAGE] " : "[INPUT] ";
    g_string_append_printf(
        help, "Usage: hw-%s %s[OPTION...]\n%s.\n%s", tool->name, reads ? input : "", tool->summary,
        reads && !tool->serve ? "INPUT is a file; the default is standard input.\n" : "");
    for (const HwStage *const *stage = tool->stages; *stage; stage++) {
        append_stage(help, tool, *stage);
    }
    if (tool->fallback) {
        append_stage(help, tool, tool->fallback);
    }
    g_string_append(help, "\nOptions of every tool:\n");
    for (const HwOption *option = hw_common_options; option->name; option++) {
        if (takes_common(tool, option)) {
            append_option(help, option, "");
        }
    }
    g_string_append(help, "\nExamples:\n");
    for (const char *const *example = tool->examples; *example; example++) {
        g_string_append_printf(help, "  %s\n", *example);
    }
    return g_string_free(help, FALSE);
}
