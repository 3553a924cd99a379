"""The categories that the user has taught, one file each in their data folder.

A file keeps the sketches themselves, so it outlives the network whose embeddings it also caches.
"""

import hashlib
import string
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.drawing import Drawing, Sketch
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive, save_archive
from arsketch.io.files import locked, unused_path, user_data
from arsketch.labels import built_in_label, canonical_label, label_key

KIND, VERSION = "taught category", 1
MAX_LABEL_LENGTH = 40
MAX_DRAWINGS = 200
# Full-width punctuation is legal in any file name, and `label_key` reads it as the ordinary kind.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in string.punctuation}


@dataclass(frozen=True, eq=False)
class Category:
    """`embeddings` is (count, d) float32, from the network whose fingerprint is `network`.

    There are several `files` only where 0.2.0 kept two names apart that mean the same, as `bear` and `bear (animal)`.
    """

    label: str
    count: int
    embeddings: np.ndarray
    network: str
    files: tuple[Path, ...]

    @property
    def sketches(self) -> list[Sketch]:
        """Read from disk at each use: they take 256 kB each, and the embeddings are usually enough."""
        return [sketch for path in self.files for sketch in _read_sketches(path)]


def teach(label: str, drawings: Sequence[Drawing], write_model: Callable[[Path], None] | None = None) -> Category:
    """Store a category, or add drawings to one taught before. Recognisers loaded afterwards know it.

    `write_model` is given the path at which to write the category's own model as GLB.
    """
    label = built_in_label(label) or canonical_label(" ".join(label.split()))
    if not label_key(label) or len(label) > MAX_LABEL_LENGTH or not label.isprintable():
        raise ArsketchError(
            f"A category's name needs a letter, digit or symbol, and at most {MAX_LABEL_LENGTH} characters."
        )
    with _lock():
        _rename_outdated_files()
        category = _add_sketches(label, [drawing.sketch for drawing in drawings])
        if write_model:
            write_model(_model_file(label))
    return category


def taught_categories() -> list[Category]:
    _migrate()
    by_key: dict[str, list[Category]] = {}
    for category in map(_read, _all_files()):
        by_key.setdefault(label_key(category.label), []).append(category)
    return sorted(map(_merge, by_key.values()), key=lambda category: category.label)


def forget(label: str) -> None:
    """Remove a taught category and its model."""
    _migrate()
    if not _files(label):
        raise ArsketchError(f"No category {label!r} was taught. `arsketch teach --list` names those that were.")
    with _lock():
        for path in [*_files(label), *_model_files(label)]:
            path.unlink()


def taught_models() -> Path:
    """The folder of taught categories' models, for `ModelLibrary`."""
    _migrate()
    return _models_folder()


def _add_sketches(label: str, sketches: list[Sketch]) -> Category:
    from arsketch.recognition.net import Net

    earlier = _merge([_read(path) for path in _files(label)]) if _files(label) else None
    stored = earlier.sketches if earlier else []
    known = set(map(_digest, stored))
    added = [sketch for digest, sketch in {_digest(one): one for one in sketches}.items() if digest not in known]
    if earlier and not added:
        return earlier
    sketches = stored + added
    if not 1 <= len(sketches) <= MAX_DRAWINGS:
        raise ArsketchError(f"A category holds 1 to {MAX_DRAWINGS} drawings; three to five are enough.")
    net = Net()
    if earlier and earlier.network == net.fingerprint:
        embeddings = np.concatenate([earlier.embeddings, net.embed(added)])
    else:
        embeddings = net.embed(sketches)
    category = Category(
        earlier.label if earlier else label, len(sketches), embeddings, net.fingerprint, (_file(label),)
    )
    save_archive(
        _file(label),
        KIND,
        VERSION,
        {"label": category.label, "network": category.network},
        lines=np.array([sketch.lines for sketch in sketches]),
        pictures=np.array([sketch.picture for sketch in sketches]),
        embeddings=embeddings,
    )
    for merged in set(_files(label)) - {_file(label)}:
        merged.unlink()
    return category


def _digest(sketch: Sketch) -> bytes:
    return hashlib.sha256(sketch.picture.tobytes()).digest()


def _merge(parts: list[Category]) -> Category:
    """One category from those of one name. If their networks differ, it has no embeddings to offer."""
    first, same_network = parts[0], len({part.network for part in parts}) == 1
    return Category(
        first.label,
        sum(part.count for part in parts),
        np.concatenate([part.embeddings for part in parts]) if same_network else first.embeddings[:0],
        first.network if same_network else "",
        tuple(path for part in parts for path in part.files),
    )


def _folder() -> Path:
    return user_data() / "taught"


def _models_folder() -> Path:
    return _folder() / "models"


def _lock() -> AbstractContextManager[None]:
    return locked(_folder() / ".lock")


def _all_files() -> list[Path]:
    return sorted(_folder().glob("[!.]*.npz"))


def _file(label: str) -> Path:
    return _folder() / f"{_file_stem(label_key(label))}.npz"


def _file_stem(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


def _files(label: str) -> list[Path]:
    return sorted(_folder().glob(f"{_file(label).stem}*.npz"))


def _model_file(label: str) -> Path:
    # The underscore keeps `con` and `aux` legal on Windows.
    return _models_folder() / f"{label_key(label).translate(_FULL_WIDTH)}_.glb"


def _model_files(label: str) -> list[Path]:
    return [path for path in _models_folder().glob("*.glb") if label_key(path.stem) == label_key(label)]


def _migrate() -> None:
    """Reading needs no lock, and a folder that cannot be written still opens."""
    if any(_outdated_files()):
        with suppress(ArsketchError, OSError), _lock():
            _rename_outdated_files()


def _outdated_files() -> Iterator[tuple[Path, str]]:
    """Each file that is not named after its label's key, and that label. 0.2.0 filed `3.5` under `35`."""
    for path in _all_files():
        try:
            with _open(path) as (header, _):
                label = str(header["label"])
        except ArsketchError:  # reported when the category itself is read
            continue
        if not path.stem.startswith(_file(label).stem):
            yield path, label


def _rename_outdated_files() -> None:
    for path, label in list(_outdated_files()):
        # The model goes first, so that an interrupted run is finished by the next.
        for model in _models_folder().glob("*_.glb"):
            old_key = unicodedata.normalize("NFC", model.stem.removesuffix("_"))
            if _file_stem(old_key) == path.stem and not _model_file(label).exists():
                model.rename(_model_file(label))
        path.rename(unused_path(_file(label)))


def _open(path: Path) -> AbstractContextManager[tuple[dict[str, Any], Any]]:
    return open_archive(path, KIND, VERSION, "Delete it, and teach that category again.")


def _read(path: Path) -> Category:
    with _open(path) as (header, arrays):
        label, embeddings = str(header["label"]), np.asarray_chkfinite(arrays["embeddings"], np.float32)
        if embeddings.ndim != 2 or not 0 < len(embeddings) <= MAX_DRAWINGS:
            raise ValueError("these are not embeddings")
        return Category(built_in_label(label) or label, len(embeddings), embeddings, str(header["network"]), (path,))


def _read_sketches(path: Path) -> list[Sketch]:
    with _open(path) as (_, arrays):
        lines, pictures = arrays["lines"].reshape(-1, SIDE, SIDE), arrays["pictures"].reshape(-1, SIDE, SIDE, 3)
        if {lines.dtype.name, pictures.dtype.name} != {"uint8"} or not 0 < len(lines) <= MAX_DRAWINGS:
            raise ValueError("these are not drawings")
        return [Sketch(*views) for views in zip(lines, pictures, strict=True)]
