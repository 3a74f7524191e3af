#include "draw/style.h"

const char *const hw_style_names[HW_STYLES + 1] = {"atlas", "relief",  "height",
                                                   "water", "terrain", NULL};

#define SERIF "Linux Libertine O, serif"

static const HwChartStyle atlas = {
    .paper = 0xf6f0e0ff,
    .ink = 0x2f2a26ff,
    .halo = 0xf8f4e4b8,
    .sea = {0xd6e8e8ff, 0xc6dfe4ff, 0xb8d6e0ff, 0xaccedcff, 0xa3c7d8ff},
    .lake = 0xc0dbe3ff,
    .river = 0x4a86aeff,
    .coast = {.line = 0x3d6a88ff, .width = 1.1},
    .border = {.line = 0x4a3548e0, .width = 1.4, .dash = {8, 4.5, 0.1, 4.5}},
    .roads = {[HW_ROAD] = {.line = 0xa2452bff, .width = 1.7},
              [HW_TRAIL] = {.line = 0x8c5638f0, .width = 1.15, .dash = {3.6, 3.4}},
              [HW_PASS] = {.line = 0x7a2c1cff, .width = 2, .dash = {6, 3.6}},
              [HW_CARAVAN] = {.line = 0xa2652bff, .width = 2, .dash = {0.1, 4.2}},
              [HW_LANE] = {.line = 0x3d6a8898, .width = 1, .dash = {5, 5}}},
    .nations = {0xd9536000, 0xe8a02000, 0x9660b800, 0x3f9a5800, 0xe0703000, 0xd868b000, 0x8a7a3000},
    .capital = 0xb8352bff,
    .towns = {[HW_CAPITAL] = {SERIF " Bold", 25, 0.03, 0x241f1cff},
              [HW_CITY] = {SERIF " Semi-Bold", 20.5, 0.015, 0x241f1cff},
              [HW_TOWN] = {SERIF, 16.5, 0.015, 0x2f2a26ff}},
    .landmarks = {[HW_RIVER_MARK] = {SERIF " Italic", 15.5, 0.08, 0x24608cff},
                  [HW_LAKE_MARK] = {SERIF " Italic", 16, 0.04, 0x24608cff},
                  [HW_SEA_MARK] = {SERIF " Italic", 30, 0.22, 0x2f6488ff},
                  [HW_RANGE_MARK] = {SERIF " Semi-Bold Italic", 19, 0.22, 0x4a3424ff},
                  [HW_FOREST_MARK] = {SERIF " Italic", 17, 0.16, 0x2c5a30ff}},
    .nation = {SERIF " Semi-Bold", 46, 0.42, 0x4b2f45d0},
    .title = {SERIF, 36, 0.06, 0x2f2a26ff},
    .legend = {SERIF, 17, 0.02, 0x2f2a26ff},
};

#define HEIGHT_COLOURS                                                                             \
    {                                                                                              \
        {0, 0x7fae78ff}, {0.1f, 0xb4c88cff}, {0.25f, 0xe2d598ff}, {0.45f, 0xcfa272ff},             \
            {0.7f, 0xa98a7aff},                                                                    \
        {                                                                                          \
            1, 0xffffffff                                                                          \
        }                                                                                          \
    }

const HwStyle hw_styles[HW_STYLES] = {
    [HW_STYLE_ATLAS] = {.ground = {.heights = {{0, 0xb3c898ff},
                                               {0.05f, 0xc3d2a2ff},
                                               {0.12f, 0xd9dcacff},
                                               {0.24f, 0xe6d9a6ff},
                                               {0.42f, 0xdcc096ff},
                                               {0.62f, 0xcdb096ff},
                                               {0.8f, 0xdcd0c6ff},
                                               {1, 0xfffffcff}},
                                   .biomes = {[HW_BIOME_ICE] = 0xffffffe8,
                                              [HW_BIOME_ROCK] = 0xc9bfb880,
                                              [HW_BIOME_TUNDRA] = 0xd0cdb880,
                                              [HW_BIOME_TAIGA] = 0x94b89c88,
                                              [HW_BIOME_FOREST] = 0xa2c58c88,
                                              [HW_BIOME_RAINFOREST] = 0x7db688a0,
                                              [HW_BIOME_GRASSLAND] = 0xe0e0a098,
                                              [HW_BIOME_SHRUBLAND] = 0xe9d9a4c0,
                                              [HW_BIOME_DESERT] = 0xf4e0b0e8,
                                              [HW_BIOME_SAVANNA] = 0xe0d88cb0,
                                              [HW_BIOME_MONSOON_FOREST] = 0xaac87ca0,
                                              [HW_BIOME_JUNGLE] = 0x74b274b0,
                                              [HW_BIOME_BOG] = 0x94bca8a0},
                                   .light = 0xfffbe6c8,
                                   .shade = 0x3c4056c0,
                                   .no_data = 0xf6f0e0ff},
                        .chart = &atlas},
    [HW_STYLE_RELIEF] = {.ground = {.heights = {{0, 0xbebebeff}, {1, 0xbebebeff}},
                                    .light = 0xffffffff,
                                    .shade = 0x000000f0,
                                    .no_data = 0xffffffff}},
    [HW_STYLE_HEIGHT] = {.ground = {.heights = HEIGHT_COLOURS,
                                    .light = 0xffffff90,
                                    .shade = 0x181820d0,
                                    .sea = 0xa9c8dcff,
                                    .lake = 0x8ab4d6ff,
                                    .no_data = 0xffffffff}},
    [HW_STYLE_WATER] = {.ground = {.heights = {{0, 0xfaf8f0ff}, {1, 0xfaf8f0ff}},
                                   .flow = 0x0c3c84ff,
                                   .sea = 0xa9c8dcff,
                                   .lake = 0x5c94c8ff,
                                   .no_data = 0xffffffff}},
    [HW_STYLE_TERRAIN] = {.ground = {.heights = HEIGHT_COLOURS,
                                     .flow = 0x1c58a4ff,
                                     .sea = 0xa9c8dcff,
                                     .lake = 0x6ca0d0ff,
                                     .no_data = 0xffffffff}},
};
