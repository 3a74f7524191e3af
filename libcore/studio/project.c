#include "studio/project.h"

#include "base/text_file.h"

#include <errno.h>
#include <unistd.h>

static const HwStage every_tool = {.name = "every",
                                   .summary = "What all the tools share",
                                   .options = hw_common_options,
                                   .options_size = sizeof(HwCommonOptions)};

static HwCall *call_named(const HwProject *project, const char *stage)
{
    for (int i = 0; i < project->call_count; i++) {
        if (g_strcmp0(project->calls[i].stage->name, stage) == 0) {
            return &project->calls[i];
        }
    }
    return NULL;
}

static const HwOption *control_named(const HwCall *call, const char *name)
{
    const HwOption *option = call ? hw_option_named(call->stage->options, name) : NULL;
    return option && option->control != HW_NO_CONTROL ? option : NULL;
}

static bool is_built_in(const HwOption *option, const char *value)
{
    return option->choices && hw_word_index(option->choices, value) >= 0;
}

/* It takes the place of any option that it excludes. */
static void choose(const HwCall *call, const HwOption *option, const char *value)
{
    for (const HwOption *other = call->stage->options; value && other->name; other++) {
        if (option->group && g_strcmp0(other->group, option->group) == 0) {
            g_tree_remove(call->settings, other->name);
        }
    }
    if (value) {
        hw_settings_set(call->settings, option->name, value);
    } else {
        g_tree_remove(call->settings, option->name);
    }
}

static bool check_settings(const HwCall *call, GError **error)
{
    g_auto(HwCall) trial = {call->stage, hw_settings_copy(call->settings), NULL};
    return hw_call_read_options(&trial, error);
}

/* A setting from the user's own file or command line, which alone may name files. */
static bool adopt(HwProject *project, const HwCall *call, const char *name, const char *value)
{
    const HwOption *option = control_named(call, name);
    if (!option || !value || !g_utf8_validate(value, -1, NULL)) {
        return false;
    }
    if (hw_option_names_files(option) && !is_built_in(option, value)) {
        g_hash_table_insert(project->named_files, GSIZE_TO_POINTER(option), g_strdup(value));
    }
    choose(call, option, value);
    return true;
}

static bool load(HwProject *project, GError **error)
{
    g_autofree char *text = hw_read_text_file(project->saved, error);
    json_error_t problem;
    g_autoptr(json_t) stages = text ? json_loads(text, 0, &problem) : NULL;
    if (!json_is_object(stages)) {
        return text &&
               hw_fail(error, "%s is not a JSON object; mend it, or delete it to start anew",
                       project->saved);
    }
    const char *stage = NULL, *name = NULL;
    json_t *settings = NULL, *value = NULL;
    json_object_foreach(stages, stage, settings)
    {
        json_object_foreach(settings, name, value)
        {
            if (!adopt(project, call_named(project, stage), name, json_string_value(value))) {
                return hw_fail(error, "%s: '%s' in '%s' is not an option with a text; take it out",
                               project->saved, name, stage);
            }
        }
    }
    return true;
}

/* The paths of an option, one a line, as they are from `folder`. The caller frees it. */
static char *seen_from_folder(const char *paths, const char *folder)
{
    g_auto(GStrv) each = g_strsplit(paths, "\n", -1);
    g_autofree char *inside = g_strconcat(folder, "/", NULL);
    for (char **path = each; *path; path++) {
        g_autofree char *whole = g_canonicalize_filename(*path, NULL);
        g_free(*path);
        *path = g_strdup(whole + (g_str_has_prefix(whole, inside) ? strlen(inside) : 0));
    }
    return g_strjoinv("\n", each);
}

static bool take_typed(HwProject *project, const HwCall *typed, const char *folder, GError **error)
{
    const HwCall *call = call_named(project, typed->stage->name);
    for (GTreeNode *at = g_tree_node_first(typed->settings); at; at = g_tree_node_next(at)) {
        const char *name = g_tree_node_key(at), *value = g_tree_node_value(at);
        const HwOption *option = hw_option_named(typed->stage->options, name);
        g_autofree char *moved = hw_option_names_files(option) && !is_built_in(option, value)
                                     ? seen_from_folder(value, folder)
                                     : g_strdup(value);
        if (!adopt(project, call, name, moved) && typed->stage != &every_tool) {
            return hw_fail_usage(error, "--%s of hw-%s has no use %s", name, typed->stage->name,
                                 call ? "in the studio" : "with this input");
        }
    }
    return check_settings(typed, error);
}

static void name_files(HwProject *project, const char *input)
{
    project->image = input ? g_path_get_basename(input) : NULL;
    const char *file = input ? project->image : "generated", *ending = strrchr(file, '.');
    project->name =
        g_strndup(file, ending && ending > file ? (size_t)(ending - file) : strlen(file));
    project->saved = g_strconcat(project->name, ".studio.json", NULL);
    project->adjustment = g_strconcat(project->name, ".adjust.png", NULL);
    project->towns = g_strconcat(project->name, ".towns.csv", NULL);
}

