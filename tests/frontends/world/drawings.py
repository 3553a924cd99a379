"""Recognised drawings with known lines, for a world."""

from functools import cache

import cv2

from arsketch.drawing import read_plain
from arsketch.recognition import Guess, Recognition
from arsketch.scene import Result
from tests.figures import FIGURES, draw, white


def result_of(page, label="house", turns=0, corrected=False):
    """`page` is BGR. No model is made, since a world needs none."""
    drawing = read_plain(cv2.cvtColor(page, cv2.COLOR_BGR2RGB))
    return Result(drawing, Recognition("ok", [Guess(label, 0.9)], turns), label, None, corrected=corrected)


@cache
def figure(name, strokes=None, label=None, corrected=False):
    """With only its first so many strokes."""
    return result_of(draw(white(), FIGURES[name][:strokes]), label or name, corrected=corrected)


def labels(folder):
    return [entry.label + " (held)" * entry.held for entry in folder.entries()]


def files(path):
    return sorted(path.rglob("*.png"))
