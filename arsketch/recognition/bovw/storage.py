"""The file that `arsketch train` writes."""

from pathlib import Path
from typing import Any

import numpy as np

from arsketch.drawing import Sketch
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive, save_archive
from arsketch.recognition.bovw.pipeline import MAX_CATEGORIES, Pipeline
from arsketch.recognition.bovw.step import VARIANTS
from arsketch.recognition.bovw.steps import Steps

KIND, VERSION = "recogniser", 2
STORED_AS_FLOAT16 = ("weights", "support")  # large, and as good in 16 bits


def save_pipeline(pipeline: Pipeline, path: Path) -> None:
    header = {
        "labels": pipeline.labels,
        "steps": pipeline.steps.to_json(),
        "sharpness": pipeline.inverse_temperature,
        "photos": pipeline.photos,
    }
    learned = {
        name: array.astype(np.float16) if name in STORED_AS_FLOAT16 else array
        for name, array in pipeline.learned.items()
    }
    save_archive(path, KIND, VERSION, header, words=pipeline.words, **learned)


def load_pipeline(path: Path, remedy: str = "Make one with `arsketch train`.") -> Pipeline:
    with open_archive(path, KIND, VERSION, remedy) as (header, arrays):
        if header["version"] == 1:
            header = _from_version_1(header)
        learned = {name: _checked(arrays[name]) for name in arrays.files if name != "header"}
        words, labels = learned.pop("words"), tuple(map(str, header["labels"]))
        try:
            steps = Steps(
                **{role: VARIANTS[role][name](**set_) for role, (name, set_) in dict(header["steps"]).items()}
            )
            if words.shape != steps.word_shape or words.dtype != np.float32:
                raise ValueError("the words do not fit the steps")
            if len(labels) > MAX_CATEGORIES or not all(array.nbytes for array in learned.values()):
                raise ValueError("no training gives this")
            steps.classifier.check(learned, steps.length, len(labels))
            pipeline = Pipeline(steps, labels, words, learned, float(header["sharpness"]), bool(header["photos"]))
            stroke = np.eye(SIDE, dtype=np.uint8) * 255
            if np.asarray_chkfinite(pipeline.score(Sketch(stroke, stroke))).shape != (len(labels),):
                raise ValueError("the classifier does not fit the labels")
        except ArsketchError as error:
            raise ValueError(error) from error
        return pipeline


def _checked(array: np.ndarray) -> np.ndarray:
    return np.asarray_chkfinite(array, np.float32) if array.dtype.kind == "f" else array


def _from_version_1(header: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the grid's step with the descriptor, and the inverse temperature in the weights."""
    steps = dict(header["steps"])
    name, settings = steps["descriptor"]
    steps |= {"sampling": ["grid", {"step": settings["step"]}], "descriptor": [name, {"patch": settings["patch"]}]}
    return header | {"steps": steps, "sharpness": 1, "photos": False}
