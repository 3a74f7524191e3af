#include "draw/ground.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/raster.h"
#include "terrain/flow.h"
#include "terrain/held_lakes.h"

enum { TINTS = 1024, BROAD_SIDE = 512, CHANNELS = 3 };

typedef struct {
    HwGrid size;
    const HwGroundStyle *style;
    const float *heights;
    float lowest, tints_per_metre;
    float tints[CHANNELS][TINTS];
    float exaggeration; /* pixels of height to the metre */
    const float *broad; /* light on the large forms, -1 to 1; NULL if unshaded */
    HwGrid biome_grid;
    float *biomes[CHANNELS + 1];    /* colours times opacity, then opacity; or NULL */
    const float *flow, *sea, *lake; /* cover from 0 to 1, or NULL */
    uint32_t *pixels;
} Canvas;

HW_INLINE float channel(HwColour colour, int index)
{
    return (float)(colour >> (24 - 8 * index) & 255);
}

/* Lakes lie level, and the sea's bed is not shown. */
static float *surface_of(const HwWorld *world)
{
    HwGrid grid = world->grid;
    const float *ground = hw_world_cells(world, HW_ELEVATION);
    const uint8_t *water = hw_world_cells(world, HW_WATER);
    float *surface = hw_new(float, hw_cells(grid));
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        float z = ground[i];
        surface[i] = water[i] == HW_SEA ? 0 : z;
    }
    /* The water level would be too high for a closed lake; the lowest shore is right for any. */
    g_auto(HwRegions) lakes = hw_find_regions(water, grid, HW_LAKE);
    for (const HwRun *run = lakes.runs; run < lakes.runs + lakes.run_count; run++) {
        float shore = hw_min(ground[hw_nearest_cell(grid, run->begin - 1, run->y)],
                             ground[hw_nearest_cell(grid, run->end, run->y)]);
        for (HwCell i = hw_run_first(grid, run); i < hw_run_end(grid, run); i++) {
            surface[i] = shore;
        }
    }
    hw_level_lakes(&lakes, surface);
    return surface;
}

/* Soft at the borders of biomes, and carried a little way out over the sea. */
static void blend_biomes(Canvas *canvas, const HwLayer *layer)
{
    const uint8_t *biomes = g_bytes_get_data(layer->cells, NULL);
    HwGrid grid = canvas->biome_grid = hw_grid_at_most(layer->grid, BROAD_SIDE);
    g_autofree float *weights = hw_new(float, hw_cells(grid));
    g_autofree float *values = hw_new(float, hw_cells(grid));
    for (int c = 0; c <= CHANNELS; c++) {
        for (int y = 0; y < grid.height; y++) {
            for (int x = 0; x < grid.width; x++) {
                int biome = biomes[hw_same_place(grid, x, y, layer->grid)];
                HwColour colour = canvas->style->biomes[biome < HW_BIOMES ? biome : HW_BIOME_NONE];
                weights[hw_cell(grid, x, y)] = colour ? 1.0f : 0.0f;
                values[hw_cell(grid, x, y)] =
                    channel(colour, CHANNELS) / 255 * (c < CHANNELS ? channel(colour, c) : 1);
            }
        }
        canvas->biomes[c] =
            hw_blur_weighted(values, weights, grid, 0.0035f * (float)hw_longer_side(grid));
    }
}

/* Takes `heights`. Blurs them as if what has no data were not there. */
static float *soften(float *heights, HwGrid size, float sigma)
{
    g_autofree float *known = hw_new(float, hw_cells(size));
    for (HwCell i = 0; i < hw_cells(size); i++) {
        known[i] = isnan(heights[i]) ? 0.0f : 1.0f;
    }
    float *soft = hw_blur_weighted(heights, known, size, sigma);
    for (HwCell i = 0; i < hw_cells(size); i++) {
        soft[i] = isnan(heights[i]) ? NAN : soft[i];
    }
    g_free(heights);
    return soft;
}

