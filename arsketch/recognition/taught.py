"""The categories that the user has taught, one file each in their data folder.

A file keeps the sketches themselves, so it outlives the network whose embeddings it also caches.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing, Sketch
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive, save_archive
from arsketch.io.files import user_data
from arsketch.labels import canonical_label, label_key

KIND, VERSION = "taught category", 1
LONGEST_LABEL = 40
MAX_DRAWINGS = 200


@dataclass(frozen=True, eq=False)
class Category:
    """`embeddings` is (sketches, d) float32, from the network whose fingerprint is `network`."""

    label: str
    sketches: list[Sketch]
    embeddings: np.ndarray
    network: str


def teach(label: str, drawings: Sequence[Drawing], model: Path | None = None, z_up: bool = False) -> Category:
    """Store a category, or add drawings to one taught before. Recognisers loaded afterwards know it."""
    from arsketch.recognition.net import Net

    label = canonical_label(" ".join(label.split()))
    if not label_key(label) or len(label) > LONGEST_LABEL or not label.isprintable():
        raise ArsketchError(f"A category's name needs a letter or digit, and at most {LONGEST_LABEL} characters.")
    sketches = [drawing.sketch for drawing in drawings]
    if _file(label).exists():
        earlier = _read(_file(label))
        label, sketches = earlier.label, earlier.sketches + sketches
    sketches = list({sketch.picture.tobytes(): sketch for sketch in sketches}.values())
    if not 1 <= len(sketches) <= MAX_DRAWINGS:
        raise ArsketchError(f"A category holds 1 to {MAX_DRAWINGS} drawings; three to five are enough.")
    if model:
        from arsketch.models import load_model, save_glb

        save_glb(load_model(model, z_up), _model_file(label))
    net = Net()
    category = Category(label, sketches, net.embed(sketches), net.fingerprint)
    save_archive(
        _file(label),
        KIND,
        VERSION,
        {"label": label, "network": category.network},
        lines=np.array([sketch.lines for sketch in sketches]),
        pictures=np.array([sketch.picture for sketch in sketches]),
        embeddings=category.embeddings,
    )
    return category


def taught_categories() -> list[Category]:
    return sorted(map(_read, _folder().glob("[!.]*.npz")), key=lambda category: category.label)


def forget(label: str) -> None:
    """Remove a taught category and its model."""
    if not _file(label).exists():
        raise ArsketchError(f"No category {label!r} was taught. `arsketch teach --list` names those that were.")
    _file(label).unlink()
    _model_file(label).unlink(missing_ok=True)


def taught_models() -> Path:
    """The folder of taught categories' models, for `ModelLibrary`."""
    return _folder() / "models"


def _folder() -> Path:
    return user_data() / "taught"


def _file(label: str) -> Path:
    return _folder() / f"{hashlib.sha256(label_key(label).encode()).hexdigest()[:16]}.npz"


def _model_file(label: str) -> Path:
    # Names match without punctuation, and the underscore keeps `con` and `aux` legal on Windows.
    return taught_models() / f"{label_key(label)}_.glb"


def _read(path: Path) -> Category:
    with open_archive(path, KIND, VERSION, "Delete it, and teach that category again.") as (header, arrays):
        lines, pictures = (
            arrays["lines"].reshape(-1, SIDE, SIDE),
            arrays["pictures"].reshape(-1, SIDE, SIDE, 3),
        )
        embeddings = np.asarray_chkfinite(arrays["embeddings"], np.float32)
        if {lines.dtype.name, pictures.dtype.name} != {"uint8"} or not 0 < len(lines) <= MAX_DRAWINGS:
            raise ValueError("these are not drawings")
        if embeddings.ndim != 2 or len(embeddings) != len(lines):
            raise ValueError("the embeddings do not fit the drawings")
        sketches = [Sketch(*views) for views in zip(lines, pictures, strict=True)]
        return Category(str(header["label"]), sketches, embeddings, str(header["network"]))
