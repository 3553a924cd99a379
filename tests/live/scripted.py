"""Scripted stages for the state machine: a frame here is a number that stands for what is on the sheet."""

import threading
from types import SimpleNamespace

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.labels.translation import Translation
from arsketch.live.engine import OWN_DRAWING, ChosenModel, Settings
from arsketch.live.jobs import Jobs
from arsketch.live.presenter import describe
from arsketch.live.session import State

BLANK, CAT, PEAR, SCRIBBLE, TROUBLE = range(5)
LABELS = {
    CAT: ["cat", "dog", "tiger", "lion", "rabbit"],
    PEAR: ["pear", "apple"],
    SCRIBBLE: ["cloud", "bush"],
}


class Script:
    can_learn = True
    wording = Translation()

    def __init__(self):
        self.taught, self.saved = {}, []
        self.allowed = threading.Event()
        self.allowed.set()

    def read(self, views):
        self.allowed.wait()
        shown = views[-1][0]
        return SimpleNamespace(shown=shown, center_mm=(20 * shown, 0), size_mm=(50, 50)) if shown else None

    def recognize(self, drawing):
        labels = LABELS[drawing.shown] if drawing else []
        guesses = [SimpleNamespace(label=label, probability=0.5 ** (n + 1)) for n, label in enumerate(labels)]
        status = "blank" if drawing is None else "unsure" if drawing.shown == SCRIBBLE else "ok"
        return SimpleNamespace(status=status, guesses=guesses)

    def exhibit(self, label, drawing):
        if label == "lion":
            raise ArsketchError("The lion is out.")
        return ChosenModel(label, None, inflated=label == "dog")

    def inflate(self, drawing):
        return ChosenModel(OWN_DRAWING, None, inflated=True)

    def teach(self, label, drawings):
        self.taught[label] = [drawing.shown for drawing in drawings]
        return ChosenModel(label, None, inflated=True)

    def save(self, exhibit):
        self.saved.append(exhibit.label)
        return f"{exhibit.label}.glb"


class Player:
    def __init__(self, timing="batch", **options):
        self.script, self.jobs = Script(), Jobs(timing)
        self.state = State(self.script, self.jobs, Settings(**options))
        self.count = 0

    def show(self, shown, *keys, frames=2, shake_mm=0):
        """Press the keys on the first of a few frames. None is no sheet."""
        for _ in range(frames):
            pose = Pose([np.pi, 0, 0], [shake_mm * (self.count % 2), 0, 400])
            sighting = None if shown is None else Sighting(pose, Camera.typical((640, 480)))
            self.state.update(shown, sighting, self.count / 30, keys)
            self.jobs.settle(self.count / 30)
            self.count, keys = self.count + 1, ()
        return describe(self.state)

    @property
    def label(self):
        return self.state.stand.exhibit and self.state.stand.exhibit.label
