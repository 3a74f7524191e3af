#include "society/travel.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/raster.h"

/* Climbing this share of the summit's height in one step doubles the step's cost. */
static const float hard_climb = 0.016f;
static const float bridge_cost = 4; /* steps, over a great river */

typedef struct {
    bool dry;
    float climb; /* m, up and down */
    HwCell wettest;
} Walk;

static Walk walk(const HwSurvey *survey, HwPoint from, HwPoint to)
{
    HwCell last = hw_cell_under(survey->cells, from);
    Walk way = {hw_is_land(survey, last), 0, last};
    int samples = 1 + (int)(2 * hw_apart(from, to));
    for (int i = 1; i <= samples && way.dry; i++) {
        HwCell cell = hw_cell_under(survey->cells, hw_between(from, to, (double)i / samples));
        way.dry = hw_is_land(survey, cell);
        way.climb += fabsf(survey->ground[cell] - survey->ground[last]);
        way.wettest = survey->rivers[cell] > survey->rivers[way.wettest] ? cell : way.wettest;
        last = cell;
    }
    return way;
}

bool hw_is_dry(const HwSurvey *survey, HwPoint from, HwPoint to)
{
    return walk(survey, from, to).dry;
}

typedef struct {
    const HwSurvey *survey;
    const float *going; /* noise for what the map does not show: woods, bogs, stony ground */
    float afloat;
    HwSteps *steps;
} Pricing;

static float price(const Pricing *job, HwCell a, HwCell b)
{
    const HwSurvey *survey = job->survey;
    HwPoint from = hw_centre(survey->cells, survey->plots[a].waypoint),
            to = hw_centre(survey->cells, survey->plots[b].waypoint);
    float length =
        (float)hw_apart(from, to) * (float)survey->grid.width / (float)survey->cells.width;
    float going = hw_exp2(1.0f * (job->going[a] + job->going[b]));
    Walk way = walk(survey, from, to);
    if (!way.dry) {
        return length * going * job->afloat;
    }
    float grade = hw_min(way.climb / (hard_climb * survey->summit * length), 8);
    return length * (going + grade * grade) + bridge_cost * hw_river_size(survey, way.wettest);
}

/* A step costs the same both ways, so each plot prices the four that lead on in reading order. */
static void price_rows(void *context, int begin, int end)
{
    const Pricing *job = context;
    HwGrid grid = job->survey->grid;
    for (int y = begin; y < end; y++) {
        for (int x = 0; x < grid.width; x++) {
            HwCell plot = hw_cell(grid, x, y);
            for (int n = 0; n < HW_NEIGHBOURS; n++) {
                HwCell next = plot + hw_step(grid, n);
                if (!hw_inside(grid, x + hw_dx[n], y + hw_dy[n])) {
                    job->steps[plot].to[n] = INFINITY;
                } else if (n < HW_NEIGHBOURS / 2) {
                    job->steps[plot].to[n] = job->steps[next].to[n ^ 4] = price(job, plot, next);
                }
            }
        }
    }
}

HwSteps *hw_travel_costs(const HwSurvey *survey, float afloat)
{
    g_autofree float *going =
        hw_noise_field(survey->grid, (HwNoise){hw_key(survey->seed, "going"), 0.04f, 3, 0.9f});
    Pricing job = {survey, going, afloat, hw_new(HwSteps, hw_cells(survey->grid))};
    hw_parallel(survey->grid.height, 4, price_rows, &job);
    return job.steps;
}
