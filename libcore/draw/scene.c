#include "draw/scene.h"

const char *const hw_layer_names[HW_LAYERS + 1] = {
    "paper",     "ground",  "terrain", "theme",     "contours", "nations", "woods",
    "mountains", "borders", "rivers",  "sea",       "lakes",    "no-data", "hexes",
    "roads",     "towns",   "numbers", "lettering", "frame",    "panel",   "title",
    "legend",    "scale",   "credit",  "compass",   "stains",   NULL};

static void clear_shape(void *data)
{
    HwShape *shape = data;
    g_array_unref(shape->path);
    if (shape->clip) {
        g_array_unref(shape->clip);
    }
    if (shape->words) {
        g_free(shape->words->text);
        g_free(shape->words->font);
        g_free(shape->words);
    }
}

HwScene hw_scene_new(uint32_t shown)
{
    HwScene scene = {.dpi = 0};
    for (int layer = 0; layer < HW_LAYERS; layer++) {
        if (shown >> layer & 1) {
            scene.layers[layer] = g_array_new(FALSE, FALSE, sizeof(HwShape));
            g_array_set_clear_func(scene.layers[layer], clear_shape);
        }
    }
    return scene;
}

void hw_scene_clear(HwScene *scene)
{
    for (int layer = 0; layer < HW_LAYERS; layer++) {
        if (scene->layers[layer]) {
            g_array_unref(scene->layers[layer]);
        }
    }
    if (scene->ground.source) {
        scene->ground.free(scene->ground.source);
    }
}

void hw_scene_add_shape(HwScene *scene, HwLayerName layer, HwShape shape)
{
    g_array_ref(shape.path);
    if (shape.clip) {
        g_array_ref(shape.clip);
    }
    shape.paint.fill = shape.paint.fill & 0xff ? shape.paint.fill : 0;
    shape.paint.line = shape.paint.line & 0xff && shape.paint.width > 0 ? shape.paint.line : 0;
    shape.bounds =
        hw_box_moved(hw_box_grown(hw_path_bounds(shape.path), shape.paint.width / 2), shape.at);
    if (scene->layers[layer] && shape.path->len > 0 && (shape.paint.fill || shape.paint.line) &&
        (!hw_layer_is_on_map(layer) || hw_boxes_meet(shape.bounds, scene->map))) {
        g_array_append_val(scene->layers[layer], shape);
    } else {
        clear_shape(&shape);
    }
}

HwColour hw_mix_colours(HwColour from, HwColour to, double share)
{
    HwColour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float value =
            hw_mix((float)(from >> shift & 255), (float)(to >> shift & 255), (float)share);
        mixed |= (HwColour)hw_clamp(value + 0.5f, 0, 255) << shift;
    }
    return mixed;
}

static void set_colour(cairo_t *cairo, HwColour colour)
{
    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0,
                          (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
}

static void stroke(cairo_t *cairo, const HwPaint *paint)
{
    cairo_set_dash(cairo, paint->dash, hw_dash_count(paint), 0);
    cairo_set_line_width(cairo, paint->width);
    set_colour(cairo, paint->line);
    cairo_stroke_preserve(cairo);
}

static void paint_shape(cairo_t *cairo, const HwShape *shape)
{
    const HwPaint *paint = &shape->paint;
    cairo_save(cairo);
    if (shape->clip) {
        hw_set_path(cairo, shape->clip);
        cairo_clip(cairo);
    }
    cairo_translate(cairo, shape->at.x, shape->at.y);
    hw_set_path(cairo, shape->path);
    if (paint->line && paint->halo) {
        stroke(cairo, paint);
    }
    if (paint->fill) {
        set_colour(cairo, paint->fill);
        cairo_fill_preserve(cairo);
    }
    if (paint->line && !paint->halo) {
        stroke(cairo, paint);
    }
    cairo_restore(cairo);
}

static void clip_to(cairo_t *cairo, HwBox box)
{
    cairo_new_path(cairo);
    cairo_rectangle(cairo, box.left, box.top, box.right - box.left, box.bottom - box.top);
    cairo_clip(cairo);
}

void hw_paint_layers(cairo_t *cairo, const HwScene *scene, HwLayerName first, HwLayerName end)
{
    HwBox seen;
    cairo_clip_extents(cairo, &seen.left, &seen.top, &seen.right, &seen.bottom);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (HwLayerName layer = first; layer < end; layer++) {
        const GArray *shapes = scene->layers[layer];
        cairo_save(cairo);
        if (hw_layer_is_on_map(layer)) {
            clip_to(cairo, scene->map);
        }
        for (guint i = 0; shapes && i < shapes->len; i++) {
            const HwShape *shape = &g_array_index(shapes, HwShape, i);
            if (hw_boxes_meet(shape->bounds, seen)) {
                paint_shape(cairo, shape);
            }
        }
        cairo_restore(cairo);
    }
}

void hw_paint_ground(cairo_t *cairo, const HwScene *scene, cairo_surface_t *rows, int top)
{
    HwBox map = scene->map;
    HwGrid size = scene->ground.size;
    cairo_save(cairo);
    clip_to(cairo, map);
    cairo_translate(cairo, map.left, map.top);
    cairo_scale(cairo, (map.right - map.left) / size.width, (map.bottom - map.top) / size.height);
    cairo_set_source_surface(cairo, rows, 0, top);
    /* Padding keeps a stretched picture from fading at its edge. */
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
    cairo_restore(cairo);
}