static void mix_tints(Canvas *canvas)
{
    float lowest = INFINITY, highest = hw_highest(canvas->heights, hw_cells(canvas->size));
    for (HwCell i = 0; i < hw_cells(canvas->size); i++) {
        lowest = hw_min(canvas->heights[i], lowest);
    }
    /* Hills get a good part of the colours, but only mountains get snow. */
    float top = hw_pow(hw_clamp(highest / 4000, 0.02f, 1), 0.4f);
    canvas->lowest = hw_max(lowest, hw_min(0, highest - 1));
    canvas->tints_per_metre = top * TINTS / hw_max(highest - canvas->lowest, 1);
    const HwStop *stop = canvas->style->heights;
    for (int i = 0; i < TINTS; i++) {
        float at = (float)i / TINTS;
        stop += at > stop[1].at;
        for (int c = 0; c < CHANNELS; c++) {
            canvas->tints[c][i] = hw_mix(channel(stop[0].colour, c), channel(stop[1].colour, c),
                                         (at - stop[0].at) / (stop[1].at - stop[0].at));
        }
    }
}

/* Makes the steep twentieth of the land look steep, unless the land is nearly flat. */
static float choose_exaggeration(const Canvas *canvas)
{
    enum { BINS = 256 };
    HwGrid size = canvas->size;
    float relief = hw_max(hw_highest(canvas->heights, hw_cells(size)) - canvas->lowest, 1);
    float most = 0.1f * (float)hw_longer_side(size) / relief;
    int counts[BINS] = {0}, samples = 0, stride = 1 + hw_longer_side(size) / 400;
    for (int y = 1; y < size.height; y += stride) {
        for (int x = 1; x < size.width; x += stride) {
            const float *z = canvas->heights + hw_cell(size, x, y);
            float slope =
                most * (float)hw_hypot((double)(z[0] - z[-1]), (double)(z[0] - z[-size.width]));
            if (slope > 0) {
                counts[(int)hw_min(slope * 8, BINS - 1)]++;
                samples++;
            }
        }
    }
    int bin = BINS;
    for (int steep = 0; bin > 1 && steep <= samples / 20;) {
        steep += counts[--bin];
    }
    return most * hw_min(1, 1.3f * 8 / ((float)bin + 0.5f));
}

HW_INLINE float or_level(float rise) { return isnan(rise) ? 0 : rise; }

/* From -1 in shadow to 1 in full sun; 0 on level ground. The sun is in the north-west. */
HW_INLINE float light_on(float east, float south)
{
    /* Gentle slopes are drawn steeper than they are, or the lowlands would be blank. */
    float boost = 1 + 1.1f / (1 + 4 * sqrtf(east * east + south * south));
    east *= boost;
    south *= boost;
    float upright = 1 / sqrtf(1 + east * east + south * south);
    float facing = (0.74f * east + 0.67f * south) * upright;
    /* Steep ground is darker whichever way it faces, so that no ridge is lost along the light. */
    return facing * 1.15f - 0.42f * (1 - upright);
}

static float *light_broad_forms(const Canvas *canvas)
{
    HwGrid grid = hw_grid_at_most(canvas->size, BROAD_SIDE);
    g_autofree float *fine = hw_resample(canvas->heights, canvas->size, grid);
    g_autofree float *soft =
        soften(hw_copy(float, fine, hw_cells(grid)), grid, 0.005f * (float)hw_longer_side(grid));
    g_autofree float *light = hw_new(float, hw_cells(grid));
    float scale = canvas->exaggeration * (float)grid.width / (float)canvas->size.width;
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            HwCell cell = hw_cell(grid, x, y);
            float east = or_level(soft[hw_nearest_cell(grid, x + 1, y)] -
                                  soft[hw_nearest_cell(grid, x - 1, y)]);
            float south = or_level(soft[hw_nearest_cell(grid, x, y + 1)] -
                                   soft[hw_nearest_cell(grid, x, y - 1)]);
            float above = or_level(fine[cell] - soft[cell]) * scale * BROAD_SIDE /
                          (float)hw_longer_side(grid);
            light[cell] =
                light_on(scale * east, scale * south) + hw_clamp(0.12f * above, -0.4f, 0.3f);
        }
    }
    return hw_resample(light, grid, canvas->size);
}

