"""Timing a shell command."""

import functools
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from terrains import fractal, write_dem

ENOUGH_SECONDS = 4
YARDSTICK_SECONDS = 1.8  # for our own fractal, on the machine for which the budgets are stated


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float  # of its largest process


def measure(command: str) -> Cost:
    """The best of three runs, or of fewer if they are long. Whatever is called out* is removed first."""
    costs: list[Cost] = []
    while len(costs) < 3 and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        for old in Path().glob("out*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        os.sync()  # or the last job's files are written out during this one
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "bash", "-o", "pipefail", "-c", command], stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{command}: {done.stderr}")
        costs.append(Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6))
    return min(costs)


@functools.cache
def slowness() -> float:
    """How many times as long this machine takes as the one for which the budgets are stated."""
    write_dem("yardstick.tif", fractal(4096, 1))
    return measure("gdaldem hillshade -q -of PNG yardstick.tif out.png").seconds / YARDSTICK_SECONDS
