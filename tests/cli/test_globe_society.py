"""Towns, roads, nations and history on a globe: no seam, and true sizes at every latitude."""

import re
import unittest
from pathlib import Path

import numpy as np
from shapely.ops import transform
from worlds import InFolder, World, run, save

EQUATOR = 9000  # km
RADIUS = EQUATOR / (2 * np.pi)
SQUARE_MILE = 2.589988  # km2


def globe(land):
    """A mild, wet globe with low hills, and land wherever `land(longitude, latitude)` is positive."""
    latitude, longitude = np.mgrid[89.5:-90:-1, -179.5:180]
    hills = 3 * np.sin(np.radians(9 * longitude)) * np.cos(np.radians(11 * latitude))
    inland = land(longitude, latitude)
    save("globe.png", np.where(inland > 0, 40 + hills + 2 * inland, 0))
    run(f"hw-import globe.png --globe --width {EQUATOR}km --resize 0 --range -100:900 | hw-sealevel --level 0"
        " | hw-rivers -o globe.tif")
    return "globe.tif"


def astride(longitude, latitude):
    """One continent, with the seam down its middle."""
    return 45 - np.hypot(0.7 * (180 - abs(longitude)), latitude - 15)


def placed(*towns):
    Path("towns.csv").write_text("name,rank,x,y\n" + "".join(f"{n},{r},{x},{y}\n" for n, r, x, y in towns))
    return "--place towns.csv --only-placed"


def area_of(shape):
    return transform(lambda x, y: (RADIUS * np.radians(x), RADIUS * np.sin(np.radians(y))), shape).area


def pieces(shape):
    return list(getattr(shape, "geoms", [shape]))


def spans_seam(shape):
    return shape.bounds[0] < -179.99 and shape.bounds[2] > 179.99


class Seam(InFolder):
    def test_towns_that_face_each_other_are_joined_the_short_way(self):
        towns = placed(("West", "capital", 172, 20), ("East", "town", -172, 20))
        for option in ("", "--four-way"):
            world = World(f"hw-settle {globe(astride)} {towns} {option}")
            self.assertLess(sum(road["shape"].length for road in world.roads), 30)
            (crossing,) = [pieces(road["shape"]) for road in world.roads if spans_seam(road["shape"])]
            self.assertEqual(crossing[0].coords[-1][1], crossing[1].coords[0][1])

    def test_a_lane_crosses_a_strait_on_the_seam(self):
        strait = globe(lambda x, y: np.minimum(astride(x, y), 172 - abs(x)))
        world = World(f"hw-settle {strait} {placed(('West', 'capital', 171.5, 20), ('East', 'city', -171.5, 20))}")
        self.assertTrue(any(road["kind"] == "sea" and spans_seam(road["shape"]) for road in world.roads))
        self.assertLess(sum(road["shape"].length for road in world.roads), 30)

    def test_a_nation_and_its_infrastructure_reach_across(self):
        towns = placed(("Near", "capital", 178, 20), ("Far", "capital", -130, 20))
        for method in ("nearest", "reach", "influence"):
            world = World(f"hw-settle {globe(astride)} {towns} --nations {method}")
            self.assertTrue(spans_seam(world.nations[0]["shape"]), method)
            self.assertTrue(any(h["hex"].startswith("01") and h["nation"] == 1 and h["infrastructure"] for h in world.hexes))

    def test_a_history_crosses_it_and_any_year_is_rebuilt(self):
        settled = World(f"hw-settle {globe(astride)} --capitals 1")
        late, early = (World(f"hw-history {settled.path} --years {years}") for years in (1500, 900))
        self.assertEqual({town["shape"].x > 0 for town in late.towns}, {True, False})
        self.assertTrue(any(spans_seam(road["shape"]) for road in late.roads))
        for line in late.roads + late.landmarks:
            for piece in pieces(line["shape"]):
                self.assertLess(abs(np.diff(piece.xy[0])).max(), 60)
        run(f"hw-render {late.path} --year 900 --size 400 -o then.svg; hw-render {early.path} --size 400 -o now.svg")
        for name in ("then.svg", "now.svg"):
            self.assertIn(max(early.towns, key=lambda town: town["population"])["name"].lower(), Path(name).read_text().lower())


class Latitude(InFolder):
    def test_stated_areas_are_those_on_the_sphere(self):
        towns = placed(("South", "capital", 170, -10), ("North", "capital", -170, 55))
        world = World(f"hw-settle {globe(astride)} {towns}")
        stated = re.findall(r"on (.+?) square miles", (world.folder / "gazetteer.md").read_text())
        self.assertEqual(len(stated), 2)
        for words, nation in zip(stated, world.nations):
            number = float(words.split()[0].replace(",", "")) * (1e6 if "million" in words else 1)
            self.assertAlmostEqual(number * SQUARE_MILE / area_of(nation["shape"]), 1, delta=0.08)

    def test_towns_keep_their_true_distance_near_a_pole(self):
        world = World(f"hw-settle {globe(lambda x, y: y - 55)} --cities 3 --towns 20")
        x, y = np.radians([town["shape"].coords[0] for town in world.towns]).T
        points = np.array([np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)]).T
        gaps = np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1]
        even = np.sqrt(2 * np.pi * (1 - np.sin(np.radians(55))) / len(points))
        self.assertGreater(np.median(gaps), 0.5 * even)


if __name__ == "__main__":
    unittest.main()
