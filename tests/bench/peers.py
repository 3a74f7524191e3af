"""Time one job in a peer, in that peer's own Python: peers.py JOB FILE. Prints seconds."""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np


def best_of_three(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@contextlib.contextmanager
def silence() -> Iterator[None]:
    """The peers print from C++ and Fortran, past Python's streams."""
    saved = os.dup(1), os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved[0], 1)
        os.dup2(saved[1], 2)


def richdem_job(job: str, path: str) -> float:
    import richdem

    def fill(dem: Any) -> Any:
        return richdem.FillDepressions(dem)

    def flow(dem: Any) -> Any:
        return richdem.FlowAccumulation(richdem.FillDepressions(dem, epsilon=True), method="D8")

    work = flow if job.startswith("flow") else fill
    if job.endswith("-file"):
        with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
            return best_of_three(lambda: richdem.SaveGDAL(f"{folder}/out.tif", work(richdem.LoadGDAL(path, no_data=-9999))))
    dem = richdem.LoadGDAL(path, no_data=-9999)
    return best_of_three(lambda: work(dem))


def fastscape_step(path: str) -> float:
    import fastscapelib_fortran as fs

    ground = np.load(path).astype(float)
    rows, columns = ground.shape
    fs.fastscape_init()
    fs.fastscape_set_nx_ny(columns, rows)
    fs.fastscape_setup()
    fs.fastscape_set_xl_yl(100.0 * columns, 100.0 * rows)
    fs.fastscape_set_dt(1000.0)
    fs.fastscape_set_bc(1111)
    # No diffusion and no deposition; p = -2 selects single flow.
    fs.fastscape_set_erosional_parameters(np.full(ground.size, 1e-4), -1, 0.45, 1, np.full(ground.size, -1.0), -1, 0, 0, -2)

    def step() -> None:
        fs.fastscape_init_h(ground.ravel())
        fs.fastscape_execute_step()

    return best_of_three(step)


if __name__ == "__main__":
    with silence():
        seconds = fastscape_step(sys.argv[2]) if sys.argv[1] == "stream-power" else richdem_job(sys.argv[1], sys.argv[2])
    print(seconds)
