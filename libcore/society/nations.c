#include "society/nations.h"

#include "base/memory.h"
#include "base/noise.h"
#include "base/parallel.h"
#include "society/travel.h"

/* Ruling across water costs this much a step. */
static const float cost_afloat = 6;

typedef struct {
    const HwSurvey *survey;
    const int *rulers; /* for each plot */
    uint8_t *nations;
} Division;

/* The ruler of most of the four plots round a point, in steps. */
static int ruler_at(const Division *job, float x, float y)
{
    float left = floorf(x - 0.5f), top = floorf(y - 0.5f), across = x - 0.5f - left,
          down = y - 0.5f - top;
    int rulers[4];
    for (int i = 0; i < 4; i++) {
        rulers[i] =
            job->rulers[hw_nearest_cell(job->survey->grid, (int)left + i % 2, (int)top + i / 2)];
    }
    if (rulers[0] == rulers[1] && rulers[0] == rulers[2] && rulers[0] == rulers[3]) {
        return rulers[0];
    }
    const float weights[4] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                              across * down};
    float most = 0;
    int winner = 0;
    for (int i = 0; i < 4; i++) {
        float votes = 0;
        for (int j = 0; j < 4; j++) {
            votes += rulers[j] == rulers[i] ? weights[j] : 0;
        }
        winner = votes > most ? rulers[i] : winner;
        most = hw_max(votes, most);
    }
    return winner;
}

/* Each cell looks its ruler up a little to one side, so that borders do not show the plots. */
static void divide_rows(void *context, int begin, int end)
{
    const Division *job = context;
    const HwSurvey *survey = job->survey;
    HwGrid cells = survey->cells;
    float step_x = (float)survey->grid.width / (float)cells.width,
          step_y = (float)survey->grid.height / (float)cells.height;
    g_autofree float *east = hw_new(float, cells.width);
    g_autofree float *south = hw_new(float, cells.width);
    for (int y = begin; y < end; y++) {
        float down = ((float)y + 0.5f) * step_y;
        hw_noise_row(&(HwNoise){hw_key(survey->seed, "border east"), 9, 3, 0.45f}, 0, down, step_x,
                     cells.width, east);
        hw_noise_row(&(HwNoise){hw_key(survey->seed, "border south"), 9, 3, 0.45f}, 0, down, step_x,
                     cells.width, south);
        for (int x = 0; x < cells.width; x++) {
            HwCell cell = hw_cell(cells, x, y);
            bool ruled = survey->water[cell] != HW_SEA && !isnan(survey->ground[cell]);
            job->nations[cell] =
                (uint8_t)(ruled ? 1 + ruler_at(job, ((float)x + 0.5f) * step_x + 1.3f * east[x],
                                               down + 1.3f * south[x])
                                : 0);
        }
    }
}

uint8_t *hw_divide_land(const HwSurvey *survey, const HwTown *capitals, int count)
{
    g_autofree int *plots = hw_new(int, count);
    for (int i = 0; i < count; i++) {
        plots[i] = capitals[i].plot;
    }
    g_autofree HwSteps *steps = hw_travel_costs(survey, cost_afloat);
    g_auto(HwSearch) search = hw_search_new(survey->grid);
    hw_spread(&search, steps, plots, count);
    Division job = {survey, search.sources, hw_new(uint8_t, hw_cells(survey->cells))};
    hw_parallel(survey->cells.height, HW_ROWS, divide_rows, &job);
    for (int i = 0; i < count; i++) {
        job.nations[capitals[i].cell] = (uint8_t)(i + 1);
    }
    return job.nations;
}
