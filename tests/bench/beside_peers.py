"""The jobs that other programs do too, timed beside them."""

import argparse
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from osgeo import gdal
from stopwatch import measure, slowness
from terrains import KINDS, write_dem

HERE = Path(__file__).resolve().parent
ERODR_SECONDS = 1 / 10.7  # for a million steps on two cores; a stated figure, not measured here


@dataclass(frozen=True)
class Job:
    title: str
    name: str  # of our kernel, and of the peer's job
    kind: str
    size: int
    target: float
    pipe: str = ""  # run instead of a kernel
    gdal: str = ""  # the peer, if it is a command of GDAL's


JOBS = [
    Job("fill", "fill", "fractal", 4096, 10),
    Job("fill", "fill", "painted", 4096, 10),
    Job("fill", "fill", "spiral", 2048, 4),
    Job("`hw-lakes`, file to file", "fill-file", "fractal", 4096, 6, "hw-lakes {input} -o {output}"),
    Job("fill, flats, directions, accumulation", "flow", "fractal", 4096, 5),
    Job("fill, flats, directions, accumulation", "flow", "painted", 4096, 4),
    Job("`hw-lakes` piped to `hw-rivers`", "flow-file", "fractal", 4096, 2, "hw-lakes {input} | hw-rivers -o {output}"),
    Job("one stream-power step", "stream-power", "fractal", 1024, 8),
    Job("one stream-power step", "stream-power", "fractal", 4096, 8),
    Job("a million droplet steps", "droplets", "fractal", 4096, 2),
    Job("`relief` to PNG", "draw-relief", "fractal", 4096, 2, "hw-render {input} --style relief --format png -o {output}", "hillshade {input}"),
    Job("`height` to PNG", "draw-height", "fractal", 4096, 2, "hw-render {input} --style height --format png -o {output}", "color-relief {input} {ramp}"),
]


def printed_seconds(*command: str | Path) -> float:
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()[0])


def time_command(form: str, dem: Path) -> float:
    Path("ramp.txt").write_text("0% 127 174 120\n25% 226 213 152\n70% 169 138 122\n100% 255 255 255\n")
    return measure(form.format(input=shlex.quote(str(dem)), output="out.tif", ramp="ramp.txt")).seconds


def time_ours(job: Job, build: Path, dem: Path) -> float:
    return time_command(job.pipe, dem) if job.pipe else printed_seconds(build / "tests/bench-kernels", job.name, dem)


def time_peer(job: Job, richdem: Path | None, fastscape: Path | None, dem: Path) -> tuple[str, float | None]:
    if job.gdal:
        return "gdaldem", time_command(f"gdaldem {job.gdal} {{output}} -q -of PNG -co ZLEVEL=1", dem)
    if job.name == "droplets":
        return "erodr (stated)", ERODR_SECONDS * slowness()
    name, home = ("FastScape", fastscape) if job.name == "stream-power" else ("RichDEM", richdem)
    if not home:
        return name, None
    if name == "FastScape":  # its environment has no GDAL
        np.save(dem.with_suffix(".npy"), gdal.Open(str(dem)).ReadAsArray())
        dem = dem.with_suffix(".npy")
    return name, printed_seconds(home / "bin/python", HERE / "peers.py", job.name, dem)


def report(options: argparse.Namespace) -> None:
    print("| job | input | ours, s | peer | peer, s | ratio | target |\n|---|---|--:|---|--:|--:|--:|")
    for job in JOBS:
        dem = Path(f"{job.kind}-{job.size}.tif")
        if not dem.exists() and options.make_dem:
            subprocess.run([options.make_dem, job.kind, str(job.size), str(options.seed), dem], check=True)
        elif not dem.exists():
            write_dem(dem, KINDS[job.kind](job.size, options.seed))
        ours = time_ours(job, options.build, dem)
        peer, theirs = time_peer(job, options.richdem, options.fastscape, dem)
        versus = f"{theirs:.3g} | {theirs / ours:.1f}×" if theirs else " | "
        print(f"| {job.title} | {job.kind} {job.size}² | {ours:.3g} | {peer} | {versus} | {job.target:g}× |")
