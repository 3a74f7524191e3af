"""Sea, lakes, erosion, climate and rivers on a globe."""

import unittest

import numpy as np
from osgeo import gdal, osr

from worlds import LAKE, SEA, STEPS, InFolder, World

ROWS, COLUMNS = 100, 200
LATITUDE, LONGITUDE = np.meshgrid(
    90 - (np.arange(ROWS) + 0.5) * 180 / ROWS, (np.arange(COLUMNS) + 0.5) * 360 / COLUMNS - 180, indexing="ij"
)
EARTH_KM2 = 510.066e6


def hill(longitude, latitude, radius):
    east = (LONGITUDE - longitude + 180) % 360 - 180
    return np.exp(-(east**2 + (LATITUDE - latitude) ** 2) / radius**2)


def continent():
    """Across the seam, with a lake on it, and slopes that drain over it."""
    return 3000 * hill(165, 0, 60) + 1500 * hill(-150, 35, 25) - 1500 * hill(178, -15, 9) - 700


def globe(ground, name="globe.tif"):
    file = gdal.GetDriverByName("GTiff").Create(name, COLUMNS, ROWS, 1, gdal.GDT_Float32)
    file.SetGeoTransform((-180, 360 / COLUMNS, 0, 90, 0, -180 / ROWS))
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(4326)
    file.SetSpatialRef(crs)
    file.GetRasterBand(1).WriteArray(ground)
    file.FlushCache()
    return name


def seam_step(layer):
    """The mean step across the seam, over the greatest between the columns near it."""
    steps = np.abs(layer - np.roll(layer, 1, 1).astype(float)).mean(0)
    return steps[0] / max(steps[1:6].max(), steps[-5:].max())


class Globe(InFolder):
    def test_a_rolled_globe_has_the_rolled_lakes_and_rain(self):
        here, there = (World(f"hw-lakes {globe(np.roll(continent(), by, 1))} | hw-climate") for by in (0, 77))
        np.testing.assert_array_equal(np.roll(here.water_level, 77, 1), there.water_level)
        np.testing.assert_array_equal(np.roll(here.water, 77, 1), there.water)
        np.testing.assert_allclose(np.roll(here.rainfall, 77, 1), there.rainfall, atol=2)
        (cut,), (whole,) = here.lakes, there.lakes
        self.assertEqual((cut["level"], cut["area"]), (whole["level"], whole["area"]))
        west, east = ({y for x, y in part.exterior.coords if abs(x) == 180} for part in cut["shape"].geoms)
        self.assertEqual((len(west), west), (2, east))
        self.assertTrue(cut["shape"].is_valid)

    def test_an_ocean_need_not_reach_a_pole(self):
        world = World(f"hw-sealevel {globe(np.abs(LATITUDE) - 30)}")
        np.testing.assert_array_equal(world.water == SEA, np.abs(LATITUDE) < 30)

    def test_the_share_of_land_is_by_area(self):
        world = World(f"hw-sealevel {globe(np.abs(LATITUDE) + hill(0, 0, 90))} --land 50")
        self.assertAlmostEqual(np.average(world.water != SEA, weights=np.cos(np.radians(LATITUDE))), 0.5, 2)

    def test_water_crosses_the_seam_and_all_arrives(self):
        world = World(f"hw-rivers {globe(continent())} --no-evaporation")
        ends = world.flow_direction == 0
        np.testing.assert_array_equal(ends[1:-1], world.water[1:-1] == SEA)
        self.assertAlmostEqual(world.drainage_area[ends].sum(dtype=float) / EARTH_KM2, 1, 3)
        self.assertTrue(any(STEPS[code][1] > 0 for code in world.flow_direction[:, -1] if code))
        self.assertNotIn("edge", {river["ends"] for river in world.rivers})
        self.assertIn("MultiLineString", {river["shape"].geom_type for river in world.rivers})
        self.assertLess(max(river["shape"].length for river in world.rivers), 150)
        self.assertTrue(all(basin["shape"].is_valid for basin in world.basins))

    def test_erosion_and_climate_leave_no_seam(self):
        for method in "stream", "droplet":
            pipe = f"hw-erode {globe(continent())} --method {method} --strength 1"
            world = World(f"{pipe} --threads 1 | hw-climate")
            for layer in world.elevation, world.rainfall, world.temperature:
                self.assertLess(seam_step(layer), 1.15, method)
            self.assertTrue((world.water[:, [0, -1]] == LAKE).all(1).any())
            np.testing.assert_array_equal(World(f"{pipe} --threads 3").elevation, world.elevation)

    def test_a_rain_shadow_spans_more_degrees_near_a_pole(self):
        ridge = 10 + 3000 * np.exp(-((LONGITUDE - 172) ** 2) / 9)
        rain = World(f"hw-climate {globe(ridge)} --wind 270").rainfall
        lee = rain[:, 1] / rain[:, COLUMNS // 2]
        self.assertLess(lee[ROWS // 9], 0.8 * lee[ROWS // 2])


if __name__ == "__main__":
    unittest.main()
