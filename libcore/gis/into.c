#include "gis/into.h"

#include "terrain/rivers.h"
#include "world/stream.h"

/* The world's own name for what the user calls `name`; the caller frees it. */
static char *find_name(const HwWorld *world, const char *name, GError **error)
{
    g_autofree char *sidecar =
        g_str_has_suffix(name, ".geojson") ? g_strdup(name) : g_strconcat(name, ".geojson", NULL);
    if (hw_world_layer(world, name)) {
        return g_strdup(name);
    }
    if (hw_world_sidecar(world, sidecar)) {
        return g_steal_pointer(&sidecar);
    }
    (void)hw_fail(error, "the world has no layer or GeoJSON sidecar '%s'; hw-info lists them",
                  name);
    return NULL;
}

static bool lists(GStrv names, const char *name)
{
    return g_strv_contains((const char *const *)names, name);
}

static const HwStep *first_maker(const HwRecord *record, const char *name)
{
    for (guint i = 0; i < record->steps->len; i++) {
        const HwStep *step = record->steps->pdata[i];
        if (lists(step->makes, name)) {
            return step;
        }
    }
    return NULL;
}

/* What later stages only brought up to date stays: if it were missing, the stage that first made
 * it would run again, and undo the edit. So would hw-rivers, which writes the lakes anew. */
static bool is_stale(const HwRecord *record, const HwStep *step, const char *made,
                     const void *edited)
{
    return lists(step->reads, edited) && first_maker(record, made) == step &&
           !(strcmp(edited, HW_LAKES) == 0 && lists(step->makes, HW_LAKES));
}

/* As `--into -`, so that the pipe which hw-info prints can be run. */
static void record_step(HwWorld *world, const char *name, const HwInput *edited)
{
    HwStep *step = g_new(HwStep, 1);
    *step = (HwStep){g_strdup("import"),
                     edited->path ? g_filename_display_basename(edited->path) : g_strdup("EDITED"),
                     world->record.seed,
                     hw_settings_new(),
                     g_new0(char *, 1),
                     g_new0(char *, 2)};
    step->makes[0] = g_strdup(name);
    hw_settings_set(step->settings, "into", "-");
    hw_settings_set(step->settings, "layer", name);
    g_ptr_array_add(world->record.steps, step);
}

HwWorld *hw_import_into(const char *path, const char *name, const HwInput *edited, HwReport *report,
                        GError **error)
{
    g_auto(HwInput) input = {0};
    g_autoptr(HwWorld) world =
        hw_input_open(&input, path, error) ? hw_stream_read(&input, error) : NULL;
    g_autofree char *own = world ? find_name(world, name, error) : NULL;
    if (!own) {
        return NULL;
    }
    /* Lakes that were found later would make the climate stale, edit and all. */
    if (g_strv_contains(HW_NAMES(HW_TEMPERATURE, HW_RAINFALL, HW_BIOME), own) &&
        !hw_stage_provide(&hw_rivers_stage, world, report, error)) {
        return NULL;
    }
    if (!(hw_world_layer(world, own) ? hw_put_back_raster : hw_put_back_features)(world, own,
                                                                                  edited, error)) {
        return NULL;
    }
    hw_drop_stale(world, is_stale, own, report);
    record_step(world, own, edited);
    return g_steal_pointer(&world);
}
