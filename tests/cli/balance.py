"""How histories turn out over many seeds: balance.py [--seeds N] WORLD.tif...  Prints a Markdown table."""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

KINDS = set(
    "founding,nationhood,succession,advance,clearing,sea lane,market,famine,epidemic,disaster,war,battle,siege,capture,"
    "destruction,castle,death,treasure lost,peace,surrender,absorption,vassalage,cession,independence,rebellion,defection,"
    "new capital,extinction,revelation,schism,conversion".split(",")
)


@dataclass(frozen=True)
class Outcome:
    nations: int
    sizes: list[int]  # of the towns, largest first
    kinds: Counter[str]
    late: Counter[str]  # in the last 500 years

    @property
    def thrives(self) -> bool:
        return self.nations >= 3 and self.sizes[0] > 20000

    @property
    def slope(self) -> float:
        """Of log size against log rank, over the larger half; Zipf's law is -1."""
        half = self.sizes[: max(len(self.sizes) // 2, 2)]
        return float(np.polyfit(np.log(np.arange(1, len(half) + 1)), np.log(half), 1)[0])


def outcome(world: str, seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["hw-history", world, "--seed", str(seed), "--threads", "1", "--sidecars", folder, "-o", "/dev/null"], check=True)
        events, towns, nations = (json.loads(Path(folder, name).read_text()) for name in ("events.json", "towns.geojson", "nations.geojson"))
    sizes = sorted((town["properties"]["population"] for town in towns["features"]), reverse=True)
    return Outcome(len(nations["features"]), sizes, Counter(event["kind"] for event in events), Counter(event["kind"] for event in events if event["year"] > 3500))


def outcomes(world: str, seeds: range) -> list[Outcome]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda seed: outcome(world, seed), seeds))


def spread(values: list[float], form: str = ",.0f") -> str:
    return f"{np.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="+")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=1)
    options = parser.parse_args()
    runs = [outcomes(world, range(options.first, options.first + options.seeds)) for world in options.worlds]
    rows = {
        "runs that die out": lambda all: str(sum(not run.sizes for run in all)),
        "runs with 3 nations and a city over 20,000": lambda all: f"{sum(run.thrives for run in all)} of {len(all)}",
        "nations": lambda all: spread([run.nations for run in all]),
        "largest city": lambda all: spread([run.sizes[0] for run in all]),
        "middle town": lambda all: spread([run.sizes[len(run.sizes) // 2] for run in all]),
        "slope of size against rank": lambda all: spread([run.slope for run in all], ".2f"),
        "wars": lambda all: spread([run.kinds["war"] for run in all]),
        "wars in the last 500 years": lambda all: spread([run.late["war"] for run in all]),
        "foundings in the last 500 years": lambda all: spread([run.late["founding"] for run in all]),
        "runs with every kind of event": lambda all: f"{sum(KINDS <= set(run.kinds) for run in all)} of {len(all)}",
        "kinds of event in no run": lambda all: ", ".join(sorted(KINDS.difference(*(run.kinds for run in all)))) or "none",
    }
    print("| |", " | ".join(Path(world).stem for world in options.worlds), "|\n|---|" + "--:|" * len(runs))
    for title, tell in rows.items():
        print(f"| {title} |", " | ".join(tell(all) for all in runs), "|")


if __name__ == "__main__":
    main()
