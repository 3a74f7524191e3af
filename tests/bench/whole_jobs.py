"""Every tool, method, style and export at several sizes, and the jobs that have a budget."""

import argparse
import re
import subprocess

import numpy as np
from PIL import Image
from stopwatch import Cost, measure, slowness
from terrains import painted

IMPORT = "hw-import painting.png --resize 0"
MIDDLE = ("sealevel", "lakes", "erode", "climate", "rivers", "settle", "history", "detail")
NINE_TOOLS = f"{IMPORT} | hw-sealevel | hw-lakes | hw-erode | hw-rivers | hw-settle | hw-history | hw-detail | hw-render -o out.svg"
TO_MAP = f"{IMPORT} | hw-sealevel | hw-lakes | hw-erode | hw-rivers | hw-settle | hw-render -o out.png"
HW_MAP = "hw-map painting.png --resize 0 -o out.png"
ENDINGS = {"geotiff": "tif", "qgis": "qgs", "unity": "raw", "unreal": "png", "godot": "r16", "foundry": "png", "roll20": "png", "text-mapper": "txt"}


def choices(tool: str, option: str) -> list[str]:
    """As the tool's help lists them."""
    text = " ".join(subprocess.run([tool, "--help"], check=True, capture_output=True, text=True).stdout.split())
    return re.search(rf"--{option} \S+ .*?: ((?:[\w-]+, )+[\w-]+) (?:\(default|--)", text)[1].split(", ")


def paint(size: int, seed: int) -> None:
    Image.fromarray(np.round(painted(size, seed) * 255 / 3000).astype(np.uint8)).save("painting.png", compress_level=1)


def steps() -> dict[str, str]:
    """File to file, each leaving TOOL.tif for the next."""
    jobs = {"`hw-import`": f"{IMPORT} -o import.tif"}
    for before, tool in zip(("import", *MIDDLE), MIDDLE):
        jobs[f"`hw-{tool}`"] = f"hw-{tool} {before}.tif -o {tool}.tif"
    return jobs


def every_job(size: int) -> dict[str, str]:
    jobs = steps()
    jobs["`hw-erode --method droplet`"] = "hw-erode lakes.tif --method droplet -o out.tif"
    for method in choices("hw-settle", "nations")[1:]:
        jobs[f"`hw-settle --nations {method}`"] = f"hw-settle rivers.tif --nations {method} -o out.tif"
    for method in reversed(choices("hw-generate", "method")):
        jobs[f"`hw-generate`, {method}"] = f"hw-generate --method {method} --size {size} -o {method}.tif"
    jobs["`hw-info`"] = "hw-info history.tif"
    for style in choices("hw-render", "style"):
        jobs[f"`hw-render`, {style}"] = f"hw-render {'plates' if style == 'plates' else 'settle'}.tif --style {style} --size 2048 -o out.png"
    jobs["`hw-render`, a mile map"] = "hw-render detail.tif -o out.png"
    jobs["`hw-render --year`"] = "hw-render history.tif --year 2000 -o out.png"
    for ending in ("svg", "pdf"):
        jobs[f"`hw-render`, atlas as {ending.upper()}"] = f"hw-render settle.tif -o out.{ending}"
    for kind in choices("hw-export", "format"):
        jobs[f"`hw-export`, {kind}"] = f"hw-export history.tif --format {kind} -o out.{ENDINGS.get(kind, kind)}"
    return jobs | {"painting to atlas, by a pipe": TO_MAP, "the same, by `hw-map`": HW_MAP, "the nine-tool pipe": NINE_TOOLS}


def report_sizes(options: argparse.Namespace) -> None:
    costs: dict[str, list[Cost]] = {}
    for size in options.sizes:
        paint(size, options.seed)
        for title, command in every_job(size).items():
            if options.only in title or title in steps() or command.endswith(" plates.tif"):
                costs.setdefault(title, []).append(measure(command))
    print("| job |" + "".join(f" {size}², s |" for size in options.sizes) + " MB at each |")
    print("|---|" + "--:|" * (len(options.sizes) + 1))
    for title, row in costs.items():
        print(f"| {title} |" + "".join(f" {cost.seconds:.2f} |" for cost in row), ", ".join(f"{cost.megabytes:.0f}" for cost in row), "|")


def report_budgets(options: argparse.Namespace) -> None:
    paint(1024, options.seed)
    seconds = {title: measure(command).seconds for title, command in every_job(1024).items() if "export" not in title}
    rows = [
        ("painting to atlas, by a pipe", seconds["painting to atlas, by a pipe"], 2),
        ("the same, by `hw-map`", seconds["the same, by `hw-map`"], 2),
        ("`hw-settle`", seconds["`hw-settle`"], 0.3),
        ("`hw-render`, the slowest style", max(seconds[f"`hw-render`, {style}"] for style in choices("hw-render", "style")), 0.7),
        ("`hw-history`", seconds["`hw-history`"], 2),
        ("`hw-detail`", seconds["`hw-detail`"], 0.2),
        ("`hw-generate`, the slowest method", max(time for title, time in seconds.items() if "generate" in title), 1),
        ("the nine-tool pipe", seconds["the nine-tool pipe"], 5),
    ]
    paint(4096, options.seed)
    rows.append(("the nine-tool pipe at 4096²", measure(NINE_TOOLS).seconds, 20))
    print(f"| job | s | budget, s | budget × {slowness():.2f} |\n|---|--:|--:|--:|")
    for title, time, budget in rows:
        print(f"| {title} | {time:.2f} | {budget} | {budget * slowness():.2f} |")
