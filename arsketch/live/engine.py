"""What all visitors share: the recogniser, the model library, the index, and the worker thread that uses them.

The stages are imported late, so that the first picture does not wait for them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.labels.kids import NOT_FOR_KIDS, suits_kids
from arsketch.labels.translation import load_translation
from arsketch.live.jobs import Worker
from arsketch.live.settings import Settings
from arsketch.live.similar import SimilarSearch
from arsketch.ui.screen import SimilarSketches

if TYPE_CHECKING:
    import numpy as np

    from arsketch.drawing import Drawing
    from arsketch.drawing.rectify import PosedFrame
    from arsketch.models import Model
    from arsketch.recognition import Recognition, Recognizer

CANNOT_LEARN = "This recogniser cannot be taught. Start without --recognizer and --words."
MIN_GUESS_PROBABILITY = 0.05  # below it, a first stroke or a pencil would be called a rifle
_NETWORKS = (None, "net", "large")


class Engine:
    """Making one reads only the labels file. Call `load` before any slow method, and `close` at the end.

    Sessions run the slow methods on `worker`, one at a time, so any number of them can share an engine. The engine
    keeps nothing about a visitor.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.translation = load_translation(settings.language, settings.labels_path)
        self.worker = Worker()
        self.loaded = False

    @property
    def can_learn(self) -> bool:
        """Assumed while loading, so that a name can be typed meanwhile. `teach` checks again."""
        return not self.loaded or self._recognizer.can_learn

    @property
    def always_names(self) -> bool:
        """Whether the top guess's model is shown however unsure it is."""
        return self._recognizer.always_names

    @property
    def reads_pictures(self) -> bool:
        """Whether a page may hold several things. Unlike `always_names`, it is known before loading."""
        return self.settings.recognizer in _NETWORKS

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories that a drawing may be taken for."""
        return self._recognizer.labels

    def knows_word(self, name: str) -> bool:
        """Whether `name` can be taught with no drawings."""
        return self.loaded and self._recognizer.knows_word(name)

    def close(self, timeout_s: float | None = None) -> None:
        """Wait this long for the work that was asked for."""
        self.worker.close(timeout_s)

    # The slow methods

    def load(self) -> None:
        from arsketch.models import ModelLibrary
        from arsketch.recognition import taught_models
        from arsketch.recognition.loading import refuse_photo_recognizer

        settings = self.settings
        self._library = ModelLibrary([*map(Path, settings.models), taught_models()], settings.z_up)
        self._recognizer = _load_recognizer(settings)
        refuse_photo_recognizer(self._recognizer, settings.recognizer)
        self._search = (
            SimilarSearch(Path(settings.index), bool(settings.kids), settings.exclude) if settings.index else None
        )
        if unknown := self.translation.unknown_names(self._recognizer.labels):
            console.print(
                f"{settings.labels} renames what is no category. Check the spelling: {', '.join(unknown[:9])}"
            )
        import_module("skimage.morphology")  # or the first drawing would wait for it
        self.loaded = True

    def read(self, frames: Sequence["PosedFrame"], hands_free: bool = False) -> "Drawing | None":
        from arsketch.drawing import read_sheet

        return read_sheet(frames, hands_free)

    def recognize(self, drawing: "Drawing | None", quick: bool = False) -> "Recognition":
        return self._recognizer.recognize(drawing, top=5, quick=quick)

    def drawing_log_odds(self, picture: "np.ndarray") -> float:
        from arsketch.recognition.large.drawing_check import drawing_log_odds

        return drawing_log_odds(picture)

    def quick_guess(self, drawing: "Drawing | None") -> str | None:
        """The likeliest category of an unfinished drawing, or None while nothing is at all likely."""
        guesses = self.recognize(drawing, quick=True).guesses
        return guesses[0].label if guesses and guesses[0].probability >= MIN_GUESS_PROBABILITY else None

    def find_objects(
        self, drawing: "Drawing | None", known: Sequence[tuple["Drawing", "Recognition"]] = (), top: int = 5
    ) -> Iterator[tuple["Drawing", "Recognition"]]:
        from arsketch.recognition import find_objects

        return find_objects(self._recognizer, drawing, known, top)

    def is_drawn_over(self, drawing: "Drawing", earlier: "Drawing") -> bool:
        from arsketch.drawing.comparison import is_drawn_over

        return is_drawn_over(drawing, earlier)

    def find_model(self, category: str, drawing: "Drawing | None" = None) -> "Model | None":
        """The category's model, in the drawing's colour."""
        model = self._library.find(category)
        return model.tinted(drawing.color) if model and drawing else model

    def faces_other_way(self, drawing: "Drawing", quarter_turns: int, model: "Model") -> bool | None:
        from arsketch.animation.drawn_direction import faces_other_way

        return faces_other_way(drawing, quarter_turns, model)

    def inflate(self, drawing: "Drawing", quarter_turns: int, category: str | None) -> "Model":
        from arsketch.models import inflate

        return inflate(drawing, quarter_turns, category)

    def find_similar(self, drawing: "Drawing", category: str | None) -> SimilarSketches | None:
        return self._search.find(drawing, category) if self._search else None

    def teach(self, category: str, examples: Sequence["Drawing"]) -> None:
        """Store the category. Every session recognises it from now on."""
        from arsketch.recognition import teach

        if not self.can_learn:
            raise ArsketchError(CANNOT_LEARN)
        teach(category, examples)
        if self.settings.only:
            self.settings = replace(self.settings, only=(*self.settings.only, category))
        self.load()


def _load_recognizer(settings: Settings) -> "Recognizer":
    from arsketch.recognition import load_recognizer

    def load(unfit: Sequence[str]) -> "Recognizer":
        exclude = (*settings.exclude, *unfit)
        return load_recognizer(settings.recognizer, only=settings.only, exclude=exclude, words=settings.words)

    if not settings.kids:
        return load(())
    if (wanted := settings.only or settings.words) and not any(map(suits_kids, wanted)):
        raise ArsketchError("--kids leaves out every category that you chose. Choose others, or add --no-kids.")
    # Only a loaded recogniser can list its categories. Excluding the expected ones at once spares a second load.
    expected = settings.words or (NOT_FOR_KIDS if settings.recognizer in _NETWORKS else ())
    unfit = [label for label in expected if not suits_kids(label)]
    recognizer = load(unfit)
    unexpected = [label for label in recognizer.labels if not suits_kids(label)]
    return load(unfit + unexpected) if unexpected else recognizer
