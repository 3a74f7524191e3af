/* A finished drawing, in pixels: named layers of shapes over one picture of the ground. It knows
 * nothing of worlds, and is the same for every file format. */
#pragma once

#include "geometry/line.h"

#include <cairo.h>

/* 0xRRGGBBAA; 0 draws nothing. */
typedef uint32_t HwColour;

/* An array of cairo_path_data_t. */
typedef GArray HwPath;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwPath, g_array_unref)

typedef struct {
    double left, top, right, bottom;
} HwBox;

/* The line is drawn over the fill. */
typedef struct {
    HwColour fill, line;
    double width;
    double dash[4]; /* lengths on and off, up to the first 0 */
} HwPaint;

typedef struct {
    HwPath *path;
    HwPaint paint;
    HwPath *clip; /* or NULL */
    HwBox bounds;
} HwShape;

typedef struct {
    const char *name;
    GArray *shapes;
} HwSceneLayer;

typedef struct {
    HwGrid size;
    HwBox map; /* where the world lies */
    HwGrid ground_size;
    uint32_t *ground; /* 0xFFRRGGBB, stretched over `map` */
    GArray *layers;   /* of HwSceneLayer, from the bottom up */
} HwScene;

void hw_scene_clear(HwScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwScene, hw_scene_clear)

/* Later shapes go into this layer. `name` is static. */
void hw_scene_begin_layer(HwScene *scene, const char *name);

/* Each keeps a reference to its paths. */
void hw_scene_add(HwScene *scene, HwPath *path, HwPaint paint);
void hw_scene_add_clipped(HwScene *scene, HwPath *path, HwPaint paint, HwPath *clip);

/* Shapes that lie outside cairo's clip are skipped. Threads may paint one scene at once. */
void hw_paint_ground(cairo_t *cairo, const HwScene *scene, cairo_surface_t *picture);
void hw_paint_layer(cairo_t *cairo, const HwSceneLayer *layer);

void hw_set_path(cairo_t *cairo, const HwPath *path);

/* The ground as a surface for hw_paint_ground; the scene keeps the pixels. */
cairo_surface_t *hw_ground_surface(const HwScene *scene);
