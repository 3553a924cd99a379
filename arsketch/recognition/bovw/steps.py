"""One variant of each step, checked for compatibility."""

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
from arsketch.recognition.bovw.step import PipelineStep

LOCAL_ONLY = ("sampling", "dictionary", "encoding", "pooling")
MAX_VECTOR_LENGTH = 500_000
MAX_PRODUCTS = 100_000_000  # of one sketch's descriptors with the words


@dataclass(frozen=True)
class Steps:
    """With HOG, which describes the whole picture, sampling, dictionary, encoding and pooling are unused."""

    format: Format
    sampling: Sampling
    descriptor: Descriptor
    dictionary: Dictionary
    encoding: Encoding
    pooling: Pooling
    classifier: Classifier

    def __post_init__(self) -> None:
        if isinstance(self.descriptor, Local) and (reason := self._conflict(self.descriptor)):
            raise ArsketchError(reason)

    def _conflict(self, descriptor: Local) -> str | None:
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
        if self.length > MAX_VECTOR_LENGTH:
            return f"A sketch would be {self.length:,} numbers, over {MAX_VECTOR_LENGTH:,}. Lower words or levels."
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
        """The length of the vector that the classifier gets."""
        if not isinstance(self.descriptor, Local):
            return self.descriptor.length
        each = {Vlad: self.descriptor.length, Fisher: 2 * self.descriptor.length}.get(type(self.encoding), 1)
        return self.pooling.regions * self.dictionary.words * each

    def by_role(self) -> dict[str, PipelineStep]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def active(self) -> list[PipelineStep]:
        """The steps that run."""
        is_local = isinstance(self.descriptor, Local)
        return [step for role, step in self.by_role().items() if is_local or role not in LOCAL_ONLY]

    def settings(self) -> set[str]:
        return {each.name for step in self.active() for each in fields(step)}

    def to_json(self, last: str = "classifier") -> dict[str, list[Any]]:
        """Each step's name and settings, up to and including the step `last`."""
        return {role: [step.name, asdict(step)] for role, step in list(self.by_role().items())[: ROLES.index(last) + 1]}


ROLES = tuple(each.name for each in fields(Steps))
_BLANK = np.zeros((SIDE, SIDE), np.uint8)
