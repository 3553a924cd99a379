"""The thesis's five pipelines, and `configure`, which derives others from them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from difflib import get_close_matches
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.recognition.bovw.classifiers import LinearSvms
from arsketch.recognition.bovw.descriptors import Local, RootSift
from arsketch.recognition.bovw.dictionaries import Odl
from arsketch.recognition.bovw.encodings import Lasso
from arsketch.recognition.bovw.pooling import Sum
from arsketch.recognition.bovw.preprocess import Grayscale
from arsketch.recognition.bovw.sampling import Grid
from arsketch.recognition.bovw.step import VARIANTS, PipelineStep
from arsketch.recognition.bovw.steps import ROLES, Steps

SETTINGS = sorted({each.name for variants in VARIANTS.values() for kind in variants.values() for each in fields(kind)})
# What a variant takes over from the one it replaces. The other settings mean something else to each variant.
INHERITED_SETTINGS = {"sigma", "cap", "patch", "words", "levels", "root", "sparsity", "positive", "neighbors"}
# What the thesis changes along with these variants, unless told otherwise.
IMPLIED_SETTINGS: dict[str, dict[str, Any]] = {
    "shape-context": {"sampling": "point", "sigma": 0},
    "self-similarity": {"sigma": 0},
    "vlad": {"words": 64, "levels": 1},
    "fisher": {"words": 64, "levels": 1},
}


def configure(steps: Steps, changes: Mapping[str, Any]) -> Steps:
    """`steps` with other variants, named by step, and other settings, each given to every step that has it."""
    if unknown := [name for name in changes if name not in (*ROLES, *SETTINGS)]:
        raise ArsketchError(f"There is no step or setting {unknown[0]!r}. {_hint(unknown[0], [*ROLES, *SETTINGS])}")
    old = steps.by_role()
    wanted: dict[str, Any] = {}
    for role in ROLES:
        if role in changes and changes[role] != old[role].name:
            wanted |= IMPLIED_SETTINGS.get(str(changes[role]), {})
    wanted |= changes
    variants: dict[str, Any] = {role: _changed(step, wanted) for role, step in old.items()}
    new = Steps(**variants)
    in_use = new.settings() | {step.role for step in new.active()}
    if unused := [name for name in changes if name not in in_use]:
        if not isinstance(new.descriptor, Local):
            raise ArsketchError(
                f"HOG is one descriptor of the whole picture, so it has no {unused[0]}. Leave that out."
            )
        owners = [name for kinds in VARIANTS.values() for name, kind in kinds.items() if hasattr(kind, unused[0])]
        raise ArsketchError(f"None of these steps has the setting {unused[0]}. It belongs to: {', '.join(owners)}.")
    return new


def preset(name: str) -> Steps:
    if not isinstance(name, str) or name not in PRESETS:
        raise ArsketchError(f"There is no preset {name!r}. {_hint(name, PRESETS)}")
    return PRESETS[name]


def _changed(step: PipelineStep, wanted: Mapping[str, Any]) -> PipelineStep:
    name, variants = wanted.get(step.role, step.name), VARIANTS[step.role]
    if not isinstance(name, str) or name not in variants:
        raise ArsketchError(f"There is no {step.role} {name!r}. {_hint(name, variants)}")
    kept = {key: value for key, value in asdict(step).items() if name == step.name or key in INHERITED_SETTINGS}
    values = {**kept, **wanted}
    return variants[name](**{each.name: values[each.name] for each in fields(variants[name]) if each.name in values})


def _hint(wrong: object, choices: Iterable[str]) -> str:
    near = get_close_matches(str(wrong).lower(), choices, 1)
    return (f"Did you mean {near[0]}? " if near else "") + f"Choose from: {', '.join(choices)}."


_FULL = Steps(Grayscale(), Grid(), RootSift(), Odl(), Lasso(), Sum(), LinearSvms())
_BASELINE = {"format": "binary-thin", "sigma": 3, "cap": 1000, "descriptor": "sift", "patch": 52, "levels": 1}
PRESETS = {
    "full": _FULL,
    "fast": configure(_FULL, {"step": 8, "dictionary": "approximate-kmeans", "encoding": "llc", "levels": 1}),
    "full-llc": configure(_FULL, {"encoding": "llc"}),
    "full-soft": configure(_FULL, {"dictionary": "approximate-kmeans", "encoding": "soft"}),
    "baseline": configure(
        _FULL, _BASELINE | {"dictionary": "kmeans++", "encoding": "hard", "root": False, "classifier": "forest"}
    ),
}
