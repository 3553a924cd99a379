"""Drawings with known lines, and ways to put them on paper."""

from functools import cache

import cv2
import numpy as np

from arsketch.drawing import read_plain
from arsketch.drawing.imageops import dilate, stroke_coverage
from arsketch.simulation.pens import lay_ink


def ellipse(x, y, across, down, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 60))
    return np.c_[x + across * np.cos(angles), y + down * np.sin(angles)]


def line(*numbers):
    return np.reshape(numbers, (-1, 2)).astype(float)


# In a square of 100, y down.
FIGURES = {
    "house": [
        line(12, 45, 13, 98, 87, 97, 88, 45),
        line(2, 46, 50, 2, 98, 45, 2, 46),
        line(42, 97, 42, 68, 59, 68, 59, 97),
        line(20, 56, 34, 56, 34, 71, 20, 71, 20, 56),
        line(66, 56, 80, 56, 80, 71, 66, 71, 66, 56),
        line(70, 20, 70, 6, 79, 6, 79, 28),
    ],
    "envelope": [line(0, 20, 100, 19, 99, 80, 1, 81, 0, 20, 50, 55, 100, 19)],
    "ladder": [line(32, 0, 28, 100), line(68, 0, 72, 100), *(line(31, y, 69, y + 1) for y in range(12, 95, 15))],
    "sun": [
        ellipse(50, 50, 24, 24),
        *(np.array(ray) for ray in zip(*(ellipse(50, 50, r, r)[::5] for r in (29, 50)), strict=True)),
    ],
    "snowman": [
        ellipse(50, 78, 24, 22),
        ellipse(50, 41, 17, 15),
        ellipse(50, 15, 12, 11),
        line(33, 38, 10, 26),
        line(67, 38, 90, 26),
        *(ellipse(x, y, 1.2, 1.2) for x, y in ((46, 13), (54, 13), (50, 36), (50, 45))),
    ],
}
STAR = [ellipse(50, 50, 50, 50, -90, 630)[np.linspace(0, 59, 6).round().astype(int)]]


def coverage(strokes, shape, center, size, width):
    return stroke_coverage([(stroke - 50) * size / 100 + center for stroke in strokes], shape, width)


def draw(page, strokes, size=380, center=None, width=3, medium="marker", rgb=None):
    """On a BGR page."""
    center = np.array(page.shape[1::-1]) / 2 if center is None else center
    return lay_ink(page, coverage(strokes, page.shape, center, size, width), medium, rgb)


def fill(page, outline, rgb, size=380):
    area = np.zeros(page.shape[:2], np.float32)
    cv2.fillPoly(area, [np.int32((outline - 50) * size / 100 + np.array(page.shape[1::-1]) / 2)], 1)
    return lay_ink(page, area, "crayon", rgb)


def white(height=480, width=480):
    return np.full((height, width, 3), 255, np.uint8)


def clean(name):
    """As a digital drawing; black on white, so both RGB and BGR."""
    return draw(white(), FIGURES[name], rgb=(0, 0, 0))


@cache
def true_lines(name):
    return read_plain(clean(name)).sketch.lines > 80


def likeness(drawing, name):
    """The lesser of the share of the true lines that were found, and the share of those found that are true."""
    found, true = drawing.sketch.lines > 80, true_lines(name)
    return min(dilate(true, 4)[found].mean(), dilate(found, 4)[true].mean())


def wobbly(strokes, seed):
    """The same figure from another hand."""
    rng = np.random.default_rng(seed)
    phase, stretch = rng.uniform(0, 7, 2), np.eye(2) + rng.normal(0, 0.04, (2, 2))
    dense = [np.concatenate(np.linspace(stroke[:-1], stroke[1:], 12, axis=1)) for stroke in strokes]
    return [(stroke - 50) @ stretch + 50 + 1.2 * np.sin(stroke[:, ::-1] / 9 + phase) for stroke in dense]


def svg(strokes):
    """In the form of TU Berlin's files."""
    paths = "\n".join(f'<path d="M{" L".join(f"{x:.2f} {y:.2f}" for x, y in stroke)}"/>' for stroke in strokes)
    return f"""<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg viewBox="0 0 800 800" preserveAspectRatio="xMinYMin meet" xmlns="http://www.w3.org/2000/svg" version="1.1">
<g fill="none" stroke="black" stroke-linecap="round" stroke-linejoin="round" stroke-width="0.48">
<g transform="translate(87.5,87.5) scale(6.25)">
{paths}
</g>
</g>
</svg>
"""