/* The drainage that the world has, or else that it would have. */
static float *drainage_of(const HwWorld *world)
{
    HwCell cells = hw_cells(world->grid);
    const float *known = hw_world_cells(world, HW_DRAINAGE_AREA);
    float *areas = hw_new(float, cells), cell_area = (float)hw_world_cell_area(world);
    for (HwCell i = 0; i < cells; i++) {
        areas[i] = known ? known[i] / cell_area : 1;
    }
    if (known) {
        return areas;
    }
    g_autofree uint8_t *directions =
        hw_drain(hw_world_cells(world, HW_ELEVATION), hw_world_cells(world, HW_WATER), world->grid,
                 0, false);
    hw_accumulate(directions, world->grid, areas);
    return areas;
}

static float *flow_cover(const HwWorld *world, HwGrid size)
{
    g_autofree float *cover = drainage_of(world);
    /* When cells share a pixel, a stream needs more water to show, and must show through them. */
    float crowd = hw_max(1, (float)world->grid.width / (float)size.width);
    for (HwCell i = 0; i < hw_cells(world->grid); i++) {
        cover[i] = crowd * hw_smoothstep(1.5f, 12, hw_log2(hw_max(cover[i] / (crowd * crowd), 1)));
    }
    return hw_resample(cover, world->grid, size);
}

HW_INLINE void lay_over(float *restrict row, int width, HwColour colour,
                        const float *restrict cover, float sign)
{
    float opacity = sign * channel(colour, CHANNELS) / 255;
    for (int c = 0; c < CHANNELS; c++, row += width) {
        float value = channel(colour, c);
        for (int x = 0; x < width; x++) {
            row[x] = hw_mix(row[x], value, hw_clamp(cover[x] * opacity, 0, 1));
        }
    }
}

HW_INLINE void light_row(const Canvas *canvas, int y, float *restrict light)
{
    HwGrid size = canvas->size;
    const float *z = canvas->heights + hw_cell(size, 0, y),
                *broad = canvas->broad + hw_cell(size, 0, y);
    const float *above = canvas->heights + hw_nearest_cell(size, 0, y - 1),
                *below = canvas->heights + hw_nearest_cell(size, 0, y + 1);
    float scale = canvas->exaggeration / 2;
    for (int x = 1; x < size.width - 1; x++) {
        light[x] = 0.72f * light_on(scale * or_level(z[x + 1] - z[x - 1]),
                                    scale * or_level(below[x] - above[x])) +
                   0.26f * broad[x];
    }
    light[0] = size.width > 2 ? light[1] : 0;
    light[size.width - 1] = size.width > 2 ? light[size.width - 2] : 0;
}

/* `spare` has room for two rows. */
HW_INLINE void tint_by_biome(const Canvas *canvas, int y, float *restrict row,
                             float *restrict spare)
{
    int width = canvas->size.width;
    float *opacity = spare + width;
    hw_sample_row(canvas->biomes[CHANNELS], canvas->biome_grid, canvas->size, y, opacity);
    for (int c = 0; c < CHANNELS; c++, row += width) {
        hw_sample_row(canvas->biomes[c], canvas->biome_grid, canvas->size, y, spare);
        for (int x = 0; x < width; x++) {
            row[x] = hw_clamp(row[x] * (1 - opacity[x]) + spare[x], 0, 255);
        }
    }
}

