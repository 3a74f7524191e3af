/* The land as settlers see it: a grid of plots, one step apart, whatever the world's resolution. */
#pragma once

#include "geometry/line.h"
#include "geometry/paths.h"
#include "world/world.h"

enum { HW_STEPS_ACROSS = 250 /* the map's longer side */ };

typedef struct {
    HwCell site;     /* the best land cell for a town, or -1 if the plot has no land */
    HwCell waypoint; /* where a road through the plot passes */
    float land;      /* share of the plot */
    float height;    /* the site's, as a share of the highest ground */
    float roughness; /* 0 on a plain, about 1 in mountains */
    float river;     /* at the site: 0 for none, about 1 for a great one */
    bool confluence, coast, lakeside;
} HwPlot;

typedef struct {
    HwGrid cells; /* the world's grid */
    const float *ground;
    const uint8_t *water, *directions;
    float summit;    /* m */
    uint8_t *rivers; /* for each cell, the size of its river in hundredths, or 0 */
    uint32_t seed;
    HwGrid grid; /* of the plots */
    HwPlot *plots;
    int land_plots;
} HwSurvey;

/* The world must have rivers, and outlive the survey. */
bool hw_survey(HwSurvey *survey, const HwWorld *world, GError **error);

void hw_survey_clear(HwSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwSurvey, hw_survey_clear)

static inline bool hw_is_land(const HwSurvey *survey, HwCell cell)
{
    return survey->water[cell] == HW_LAND && !isnan(survey->ground[cell]);
}

/* A cell's river, on the scale of HwPlot's. */
static inline float hw_river_size(const HwSurvey *survey, HwCell cell)
{
    return (float)survey->rivers[cell] / 100;
}
