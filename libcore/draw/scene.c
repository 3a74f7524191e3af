#include "draw/scene.h"

#include "draw/path.h"

static void clear_shape(void *data)
{
    HwShape *shape = data;
    g_array_unref(shape->path);
    if (shape->clip) {
        g_array_unref(shape->clip);
    }
}

void hw_scene_clear(HwScene *scene)
{
    for (guint i = 0; scene->layers && i < scene->layers->len; i++) {
        g_array_unref(g_array_index(scene->layers, HwSceneLayer, i).shapes);
    }
    if (scene->layers) {
        g_array_unref(scene->layers);
    }
    g_free(scene->ground);
}

void hw_scene_begin_layer(HwScene *scene, const char *name)
{
    HwSceneLayer layer = {name, g_array_new(FALSE, FALSE, sizeof(HwShape))};
    g_array_set_clear_func(layer.shapes, clear_shape);
    g_array_append_val(scene->layers, layer);
}

void hw_scene_add_clipped(HwScene *scene, HwPath *path, HwPaint paint, HwPath *clip)
{
    if (path->len == 0) {
        return;
    }
    HwShape shape = {g_array_ref(path), paint, clip ? g_array_ref(clip) : NULL,
                     hw_box_grown(hw_path_bounds(path), paint.width + 1)};
    g_array_append_val(g_array_index(scene->layers, HwSceneLayer, scene->layers->len - 1).shapes,
                       shape);
}

void hw_scene_add(HwScene *scene, HwPath *path, HwPaint paint)
{
    hw_scene_add_clipped(scene, path, paint, NULL);
}

static void set_colour(cairo_t *cairo, HwColour colour)
{
    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0,
                          (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
}

void hw_set_path(cairo_t *cairo, const HwPath *path)
{
    cairo_new_path(cairo);
    cairo_append_path(cairo,
                      &(cairo_path_t){CAIRO_STATUS_SUCCESS, (cairo_path_data_t *)(void *)path->data,
                                      (int)path->len});
}

static void paint_shape(cairo_t *cairo, const HwShape *shape)
{
    const HwPaint *paint = &shape->paint;
    cairo_save(cairo);
    if (shape->clip) {
        hw_set_path(cairo, shape->clip);
        cairo_clip(cairo);
    }
    hw_set_path(cairo, shape->path);
    if (paint->fill) {
        set_colour(cairo, paint->fill);
        cairo_fill_preserve(cairo);
    }
    if (paint->line) {
        int dashes = 0;
        while (dashes < (int)G_N_ELEMENTS(paint->dash) && paint->dash[dashes] > 0) {
            dashes++;
        }
        cairo_set_dash(cairo, paint->dash, dashes, 0);
        cairo_set_line_width(cairo, paint->width);
        set_colour(cairo, paint->line);
        cairo_stroke(cairo);
    }
    cairo_restore(cairo);
}

void hw_paint_layer(cairo_t *cairo, const HwSceneLayer *layer)
{
    HwBox seen;
    cairo_clip_extents(cairo, &seen.left, &seen.top, &seen.right, &seen.bottom);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < layer->shapes->len; i++) {
        const HwShape *shape = &g_array_index(layer->shapes, HwShape, i);
        if (shape->bounds.bottom >= seen.top && shape->bounds.top <= seen.bottom) {
            paint_shape(cairo, shape);
        }
    }
}

cairo_surface_t *hw_ground_surface(const HwScene *scene)
{
    HwGrid size = scene->ground_size;
    return cairo_image_surface_create_for_data((unsigned char *)scene->ground, CAIRO_FORMAT_RGB24,
                                               size.width, size.height, size.width * 4);
}

void hw_paint_ground(cairo_t *cairo, const HwScene *scene, cairo_surface_t *picture)
{
    HwBox map = scene->map;
    HwGrid size = scene->ground_size;
    cairo_save(cairo);
    cairo_translate(cairo, map.left, map.top);
    cairo_scale(cairo, (map.right - map.left) / size.width, (map.bottom - map.top) / size.height);
    cairo_set_source_surface(cairo, picture, 0, 0);
    /* Padding keeps a stretched picture from fading at its edge; SVG has no such thing. */
    if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE) {
        cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    }
    cairo_paint(cairo);
    cairo_restore(cairo);
}
