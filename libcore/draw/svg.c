/* cairo's SVG has no named groups, so each layer is drawn as a document of its own, and the bodies
 * of those are put together. */
#include "draw/formats.h"

#include <cairo-svg.h>
#include <jpeglib.h>
#include <stdlib.h>

/* librsvg refuses an embedded picture over 10 MB, and Base64 adds a third. */
enum { MAX_PICTURE_BYTES = 7000000, BEST_QUALITY = 92 };

static unsigned long compress(const HwScene *scene, int quality, unsigned char **jpeg)
{
    struct jpeg_compress_struct job;
    struct jpeg_error_mgr errors;
    unsigned long size = 0;
    job.err = jpeg_std_error(&errors);
    jpeg_create_compress(&job);
    jpeg_mem_dest(&job, jpeg, &size);
    job.image_width = (JDIMENSION)scene->ground_size.width;
    job.image_height = (JDIMENSION)scene->ground_size.height;
    job.input_components = 4;
    job.in_color_space = G_BYTE_ORDER == G_LITTLE_ENDIAN ? JCS_EXT_BGRX : JCS_EXT_XRGB;
    jpeg_set_defaults(&job);
    jpeg_set_quality(&job, quality, TRUE);
    job.comp_info[0].h_samp_factor = job.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&job, TRUE);
    for (int y = 0; y < scene->ground_size.height; y++) {
        jpeg_write_scanlines(
            &job, &(JSAMPROW){(JSAMPROW)(scene->ground + hw_cell(scene->ground_size, 0, y))}, 1);
    }
    jpeg_finish_compress(&job);
    jpeg_destroy_compress(&job);
    return size;
}

static void paint_ground(cairo_t *cairo, const HwScene *scene)
{
    unsigned char *jpeg = NULL;
    unsigned long size = compress(scene, BEST_QUALITY, &jpeg);
    for (int quality = BEST_QUALITY - 15; size > MAX_PICTURE_BYTES && quality > 0; quality -= 15) {
        free(g_steal_pointer(&jpeg));
        size = compress(scene, quality, &jpeg);
    }
    cairo_surface_t *picture = hw_ground_surface(scene);
    cairo_surface_set_mime_data(picture, CAIRO_MIME_TYPE_JPEG, jpeg, size, free, jpeg);
    hw_paint_ground(cairo, scene, picture);
    cairo_surface_destroy(picture);
}

static cairo_status_t gather(void *text, const unsigned char *data, unsigned int size)
{
    g_string_append_len(text, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* `layer` is NULL for the ground. */
static void append_layer(GString *svg, const HwScene *scene, const HwSceneLayer *layer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(gather, text, scene->size.width, scene->size.height);
    cairo_t *cairo = cairo_create(surface);
    if (layer) {
        hw_paint_layer(cairo, layer);
    } else {
        paint_ground(cairo, scene);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    const char *name = layer ? layer->name : "ground";
    g_string_append_printf(svg, "<g id=\"%s\" inkscape:groupmode=\"layer\" inkscape:label=\"%s\">",
                           name, name);
    const char *at = strchr(strstr(text->str, "<svg"), '>') + 1, *end = g_strrstr(at, "</svg>");
    /* Every document numbers its ids from the start, so they get the layer's name in front. */
    for (const char *next = at; next < end; next++) {
        if (*next == '#' || (*next == '"' && strncmp(next - 4, " id=", 4) == 0)) {
            g_string_append_len(svg, at, next + 1 - at);
            g_string_append_printf(svg, "%s-", name);
            at = next + 1;
        }
    }
    g_string_append_len(svg, at, end - at);
    g_string_append(svg, "</g>\n");
}

void hw_write_svg(const HwScene *scene, HwOutput *output)
{
    g_autoptr(GString) svg = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" version=\"1.1\">\n",
        scene->size.width, scene->size.height, scene->size.width, scene->size.height);
    append_layer(svg, scene, NULL);
    for (guint i = 0; i < scene->layers->len; i++) {
        const HwSceneLayer *layer = &g_array_index(scene->layers, HwSceneLayer, i);
        if (layer->shapes->len > 0) {
            append_layer(svg, scene, layer);
        }
    }
    g_string_append(svg, "</svg>\n");
    hw_output_write(output, svg->str, svg->len);
}
