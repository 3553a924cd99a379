"""Scripted stages for a session: a frame here is a number that stands for what is on the sheet, or a tuple of them."""

import threading
from types import SimpleNamespace

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.live.controls.input_mapper import InputMapper
from arsketch.live.engine import Engine
from arsketch.live.modes import Quitting
from arsketch.live.session import Session
from arsketch.live.settings import Settings

BLANK, CAT, PEAR, SCRIBBLE, TROUBLE, PERSON, SIDEWAYS_PERSON = range(7)
COLORED_CAT, CAT_S_PLACE = 1.01, 1.02  # numbers are also places
GUESSES = {
    CAT: ["cat", "dog", "tiger", "lion", "rabbit"],
    COLORED_CAT: ["cat", "dog"],
    CAT_S_PLACE: ["fish", "whale"],
    PEAR: ["pear", "apple"],
    SCRIBBLE: ["cloud", "bush"],
    PERSON: ["person", "monkey"],
    SIDEWAYS_PERSON: ["person walking", "monkey"],
}
NO_SHEET = np.zeros((4, 4, 3), np.uint8)
CAMERA = Camera.typical((640, 480))


class Named(str):
    """Stands in for a model."""

    rig, extent, is_drawing = None, (1, 1, 1), False


class ScriptedEngine(Engine):
    """Its models are strings. It has none for a dog or a taught category, and the lion's is broken."""

    can_learn, always_names = True, False

    def __init__(self, **options):
        super().__init__(Settings(**options))
        self.loaded, self.taught, self.recognitions = True, {}, []
        self.allowed = threading.Event()
        self.allowed.set()
        self.next_thing = threading.Semaphore(10**6)

    def knows_word(self, name):
        return name == "yak"

    def read(self, frames, hands_free=False):
        self.allowed.wait()
        return drawing(frames[-1][0]) if frames[-1][0] else None

    def recognize(self, drawing, quick=False):
        self.recognitions.append("quick" if quick else "full")
        shown = np.ravel(drawing.shown)[0] if drawing else BLANK
        labels = GUESSES[shown] if drawing else []
        guesses = [SimpleNamespace(label=label, probability=0.5 ** (n + 1)) for n, label in enumerate(labels)]
        status = {BLANK: "blank", SCRIBBLE: "unsure"}.get(shown, "ok")
        return SimpleNamespace(status=status, guesses=guesses, quarter_turns=3 * (shown == SIDEWAYS_PERSON))

    def find_objects(self, page, known):
        for thing in map(drawing, np.ravel(page.shown).tolist()):
            self.next_thing.acquire()
            unchanged = next((pair for pair in known if pair[0].shown == thing.shown), None)
            yield unchanged or (thing, self.recognize(thing))

    def is_drawn_over(self, drawing, earlier):
        return (earlier.shown, drawing.shown) == (CAT, COLORED_CAT)

    def faces_other_way(self, drawing, quarter_turns, model):
        return None

    def find_model(self, category, drawing):
        if category == "lion":
            raise ArsketchError("The lion's file is damaged.")
        return None if category in ("dog", *self.taught) else Named(f"toy {category}")

    def inflate(self, drawing, quarter_turns, category):
        return Named(f"inflated, {quarter_turns} turns")

    def teach(self, category, examples):
        self.taught[category] = [drawing.shown for drawing in examples]


def drawing(shown):
    return SimpleNamespace(shown=shown, center_mm=(40 * np.mean(shown) - 120, 0), size_mm=(50, 30), on_plain_page=False)


class Player:
    """Plays frames and keys to a session, and stands in for its tracker."""

    problem = None

    def __init__(self, timing="batch", engine=None, running_guess=True, translation=None, **options):
        self.engine = engine or ScriptedEngine(**options)
        self.session = Session(self.engine, self, timing, running_guess, translation)
        self._mapper = InputMapper(self.engine.settings.booth, self.engine.settings.mirror)
        self._count = self._shake_mm = 0
        self.events = []

    def update(self, shown, time):
        pose = Pose([np.pi, 0, 0], [self._shake_mm * (self._count % 2), 0, 400])
        return None if shown is NO_SHEET else Sighting(pose, CAMERA)

    def find_accepted_page(self, shown, time, asked, accepts):
        return None

    def forget_page(self):
        pass

    def show(self, shown, *keys, frames=2, shake_mm=0):
        """Press the keys on the first of a few frames, and return the last screen. None is no sheet."""
        self._shake_mm, shown = shake_mm, NO_SHEET if shown is None else shown
        for _ in range(frames):
            update = self.session.update(shown, self._count / 30, self._mapper.actions(keys, 640))
            self.session.end_frame()
            self.events += update.events
            self._count, keys = self._count + 1, ()
        return update.screen

    @property
    def selected(self):
        return self.session.scene.selected

    @property
    def label(self):
        return self.selected and self.selected.label

    @property
    def quitting(self):
        return self.session.mode == Quitting()
