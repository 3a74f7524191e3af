"""Lakes and rivers on ground where map tools often fail."""

import unittest

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from shapely.geometry import Point
from shapely.ops import unary_union
from terrains import fractal, write_dem
from worlds import LAKE, LAND, SAMPLE, SEA, InFolder, World, from_middle, run, save

Y, X = np.indices((120, 120))
AWAY = from_middle(120)


def drained(ground, options="", climate=""):
    write_dem("d.tif", ground.astype(float))
    return World(f"hw-climate d.tif {climate} | hw-rivers {options}")


class Water(InFolder):
    def assertNoRiverClimbs(self, world):
        level = world.water_level.ravel()
        self.assertFalse((level[world.receivers()] > level).any())

    def test_polygons_match_an_island_in_a_lake_on_an_island(self):
        world = drained(np.interp(AWAY, [0, 0.08, 0.15, 0.3, 0.55, 0.9], [20, 120, 120, 20, 100, -5]), "--no-evaporation")
        self.assertEqual(sorted(len(lake["shape"].interiors) for lake in world.lakes), [0, 1])
        self.assertTrue(all(lake["shape"].is_valid for lake in world.lakes))
        lakes = unary_union([lake["shape"] for lake in world.lakes])
        inside = [[lakes.contains(Point(world.place(row, column))) for column in range(0, 120, 2)] for row in range(120)]
        np.testing.assert_array_equal(inside, world.water[:, ::2] == LAKE)

    def test_with_land_on_all_edges_rivers_leave_the_map_and_no_coast_is_drawn(self):
        world = drained(10 + fractal(120, 3), "--no-evaporation")
        self.assertFalse((world.water == SEA).any())
        self.assertEqual({reach["ends"] for reach in world.rivers} - {"lake"}, {"river", "edge"})
        self.assertNotIn('id="sea"', run(f"hw-render {world.path} --size 300").stdout)

    def test_a_bump_across_a_valley_makes_a_lake_or_is_cut(self):
        valley = 5 + X + 4 * abs(Y - 60) + 60 * np.exp(-(((X - 50) / 5) ** 2))
        for world in drained(valley, "--no-evaporation"), World("hw-erode d.tif --lakes none | hw-rivers"):
            self.assertNoRiverClimbs(world)
            way = world.downstream((60, 90))
            self.assertLess(way[-1][1], 50)
            surface = [world.water_level[cell] if world.water[cell] == LAKE else world.elevation[cell] for cell in way]
            self.assertLess(np.diff(surface).max(), 1e-3)

    def test_a_crater_spills_when_wet_and_stands_at_its_balance_when_dry(self):
        crater = np.interp(AWAY, [0, 0.6, 1], [100, 300, 10]) + 0.3 * X
        (lake,) = drained(crater, climate="--latitude 54:55").lakes
        self.assertFalse(lake["endorheic"])
        dry = drained(crater, climate="--latitude 26:27")
        (pond,) = dry.lakes
        self.assertTrue(pond["endorheic"] and pond["level"] < lake["level"] - 50 and pond["area"] < lake["area"] / 4)
        self.assertTrue((dry.elevation[dry.water == LAKE] <= pond["level"] + 1e-3).all())
        way = dry.downstream((60, 35))
        self.assertEqual(dry.water[way[-1]], LAKE)
        self.assertLess(np.diff([dry.elevation[cell] for cell in way if dry.water[cell] == LAND]).max(), 0)
        # Turc's evaporation from the pond against Pike's runoff from its basin.
        heat, rain = dry.temperature[60, 60], dry.rainfall[AWAY < 0.6].mean()
        evaporation = 300 + 25 * heat + 0.05 * heat**3
        inflow = rain * (1 - 0.88 / np.hypot(1, rain / evaporation)) * (dry.drainage_area[way[-1]] - pond["area"])
        self.assertAlmostEqual(pond["area"] * (evaporation - rain) / inflow, 1, delta=0.15)
        self.assertFalse(drained(crater, "--no-evaporation", "--latitude 26:27").lakes[0]["endorheic"])
        self.assertEqual(World(f"hw-rivers {dry.path} --no-evaporation").lakes[0]["area"], lake["area"])

    def test_two_streams_into_one_bowl_make_one_lake_with_one_outlet(self):
        # The rim is level, so the bowl could spill anywhere along it.
        ground = np.where(X < 60, 50, 50 + (X - 60) + 2 * np.minimum(abs(Y - 50), abs(Y - 70)))
        ground[np.hypot(X - 50, Y - 60) < 18] = 20
        world = drained(ground, "--no-evaporation")
        (lake,) = world.lakes
        wet = (world.water == LAKE).ravel()
        self.assertEqual(len(np.unique(world.water_level.ravel()[wet])), 1)
        self.assertEqual((wet & ~wet[world.receivers()]).sum(), 1)
        self.assertGreaterEqual(sum(reach["ends"] == "lake" for reach in world.rivers), 2)
        self.assertFalse(any(reach["shape"].intersects(lake["shape"].buffer(-150)) for reach in world.rivers))

    def test_a_flat_beside_ground_only_just_higher_drains(self):
        ground = np.where(X < 60, np.float32(100), np.nextafter(np.float32(100), np.float32(200)))
        ground[[0, -1]] = ground[:, [0, -1]] = 200
        ground[60, 0] = 90
        world = drained(ground)
        self.assertNoRiverClimbs(world)
        self.assertAlmostEqual(world.drainage_area[60, 0], (118 * 118 + 1) / 100, 2)

    def test_a_hole_beside_a_pit_stays_no_data(self):
        ground, hole = 100 + 50 * AWAY, (abs(X - 64) < 3) & (abs(Y - 60) < 3)
        ground[hole] = np.nan
        for world in drained(ground), World("hw-erode d.tif | hw-settle"):
            for layer in world.elevation, world.water_level, world.drainage_area:
                np.testing.assert_array_equal(np.isnan(layer), hole)
            self.assertTrue((world.water == LAND).all())

    def test_basins_are_valid_apart_and_as_large_as_they_say(self):
        world = World(f"hw-import {SAMPLE} --resize 300 | hw-erode | hw-rivers")
        shapes = [basin["shape"] for basin in world.basins]
        self.assertTrue(len(shapes) > 20 and all(shape.is_valid for shape in shapes))
        self.assertAlmostEqual(unary_union(shapes).area / sum(shape.area for shape in shapes), 1, 6)
        largest = max(world.basins, key=lambda basin: basin["area"])
        self.assertAlmostEqual(largest["shape"].area / 1e6 / largest["area"], 1, 2)

    def test_reaches_join_grow_and_never_cross(self):
        world = World(f"hw-import {SAMPLE} --resize 300 | hw-erode | hw-rivers --navigable 150 --min-discharge 10")
        reaches = {reach["id"]: reach for reach in world.rivers}
        self.assertEqual({reach["navigable"] for reach in world.rivers}, {True, False})
        for reach in world.rivers:
            self.assertEqual(reach["navigable"], reach["discharge"] >= 150)
            self.assertGreaterEqual(reach["discharge"], 10)
            self.assertFalse(any(reach["shape"].crosses(other["shape"]) for other in world.rivers if other["id"] < reach["id"]))
            above = sorted(other["order"] for other in world.rivers if other["next"] == reach["id"])
            if above:
                self.assertGreaterEqual(reach["order"], max(above[-1], above[-2] + 1))
            if reach["next"]:
                self.assertEqual(reach["shape"].coords[-1], reaches[reach["next"]]["shape"].coords[0])
                self.assertGreater(reaches[reach["next"]]["discharge"], reach["discharge"])

    def test_a_drawn_river_runs_there_downhill_with_tributaries(self):
        y, x = np.indices((300, 300))
        save("p.png", np.ceil(90 * (0.92 - from_middle(300)).clip(0)) + 120 * np.exp(-(((x - 130) / 12) ** 2)) * (from_middle(300) < 0.6))
        # It starts low, crosses the range against the slope, and stops short of the sea.
        course = [(70, 110), (130, 150), (160, 120), (200, 190), (240, 170), (280, 175)]
        for ground, ink, width in ("black", "white", 1), ("white", "black", 7), ((0, 0, 0, 0), "blue", 3):
            mask = Image.new("RGBA", (300, 300), ground)
            ImageDraw.Draw(mask).line(course, ink, width)
            mask.save("rivers.png")
            away = ndimage.distance_transform_edt((np.array(mask) == np.array(mask)[0, 0]).all(2))
            for erode in "", "| hw-erode":
                world = World(f"hw-import p.png --resize 0 --rivers rivers.png {erode} | hw-rivers --no-evaporation")
                starts = [world.cell(*reach["shape"].coords[0]) for reach in world.rivers]
                way = max((world.downstream(cell) for cell in starts if np.hypot(cell[0] - 110, cell[1] - 70) < 5), key=len)
                self.assertEqual(world.water[way[-1]], SEA)
                self.assertGreater(way[-1][1], 275)
                self.assertLess(max(away[cell] for cell in way if cell[1] < 278), 2)
                self.assertLessEqual(np.diff([world.elevation[cell] for cell in way]).max(), 0)
                rivers = unary_union([reach["shape"] for reach in world.rivers])
                self.assertLess(max(rivers.distance(Point(world.place(*cell))) for cell in way[:-1]), world.transform[1])
            self.assertGreater(sum(reach["ends"] == "river" and away[world.cell(*reach["shape"].coords[0])] > 5 and away[world.cell(*reach["shape"].coords[-1])] < 2 for reach in world.rivers), 5)

    def test_a_river_drawn_from_coast_to_coast_flows_both_ways(self):
        save("p.png", np.ceil(250 * (0.9 - from_middle(300)).clip(0)))
        save("rivers.png", 255 * (np.indices((300, 300))[0] == 130))
        world = World("hw-import p.png --resize 0 --rivers rivers.png | hw-erode | hw-rivers")
        self.assertTrue(world.downstream((130, 110))[-1][1] < 30 and world.downstream((130, 190))[-1][1] > 270)
        self.assertGreater(world.elevation[130].max(), 0.25 * world.elevation.max())

    def test_a_lake_that_dries_leaves_no_straight_shore(self):
        pixels = np.where(abs(from_middle(400)) < 0.25, 20, np.ceil(400 * (0.9 - from_middle(400))).clip(0, 60))
        world = World(f"hw-import {save('p.png', pixels)} --resize 0 | hw-erode | hw-climate --latitude 22:32 | hw-rivers")
        lake = max(world.lakes, key=lambda lake: lake["area"])
        self.assertTrue(lake["endorheic"] and lake["depth"] > 1)
        self.assertLess(np.hypot(*np.diff(lake["shape"].exterior.coords, axis=0).T).max(), 15 * world.transform[1])


class Climate(InFolder):
    def test_wind_and_latitude_move_the_rain_and_the_heat(self):
        start = f"hw-import {save('p.png', np.ceil(250 * (0.8 - AWAY).clip(0)))} --resize 0 | hw-climate"
        for options, windward, lee in ("", 40, 80), ("--wind 90", 80, 40), ("--latitude 5:20", 80, 40):
            rain = World(f"{start} {options}").rainfall
            self.assertGreater(rain[60, windward], 1.5 * rain[60, lee])
        north, south = World(start), World(f"{start} --latitude -54:-36")
        self.assertLess(north.temperature[0, 0], north.temperature[-1, 0] - 8)
        self.assertAlmostEqual(south.temperature[-1, 0], north.temperature[0, 0], 1)
        self.assertGreater(len(np.unique(north.biome)), 5)

    def test_the_heart_of_a_wide_plain_is_no_desert(self):
        write_dem("d.tif", np.where(X > 5, 50.0, -5), transform=(0, 6e4, 0, 0, 0, -6e4))
        self.assertGreater(World("hw-climate d.tif --latitude 44:52").rainfall[60, 110], 500)


if __name__ == "__main__":
    unittest.main()
