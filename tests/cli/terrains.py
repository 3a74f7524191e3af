"""Seeded synthetic ground, in metres, for the tests and the benchmarks."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, osr

Grid = NDArray[np.float64]
gdal.UseExceptions()


def waves(size: int, seed: int, amplitude: Callable[[Grid], Grid]) -> Grid:
    """From 0 to 1: waves of random phase, each as high as `amplitude` says for its cycles a map."""
    cycles = np.maximum(np.hypot(*np.meshgrid(np.arange(size // 2 + 1), np.fft.fftfreq(size, 1 / size))), 1)
    phases = np.exp(2j * np.pi * np.random.default_rng(seed).random(cycles.shape))
    ground = np.fft.irfft2(amplitude(cycles) * phases, (size, size))
    return (ground - ground.min()) / np.ptp(ground)


def fractal(size: int, seed: int) -> Grid:
    """Rough at every scale, and full of pits."""
    return 3000 * waves(size, seed, lambda cycles: cycles**-1.7)


def painted(size: int, seed: int) -> Grid:
    """Soft hills in 256 terraces, on a flat sea."""
    hills = waves(size, seed, lambda cycles: np.exp(-((cycles / 8) ** 2)) / cycles)
    land = (hills - np.quantile(hills, 0.3)).clip(0)
    return np.round(255 * land / land.max()) * 3000 / 255


def spiral(size: int, seed: int) -> Grid:
    """One long trench that drains only at its outer end: the worst case for sweeping."""
    place = np.add.outer(1j * (np.arange(size) - size / 2), np.arange(size) - size / 2)
    is_wall = ((abs(place) / 16 - np.angle(place) / (2 * np.pi)) % 1 < 0.5) & (abs(place) < size / 2 - 16)
    return np.where(is_wall, 2700, 1500 * abs(place) / size) + 3 * np.random.default_rng(seed).random(place.shape)


KINDS = {"fractal": fractal, "painted": painted, "spiral": spiral}


def write_dem(path: Path | str, ground: Grid, epsg: int = 4087, transform: tuple[float, ...] | None = None) -> None:
    """A Float32 GeoTIFF; by default of 100 m cells."""
    dataset = gdal.GetDriverByName("GTiff").Create(str(path), ground.shape[1], ground.shape[0], 1, gdal.GDT_Float32)
    system = osr.SpatialReference()
    system.ImportFromEPSG(epsg)
    dataset.SetSpatialRef(system)
    dataset.SetGeoTransform(transform or (0, 100, 0, 0, 0, -100))
    dataset.GetRasterBand(1).WriteArray(ground)
    dataset.FlushCache()
