/* A map being drawn over its ground: from the world to the scene, one part to a file. */
#pragma once

#include "draw/path.h"
#include "draw/space.h"
#include "draw/text.h"
#include "geometry/features.h"
#include "geometry/outline.h"

typedef struct {
    const HwWorld *world;
    const HwChartStyle *style;
    HwScene *scene;
    double unit;   /* px to the style's unit */
    HwPoint scale; /* px to the cell */
    HwSpace space;
    HwTypesetter *typesetter;
    GArray *rivers, *towns, *roads, *nations, *contested, *landmarks; /* of HwFeature */
} HwChart;

/* Adds every layer of `style` to a scene that has its size and map. `title` may be NULL. */
bool hw_draw_chart(HwScene *scene, const HwWorld *world, const HwChartStyle *style,
                   const char *title, GError **error);

/* px to the style's unit on a sheet of this longer side. */
double hw_chart_unit(int side);

HwPoint hw_chart_point(const HwChart *chart, HwPoint in_cells);

/* A line on `grid`, which covers the world, in pixels and no finer than they show. Points on the
 * map's edge move out under the frame, so that the edge is never drawn as a coast. */
HwLine *hw_chart_line(const HwChart *chart, const HwLine *line, HwGrid grid);

/* A paint of the style, in pixels. */
HwPaint hw_chart_paint(const HwChart *chart, HwPaint paint);

/* The least important, if the properties name none. */
HwRank hw_rank_of(const HwFeature *town);
HwWayKind hw_way_kind_of(const HwFeature *way);

/* The parts, from the bottom up. */
void hw_chart_nations(HwChart *chart);
void hw_chart_rivers(HwChart *chart);
void hw_chart_waters(HwChart *chart);
void hw_chart_roads(HwChart *chart);
void hw_chart_towns(HwChart *chart);
void hw_chart_lettering(HwChart *chart);

/* Parts of the lettering. */
void hw_label_nations(HwChart *chart);
void hw_label_landmarks(HwChart *chart, HwLandmarkKind kind);
void hw_add_label(HwChart *chart, HwPath *path, HwColour colour, double halo);

/* Where the sheet's furniture goes; a box is empty if there is no room for it. */
typedef struct {
    HwBox legend, compass;
    double legend_unit; /* px; under the chart's where a smaller legend spares the land */
    const char *title;
} HwSheet;

HwSheet hw_chart_reserve_sheet(HwChart *chart, const char *title);
void hw_chart_sheet(HwChart *chart, const HwSheet *sheet);

/* For the map and its legend alike. */
double hw_town_symbol_radius(const HwChart *chart, HwRank kind);
void hw_draw_town_symbol(HwChart *chart, HwRank kind, HwPoint at);
