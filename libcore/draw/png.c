#include "draw/formats.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <png.h>

/* The same at any thread count, since a band's edges can change how cairo rounds. */
enum { BAND_ROWS = 256 };

typedef struct {
    const HwScene *scene;
    png_structp png;
    int bands;         /* drawn at once */
    int top;           /* of the batch being drawn */
    uint32_t *drawing; /* that batch */
    uint32_t *drawn;   /* the batch before it, which is compressed meanwhile */
} Batch;

static void draw_band(const HwScene *scene, int top, uint32_t *pixels)
{
    int width = scene->size.width, rows = MIN(BAND_ROWS, scene->size.height - top);
    cairo_surface_t *band = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, width, rows, width * 4);
    cairo_surface_t *ground = hw_ground_surface(scene);
    cairo_t *cairo = cairo_create(band);
    cairo_translate(cairo, 0, -top);
    hw_paint_ground(cairo, scene, ground);
    for (guint i = 0; i < scene->layers->len; i++) {
        hw_paint_layer(cairo, &g_array_index(scene->layers, HwSceneLayer, i));
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(ground);
    cairo_surface_destroy(band);
}

/* Piece 0 compresses the last batch; the others each draw a band of the next. */
static void work_on_batch(void *context, int piece, G_GNUC_UNUSED int end)
{
    const Batch *batch = context;
    HwGrid size = batch->scene->size;
    int row = (piece - 1) * BAND_ROWS, previous = batch->top - batch->bands * BAND_ROWS;
    if (piece > 0 && batch->top + row < size.height) {
        draw_band(batch->scene, batch->top + row, batch->drawing + hw_cell(size, 0, row));
    }
    for (int y = MAX(previous, 0); piece == 0 && y < MIN(batch->top, size.height); y++) {
        png_write_row(batch->png, (png_const_bytep)(batch->drawn + hw_cell(size, 0, y - previous)));
    }
}

static void send(png_structp png, png_bytep data, size_t size)
{
    hw_output_write(png_get_io_ptr(png), data, size);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png) {}

void hw_write_png(const HwScene *scene, HwOutput *output)
{
    HwGrid size = scene->size;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, output, send, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)size.width, (png_uint_32)size.height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        png_set_bgr(png);
    }
    png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);

    int bands = MIN(hw_threads(), 16), rows = bands * BAND_ROWS;
    g_autofree uint32_t *pixels = hw_new0(uint32_t, hw_cell(size, 0, 2 * rows));
    for (int top = 0, turn = 0; top < size.height + rows; top += rows, turn ^= 1) {
        Batch batch = {scene,
                       png,
                       bands,
                       top,
                       pixels + hw_cell(size, 0, turn * rows),
                       pixels + hw_cell(size, 0, (turn ^ 1) * rows)};
        hw_parallel(bands + 1, 1, work_on_batch, &batch);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}
