"""How other people drew the same thing, from an index of their sketches."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from arsketch.labels import LABELS, canonical_label, label_key, short_label
from arsketch.labels.kids import NOT_FOR_KIDS, suits_kids
from arsketch.live.jobs import JobQueue, JobSlot, OnError
from arsketch.scene import Result, Scene
from arsketch.ui.screen import SimilarSketches

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.live.engine import Engine
    from arsketch.retrieval import Match

DELAY_S = 0.3  # in a file, similar sketches appear this long after the model
MAX_MATCHES, MAX_CHECKED, MAX_SHOWN = 60, 18, 6
MAX_UNFIT_PROBABILITY = 0.05  # a picture that is likelier than this to be unfit is not shown to children


class SimilarLookup:
    """Keeps a session's `sketches` up to date: it searches whenever the selected object's result changes."""

    def __init__(self, engine: "Engine", jobs: JobQueue, on_error: OnError) -> None:
        self.sketches: SimilarSketches | None = None
        self._engine, self._slot = engine, JobSlot(jobs, on_error)
        self._searched_for: Result | None = None

    def update(self, scene: Scene, time: float) -> None:
        result = scene.selected.result if scene.selected else None
        if result is not self._searched_for:
            self._slot.cancel()
            self._searched_for, self.sketches = result, None
            if result and self._engine.settings.index:
                work = partial(self._engine.find_similar, result.drawing, result.category)
                self._slot.start(work, self._set_sketches, time + DELAY_S)

    def _set_sketches(self, sketches: SimilarSketches | None) -> None:
        self.sketches = sketches


class SimilarSearch:
    """Slow: for the worker."""

    def __init__(self, index: Path, kids: bool, exclude: Sequence[str] = ()) -> None:
        from arsketch.recognition import load_recognizer
        from arsketch.retrieval import open_index

        self._index = open_index(index)
        self._excluded = {_short_key(name) for name in exclude}
        self._kids_recognizer = load_recognizer("net") if kids else None  # quick enough to check many pictures
        # SketchSeeker gives an unlabelled sketch its neighbours' label.
        self._labels_are_given = np.array_equal(self._index.searcher.targets, self._index.catalog.targets)

    def find(self, drawing: "Drawing", category: str | None) -> SimilarSketches | None:
        """The nearest sketches of the category, or else the nearest of any."""
        matches = [match for match in self._index.search(drawing, MAX_MATCHES) if self._label_is_fit(match)]
        same = [match for match in matches if category and label_key(match.label or "") == label_key(category)]
        pictures = ((match, self._index.thumbnail(match)) for match in (same or matches)[:MAX_CHECKED])
        shown = list(islice((picture for match, picture in pictures if self._looks_fit(match, picture)), MAX_SHOWN))
        return SimilarSketches(shown, bool(same)) if shown else None

    def _label_is_fit(self, match: "Match") -> bool:
        label = match.label or ""
        return _short_key(label) not in self._excluded and (self._kids_recognizer is None or suits_kids(label))

    def _looks_fit(self, match: "Match", picture: np.ndarray) -> bool:
        """With no label, or one that is guessed or that we do not know, only the picture can tell."""
        from arsketch.drawing import read_plain

        recognizer = self._kids_recognizer
        if recognizer is None or (self._labels_are_given and canonical_label(match.label or "") in LABELS):
            return True
        guesses = recognizer.recognize(read_plain(picture), top=len(recognizer.labels)).guesses
        return sum(guess.probability for guess in guesses if guess.label in NOT_FOR_KIDS) < MAX_UNFIT_PROBABILITY


def _short_key(label: str) -> str:
    return label_key(short_label(canonical_label(label)))
