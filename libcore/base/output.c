#include "base/output.h"

#include "base/unfinished.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Further files stay open, and so nameless, up to this many: descriptors are scarce. */
enum { MOST_OPEN = 200 };

static bool cannot_write_to(const char *path, int reason, GError **error)
{
    return hw_fail(error, "cannot write %s: %s", path ? path : "standard output", strerror(reason));
}

static bool cannot_write(const HwOutput *output, int reason, GError **error)
{
    return cannot_write_to(output->path, reason, error);
}

bool hw_output_prepare(HwOutput *output, const char *path, GError **error)
{
    static const char *const standard_names[] = {"-", "/dev/stdout", "/dev/fd/1", NULL};
    bool standard = !path || g_strv_contains(standard_names, path);
    *output = (HwOutput){.path = standard ? NULL : path};
    if (standard) {
        return true;
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !*path)) {
        return cannot_write(output, errno, error);
    }
    if (exists && S_ISDIR(status.st_mode)) {
        return cannot_write(output, EISDIR, error);
    }
    if (exists && access(path, W_OK) != 0) {
        return cannot_write(output, errno, error);
    }
    if (exists && !S_ISREG(status.st_mode)) {
        return true;
    }
    /* Replace what a link points to, not the link. */
    output->target = exists ? realpath(path, NULL) : strdup(path);
    g_autofree char *folder = output->target ? g_path_get_dirname(output->target) : NULL;
    return (folder && access(folder, W_OK) == 0) || cannot_write(output, errno, error);
}

static bool is_spared(const GArray *spared, const char *target)
{
    struct stat status;
    bool found = false, exists = spared && target && stat(target, &status) == 0;
    for (guint i = 0; exists && i < spared->len; i++) {
        const struct stat *input = &g_array_index(spared, struct stat, i);
        found |= input->st_dev == status.st_dev && input->st_ino == status.st_ino;
    }
    return found;
}

bool hw_output_spare(HwOutput *output, const char *path, GError **error)
{
    struct stat status;
    if ((path && strcmp(path, "-") != 0 ? stat(path, &status) : fstat(STDIN_FILENO, &status)) ==
        0) {
        output->spared = output->spared ? output->spared : g_array_new(FALSE, FALSE, sizeof status);
        g_array_append_val(output->spared, status);
    }
    return !is_spared(output->spared, output->target) ||
           hw_fail_usage(error, "%s is an input, and would be lost; give -o another name",
                         output->path);
}

static void discard(void *file) { hw_unfinished_free(file); }

static GPtrArray *unfinished_of(HwOutput *output)
{
    if (!output->unfinished) {
        output->unfinished = g_ptr_array_new_with_free_func(discard);
    }
    return output->unfinished;
}

static FILE *open_unfinished(HwOutput *output)
{
    HwUnfinished *file = hw_unfinished_new(output->target);
    if (!file) {
        return NULL;
    }
    g_ptr_array_add(unfinished_of(output), file);
    return hw_unfinished_stream(file);
}

static FILE *open_file(HwOutput *output)
{
    if (output->path) {
        return output->target ? open_unfinished(output) : fopen(output->path, "wb");
    }
#ifdef F_SETPIPE_SZ
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
    return stdout;
}

void hw_output_write(HwOutput *output, const void *data, size_t size)
{
    if (output->failure) {
        return;
    }
    if (!output->file) {
        output->file = open_file(output);
    }
    if (!output->file || fwrite(data, 1, size, output->file) != size) {
        output->failure = errno;
    }
}

static bool flush(HwOutput *output, GError **error)
{
    hw_output_write(output, "", 0);
    if (!output->failure && fflush(output->file) != 0) {
        output->failure = errno;
    }
    if (output->failure == EPIPE) {
        return hw_fail_elsewhere(error);
    }
    return !output->failure || cannot_write(output, output->failure, error);
}

static bool holds(const char *path, GBytes *bytes)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) old = file ? g_mapped_file_get_bytes(file) : NULL;
    return old && g_bytes_equal(old, bytes);
}

bool hw_output_add_file(HwOutput *output, const char *folder, const char *name, GBytes *bytes,
                        GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return hw_fail(error, "cannot make the folder %s: %s", folder, strerror(errno));
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_auto(HwOutput) further = {0};
    if (!hw_output_prepare(&further, path, error)) {
        return false;
    }
    if (is_spared(output->spared, further.target) && !holds(path, bytes)) {
        return hw_fail_usage(error, "%s is an input, and would be lost; move it out of %s", path,
                             folder);
    }
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    hw_output_write(&further, size ? data : "", size);
    if (!flush(&further, error)) {
        return false;
    }
    if (!further.target) {
        return true;
    }
    HwUnfinished *file = g_ptr_array_steal_index(further.unfinished, 0);
    g_ptr_array_insert(unfinished_of(output), 0, file);
    return output->unfinished->len <= MOST_OPEN || hw_unfinished_close(file) ||
           cannot_write(&further, errno, error);
}

/* The output itself comes last, so that Make, or the next tool, finds the rest in place. */
bool hw_output_commit(HwOutput *output, GError **error)
{
    if (!flush(output, error)) {
        return false;
    }
    guint count = output->unfinished ? output->unfinished->len : 0;
    HwUnfinished **files = count ? (HwUnfinished **)output->unfinished->pdata : NULL;
    for (guint i = 0; i < count; i++) {
        if (!hw_unfinished_close(files[i])) {
            return cannot_write_to(hw_unfinished_target(files[i]), errno, error);
        }
    }
    guint installed = hw_unfinished_install(files, count);
    if (installed < count) {
        return cannot_write_to(hw_unfinished_target(files[installed]), errno, error);
    }
    FILE *file = g_steal_pointer(&output->file);
    return output->target || fclose(file) == 0 || cannot_write(output, errno, error);
}

void hw_output_clear(HwOutput *output)
{
    if (output->file && output->path && !output->target) {
        (void)fclose(output->file);
    }
    g_clear_pointer(&output->unfinished, g_ptr_array_unref);
    g_clear_pointer(&output->spared, g_array_unref);
    free(output->target);
    *output = (HwOutput){0};
}
