"""The kinds of file that come in, how large they may be, and what they cannot do."""

import http.server
import os
import struct
import threading
import unittest
import zipfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import PngImagePlugin
from terrains import fractal, write_dem
from worlds import SANITIZED, SEA, InFolder, World, from_middle, run, save

RAMP = np.arange(256).reshape(8, 32)


def heights(source, white=255):
    run(f"hw-import {source} --resize 0 --range 0:{white} -o heights.tif")
    return gdal.Open("heights.tif").ReadAsArray()


class Formats(InFolder):
    def test_every_level_survives_in_every_format(self):
        with zipfile.ZipFile("{p}.kra", "w", zipfile.ZIP_DEFLATED) as krita:
            krita.writestr("mimetype", "application/x-krita")
            krita.write(save("p.png", RAMP), "mergedimage.png")
        for source in save("p.webp", RAMP, lossless=True), save("p.bmp", RAMP), save("p.pgm", RAMP), "'{p}.kra'", "<(cat *.kra)", "< p.bmp":
            np.testing.assert_array_equal(heights(source), RAMP, source)

    def test_a_bmp_with_gimps_long_header_keeps_its_palette_and_transparency(self):
        def bmp(bits, masks, palette, pixels):
            header = struct.pack("<IiiHHI20x4I68x", 124, 32, 8, 1, bits, 3 * any(masks), *masks) + palette.astype("u1").tobytes()
            Path("p.bmp").write_bytes(struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + pixels[::-1].astype("u1").tobytes())
            return heights("p.bmp")

        np.testing.assert_array_equal(bmp(8, [0] * 4, np.repeat(255 - RAMP, 4), RAMP), 255 - RAMP)
        masks = 0xFF0000, 0xFF00, 0xFF, 0xFF000000
        np.testing.assert_array_equal(bmp(32, masks, RAMP[:0], np.dstack([RAMP] * 3 + [255 * (RAMP < 200)])), RAMP * (RAMP < 200))

    def test_a_pgm_says_what_white_is(self):
        Path("p.pgm").write_bytes(b"P5\n# 10 bits\n32 8\n1000\n" + (3 * RAMP).astype(">u2").tobytes())
        np.testing.assert_array_equal(heights("p.pgm", 1000), 3 * RAMP)

    def test_raw_heights_are_square_unless_their_size_is_given(self):
        ground = np.round(60000 * (1 - from_middle(64) / 1.5))
        ground[:9] //= 2
        ground.astype("<u2").tofile("pc.r16")
        ground.astype(">u2").tofile("mac.RAW")
        ground[:32].astype("<u2").tofile("wide.raw")
        for source, rows in ("pc.r16", 64), ("mac.RAW", 64), ("--raw-size 64x32 < wide.raw", 32):
            np.testing.assert_allclose(heights(source, 6553.5), ground[:rows] / 10, 1e-6)
        self.assertRefused("hw-import wide.raw -o x.tif", "--raw-size")
        self.assertRefused("hw-import wide.raw --raw-size 60x32 -o x.tif", "4096 bytes")

    def test_a_paint_programs_own_file_is_refused_with_the_cure(self):
        for start, words in (b"8BPS\0\1", "Photoshop"), (b"gimp xcf v011", "GIMP"), (b"v/1\1", "OpenEXR"):
            Path("p").write_bytes(start + bytes(99))
            self.assertRefused("hw-import p -o x.tif", f"{words} file; export it as PNG or TIFF")

    def test_a_colour_picture_gets_a_warning_and_a_blue_sea_does_not(self):
        land = from_middle(64)[..., None] < 0.7
        for colour, warned in ([60, 160, 50], True), ([120, 120, 120], False):
            notes = run(f"hw-import {save('p.png', np.where(land, colour, [40, 90, 200]))} --resize 0 -o x.tif").stderr
            self.assertEqual("no height map" in notes, warned)

    def test_an_exported_pictures_comment_gives_the_scale_unless_options_do(self):
        def commented(text):
            info = PngImagePlugin.PngInfo()
            info.add_text("Comment", f"Headwaters: {text}")
            return f"hw-import {save('p.png', np.tile(np.arange(256), (128, 1)), pnginfo=info)} --resize 0"

        start = commented("--range -995m:1555m --width 512000m")
        world = World(start)
        self.assertIn("took --range -995m:1555m --width 512000m", world.notes)
        self.assertEqual((world.elevation.min(), world.elevation.max(), world.transform[1]), (-995, 1555, 2000))
        world = World(f"{start} --range 0:255")
        self.assertEqual((world.elevation.max(), world.transform[1]), (255, 2000))
        world = World(commented("--range -996m:1554m --width 40075017m --globe") + " | hw-sealevel")
        self.assertEqual((world.crs.GetAuthorityCode(None), (world.water[0] == SEA).sum()), ("4326", 101))


