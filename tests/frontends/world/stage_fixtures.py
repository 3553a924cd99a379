"""Figures that are quick to come by, and a stage that runs with no picture."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cache

from arsketch.frontends.world.stage.director import Director
from arsketch.frontends.world.stage.figures import make_figure
from arsketch.frontends.world.stage.habitats import habitat_of
from arsketch.frontends.world.store import Entry
from tests.figures import FIGURES, draw, ellipse, line, white
from tests.frontends.world.drawings import result_of

PERSON = [ellipse(50, 14, 12, 14), line(50, 28, 50, 62), line(22, 44, 50, 38, 78, 44), line(32, 100, 50, 62, 68, 100)]
DOG = [
    ellipse(45, 50, 32, 13),
    ellipse(84, 30, 14, 12),
    *(line(x, 60, x, 90) for x in (24, 38, 54, 68)),
]
FISH = [ellipse(58, 50, 40, 20), line(18, 50, 0, 32, 0, 68, 18, 50), ellipse(82, 45, 2, 2)]
STROKES = {"person": PERSON, "dog": DOG, "fish": FISH}


@cache
def _figure(shape):
    drawing = result_of(draw(white(), STROKES.get(shape) or FIGURES[shape], width=5)).drawing
    return make_figure(drawing, 0, shape, shape)


def figure_of(label):
    """A house stands in for every kind of thing that has no limbs."""
    if label in STROKES:
        return _figure(label)
    return replace(_figure("house"), habitat=habitat_of(label, "none"), size=1)


class InstantLoader:
    def load(self, entry):
        future = Future()
        future.set_exception(ValueError("no ink")) if entry.label == "broken" else future.set_result(
            figure_of(entry.label)
        )
        return future


def entries_of(labels, first=0):
    return [Entry(f"{number:08x}", label, number, False) for number, label in enumerate(labels, first)]


class Stage:
    def __init__(self, labels, tour=False):
        self.entries, self.time = entries_of(labels), 0.0
        self.director = Director(self.entries, InstantLoader(), tour)
        self.actors = self.director.population.actors

    def show(self, entries):
        self.entries = entries
        self.director.follow(entries, self.time)

    def steps(self, seconds, step_s=0.1):
        for _ in range(round(seconds / step_s)):
            self.time += step_s
            self.director.update(self.time, step_s)
            yield self.time

    def run(self, seconds):
        list(self.steps(seconds))
        return self
