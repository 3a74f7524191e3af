#!/usr/bin/python3
"""Draw the sample height map with a soft round brush, in 8-bit grey: paint.py OUT.png"""

import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Canvas = NDArray[np.float64]
Stroke = list[tuple[float, float, float]]  # x, y and the brush's radius, in pixels

WIDTH, HEIGHT = 1440, 960
LOWLAND = 34  # grey

LAND: list[Stroke] = [
    [(330, 300, 120), (480, 380, 190), (700, 430, 230), (900, 400, 190), (1040, 300, 120)],
    [(560, 520, 130), (480, 660, 110), (370, 740, 62), (270, 752, 30), (215, 800, 17)],
    [(820, 540, 130), (930, 650, 100), (1000, 750, 60), (965, 830, 30), (905, 858, 14)],
    [(330, 300, 100), (230, 230, 70), (170, 150, 40), (190, 92, 16)],
    [(1040, 300, 100), (1130, 210, 70), (1230, 180, 44), (1300, 215, 18)],
    [(640, 270, 90), (630, 170, 62), (700, 115, 38), (780, 110, 15)],
    [(330, 430, 66), (230, 470, 48), (150, 450, 20)],
    [(1030, 470, 70), (1120, 480, 36), (1160, 520, 14)],
    [(1235, 500, 30), (1275, 590, 58), (1230, 690, 48), (1165, 735, 20)],
    [(640, 800, 20), (700, 815, 36), (760, 790, 19)],
    [(1325, 400, 17), (1300, 425, 21)],
    [(1130, 810, 15), (1100, 838, 10)],
    [(105, 585, 24), (160, 610, 30), (185, 650, 13)],
    [(400, 108, 14), (455, 112, 21)],
    [(88, 318, 11), (104, 336, 13)],
]

INLETS: list[Stroke] = [
    [(700, 740, 66), (690, 660, 44), (735, 600, 24), (722, 556, 9)],
    [(880, 150, 46), (850, 225, 30), (800, 262, 11)],
    [(470, 170, 40), (490, 235, 19), (470, 272, 7)],
    [(250, 590, 40), (340, 560, 30), (405, 575, 11)],
    [(1180, 350, 44), (1095, 385, 26), (1045, 372, 9)],
    [(1090, 610, 34), (1020, 590, 20), (985, 560, 7)],
    [(170, 340, 30), (240, 365, 17), (285, 352, 6)],
]

# Each with the grey that it adds along its middle.
HILLS: list[tuple[float, Stroke]] = [
    (150, [(200, 170, 39), (300, 270, 81), (430, 350, 99), (520, 450, 94), (510, 590, 81), (430, 700, 49)]),
    (40, [(370, 315, 52), (470, 385, 73), (520, 480, 52)]),
    (128, [(850, 500, 47), (930, 400, 81), (1010, 290, 81), (1120, 215, 62), (1230, 180, 31)]),
    (66, [(630, 300, 57), (628, 200, 65), (690, 125, 34)]),
    (58, [(880, 590, 57), (950, 680, 75), (995, 770, 39)]),
    (104, [(1250, 530, 29), (1275, 600, 57), (1228, 690, 39)]),
    (56, [(680, 812, 29), (720, 810, 34)]),
    (44, [(130, 595, 29), (160, 612, 31)]),
]

LAKE: Stroke = [(690, 370, 22), (735, 395, 40), (775, 385, 30), (815, 410, 17)]


def dabs(stroke: Stroke) -> Canvas:
    """Points close together along the stroke, with its corners rounded."""
    points = np.array(stroke, dtype=float)
    for _ in range(5):
        near, far = 0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]
        points = np.vstack([points[:1], np.stack([near, far], 1).reshape(-1, 3), points[-1:]])
    return points


def waver(rng: np.random.Generator, size: int) -> Canvas:
    """A smooth field of about -1 to 1, which changes over `size` pixels."""
    knots = rng.normal(0, 0.5, (HEIGHT // size + 2, WIDTH // size + 2)).astype(np.float32)
    return np.asarray(Image.fromarray(knots).resize((WIDTH, HEIGHT), Image.BICUBIC), dtype=float)


def brush(stroke: Stroke, x: Canvas, y: Canvas, softness: float | None = None) -> Canvas:
    """Cover from 0 to 1. It fades over `softness` pixels, or else over the whole radius."""
    cover = np.zeros((HEIGHT, WIDTH))
    for left, top, radius in dabs(stroke):
        reach = radius + 60
        box = np.s_[max(int(top - reach), 0) : int(top + reach), max(int(left - reach), 0) : int(left + reach)]
        inside = radius - np.hypot(x[box] - left, y[box] - top)
        cover[box] = np.maximum(cover[box], inside / (softness or radius))
    return cover.clip(0, 1)


def eased(cover: Canvas) -> Canvas:
    return cover * cover * (3 - 2 * cover)


def paint() -> Canvas:
    rng = np.random.default_rng(11)
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(float)
    x += 20 * waver(rng, 75) + 9 * waver(rng, 28) + 2.5 * waver(rng, 11)
    y += 20 * waver(rng, 75) + 9 * waver(rng, 28) + 2.5 * waver(rng, 11)

    land = np.max([brush(stroke, x, y, softness=110) for stroke in LAND], axis=0)
    for stroke in INLETS:
        banks = brush([(left, top, radius + 70) for left, top, radius in stroke], x, y, softness=70)
        land = np.minimum(land, 1 - banks)
    grey = LOWLAND * land**0.7
    for height, stroke in HILLS:
        grey += height * eased(brush(stroke, x, y)) ** 0.7 * (9 * land).clip(0, 1) * (1 + 0.15 * waver(rng, 110))
    return grey - 19 * eased(brush(LAKE, x, y, softness=20))


if __name__ == "__main__":
    canvas = paint()
    Image.fromarray(np.round(canvas * min(1, 250 / canvas.max())).clip(0, 255).astype(np.uint8)).save(sys.argv[1], optimize=True)
