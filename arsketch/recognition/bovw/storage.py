"""The file that `arsketch train` writes."""

from dataclasses import asdict, fields
from pathlib import Path

import numpy as np

from arsketch.archives import open_archive, save_archive
from arsketch.drawing.sketch import SIDE
from arsketch.recognition.bovw.classifiers import LinearSvms
from arsketch.recognition.bovw.descriptors import DenseRootSift
from arsketch.recognition.bovw.dictionaries import Odl
from arsketch.recognition.bovw.encodings import Lasso
from arsketch.recognition.bovw.formats import Grayscale
from arsketch.recognition.bovw.pipeline import Pipeline, Steps
from arsketch.recognition.bovw.pooling import SumPyramid

KIND, VERSION = "recogniser", 1

# These names are in users' files: a class may be renamed, its name here may not.
VARIANTS: dict[str, type] = {
    "grayscale": Grayscale,
    "rootsift": DenseRootSift,
    "odl": Odl,
    "lasso": Lasso,
    "sum": SumPyramid,
    "linear-svm": LinearSvms,
}


def save_pipeline(pipeline: Pipeline, path: Path) -> None:
    names = {variant: name for name, variant in VARIANTS.items()}
    steps = {field.name: getattr(pipeline.steps, field.name) for field in fields(Steps)}
    header = {
        "labels": pipeline.labels,
        "steps": {role: [names[type(step)], asdict(step)] for role, step in steps.items()},
    }
    save_archive(path, KIND, VERSION, header, words=pipeline.words, weights=pipeline.weights.astype(np.float16))


def load_pipeline(path: Path) -> Pipeline:
    with open_archive(path, KIND, VERSION, "Make one with `arsketch train`.") as (header, arrays):
        steps = Steps(**{role: VARIANTS[name](**settings) for role, (name, settings) in dict(header["steps"]).items()})
        words, weights = arrays["words"].astype(np.float32), arrays["weights"].astype(np.float32)
        labels = tuple(map(str, header["labels"]))
        empty = np.zeros((SIDE, SIDE), np.uint8)
        fits = words.shape[1:] == steps.describe(empty)[0].shape[1:]
        if not (fits and weights.shape == (len(labels), len(steps.represent(empty, words)) + 1)):
            raise ValueError("the arrays do not fit the steps")
        return Pipeline(steps, labels, np.asarray_chkfinite(words), np.asarray_chkfinite(weights))
