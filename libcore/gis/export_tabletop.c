/* A picture whose hexes lie exactly under the grid of Foundry or Roll20. */
#include "gis/exports.h"

#include "draw/formats.h"
#include "draw/page.h"
#include "gis/playing_grid.h"

enum { ROLL20_UNIT = 70, FOUNDRY_GRID = 100 /* px */, FOUNDRY_ODD_COLUMNS = 4 };

/* Both have the first hex's left corner on the edge. Foundry has its middle on the top edge, and
 * Roll20 all of it below that. */
static HwPage page_for(const HwWorld *world, const HwHexGrid *hexes, int grid, bool foundry)
{
    double pitch = grid * HW_COLUMN_PITCH, drop = foundry ? 0 : 0.5;
    HwPoint scale = {pitch / hexes->size.x, grid / hexes->size.y}, first = hw_hex_centre(hexes, 0),
            corner = {2 * pitch / 3 - first.x * scale.x, drop * grid - first.y * scale.y};
    HwGrid sheet = {(int)MIN(ceil((hexes->grid.width + 1.0 / 3) * pitch), G_MAXINT),
                    (int)ceil((hexes->grid.height + drop) * grid), false};
    if (!foundry) { /* a page is whole units */
        sheet = (HwGrid){(sheet.width + grid - 1) / grid * grid,
                         (sheet.height + grid - 1) / grid * grid, false};
    }
    return (HwPage){hw_longer_side(sheet), HW_MAX_SHEET_SIDE, .sheet = sheet,
                    .map = {round(corner.x), round(corner.y),
                            round(corner.x + world->grid.width * scale.x),
                            round(corner.y + world->grid.height * scale.y)}};
}

static bool write_scene(const HwExport *job, HwGrid sheet, int grid, double miles, GError **error)
{
    g_autofree char *picture = g_filename_display_basename(job->output->path);
    g_autofree char *name = g_strndup(picture, (size_t)(strrchr(picture, '.') - picture));
    g_autoptr(json_t) scene =
        json_pack("{s:s, s:i, s:i, s:i, s:{s:s}, s:{s:i, s:i, s:f, s:s}, s:b}", "name", name,
                  "width", sheet.width, "height", sheet.height, "padding", 0, "background", "src",
                  picture, "grid", "type", FOUNDRY_ODD_COLUMNS, "size", grid, "distance",
                  round(1000 * miles) / 1000, "units", "mi", "tokenVision", false);
    g_autoptr(GBytes) text = hw_json_text(scene);
    return hw_export_file(job, "scene.json", text, error);
}

bool hw_export_tabletop(const HwExport *job, GError **error)
{
    const HwWorld *world = job->world;
    bool foundry = job->options->format == HW_EXPORT_FOUNDRY;
    int usual = foundry ? FOUNDRY_GRID : ROLL20_UNIT,
        grid = job->options->grid > 0 ? job->options->grid : usual;
    HwHexGrid hexes = hw_playing_grid(world);
    HwPage page = page_for(world, &hexes, grid, foundry);
    if (page.side > HW_MAX_SHEET_SIDE) {
        return hw_fail(
            error, "the picture would be %d px long, and the limit is %d; give a smaller --grid",
            page.side, HW_MAX_SHEET_SIDE);
    }
    if (!hw_world_has(world, HW_WATER)) {
        return hw_fail(error, "the world has no sea or hexes yet; run hw-settle first");
    }
    HwStyle style;
    if (!hw_style_read(&style, job->options->style ? job->options->style : "hex", error)) {
        return false;
    }
    style.layers = (style.layers & ((1U << HW_LAYER_FRAME) - 1)) | 1U << HW_LAYER_PAPER;
    g_auto(HwView) view = {0};
    g_auto(HwScene) scene = {0};
    double miles = hexes.across / HW_MILE;
    if (!hw_view_open(&view, world, NULL, (double)NAN, false, error) ||
        !hw_draw_map(&scene, &view, &style, &page, error) ||
        (foundry && !write_scene(job, page.sheet, grid, miles, error))) {
        return false;
    }
    hw_write_png(&scene, job->output);
    if (foundry) {
        hw_note(job->report,
                "Grid Type Hexagonal Columns - Odd, Grid Size %d, Padding 0, Distance %.3g mi",
                grid, miles);
    } else {
        hw_note(job->report,
                "make the page %d by %d cells, with the grid Hex (H) and a cell of %.3g mi, and "
                "stretch the picture over it",
                page.sheet.width / grid, page.sheet.height / grid, miles);
    }
    return true;
}