class Sizes(InFolder):
    def test_a_large_dem_shrinks_to_its_mean_in_its_place(self):
        ground = np.add.outer(np.arange(2100, dtype="f4") // 3, np.arange(8100, dtype="f4") // 27)
        ground[:270, :540] = -9999
        write_dem("d.tif", ground, 32632, (6e5, 10, 0, 5e6, 0, -10))
        world = World("hw-import d.tif --resize 270")
        ground[ground < 0] = np.nan
        np.testing.assert_allclose(world.elevation, ground.reshape(70, 30, 270, 30).mean((1, 3)), 1e-5)
        self.assertEqual(world.transform, (6e5, 300, 0, 5e6, 0, -300))

    @unittest.skipIf(SANITIZED, "the sanitizer needs memory of its own")
    def test_a_picture_past_the_limit_shrinks_in_bounded_memory(self):
        run("gdal_create -q -outsize 16500 16500 -co SPARSE_OK=YES -co TILED=YES huge.tif")
        self.assertRefused("hw-import huge.tif -o x.tif", "--resize")
        run("ulimit -d 250000; hw-import huge.tif --resize 100 --threads 1 -o x.tif")
        self.assertEqual(gdal.Open("x.tif").RasterYSize, 100)

    def test_a_picture_past_the_higher_limit_is_refused_from_its_header(self):
        run("gdal_create -q -outsize 70000 70000 -co SPARSE_OK=YES -co TILED=YES huge.tif")
        self.assertRefused("hw-import huge.tif --resize 100 -o x.tif", "even with --resize")


class Confinement(InFolder):
    """A tool that opened the FIFO `secret` would wait for ever, and so time out."""

    def setUp(self):
        super().setUp()
        os.mkfifo("secret")
        self.secret, requests = os.path.abspath("secret"), []

        class Handler(http.server.BaseHTTPRequestHandler):
            def log_message(self, *words):
                requests.append(words)

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(lambda: (server.shutdown(), server.server_close(), self.assertEqual(requests, [])))
        self.url = f"http://127.0.0.1:{server.server_port}/d.tif"

    def refused(self, arguments, words):
        self.assertRefused(f"PROJ_NETWORK=ON timeout 20 hw-import {arguments} -o x.tif", words)

    def test_a_path_is_only_a_path(self):
        write_dem("d.tif", fractal(8, 1))
        for path in self.url, f"/vsicurl/{self.url}", "GTIFF_DIR:1:d.tif":
            self.refused(path, "cannot open")

    def test_a_file_that_names_another_is_not_followed(self):
        for target in self.secret, f"/vsicurl/{self.url}":
            vrt = f'<VRTDataset rasterXSize="8" rasterYSize="8"><VRTRasterBand band="1"><SimpleSource><SourceFilename>{target}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>'
            Path("p.png").write_text(vrt)
            self.refused("p.png", "export it as PNG")
            with zipfile.ZipFile("p.kra", "w") as krita:
                krita.writestr("mergedimage.png", vrt)
            self.refused("p.kra", "export it as PNG")
            write_dem("d.tif", fractal(64, 1))
            gdal.Open("d.tif", gdal.GA_Update).SetMetadataItem("OVERVIEW_FILE", target, "OVERVIEWS")
            run("for end in ovr msk aux.xml; do ln -s secret d.tif.$end; done; timeout 20 hw-import d.tif --resize 8 -o x.tif && rm d.tif*")

    def test_a_crs_that_names_a_file_is_not_followed(self):
        Path("d.asc").write_text("ncols 2\nnrows 2\nxllcorner 6e5\nyllcorner 5e6\ncellsize 30\n1 2\n3 4\n")
        write_dem("d.tif", fractal(8, 1), 3857)
        wkt = gdal.Open("d.tif").GetProjection()
        Path("d.prj").write_text(wkt)
        run("hw-import d.asc -o x.tif")
        for words in f"+init={self.secret}:1", f"+nadgrids={self.url}":
            linked = wkt.replace("+nadgrids=@null", words)
            Path("d.prj").write_text(linked)
            self.refused("d.asc", "refers to other files")
            citation = f"ESRI PE String = {linked}|"
            keys = (1, 1, 0, 2, 1024, 0, 1, 32767, 3073, 34737, len(citation), 0)
            save("p.tif", RAMP, tiffinfo={33550: (30.0, 30.0, 0.0), 33922: (0.0,) * 6, 34735: keys, 34737: citation})
            self.refused("p.tif", "refers to other files")

    def test_a_linked_crs_in_geojson_is_not_fetched(self):
        run(f"hw-import {save('p.png', 200 * (0.7 - from_middle(64)))} --resize 0 | hw-rivers -o w.tif")
        for crs in f'"type": "link", "properties": {{"href": "{self.url}"}}', f'"type": "name", "properties": {{"name": "{self.secret}"}}':
            Path("r.geojson").write_text(f'{{"type": "FeatureCollection", "crs": {{{crs}}}, "features": []}}')
            self.refused("r.geojson --into w.tif --layer rivers", "CRS")


if __name__ == "__main__":
    unittest.main()
