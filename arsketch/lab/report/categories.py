"""How one variant did on each category, with examples."""

import base64
import io
from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from arsketch.lab.datasets import Dataset
from arsketch.lab.report.results import Result

EXAMPLES = 6
THUMBNAIL_SIDE = 192


@dataclass
class Category:
    """`right` holds the data set's indices of its right answers, and `wrong` those of each wrong guess."""

    label: str
    right: list[int] = field(default_factory=list)
    wrong: dict[str, list[int]] = field(default_factory=dict)

    @property
    def tested(self) -> int:
        return len(self.right) + sum(map(len, self.wrong.values()))

    @property
    def accuracy(self) -> float:
        return len(self.right) / self.tested

    @property
    def confusions(self) -> list[tuple[str, int]]:
        return Counter({guess: len(found) for guess, found in sorted(self.wrong.items())}).most_common()

    def examples(self) -> list[tuple[int, str | None]]:
        """Indices, each with its wrong guess: right and wrong in about their shares, and the usual mistakes first."""
        mistakes = sorted(
            (turn, place, index, guess)
            for place, (guess, _) in enumerate(self.confusions)
            for turn, index in enumerate(dict.fromkeys(self.wrong[guess]))
        )
        share = min(max(round(EXAMPLES * (1 - self.accuracy)), 1), EXAMPLES - 1)
        right = list(dict.fromkeys(self.right))  # a repeated fold tests a sketch again
        wrong = [(index, guess) for *_, index, guess in mistakes[: max(share, EXAMPLES - len(right))]]
        return [*((index, None) for index in right[: EXAMPLES - len(wrong)]), *wrong]


def rank_categories(dataset: Dataset, result: Result) -> list[Category]:
    """Those that were tested, best first, over all the folds."""
    labels = sorted(set(dataset.labels))
    categories = {label: Category(label) for label in labels}
    for trial in result.trials:
        names = [*labels, *trial.other_labels]
        for index, guess, rank in zip(trial.tested.tolist(), trial.guesses.tolist(), trial.ranks.tolist(), strict=True):
            category = categories[dataset.labels[index]]
            (category.wrong.setdefault(names[guess], []) if rank else category.right).append(index)
    tested = [category for category in categories.values() if category.tested]
    return sorted(tested, key=lambda category: -category.accuracy)


def thumbnail(dataset: Dataset, index: int) -> str:
    """A data URL."""
    picture = dataset.lines[index]
    if not dataset.photos:  # bolder, or the lines would fade at this size
        picture = 255 - cv2.dilate(picture, np.ones((2, 2), np.uint8))
    image = Image.fromarray(picture).resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BOX)
    image.save(encoded := io.BytesIO(), "WEBP", quality=70)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"
