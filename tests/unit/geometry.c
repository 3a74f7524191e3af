#include "geometry/outline.h"
#include "geometry/paths.h"
#include "land.h"
#include "unit.h"

static void resampling_keeps_range_and_mean(void)
{
    for (int seed = 1; seed < 30; seed += 3) {
        g_auto(Land) land = random_land(seed, 90);
        HwGrid to = {1 + seed * 7 % 150, 1 + seed * 13 % 150, false}, one = {1, 1, false};
        g_autofree float *out = hw_resample(land.ground, land.grid, to);
        g_assert_true(hw_highest(out, hw_cells(to)) <=
                      hw_highest(land.ground, hw_cells(land.grid)));
        g_autofree float *mean = hw_resample(land.ground, land.grid, one);
        double sum = 0;
        for (HwCell i = 0; i < hw_cells(land.grid); i++) {
            sum += (double)land.ground[i];
        }
        g_assert_cmpfloat_with_epsilon((double)*mean, sum / (double)hw_cells(land.grid), 1e-3);
    }
}

static void blur_has_the_variance_asked_for(void)
{
    static const float sigmas[] = {0.4f, 1, 2.7f, 9};
    HwGrid grid = {101, 101, false};
    g_autofree float *spot = hw_new0(float, hw_cells(grid));
    spot[hw_cell(grid, 50, 50)] = 1;
    for (size_t s = 0; s < G_N_ELEMENTS(sigmas); s++) {
        g_autofree float *blurred = hw_blur(spot, grid, sigmas[s]);
        double mass = 0, spread = 0;
        for (HwCell i = 0; i < hw_cells(grid); i++) {
            mass += (double)blurred[i];
            spread += (double)blurred[i] *
                      pow(hw_apart(hw_centre(grid, i), (HwPoint){50.5, 50.5}), 2) / 2;
        }
        g_assert_cmpfloat_with_epsilon(mass, 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(sqrt(spread), (double)sigmas[s], 1e-2);
    }
}

static void distances_are_exact(void)
{
    HwGrid grid = {41, 29, false};
    g_autofree float *marks = hw_new(float, hw_cells(grid));
    for (int i = 0; i < hw_cells(grid); i++) {
        marks[i] = hw_chance(5, i, 0);
    }
    g_autofree float *distance = hw_distance(marks, grid, 0.99f);
    for (HwCell i = 0; i < hw_cells(grid); i++) {
        double nearest = 1e9;
        for (HwCell j = 0; j < hw_cells(grid); j++) {
            nearest = marks[j] > 0.99f
                          ? MIN(nearest, hw_apart(hw_centre(grid, i), hw_centre(grid, j)))
                          : nearest;
        }
        g_assert_cmpfloat_with_epsilon((double)distance[i], nearest, 1e-4);
    }
}

/* Also adds up the polygon's signed area. */
static bool holds(const HwPolygon *polygon, HwPoint point, double *area)
{
    bool inside = false;
    for (guint r = 0; r < polygon->rings->len; r++) {
        const HwLine *ring = polygon->rings->pdata[r];
        for (guint i = 1; i < ring->len; i++) {
            HwPoint a = hw_points(ring)[i - 1], b = hw_points(ring)[i];
            inside ^= (a.y > point.y) != (b.y > point.y) &&
                      point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
            *area += (a.y * b.x - a.x * b.y) / 2;
        }
    }
    return inside;
}

static void outlines_hold_their_own_cells_and_tile_the_map(void)
{
    for (int seed = 0; seed < 24; seed++) {
        HwGrid grid = {1 + seed, 25 - seed / 2, false};
        g_autofree uint8_t *classes = hw_new(uint8_t, hw_cells(grid));
        for (int i = 0; i < hw_cells(grid); i++) {
            classes[i] = (uint8_t)(1 + hw_hash((HwKey)seed, hw_column(grid, i) / (1 + seed % 3),
                                               hw_row(grid, i)) %
                                           (uint32_t)(2 + seed % 4));
        }
        g_autoptr(GArray) polygons =
            hw_outline(&(HwClasses){grid, .bytes = classes}, HW_EVERY_CLASS);
        for (HwCell cell = 0; cell < hw_cells(grid); cell++) {
            int owners = 0;
            double area = 0;
            for (guint i = 0; i < polygons->len; i++) {
                const HwPolygon *polygon = &g_array_index(polygons, HwPolygon, i);
                if (holds(polygon, hw_centre(grid, cell), &area)) {
                    owners += polygon->value == classes[cell] ? 1 : 100;
                }
            }
            g_assert_cmpint(owners, ==, 1);
            g_assert_cmpfloat_with_epsilon(area, (double)hw_cells(grid), 1e-6);
        }
    }
}

static void regions_join_at_corners(void)
{
    const uint8_t classes[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1};
    g_auto(HwRegions) regions = hw_find_regions(classes, (HwGrid){5, 4, false}, 1);
    g_assert_cmpint(regions.count, ==, 4);
    g_assert_cmpint(regions.regions[0].cells, ==, 2);
    g_assert_cmpint(hw_region_at(&regions, 19), ==, hw_region_at(&regions, 14));
}

static void the_cheapest_way_goes_round_a_wall(void)
{
    HwGrid grid = {5, 5, false};
    HwSteps steps[25];
    for (int i = 0; i < 25; i++) {
        for (int n = 0; n < HW_NEIGHBOURS; n++) {
            int x = i % 5 + hw_dx[n], y = i / 5 + hw_dy[n];
            steps[i].to[n] = !hw_inside(grid, x, y) || (x == 2 && y < 4) ? INFINITY : 1;
        }
    }
    g_auto(HwSearch) search = hw_search_new(grid);
    g_assert_false(hw_find_way(&search, steps, 0, 4, 7));
    g_assert_true(hw_find_way(&search, steps, 0, 4, INFINITY));
    g_assert_true(search.costs[4] == 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(resampling_keeps_range_and_mean);
    ADD_TEST(blur_has_the_variance_asked_for);
    ADD_TEST(distances_are_exact);
    ADD_TEST(outlines_hold_their_own_cells_and_tile_the_map);
    ADD_TEST(regions_join_at_corners);
    ADD_TEST(the_cheapest_way_goes_round_a_wall);
    return g_test_run();
}
