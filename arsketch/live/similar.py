"""How other people drew the same thing, from an index of their sketches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from arsketch.labels import LABELS, canonical_label, label_key, short_label
from arsketch.labels.kids import NOT_FOR_KIDS, suits_kids

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.retrieval import Match

MAX_PICTURES = 6
SEARCHED, EXAMINED = 60, 18
MAX_DOUBT = 0.05  # a picture that is likelier than this to be unfit is not shown to children


@dataclass(frozen=True, eq=False)
class Others:
    """`pictures` are (h, w, 3) uint8 RGB. With `same_label`, all of them are filed under the model's label."""

    pictures: list[np.ndarray]
    same_label: bool


class Collection:
    """Slow: for the worker."""

    def __init__(self, index: Path, kids: bool, exclude: Sequence[str] = ()) -> None:
        from arsketch.recognition import load_recognizer
        from arsketch.retrieval import open_index

        self._index = open_index(index)
        self._excluded = {_short_key(name) for name in exclude}
        self._censor = load_recognizer() if kids else None
        # SketchSeeker gives an unlabelled sketch its neighbours' label.
        self._labels_are_given = np.array_equal(self._index.finder.targets, self._index.catalog.targets)

    def others(self, drawing: "Drawing", label: str) -> Others | None:
        matches = [match for match in self._index.search(drawing, SEARCHED) if self._may_show(match)]
        same = [match for match in matches if label_key(match.label or "") == label_key(label)]
        pictures = ((match, self._index.thumbnail(match)) for match in (same or matches)[:EXAMINED])
        shown = list(islice((picture for match, picture in pictures if self._looks_fit(match, picture)), MAX_PICTURES))
        return Others(shown, bool(same)) if shown else None

    def _may_show(self, match: "Match") -> bool:
        label = match.label or ""
        return _short_key(label) not in self._excluded and (self._censor is None or suits_kids(label))

    def _looks_fit(self, match: "Match", picture: np.ndarray) -> bool:
        """With no label, or one that is guessed or that we do not know, only the picture can tell."""
        from arsketch.drawing import read_plain

        if self._censor is None or (self._labels_are_given and canonical_label(match.label or "") in LABELS):
            return True
        guesses = self._censor.recognize(read_plain(picture), top=len(LABELS)).guesses
        return sum(guess.probability for guess in guesses if guess.label in NOT_FOR_KIDS) < MAX_DOUBT


def _short_key(label: str) -> str:
    return label_key(short_label(canonical_label(label)))
