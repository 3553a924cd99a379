"""One variant of each step, checked to make sense together."""

from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np

from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.recognition.bovw.classifiers import Classifier
from arsketch.recognition.bovw.descriptors import Descriptor, Local, ShapeContext
from arsketch.recognition.bovw.dictionaries import Dictionary, Gmm, KSvd, Odl
from arsketch.recognition.bovw.encodings import ApproximateHard, Encoding, Fisher, Hard, Soft, Vlad
from arsketch.recognition.bovw.pooling import Max, Pooling
from arsketch.recognition.bovw.preprocess import Format, Grayscale
from arsketch.recognition.bovw.sampling import Points, Sampling
from arsketch.recognition.bovw.step import Step

LOCAL_ONLY = ("sampling", "dictionary", "encoding", "pooling")
LONGEST_VECTOR = 500_000
MAX_PRODUCTS = 100_000_000  # of one sketch's descriptors with the words


@dataclass(frozen=True)
class Steps:
    """With HOG, which describes the whole picture, sampling, dictionary, encoding and pooling have nothing to do."""

    format: Format
    sampling: Sampling
    descriptor: Descriptor
    dictionary: Dictionary
    encoding: Encoding
    pooling: Pooling
    classifier: Classifier

    def __post_init__(self) -> None:
        if isinstance(self.descriptor, Local) and (reason := self._nonsense(self.descriptor)):
            raise ArsketchError(reason)

    def _nonsense(self, descriptor: Local) -> str | None:
        dictionary, encoding = self.dictionary, self.encoding
        if getattr(self.sampling, "step", 0) > descriptor.patch:
            return f"A step longer than the patch, {descriptor.patch}, leaves gaps that nothing sees. Shorten the step."
        if isinstance(encoding, Fisher) != isinstance(dictionary, Gmm):
            return (
                "A Fisher vector is the gradient of a Gaussian mixture, and no other encoding reads one. "
                "Choose dictionary=gmm and encoding=fisher together."
            )
        if isinstance(dictionary, Odl | KSvd) and isinstance(encoding, Hard | ApproximateHard | Soft | Vlad):
            return (
                f"The {encoding.name} encoding takes words for cluster centres, but {dictionary.name}'s are parts to "
                "be added up. Choose dictionary=kmeans, or lasso, omp or llc as the encoding."
            )
        if isinstance(encoding, Vlad | Fisher) and isinstance(self.pooling, Max):
            return f"The {encoding.name} encoding is defined as a sum. Choose pooling=sum or pooling=average."
        if max(getattr(encoding, "neighbors", 0), getattr(encoding, "nonzeros", 0)) > dictionary.words:
            return f"The {encoding.name} encoding asks for more words than the {dictionary.words} there are. Add words."
        if dictionary.samples < dictionary.words:
            return f"{dictionary.words} words cannot be learned from {dictionary.samples} samples. Raise samples."
        if self.length > LONGEST_VECTOR:
            return f"A sketch would be {self.length:,} numbers, over {LONGEST_VECTOR:,}. Lower words or levels."
        if len(self.sampling.centers(_BLANK, descriptor.patch)) * dictionary.words > MAX_PRODUCTS:
            return "So fine a grid with so many words needs too much memory. Lengthen the step, or lower words."
        return None

    def check_for_photos(self) -> None:
        needs_lines = [self.format] * (not isinstance(self.format, Grayscale)) + [
            step for step in (self.sampling, self.descriptor) if isinstance(step, Points | ShapeContext)
        ]
        if needs_lines:
            step = needs_lines[0]
            raise ArsketchError(
                f"{step.role}={step.name} works on pen lines, and a photograph has none. Choose another."
            )

    @property
    def word_shape(self) -> tuple[int, int]:
        if not isinstance(self.descriptor, Local):
            return 0, 0
        return self.dictionary.words, self.dictionary.width(self.descriptor.length)

    @property
    def length(self) -> int:
        """Of the vector that the classifier gets."""
        if not isinstance(self.descriptor, Local):
            return self.descriptor.length
        each = {Vlad: self.descriptor.length, Fisher: 2 * self.descriptor.length}.get(type(self.encoding), 1)
        return self.pooling.regions * self.dictionary.words * each

    def by_role(self) -> dict[str, Step]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def working(self) -> list[Step]:
        is_local = isinstance(self.descriptor, Local)
        return [step for role, step in self.by_role().items() if is_local or role not in LOCAL_ONLY]

    def settings(self) -> set[str]:
        return {each.name for step in self.working() for each in fields(step)}

    def spelled_out(self, last: str = "classifier") -> dict[str, list[Any]]:
        """Each step's name and settings, as JSON takes them, as far as the step `last`."""
        return {role: [step.name, asdict(step)] for role, step in list(self.by_role().items())[: ROLES.index(last) + 1]}


ROLES = tuple(each.name for each in fields(Steps))
_BLANK = np.zeros((SIDE, SIDE), np.uint8)
