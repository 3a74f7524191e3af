/* What a map shows, and in which colours. Widths and sizes are in units: a pixel at 2048. */
#pragma once

#include "draw/scene.h"
#include "society/landmarks.h"
#include "society/ways.h"
#include "terrain/biomes.h"

typedef enum {
    HW_STYLE_ATLAS,
    HW_STYLE_RELIEF,
    HW_STYLE_HEIGHT,
    HW_STYLE_WATER,
    HW_STYLE_TERRAIN,
    HW_STYLES
} HwStyleName;

extern const char *const hw_style_names[HW_STYLES + 1];

enum { HW_MAX_STOPS = 10, HW_SEA_BANDS = 5, HW_NATION_TINTS = 7 };

typedef struct {
    float at; /* from 0, the lowest land, to 1, a high summit */
    HwColour colour;
} HwStop;

typedef struct {
    HwStop heights[HW_MAX_STOPS]; /* the last is at 1 */
    HwColour biomes[HW_BIOMES];   /* laid over the heights */
    HwColour light, shade;        /* laid over slopes that face the sun, and that do not */
    HwColour flow;                /* of the summed flow, cell by cell */
    HwColour sea, lake;           /* cell by cell */
    HwColour no_data;
} HwGroundStyle;

typedef struct {
    const char *font; /* as pango describes one, without a size */
    double size;
    double spacing; /* between letters, in sizes */
    HwColour colour;
} HwTextStyle;

/* What is drawn as shapes over the ground. */
typedef struct {
    HwColour paper, ink, halo;
    HwColour sea[HW_SEA_BANDS]; /* from the coast out */
    HwColour lake, river;
    HwPaint coast, border, roads[HW_WAY_KINDS];
    HwColour nations[HW_NATION_TINTS];
    HwColour capital;
    HwTextStyle towns[HW_RANKS], landmarks[HW_LANDMARK_KINDS], nation, title, legend;
} HwChartStyle;

typedef struct {
    HwGroundStyle ground;
    const HwChartStyle *chart; /* NULL in a working view */
} HwStyle;

extern const HwStyle hw_styles[HW_STYLES];
