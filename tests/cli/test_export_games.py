"""Heights, engine terrains, tabletop pictures and Text Mapper text, against each program's conventions."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from terrains import fractal, write_dem
from worlds import SEA, InFolder, World, pixels, run

FOLDER = tempfile.TemporaryDirectory()
SETTLED = f"{FOLDER.name}/settled.tif"


def setUpModule():
    Path(f"{FOLDER.name}/own.csv").write_text('name,hex,rank\n"<b>&""=1+1",0704,capital\n')
    run(f"hw-generate --shape island --land 50 --size 240x160 --width 400km | hw-settle --place {FOLDER.name}/own.csv -o {SETTLED}")


def greys(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def raw(path):
    samples = np.fromfile(path, "<u2").astype(int)
    return samples.reshape(-1, int(len(samples) ** 0.5))


def numbers(text):
    return [float(number) for number in re.findall(r"(?<![A-Za-z\d])-?\d[\d.e+]*", text)]


def highest(world):
    """Where the summit is, as shares of the square round the world."""
    row, column = np.unravel_index(np.argmax(world.elevation), world.elevation.shape)
    return (row + 40.5) / 240, (column + 0.5) / 240


class Heights(InFolder):
    def test_every_level_of_a_ramp_comes_back(self):
        Image.fromarray(np.arange(65536, dtype=np.uint16).reshape(256, 256)).save("deep.png")
        Image.fromarray(np.arange(256, dtype=np.uint8).reshape(16, 16)).save("plain.png")
        palette = Image.fromarray(np.arange(256, dtype=np.uint8).reshape(16, 16), "P")
        palette.putpalette([255 - index for index in range(256) for _ in range(3)])
        palette.save("palette.png")
        for name, expected in ("deep", greys("deep.png")), ("plain", 257 * greys("plain.png")), ("palette", 65535 - 257 * greys("plain.png")):
            run(f"hw-import {name}.png --resize 0 -o world.tif && hw-export world.tif -o out.png && hw-export world.tif --format raw >out.r16")
            np.testing.assert_array_equal(greys("out.png"), expected)
            np.testing.assert_array_equal(raw("out.r16"), expected)

    def test_a_generated_world_can_be_painted_on_and_imported_again(self):
        for options in ("--size 200x150 --width 900km", "--size 200 --globe --width 7000km"):
            before = World(f"hw-generate {options}")
            printed = run(f"hw-export {before.path} -o land.png").stderr.split(" with ")[1].strip()
            painting = greys("land.png")
            painting[:8, :8] = painting.max()
            Image.fromarray(painting.astype(np.uint16)).save("painted.png")
            for command in ("hw-import land.png", f"hw-import painted.png {printed}"):
                after = World(f"{command} --resize 0 | hw-sealevel")
                np.testing.assert_allclose(after.transform, before.transform, rtol=1e-6)
                self.assertGreater(np.mean((after.water == SEA) == (before.water == SEA)), 0.995)
                self.assertLess(np.quantile(np.abs(after.elevation - before.elevation), 0.99), 0.2)
            self.assertGreater(after.elevation[:8, :8].min(), 1000)

    def test_a_dems_narrow_cells_become_square_pixels(self):
        write_dem("dem.tif", fractal(64, 1), 4326, (10, 0.01, 0, 60.32, 0, -0.01))
        run("hw-import dem.tif | hw-export -o out.png")
        self.assertEqual(greys("out.png").shape, (64, 32))


class Engines(InFolder):
    def setUp(self):
        super().setUp()
        self.world = World(f"hw-climate {SETTLED}")

    def assertSummit(self, heights, north_first=True):
        row, column = np.unravel_index(np.argmax(heights if north_first else heights[::-1]), heights.shape)
        np.testing.assert_allclose(np.divide((row, column), len(heights)), highest(self.world), atol=0.01)
        # Resampling rounds a peak off, but keeps the bulk. The world covers two thirds of the square.
        self.assertAlmostEqual(1.5 * heights.clip(0).mean() / self.world.elevation.clip(0).mean(), 1, delta=0.01)

    def test_unity_gets_a_square_raw_south_row_first(self):
        run(f"hw-export {SETTLED} --format unity -o island.raw")
        _, size, x, tall, z, bottom, _ = numbers(Path("island-unity/scale.txt").read_text())
        self.assertEqual((raw("island.raw").shape, size, x, z), ((257, 257), 257, 400e3, 400e3))
        self.assertSummit(bottom + raw("island.raw") / 65535 * tall, north_first=False)

    def test_tiles_left_from_a_larger_export_are_pointed_out(self):
        notes = [run(f"hw-export {SETTLED} --format unity --size 33 --tiles {tiles} -o w.raw").stderr for tiles in (2, 3, 2)]
        self.assertEqual(["still holds tiles" in note for note in notes], [False, False, True])

    def test_unreal_has_the_sea_at_32768_and_tiles_that_share_their_edges(self):
        run(f"hw-export {SETTLED} --format unreal --tiles 2 -o island.png")
        size, x, _, z = numbers(Path("island-unreal/scale.txt").read_text())[:4]
        whole = greys("island.png")
        self.assertEqual((size, whole.shape), (127, (253, 253)))
        self.assertAlmostEqual(x * 252 / 100, 400e3, delta=1)
        self.assertSummit((whole - 32768) / 128 * z / 100)
        self.assertAlmostEqual(np.mean(whole > 32768) * 1.5, np.mean(self.world.water != SEA), delta=0.02)
        for column, row in np.ndindex(2, 2):
            tile = np.s_[126 * row : 126 * row + 127, 126 * column : 126 * column + 127]
            np.testing.assert_array_equal(greys(f"island-unreal/heights_x{column}_y{row}.png"), whole[tile])
            weights = {file.stem[:-6]: greys(file) for file in Path("island-unreal").glob(f"*_x{column}_y{row}.png")}
            del weights["heights"]
            np.testing.assert_array_equal(sum(weights.values()), 255)
            self.assertGreater(np.mean((weights["sea"] > 127) == (whole[tile] <= 32768)), 0.97)

    def test_godot_gets_an_r16_and_its_range(self):
        run(f"hw-export {SETTLED} --format godot --size 513 -o island.r16")
        size, _, low, high, spacing = numbers(Path("island-godot/scale.txt").read_text())
        self.assertEqual((size, spacing), (513, 400e3 / 512))
        self.assertSummit(low + raw("island.r16") / 65535 * (high - low))


class Tabletops(InFolder):
    def assertUnderGrid(self, picture, grid, drop):
        """The picture has only hex lines: the middle of each hex's top is on one, and its centre is not."""
        dark = 255 - pixels(picture)[..., 0]
        columns, rows = np.mgrid[2 : int(dark.shape[1] / grid / 0.866) - 2, 2 : int(dark.shape[0] / grid) - 2].reshape(2, -1)
        x, y = grid * 3**-0.5 * (1 + 1.5 * columns), grid * (rows + drop + columns % 2 / 2)
        self.assertEqual(dark[y.astype(int), x.astype(int)].max(), 0)
        for east, south in (0, -0.5), (0.433, 0.25), (-0.433, 0.25):
            self.assertGreater(np.mean(dark[(y + south * grid).astype(int), (x + east * grid).astype(int)] > 100), 0.999)

    def test_hexes_lie_under_the_grid(self):
        Path("lines.ini").write_text("[sheet]\nlayers = paper, hexes\nland = #ffffff\n[line hex]\ncolour = #000000\nwidth = 4\n")
        run(f"hw-export {SETTLED} --format foundry --style lines.ini -o scene.png")
        scene = json.loads(Path("scene-foundry/scene.json").read_text())
        self.assertEqual((scene["grid"], scene["padding"]), ({"type": 4, "size": 100, "distance": 20, "units": "mi"}, 0))
        self.assertEqual(pixels("scene.png").shape[:2], (scene["height"], scene["width"]))
        self.assertUnderGrid("scene.png", 100, 0)
        printed = run(f"hw-export {SETTLED} --format roll20 --style lines.ini -o page.png").stderr
        self.assertEqual(pixels("page.png").shape[:2], tuple(70 * n for n in numbers(printed)[1::-1]))
        self.assertUnderGrid("page.png", 70, 0.5)

    def test_a_mile_map_is_fitted_by_its_mile_hexes(self):
        Path("lines.ini").write_text("[sheet]\nlayers = paper, terrain, hexes\nink = none\n[terrains]\nall = #ffffff\n[line hex]\ncolour = #000000\nwidth = 6\n")
        run(f"hw-detail {SETTLED} --radius 0 | hw-export --format roll20 --grid 50 --style lines.ini -o miles.png")
        dark = 255 - pixels("miles.png")[..., 0]
        columns, rows = np.mgrid[10:18, 7:15].reshape(2, -1)
        x, y = 50 * 3**-0.5 * (1 + 1.5 * columns), 50 * (rows + 0.5 + columns % 2 / 2)
        for east, south in (0, -0.5), (0.433, 0.25), (-0.433, 0.25):
            self.assertGreater(dark[(y + south * 50).astype(int), (x + east * 50).astype(int)].min(), 150)

    def test_text_mapper_has_every_hex_and_names_stay_text(self):
        world = World(f"hw-climate {SETTLED} | hw-settle --place {FOLDER.name}/own.csv")
        lines = run(f"hw-export {world.path} --format text-mapper").stdout.splitlines()
        hexes = {line[:4]: line[5:] for line in lines if re.match(r"\d{4} ", line)}
        self.assertEqual({address for address, tile in hexes.items() if tile != "water"}, {hex["hex"] for hex in world.hexes})
        self.assertTrue(hexes["0704"].endswith(' "&lt;b&gt;&amp;&quot;=1+1"'))
        paths = [line.split() for line in lines if "-" in line[:5]]
        self.assertEqual({kind for _, kind in paths}, {"river", "trail"})
        for path, _ in paths:
            steps = np.diff([(int(a[:2]), int(a[2:]) + (int(a[:2]) % 2 == 0) / 2) for a in path.split("-")], axis=0)
            np.testing.assert_allclose(np.hypot(steps[:, 0] * 0.866, steps[:, 1]), 1, atol=0.01)
        self.assertEqual(lines[-1], "include gnomeyland.txt")
        self.assertEqual(len(re.findall(r"(?m)^\d{4} ", run(f"hw-detail {SETTLED} --radius 0 | hw-export --format text-mapper").stdout)), 400)

    def test_wrong_calls_get_one_line_and_write_nothing(self):
        for options, words in (
            ("-o out.xyz", "cannot tell the format"),
            ("--format unity >out.raw", "give -o NAME.raw"),
            ("--format unreal --size 512 -o out.png", "one of 127, 253"),
            ("--format unreal --size 8129 --tiles 3 -o out.png", "the limit is"),
            ("--tiles 2 -o out.png", "--tiles is not for the format png"),
        ):
            self.assertRefused(f"hw-export {SETTLED} {options}", words, 2)
        self.assertRefused("hw-generate --size 64 | hw-export -o out.txt", "run hw-settle first")
        self.assertEqual([file.name for file in Path().iterdir() if file.stat().st_size], [])


if __name__ == "__main__":
    unittest.main()
