"""The app's slow steps: reading, naming and modelling a drawing. All of them run on the worker.

The stages are imported here, late, so that the first picture does not wait for them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.files import unused_path
from arsketch.live.views import View

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model
    from arsketch.recognition import Recognition

OWN_DRAWING = "drawing"  # the label of a drawing that was inflated on request


@dataclass(frozen=True)
class Settings:
    recognizer: str | None = None
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    models: tuple[Path, ...] = ()
    z_up: bool = False
    mirror: bool = False
    save_dir: Path = Path()


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A model to stand on the paper. `problem` says why the label's own model would not load."""

    label: str
    model: "Model"
    inflated: bool = False
    problem: str | None = None


class Studio:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def can_learn(self) -> bool:
        """Whether this recogniser uses taught categories."""
        return self._settings.recognizer in (None, "net", "large") and not self._settings.words

    def load(self) -> None:
        from arsketch.models import ModelLibrary
        from arsketch.recognition import load_recognizer, taught_models

        chosen = self._settings
        self._library = ModelLibrary([*chosen.models, taught_models()], chosen.z_up)
        self._recognizer = load_recognizer(
            chosen.recognizer, only=chosen.only, exclude=chosen.exclude, words=chosen.words
        )

    def read(self, views: Sequence[View]) -> "Drawing | None":
        from arsketch.drawing import read_sheet

        return read_sheet(views)

    def recognize(self, drawing: "Drawing | None") -> "Recognition":
        return self._recognizer.recognize(drawing, top=5)

    def exhibit(self, label: str, drawing: "Drawing") -> Exhibit:
        """The label's model in the drawing's colour, or the drawing itself if there is none."""
        try:
            model = self._library.find(label)
        except ArsketchError as error:
            return replace(self.inflate(drawing, label), problem=str(error))
        if model is None:
            return self.inflate(drawing, label)
        return Exhibit(label, model.tinted(drawing.color) if drawing.color else model)

    def inflate(self, drawing: "Drawing", label: str = OWN_DRAWING) -> Exhibit:
        from arsketch.models import inflate

        return Exhibit(label, inflate(drawing, self.recognize(drawing).quarter_turns), inflated=True)

    def teach(self, label: str, drawings: Sequence["Drawing"]) -> Exhibit:
        """Store the category and start to use it. Returns what its last drawing now shows."""
        from arsketch.recognition import teach

        teach(label, drawings)
        if self._settings.only:
            self._settings = replace(self._settings, only=(*self._settings.only, label))
        self.load()
        return self.exhibit(label, drawings[-1])

    def save(self, exhibit: Exhibit) -> Path:
        from arsketch.models import save_glb

        name = re.sub(r"\W+", "-", exhibit.label).strip("-")[:40]
        path = unused_path(self._settings.save_dir.absolute() / f"arsketch-{name}.glb")
        save_glb(exhibit.model, path)
        return path
