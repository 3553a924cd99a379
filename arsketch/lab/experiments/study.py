"""The step-by-step study of section 4 of Scheer's thesis, with the accuracies that its text states.

Each step starts from the variant that the thesis chose in the step before, so that the figures can be compared.
"""

from dataclasses import dataclass
from typing import Any

from arsketch.recognition.bovw import PRESETS, Steps, configure


@dataclass(frozen=True)
class Variant:
    name: str
    steps: Steps
    thesis: float | None
    varied: frozenset[str]


def _step(base: Steps, *variants: tuple[str, float | None, dict[str, Any]]) -> list[Variant]:
    varied = frozenset(name for _, _, changes in variants for name in changes if all(name in v[2] for v in variants))
    return [
        Variant(name, configure(base, changes), percent and round(percent / 100, 4), varied)
        for name, percent, changes in variants
    ]


_GREY = configure(PRESETS["baseline"], {"format": "grayscale", "sigma": 1})  # the thesis gives σ only from 4.5.2 on
_ALL = configure(_GREY, {"cap": 0})
_SMOOTH = configure(_ALL, {"sigma": 2})
_ROOT = configure(_SMOOTH, {"patch": 64, "descriptor": "rootsift"})
_QUICK = configure(_ROOT, {"encoding": "approximate-hard"})
_SIGNED = {"encoding": "lasso", "sparsity": 0.15, "positive": False}  # SPAMS's suggested settings
_ODL = configure(_ROOT, {"dictionary": "odl", "samples": 100_000} | _SIGNED)
_TUNED = configure(_ODL, {"sparsity": 0.2, "positive": True, "samples": 1_000_000})
_FISHER = {"dictionary": "gmm", "encoding": "fisher", "root": True}

STUDY = {
    "format": _step(
        _GREY,
        ("grayscale", 32.53, {"format": "grayscale"}),
        ("binary-thick", 32.16, {"format": "binary-thick"}),
        ("binary-thin", 31.56, {"format": "binary-thin"}),
    ),
    "sampling": _step(_GREY, ("grid", 32.53, {"sampling": "grid"}), ("point", 26.99, {"sampling": "point"})),
    "cap": _step(_GREY, ("500", None, {"cap": 500}), ("1000", 32.53, {"cap": 1000}), ("all", 35.67, {"cap": 0})),
    "descriptor": _step(
        _ALL,
        ("sift", 35.67, {"descriptor": "sift"}),
        ("hog", 17.23, {"descriptor": "hog"}),
        ("shog", 31.95, {"descriptor": "shog", "patch": 90, "step": 6}),
        ("shape-context", 19.03, {"descriptor": "shape-context"}),
        ("self-similarity", 15.15, {"descriptor": "self-similarity", "step": 5}),
    ),
    "patch": _step(
        _SMOOTH, ("52, step 2", 36.55, {"patch": 52, "step": 2}), ("64, step 4", 36.46, {"patch": 64, "step": 4})
    ),
    "root": _step(_ROOT, ("sift", 36.46, {"descriptor": "sift"}), ("rootsift", 37.31, {"descriptor": "rootsift"})),
    "dictionary": _step(
        _QUICK,
        ("random", None, {"dictionary": "random"}),
        ("kmeans", None, {"dictionary": "kmeans"}),
        ("kmeans++", 36.80, {"dictionary": "kmeans++"}),
        ("approximate-kmeans", None, {"dictionary": "approximate-kmeans"}),
        ("ksvd + omp", None, {"dictionary": "ksvd", "encoding": "omp"}),
        ("odl + lasso", 39.10, {"dictionary": "odl", "samples": 100_000} | _SIGNED),
        ("gmm + fisher", None, _FISHER),
    ),
    "words": _step(_ODL, *((str(words), None, {"words": words}) for words in (100, 250, 500, 1000, 1500))),
    "encoding": _step(
        _ROOT,
        ("hard", None, {"encoding": "hard"}),
        ("approximate-hard", None, {"encoding": "approximate-hard"}),
        ("soft", None, {"encoding": "soft"}),
        ("lasso", 39.07, _SIGNED),
        ("omp", None, {"encoding": "omp"}),
        ("llc", 39.11, {"encoding": "llc"}),
        ("vlad", None, {"encoding": "vlad"}),
        ("fisher", None, _FISHER),
    ),
    "odl-encoding": _step(
        _ODL,
        ("llc", None, {"encoding": "llc"}),
        ("lasso", 39.8, {"encoding": "lasso"}),
        ("positive lasso", None, {"encoding": "lasso", "sparsity": 0.2, "positive": True, "samples": 1_000_000}),
    ),
    "pooling": _step(
        _TUNED,
        *((name, None, {"pooling": name, "levels": 1}) for name in ("sum", "average", "max")),
        *((f"{name} + pyramid", None, {"pooling": name, "levels": 3}) for name in ("sum", "max")),
    ),
    "classifier": _step(
        PRESETS["full"],
        ("linear-svm", None, {"classifier": "linear-svm"}),
        ("rbf-svm", None, {"classifier": "rbf-svm"}),
        ("forest", None, {"classifier": "forest", "features": 100}),
    ),
}
