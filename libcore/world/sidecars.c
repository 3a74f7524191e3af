#include "world/sidecars.h"

enum { MAX_HEADING = 128 };

GBytes *hw_sidecars_pack(const HwWorld *world)
{
    g_autoptr(GPtrArray) sidecars = hw_world_all_sidecars(world);
    GString *packed = g_string_new(NULL);
    for (guint i = 0; i < sidecars->len; i++) {
        const HwSidecar *sidecar = sidecars->pdata[i];
        size_t size = 0;
        const char *data = g_bytes_get_data(sidecar->bytes, &size);
        g_string_append_printf(packed, "%zu %s\n", size, sidecar->name);
        g_string_append_len(packed, data, (gssize)size);
    }
    return g_string_free_to_bytes(packed);
}

/* Names become file names, so none may lead out of a folder or hide in it. */
static bool is_plain_name(const char *name)
{
    return g_ascii_isalnum(*name) &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.")];
}

/* Moves `offset` past the sidecar. */
static bool unpack_one(HwWorld *world, GBytes *packed, size_t *offset)
{
    size_t size = 0;
    const char *start = (const char *)g_bytes_get_data(packed, &size) + *offset;
    const char *end = memchr(start, '\n', MIN(size - *offset, MAX_HEADING));
    if (!end) {
        return false;
    }
    g_autofree char *heading = g_strndup(start, (size_t)(end - start));
    char *rest = NULL;
    guint64 length = g_ascii_strtoull(heading, &rest, 10);
    *offset += (size_t)(end - start) + 1;
    if (*rest != ' ' || !is_plain_name(rest + 1) || hw_is_layer_name(rest + 1) ||
        length > size - *offset) {
        return false;
    }
    hw_world_set_sidecar(world, rest + 1, g_bytes_new_from_bytes(packed, *offset, length));
    *offset += length;
    return true;
}

bool hw_sidecars_unpack(HwWorld *world, GBytes *packed, GError **error)
{
    bool whole = true;
    for (size_t offset = 0; whole && offset < g_bytes_get_size(packed);) {
        whole = unpack_one(world, packed, &offset);
    }
    GBytes *record = hw_world_sidecar(world, HW_RECORD);
    if (record && !hw_record_read(&world->record, record, error)) {
        return false;
    }
    hw_world_drop(world, HW_RECORD);
    return (whole && record) || hw_fail(error, "the world's sidecars are damaged; make it again");
}

bool hw_sidecars_save(const HwWorld *world, const char *folder, HwOutput *output, GError **error)
{
    g_autoptr(GPtrArray) sidecars = hw_world_all_sidecars(world);
    for (guint i = 0; i < sidecars->len; i++) {
        const HwSidecar *sidecar = sidecars->pdata[i];
        if (!hw_output_add_file(output, folder, sidecar->name, sidecar->bytes, error)) {
            return false;
        }
    }
    return true;
}
