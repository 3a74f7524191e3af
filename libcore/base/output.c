#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *volatile unfinished;

static void remove_unfinished(int number)
{
    if (unfinished) {
        unlink(unfinished);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_if_interrupted(char *path)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    unfinished = path;
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        if (signal(signals[i], remove_unfinished) == SIG_IGN) {
            signal(signals[i], SIG_IGN);
        }
    }
}

static bool cannot_write(const HwOutput *output, int reason, GError **error)
{
    return hw_fail(error, "cannot write %s: %s", output->path ? output->path : "standard output",
                   strerror(reason));
}

bool hw_output_prepare(HwOutput *output, const char *path, GError **error)
{
    bool standard = !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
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

static FILE *open_temporary(HwOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    output->temporary = g_build_filename(folder, ".hw-XXXXXX", NULL);
    remove_if_interrupted(output->temporary);
    int descriptor = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, 0666);
    struct stat old;
    if (descriptor >= 0 && stat(output->target, &old) == 0) {
        fchmod(descriptor, old.st_mode & 0777);
    }
    return descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
}

static FILE *open_file(HwOutput *output)
{
    if (output->path) {
        return output->target ? open_temporary(output) : fopen(output->path, "wb");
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

bool hw_output_commit(HwOutput *output, GError **error)
{
    hw_output_write(output, "", 0);
    if (output->file && fclose(g_steal_pointer(&output->file)) != 0 && !output->failure) {
        output->failure = errno;
    }
    if (!output->failure && output->target && rename(output->temporary, output->target) != 0) {
        output->failure = errno;
    }
    if (output->failure == EPIPE) {
        return hw_fail_elsewhere(error);
    }
    if (output->failure) {
        return cannot_write(output, output->failure, error);
    }
    if (output->temporary) {
        unfinished = NULL;
        g_free(g_steal_pointer(&output->temporary));
    }
    return true;
}

void hw_output_clear(HwOutput *output)
{
    if (output->file && output->path) {
        (void)fclose(output->file);
    }
    if (output->temporary) {
        unlink(output->temporary);
        unfinished = NULL;
    }
    g_free(output->temporary);
    free(output->target);
    *output = (HwOutput){0};
}
