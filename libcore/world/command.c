#include "world/command.h"

#include "base/text_file.h"
#include "world/spellings.h"

#include <popt.h>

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
    HW_FLAG("man-page", HwCommonOptions, man_page, "Print the same as a manual page, in roff",
            .control = HW_NO_CONTROL),
    HW_FLAG("list-options", HwCommonOptions, list_options,
            "Print the options and their choices, for a shell's completion",
            .control = HW_NO_CONTROL),
    HW_FLAG("version", HwCommonOptions, version, "Print the version", .control = HW_NO_CONTROL),
    {0},
};

static HwSettings *settings_of(const HwCommand *command, const HwStage *stage)
{
    for (int i = 0; i < command->call_count; i++) {
        if (command->calls[i].stage == stage) {
            return command->calls[i].settings;
        }
    }
    return stage ? command->fallback.settings : command->common_settings;
}

static bool read_arguments(HwCommand *command, const HwTool *tool, poptContext parser,
                           const GArray *spellings, GError **error)
{
    int code = 0;
    while ((code = poptGetNextOpt(parser)) > 0) {
        const HwSpelling *spelling = &g_array_index(spellings, HwSpelling, code - 1);
        g_autofree char *value = poptGetOptArg(parser);
        const HwOption *rival = hw_spelling_rival(tool, spelling);
        bool theirs = rival && value && hw_word_index(rival->choices, value) >= 0;
        hw_settings_give(settings_of(command, theirs ? tool->fallback : spelling->stage),
                         theirs ? rival : spelling->option, value ? value : "");
    }
    if (code < -1) {
        return hw_fail_usage(error, "%s: %s; see --help", poptBadOption(parser, 0),
                             poptStrerror(code));
    }
    command->input = g_strdup(poptGetArg(parser));
    const char *extra = poptGetArg(parser);
    if (command->input &&
        ((*tool->stages)->invent ||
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
    *command = (HwCommand){.common_settings = hw_settings_new(), .call_count = 1};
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

    g_autoptr(GArray) spellings = hw_tool_spellings(tool);
    g_autofree struct poptOption *table = g_new0(struct poptOption, spellings->len + 1);
    for (guint i = 0; i < spellings->len; i++) {
        const HwSpelling *spelling = &g_array_index(spellings, HwSpelling, i);
        table[i] = (struct poptOption){
            .longName = spelling->name,
            .shortName = spelling->letter,
            .argInfo = spelling->option->type == HW_OPTION_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = (int)i + 1};
    }
    g_autofree const char **words = g_memdup2(argv, ((size_t)argc + 1) * sizeof *argv);
    poptContext parser = poptGetContext(NULL, argc, words, table, 0);
    bool parsed = read_arguments(command, tool, parser, spellings, error);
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
