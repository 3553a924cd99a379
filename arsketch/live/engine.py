"""The app's slow steps: reading, naming and modelling a drawing. All of them run on the worker.

The stages are imported here, late, so that the first picture does not wait for them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.io.files import claimed_path, keepsake_path
from arsketch.labels.kids import NOT_FOR_KIDS, suits_kids
from arsketch.labels.translation import Translation, read_translation
from arsketch.live.frame_history import View
from arsketch.live.similar import Collection, Others

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model
    from arsketch.recognition import Recognition, Recognizer

OWN_DRAWING = "drawing"  # the label of a drawing that was inflated on request


@dataclass(frozen=True)
class Settings:
    """The options of `arsketch run` by the same names. `auto` and `kids` follow `booth` unless they are given."""

    recognizer: str | None = None
    only: Sequence[str] = ()
    exclude: Sequence[str] = ()
    words: Sequence[str] = ()
    models: Sequence[Path | str] = ()
    z_up: bool = False
    mirror: bool = False
    save_dir: Path | str | None = None
    booth: bool = False
    auto: bool | None = None
    kids: bool | None = None
    labels: Path | str | None = None
    font: Path | str | None = None
    index: Path | str | None = None

    def __post_init__(self) -> None:
        for name in ("only", "exclude", "words", "models"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | Path) else tuple(given or ()))
        for name in ("auto", "kids"):
            if getattr(self, name) is None:
                object.__setattr__(self, name, self.booth)

    @property
    def save_folder(self) -> Path:
        return Path(self.save_dir or "").absolute()


@dataclass(frozen=True, eq=False)
class ChosenModel:
    """A model to stand on the paper. `problem` says why the label's own model would not load."""

    label: str
    model: "Model"
    inflated: bool = False
    problem: str | None = None


class Engine:
    """Making one reads only the labels file. Call `load` before the other methods."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.wording = read_translation(Path(settings.labels)) if settings.labels else Translation()

    @property
    def can_learn(self) -> bool:
        """Whether this recogniser uses taught categories."""
        return self._settings.recognizer in (None, "net", "large") and not self._settings.words

    def load(self) -> None:
        from arsketch.models import ModelLibrary
        from arsketch.recognition import taught_models

        chosen = self._settings
        self._library = ModelLibrary([*map(Path, chosen.models), taught_models()], chosen.z_up)
        self._recognizer = _load_recognizer(chosen)
        if self._recognizer.photos:
            raise ArsketchError(
                f"{chosen.recognizer} was trained on photographs, and cannot name drawings. Train it without --photos."
            )
        self._collection = Collection(Path(chosen.index), bool(chosen.kids), chosen.exclude) if chosen.index else None
        if strangers := self.wording.strangers(self._recognizer.labels):
            console.print(
                f"{chosen.labels} renames what is no category. Check the spelling: {', '.join(strangers[:9])}"
            )

    def read(self, views: Sequence[View]) -> "Drawing | None":
        from arsketch.drawing import read_sheet

        return read_sheet(views)

    def recognize(self, drawing: "Drawing | None") -> "Recognition":
        return self._recognizer.recognize(drawing, top=5)

    def exhibit(self, label: str, drawing: "Drawing") -> ChosenModel:
        """The label's model in the drawing's colour, or the drawing itself if there is none."""
        try:
            if model := self._library.find(label):
                return ChosenModel(label, model.tinted(drawing.color) if drawing.color else model)
            problem = None
        except ArsketchError as error:
            problem = str(error)
        except Exception as error:  # the visitor still gets something to look at
            problem = f"The model for {label} would not load ({type(error).__name__}: {error}). Check its file."
        return replace(self.inflate(drawing, label), problem=problem)

    def inflate(self, drawing: "Drawing", label: str = OWN_DRAWING) -> ChosenModel:
        from arsketch.models import inflate

        return ChosenModel(label, inflate(drawing, self.recognize(drawing).quarter_turns), inflated=True)

    def teach(self, label: str, drawings: Sequence["Drawing"]) -> ChosenModel:
        """Store the category and start to use it. Returns what its last drawing now shows."""
        from arsketch.recognition import teach

        teach(label, drawings)
        if self._settings.only:
            self._settings = replace(self._settings, only=(*self._settings.only, label))
        self.load()
        return self.exhibit(label, drawings[-1])

    def others(self, drawing: "Drawing", label: str) -> Others | None:
        return self._collection.others(drawing, label) if self._collection else None

    def save(self, exhibit: ChosenModel) -> Path:
        from arsketch.models import save_glb

        with claimed_path(keepsake_path(self._settings.save_folder, self.wording(exhibit.label), ".glb")) as path:
            save_glb(exhibit.model, path)
        return path


def _load_recognizer(chosen: Settings) -> "Recognizer":
    from arsketch.recognition import load_recognizer

    def load(left_out: Sequence[str]) -> "Recognizer":
        exclude = (*chosen.exclude, *left_out)
        return load_recognizer(chosen.recognizer, only=chosen.only, exclude=exclude, words=chosen.words)

    if not chosen.kids:
        return load(())
    if (wanted := chosen.only or chosen.words) and not any(map(suits_kids, wanted)):
        raise ArsketchError("--kids leaves out every category that you chose. Choose others, or add --no-kids.")
    # Only a loaded recogniser can tell all of its categories. Foreseeing them spares loading it twice.
    foreseen = chosen.words or (NOT_FOR_KIDS if chosen.recognizer in (None, "net", "large") else ())
    left_out = [label for label in foreseen if not suits_kids(label)]
    recognizer = load(left_out)
    unforeseen = [label for label in recognizer.labels if not suits_kids(label)]
    return load(left_out + unforeseen) if unforeseen else recognizer
