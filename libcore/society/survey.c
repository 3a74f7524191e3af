#include "society/survey.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/geojson.h"
#include "geometry/raster.h"
#include "terrain/flow.h"

/* A reach's line starts and ends on cell centres, and the directions lead from one to the other. */
static void mark_rivers(HwSurvey *survey, const GArray *reaches)
{
    HwGrid grid = survey->cells;
    double least = G_MAXDOUBLE;
    for (guint i = 0; i < reaches->len; i++) {
        least =
            MIN(least,
                MAX(hw_feature_number(&g_array_index(reaches, HwFeature, i), "discharge"), 1e-9));
    }
    for (guint i = 0; i < reaches->len; i++) {
        const HwFeature *reach = &g_array_index(reaches, HwFeature, i);
        const HwLine *line = reach->lines->pdata[0];
        float size =
            10 + 12 * hw_log2((float)MAX(hw_feature_number(reach, "discharge") / least, 1));
        HwCell cell = hw_cell_under(grid, hw_points(line)[0]),
               end = hw_cell_under(grid, hw_points(line)[line->len - 1]);
        for (; cell != end && !survey->rivers[cell] && survey->directions[cell] &&
               !hw_on_edge(grid, hw_column(grid, cell), hw_row(grid, cell));
             cell = hw_receiver(grid, survey->directions, cell)) {
            survey->rivers[cell] = (uint8_t)hw_min(size, 130);
        }
    }
}

/* What lies beside a land cell. */
static HwPlot look_around(const HwSurvey *survey, int x, int y)
{
    HwCell cell = hw_cell(survey->cells, x, y);
    HwPlot seen = {.site = cell,
                   .height = hw_max(survey->ground[cell], 0) / survey->summit,
                   .river = hw_river_size(survey, cell)};
    int rivers = 0;
    for (int n = 0; n < HW_NEIGHBOURS; n++) {
        HwCell beside = hw_nearest_cell(survey->cells, x + hw_dx[n], y + hw_dy[n]);
        seen.coast |= survey->water[beside] == HW_SEA;
        seen.lakeside |= survey->water[beside] == HW_LAKE;
        rivers += seen.river > 0 && survey->directions[beside] == 1 << (n ^ 4) &&
                  survey->rivers[beside] > 0;
    }
    seen.confluence = rivers > 1;
    return seen;
}

static float site_rank(const HwPlot *seen)
{
    return seen->river + (seen->coast || seen->lakeside ? 0.5f : 0) +
           (seen->confluence ? 0.3f : 0) - seen->height;
}

static HwPlot survey_plot(const HwSurvey *survey, int column, int row)
{
    HwGrid cells = survey->cells, grid = survey->grid;
    int left = column * cells.width / grid.width, right = (column + 1) * cells.width / grid.width;
    int top = row * cells.height / grid.height, bottom = (row + 1) * cells.height / grid.height;
    /* Waypoints are off centre, so that roads do not show the grid. */
    HwKey key = hw_key(survey->seed, "waypoint");
    HwPoint aim = {left + (right - left) * (0.25 + 0.5 * (double)hw_chance(key, column, row)),
                   top + (bottom - top) * (0.25 + 0.5 * (double)hw_chance(key + 1, column, row))};
    HwPlot plot = {.site = -1};
    HwCell waypoint = hw_cell_under(cells, aim);
    float lowest = INFINITY, highest = -INFINITY, nearest = INFINITY, best = -INFINITY;
    int land = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            HwCell cell = hw_cell(cells, x, y);
            if (!hw_is_land(survey, cell)) {
                continue;
            }
            land++;
            lowest = hw_min(lowest, survey->ground[cell]);
            highest = hw_max(highest, survey->ground[cell]);
            HwPlot seen = look_around(survey, x, y);
            if (site_rank(&seen) > best) {
                plot = seen;
                best = site_rank(&seen);
            }
            float away = (float)hw_apart(aim, (HwPoint){x + 0.5, y + 0.5}) +
                         (seen.river > 0 || seen.coast ? (float)(right - left) : 0);
            if (away < nearest) {
                nearest = away;
                waypoint = cell;
            }
        }
    }
    plot.waypoint = waypoint;
    plot.land = (float)land / (float)((right - left) * (bottom - top));
    plot.roughness = land > 0 ? 10 * (highest - lowest) / survey->summit : 0;
    return plot;
}

static void survey_rows(void *context, int begin, int end)
{
    const HwSurvey *survey = context;
    for (int row = begin; row < end; row++) {
        for (int column = 0; column < survey->grid.width; column++) {
            survey->plots[hw_cell(survey->grid, column, row)] = survey_plot(survey, column, row);
        }
    }
}

bool hw_survey(HwSurvey *survey, const HwWorld *world, GError **error)
{
    g_autoptr(GArray) reaches = hw_geojson_read(world, HW_RIVERS, error);
    if (!reaches) {
        return false;
    }
    HwCell cells = hw_cells(world->grid);
    *survey = (HwSurvey){
        .cells = world->grid,
        .ground = hw_world_cells(world, HW_ELEVATION),
        .water = hw_world_cells(world, HW_WATER),
        .directions = hw_world_cells(world, HW_FLOW_DIRECTION),
        .rivers = hw_new0(uint8_t, cells),
        .seed = (uint32_t)world->record.seed,
        .grid = hw_grid_at_most(world->grid, HW_STEPS_ACROSS),
    };
    survey->summit = hw_max(hw_highest(survey->ground, cells), 1);
    survey->plots = hw_new(HwPlot, hw_cells(survey->grid));
    mark_rivers(survey, reaches);
    hw_parallel(survey->grid.height, 4, survey_rows, survey);
    for (HwCell i = 0; i < hw_cells(survey->grid); i++) {
        survey->land_plots += survey->plots[i].site >= 0;
    }
    return true;
}

void hw_survey_clear(HwSurvey *survey)
{
    g_free(survey->plots);
    g_free(survey->rivers);
}