bool hw_project_open(HwProject *project, const HwTool *tool, const HwCommand *command,
                     GError **error)
{
    const char *input = command->input;
    *project = (HwProject){
        .tool = tool,
        .calls = g_new(HwCall, (gsize)command->call_count),
        .named_files = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .shelved = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_tree_unref)};
    project->calls[project->call_count++] = hw_call_new(&every_tool);
    for (int i = 0; i < command->call_count - 1; i++) {
        project->calls[project->call_count++] =
            hw_call_new(i == 0 && !input ? tool->fallback : command->calls[i].stage);
    }
    name_files(project, input);
    if (input && (!g_file_test(input, G_FILE_TEST_IS_REGULAR) ||
                  !g_utf8_validate(project->image, -1, NULL) || strchr(project->image, '\n'))) {
        return hw_fail(error, "%s is not a file with a plain name; check the path", input);
    }
    g_autofree char *near = input ? g_path_get_dirname(input) : g_strdup(".");
    g_autofree char *folder = g_canonicalize_filename(near, NULL);
    g_autofree char *name = g_steal_pointer(&project->saved);
    project->saved = g_build_filename(folder, name, NULL);

    bool open = (!g_file_test(project->saved, G_FILE_TEST_EXISTS) || load(project, error)) &&
                take_typed(project, &(HwCall){&every_tool, command->common_settings, NULL}, folder,
                           error) &&
                take_typed(project, &command->fallback, folder, error);
    for (int i = 0; open && i < command->call_count - 1; i++) {
        open = take_typed(project, &command->calls[i], folder, error);
    }
    return open &&
           (chdir(folder) == 0 || hw_fail(error, "cannot enter %s: %s", folder, strerror(errno)));
}

void hw_project_clear(HwProject *project)
{
    for (int i = 0; i < project->call_count; i++) {
        hw_call_clear(&project->calls[i]);
    }
    g_free(project->calls);
    g_free(project->image);
    g_free(project->name);
    g_free(project->saved);
    g_free(project->adjustment);
    g_free(project->towns);
    g_clear_pointer(&project->named_files, g_hash_table_unref);
    g_clear_pointer(&project->shelved, g_hash_table_unref);
    hw_forget_rewritings(&project->undoing);
}

json_t *hw_project_settings(const HwProject *project)
{
    json_t *stages = json_object();
    for (int i = 0; i < project->call_count; i++) {
        if (g_tree_nnodes(project->calls[i].settings) > 0) {
            json_t *settings = json_object();
            for (GTreeNode *at = g_tree_node_first(project->calls[i].settings); at;
                 at = g_tree_node_next(at)) {
                json_object_set_new(settings, g_tree_node_key(at),
                                    json_string(g_tree_node_value(at)));
            }
            json_object_set_new(stages, project->calls[i].stage->name, settings);
        }
    }
    return stages;
}

static bool save(const HwProject *project, GError **error)
{
    g_autoptr(json_t) stages = hw_project_settings(project);
    g_autoptr(GBytes) text = hw_json_text(stages);
    return hw_replace_file(project->saved, text, error);
}

static bool set_option(const HwProject *project, const HwCall *call, const char *name,
                       const char *value, GError **error)
{
    const HwOption *option = control_named(call, name);
    if (!option) {
        return hw_fail_usage(error, "hw-%s has no control called %s", call->stage->name, name);
    }
    if (value && hw_option_names_files(option)) {
        if (!is_built_in(option, value) &&
            g_strcmp0(value, g_hash_table_lookup(project->named_files, option)) != 0) {
            return hw_fail_usage(error, "name the file when you start: hw-studio --%s FILE", name);
        }
    } else if (value && (strchr(value, '\n') || !*value != (option->type == HW_OPTION_FLAG))) {
        return hw_fail_usage(error, "--%s takes %s", name,
                             option->type == HW_OPTION_FLAG ? "no value" : "one line of text");
    }
    /* An optional stage with no settings would be off. */
    bool keeps_on = !value && hw_tool_may_skip(project->tool, call->stage);
    choose(call, option, keeps_on ? option->fallback : value);
    return check_settings(call, error);
}

/* A stage that is switched on again has the settings that it had. */
static void switch_on(const HwProject *project, const HwCall *call)
{
    if (!hw_tool_may_skip(project->tool, call->stage) || g_tree_nnodes(call->settings) > 0) {
        return;
    }
    HwSettings *shelved = g_hash_table_lookup(project->shelved, call->stage);
    for (const HwOption *option = call->stage->options; option->name; option++) {
        const char *kept = shelved ? g_tree_lookup(shelved, option->name) : NULL;
        choose(call, option, kept ? kept : option->fallback);
    }
    g_hash_table_remove(project->shelved, call->stage);
}

static bool switch_stage(const HwProject *project, const HwCall *call, bool on, GError **error)
{
    if (!hw_tool_may_skip(project->tool, call->stage)) {
        return hw_fail_usage(error, "hw-%s always runs", call->stage->name);
    }
    if (!on) {
        g_hash_table_insert(project->shelved, GSIZE_TO_POINTER(call->stage),
                            hw_settings_copy(call->settings));
        g_tree_remove_all(call->settings);
    }
    return true;
}

bool hw_project_set(HwProject *project, const char *stage, const char *option, const char *value,
                    GError **error)
{
    HwCall *call = call_named(project, stage);
    if (!call) {
        return hw_fail_usage(error, "the pipe has no such stage");
    }
    g_autoptr(HwSettings) before = hw_settings_copy(call->settings);
    switch_on(project, call);
    if ((option ? set_option(project, call, option, value, error)
                : switch_stage(project, call, value != NULL, error)) &&
        save(project, error)) {
        return true;
    }
    g_tree_unref(call->settings);
    call->settings = g_steal_pointer(&before);
    return false;
}
