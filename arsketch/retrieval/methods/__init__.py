"""The search methods. Each describes the sketches one by one, then learns from them all what its searcher needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.retrieval.catalog import Catalog

Arrays = Callable[[str], np.ndarray]  # fetches a stored array by its name
DEFAULT_METHOD = "net"
METHODS = ("net", "sketchseeker", "sketchseeker-16", "sketchseeker-no-sift", "hausdorff", "shape-context", "sift")


@dataclass(frozen=True)
class PreviousBuild:
    """What the same method learned at the last update."""

    array: Arrays
    catalog: Catalog


class Searcher(Protocol):
    targets: np.ndarray  # the catalog's, unless the method fills in missing labels

    def nearest(self, sketch: Sketch, top: int) -> tuple[np.ndarray, np.ndarray]:
        """At most `top` rows of the catalog, and their distances, rising."""

    def signatures(self, rows: np.ndarray) -> np.ndarray:
        """(rows, d) float32 points. Similar sketches lie close together."""


class Method(Protocol):
    name: str
    method_id: str  # the name, then the versions of the code and weights that the features depend on
    max_sketches: int

    def describe(self, sketch: Sketch) -> bytes:
        """Several threads may call it at once."""

    def learn(
        self, features: Sequence[bytes], catalog: Catalog, previous: PreviousBuild | None
    ) -> dict[str, np.ndarray]: ...

    def open(self, array: Arrays, catalog: Catalog) -> Searcher: ...


def load_method(name: str) -> Method:
    if name not in METHODS:
        raise ArsketchError(f"There is no method {name!r}. Choose among {', '.join(METHODS)}.")
    if name == "net":
        from arsketch.retrieval.methods.network import Network

        return Network()
    if name.startswith("sketchseeker"):
        from arsketch.retrieval.methods.sketchseeker import VARIANTS

        return VARIANTS[name]
    from arsketch.retrieval.methods.baselines import BASELINES

    return BASELINES[name]
