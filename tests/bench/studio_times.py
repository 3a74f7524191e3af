"""How soon hw-studio's page shows a change to the sample."""

import argparse
import statistics
import time
from collections.abc import Callable

from PIL import Image
from studio import Browser, Studio
from worlds import SAMPLE

# Notes when each new picture, already decoded, is put on the page.
LISTEN = """window.shown = [];
new MutationObserver(() => shown.push(Date.now() / 1000)).observe(document.getElementById("sheet"), {childList: true});"""


def report(_options: argparse.Namespace) -> None:
    with Image.open(SAMPLE) as sample:
        paintings = [sample.copy(), sample.transpose(Image.FLIP_LEFT_RIGHT)]
    paintings[0].save("island.png")
    studio = Studio("island.png")
    changes: dict[str, Callable[[int], object]] = {
        "a new sea level": lambda turn: studio.set("sealevel", "level", f"{50 + 40 * turn}m"),
        "the painting is saved": lambda turn: paintings[(turn + 1) % 2].save("island.png", compress_level=1),
        "a stroke of the brush": lambda turn: studio.ask("paint", points=[[0, 0], [2e5, 1e5 * turn]], radius=8e4, rise=0.1),
        "another style": lambda turn: studio.set("render", "style", ("ink", "political")[turn % 2]),
    }
    print("| change | draft, s | full map, s |\n|---|--:|--:|")
    with Browser() as page:
        page.get(studio.url)
        page.settle()
        page.execute_script(LISTEN)
        for title, change in changes.items():
            waits = []
            for turn in range(5):
                before, start = page.version(), time.time()
                change(turn)
                studio.finished(before + 1)
                page.settle(before)
                shown = page.execute_script("return shown.splice(0)")
                waits.append((shown[0] - start, shown[-1] - start))
            print(f"| {title} |" + "".join(f" {statistics.median(column):.2f} |" for column in zip(*waits)))
    studio.stop()
