/* Each file of found/TARGET once broke a reader or a tool. Its name says what is true now, and its
 * ending whether the tools take it or refuse it. */
#include "targets.h"

static void replay(const void *path)
{
    g_autofree char *data = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    size_t size = 0;
    g_auto(Trial) trial = {0};
    g_assert_true(g_file_get_contents(path, &data, &size, NULL) && trial_open(&trial, data, size));
    target_named(strrchr(folder, '/') + 1)(&trial);
    g_assert_cmpint(trial_run(&trial) != 0, ==, g_str_has_suffix(path, ".refused"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, >, 1);
    for (char **path = argv + 1; *path; path++) {
        g_test_add_data_func(g_strrstr(*path, "/found/"), *path, replay);
    }
    trials_begin();
    int status = g_test_run();
    trials_end();
    return status;
}
