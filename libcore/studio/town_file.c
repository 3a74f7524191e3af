#include "studio/town_file.h"

#include "base/table.h"
#include "base/text_file.h"

static const char *const headings[] = {"name", "rank", "px", "py", "was", NULL};

/* An array with an object for each row; the first has the headings for its texts. */
static json_t *read_rows(const HwProject *project, GError **error)
{
    g_auto(HwTable) table = {0};
    g_autofree char *text = g_file_test(project->towns, G_FILE_TEST_EXISTS)
                                ? hw_read_text_file(project->towns, error)
                                : g_strdup("name,rank");
    if (!text || !hw_read_table(&table, text, project->towns, HW_NAMES("name"), error)) {
        return NULL;
    }
    json_t *header = json_object(), *rows = json_pack("[o]", header);
    for (char **heading = table.header; *heading; heading++) {
        json_object_set_new(header, *heading, json_string(*heading));
    }
    for (const char *const *heading = headings; *heading; heading++) {
        json_object_set_new(header, *heading, json_string(*heading));
    }
    for (guint i = 0; i < table.rows->len; i++) {
        g_autoptr(json_t) row = json_object();
        GStrv cells = table.rows->pdata[i];
        for (int column = 0; table.header[column]; column++) {
            if (*cells[column]) {
                json_object_set_new(row, table.header[column], json_string(cells[column]));
            }
        }
        if (json_object_size(row) > 0) {
            json_array_append(rows, row);
        }
    }
    return rows;
}

static const char *cell_of(const json_t *rows, size_t row, const char *heading)
{
    const char *text = json_string_value(json_object_get(json_array_get(rows, row), heading));
    return text ? text : "";
}

static bool write_rows(HwProject *project, const json_t *rows, GError **error)
{
    GString *csv = g_string_new(NULL);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const char *heading = NULL;
        const json_t *unused = NULL;
        json_object_foreach(json_array_get(rows, 0), heading, unused)
        {
            hw_append_csv_text(csv, cell_of(rows, row, heading));
            g_string_append_c(csv, ',');
        }
        csv->str[csv->len - 1] = '\n';
    }
    g_autoptr(GBytes) content = g_string_free_to_bytes(csv);
    return hw_project_rewrite(project, project->towns, json_array_size(rows) > 1 ? content : NULL,
                              error);
}

json_t *hw_list_own_towns(const HwProject *project)
{
    g_autoptr(json_t) rows = read_rows(project, NULL);
    json_t *list = json_array();
    for (size_t row = 1; row < json_array_size(rows); row++) {
        json_array_append_new(list, json_pack("{s:s, s:s}", "name", cell_of(rows, row, "name"),
                                              "was", cell_of(rows, row, "was")));
    }
    return list;
}

static json_t *new_row(const HwOwnTown *town, const char *was)
{
    /* Whole numbers would stand for the middle of a pixel. */
    g_autofree char *x = town->rank ? g_strdup_printf("%.3f1", town->pixel.x) : NULL;
    g_autofree char *y = town->rank ? g_strdup_printf("%.3f1", town->pixel.y) : NULL;
    return json_pack("{s:s, s:s?, s:s?, s:s?, s:s?}", "name", town->name, "rank", town->rank, "px",
                     x, "py", y, "was", was);
}

bool hw_add_own_town(HwProject *project, const HwOwnTown *town, GError **error)
{
    g_autoptr(json_t) rows = read_rows(project, error);
    return rows && json_array_append_new(rows, new_row(town, NULL)) == 0 &&
           write_rows(project, rows, error);
}

bool hw_rename_town(HwProject *project, const char *old, const HwOwnTown *town, GError **error)
{
    g_autoptr(json_t) rows = read_rows(project, error);
    if (!rows) {
        return false;
    }
    size_t row = 1;
    while (row < json_array_size(rows) && strcmp(cell_of(rows, row, "name"), old) != 0 &&
           strcmp(cell_of(rows, row, "was"), old) != 0) {
        row++;
    }
    if (row == json_array_size(rows)) {
        json_array_append_new(rows, new_row(town, old));
    }
    json_object_set_new(json_array_get(rows, row), "name", json_string(town->name));
    return write_rows(project, rows, error);
}

bool hw_remove_own_town(HwProject *project, int index, GError **error)
{
    g_autoptr(json_t) rows = read_rows(project, error);
    return rows &&
           ((index >= 0 && json_array_remove(rows, (size_t)index + 1) == 0) ||
            hw_fail(error, "%s has no such row", project->towns)) &&
           write_rows(project, rows, error);
}