HW_VECTORISED static void colour_rows(void *context, int begin, int end)
{
    const Canvas *canvas = context;
    const HwGroundStyle *style = canvas->style;
    int width = canvas->size.width;
    g_autofree float *row = hw_new(float, (CHANNELS + 2) * (size_t)width);
    float *green = row + width, *blue = green + width, *light = blue + width;
    uint32_t no_data = 0xff000000 | style->no_data >> 8;
    for (int y = begin; y < end; y++) {
        HwCell start = hw_cell(canvas->size, 0, y);
        const float *z = canvas->heights + start;
        for (int x = 0; x < width; x++) {
            int tint =
                (int)hw_clamp((z[x] - canvas->lowest) * canvas->tints_per_metre, 0, TINTS - 1);
            row[x] = canvas->tints[0][tint];
            green[x] = canvas->tints[1][tint];
            blue[x] = canvas->tints[2][tint];
        }
        if (canvas->biomes[0]) {
            tint_by_biome(canvas, y, row, light);
        }
        if (canvas->broad) {
            light_row(canvas, y, light);
            lay_over(row, width, style->light, light, 1);
            lay_over(row, width, style->shade, light, -1);
        }
        if (canvas->flow) {
            lay_over(row, width, style->flow, canvas->flow + start, 1);
        }
        if (canvas->sea) {
            lay_over(row, width, style->sea, canvas->sea + start, 1);
            lay_over(row, width, style->lake, canvas->lake + start, 1);
        }
        uint32_t *restrict pixels = canvas->pixels + start;
        for (int x = 0; x < width; x++) {
            int colour =
                (int)(row[x] + 0.5f) << 16 | (int)(green[x] + 0.5f) << 8 | (int)(blue[x] + 0.5f);
            pixels[x] = isnan(z[x]) ? no_data : 0xff000000 | (uint32_t)colour;
        }
    }
}

/* Gives back the crispness that enlarging takes from ridges. */
static void sharpen(float *heights, HwGrid grid)
{
    g_autofree float *soft = soften(hw_copy(float, heights, hw_cells(grid)), grid, 0.9f);
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        heights[i] += 0.9f * (heights[i] - soft[i]);
    }
}

static float *heights_for(const HwWorld *world, HwGrid size)
{
    g_autofree float *surface = surface_of(world);
    if (hw_same_grid(world->grid, size)) {
        return g_steal_pointer(&surface);
    }
    float enlarged = (float)size.width / (float)world->grid.width;
    if (enlarged > 1.3f && enlarged <= 2.5f) {
        sharpen(surface, world->grid);
    }
    float *heights = hw_resample(surface, world->grid, size);
    /* Much enlarged, the cells would show as a weave in the shading. */
    return enlarged > 2.5f ? soften(heights, size, 0.3f * enlarged) : heights;
}

uint32_t *hw_draw_ground(const HwWorld *world, const HwGroundStyle *style, HwGrid size)
{
    const uint8_t *water = hw_world_cells(world, HW_WATER);
    g_autofree float *heights = heights_for(world, size);
    g_autofree float *flow = style->flow ? flow_cover(world, size) : NULL;
    g_autofree float *sea = style->sea ? hw_share(water, world->grid, HW_SEA, size) : NULL;
    g_autofree float *lake = style->sea ? hw_share(water, world->grid, HW_LAKE, size) : NULL;
    Canvas canvas = {
        .size = size, .style = style, .heights = heights, .flow = flow, .sea = sea, .lake = lake};
    mix_tints(&canvas);
    canvas.exaggeration = style->shade ? choose_exaggeration(&canvas) : 0;
    g_autofree float *broad = style->shade ? light_broad_forms(&canvas) : NULL;
    canvas.broad = broad;
    if (style->biomes[HW_BIOME_FOREST] && hw_world_has(world, HW_BIOME)) {
        blend_biomes(&canvas, hw_world_layer(world, HW_BIOME));
    }
    canvas.pixels = hw_new(uint32_t, hw_cells(size));
    hw_parallel(size.height, HW_ROWS, colour_rows, &canvas);
    for (int c = 0; c <= CHANNELS; c++) {
        g_free(canvas.biomes[c]);
    }
    return canvas.pixels;
}
