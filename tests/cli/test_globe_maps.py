"""Maps and mile maps of a globe whose land lies across the seam."""

import os
import tempfile
import unittest
from functools import cache

import numpy as np
from worlds import SAMPLE, InFolder, World, pixels, run, save

FOLDER = tempfile.TemporaryDirectory()
BARE = "--hide frame,title,legend,scale,credit,compass,lettering,towns"


@cache
def globe():
    """The sample, cut down its middle. Its hexes run to column 108."""
    here = os.getcwd()
    os.chdir(FOLDER.name)
    grey = pixels(SAMPLE)[::2, ::2, 0]
    save("globe.png", np.roll(grey, grey.shape[1] // 2, 1))
    made = World("hw-import globe.png --globe --width 3000km --resize 360 | hw-settle")
    made.path = made.path.resolve()
    os.chdir(here)
    return made


def draw(options, world=None):
    run(f"hw-render {world or globe().path} {options} -o map.png")
    return pixels("map.png")


def words(options, world=None):
    return run(f"hw-render {world or globe().path} {options} --live-text --size 600").stdout


def rows_at_seam():
    return sorted(int(h["hex"][2:]) for h in globe().hexes if h["hex"][:2] == "01" and h["infrastructure"])


def by_mile(features):
    return {(f["hex"], f["mile"]): {k: v for k, v in f.items() if k != "shape"} for f in features}


class WholeMap(InFolder):
    def test_its_sides_differ_no_more_than_other_columns(self):
        for style in ("atlas", "political", "hex"):
            picture = draw(f"--style {style} --size 900 {BARE},numbers")
            steps = np.abs(picture - np.roll(picture, 1, 1)).mean((0, 2))
            self.assertLess(steps[0], 1.3 * max(*steps[-12:], *steps[1:13]), style)

    def test_no_line_runs_back_across_the_sheet(self):
        lines = draw(f"--size 900 {BARE}") != draw(f"--size 900 {BARE},rivers,roads,borders")
        self.assertLess(lines.any(2).mean(1).max(), 0.6)

    def test_the_scale_says_where_it_holds(self):
        self.assertIn("Scale holds at the equator", words(""))
        self.assertIn("Scale holds at 60° south", words("--window 170,-70,-170,-50"))


class Windows(InFolder):
    def test_one_runs_east_over_the_seam(self):
        over = draw("--style height --window 150,-20,-150,20 --size 240")
        self.assertEqual(over.shape[:2], (160, 240))
        np.testing.assert_array_equal(over, draw("--style height --window -210,-20,-150,20 --size 240"))

    def test_one_far_north_has_true_proportions(self):
        height, width, _ = draw("--style height --window 160,50,-160,70 --size 200").shape
        self.assertAlmostEqual(width / height, 1, delta=0.03)

    def test_players_see_over_the_seam(self):
        row = rows_at_seam()[len(rows_at_seam()) // 2]
        picture = draw(f"--seen-from 01{row:02} --eye 20000 --across 100km --style height --size 200")
        known = (picture != draw(f"--seen-from 01{row:02} --eye 1 --across 900km --style height --size 200")[0, 0]).any(2)
        self.assertGreater(min(known[:, :60].mean(), known[:, -60:].mean()), 0.9)


class MileMaps(InFolder):
    def test_windows_on_each_side_of_the_seam_agree(self):
        for row in rows_at_seam()[3::8]:
            west, east = (World(f"hw-detail {globe().path} --hex {hex}") for hex in (f"108.{row:02}", f"01{row:02}"))
            shared = by_mile(west.miles).keys() & by_mile(east.miles).keys()
            self.assertEqual(len(shared), 1600)
            hexes = {hex for hex, _ in shared}
            for name in ("miles", "places"):
                ours, theirs = (by_mile(f for f in getattr(w, name) if f["hex"] in hexes) for w in (west, east))
                self.assertEqual(ours, theirs)
            across = round((east.transform[0] + 360 - west.transform[0]) / west.transform[1])
            down = round((east.transform[3] - west.transform[3]) / west.transform[5])
            ours = west.elevation[max(down, 0) :, across:]
            theirs = east.elevation[max(-down, 0) :, : ours.shape[1]]
            rows = min(len(ours), len(theirs))
            np.testing.assert_allclose(ours[:rows], theirs[:rows], atol=0.01)

    def test_far_north_the_caption_tells_that_hexes_are_narrow(self):
        text = words("", World(f"hw-detail {globe().path} --hex 0109 --radius 0").path)
        self.assertIn("Scale holds north to south", text)
        self.assertRegex(text, r"Columns are 0\.4\d miles apart")


if __name__ == "__main__":
    unittest.main()
