"""The categories that the user has taught, one file each in their data folder.

A file keeps the sketches themselves, so it outlives the network whose embeddings it also caches. Version 2 may hold
the embedding of the category's name, and then needs no sketches.
"""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import numpy as np

from arsketch.drawing import Drawing, Sketch
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.archives import save_archive
from arsketch.labels import built_in_label, canonical_label, label_key
from arsketch.recognition.taught_files import (
    KIND,
    VERSION,
    all_category_files,
    category_file,
    category_files,
    lock_folder,
    migrate,
    model_file,
    model_files,
    models_folder,
    open_category,
    rename_outdated_files,
)

MAX_LABEL_LENGTH = 40
MAX_DRAWINGS = 200
TEXT_SIZE = 768


class Embedder(Protocol):
    fingerprint: str

    def embed(self, sketch: Sketch) -> np.ndarray: ...


@dataclass(frozen=True, eq=False)
class Category:
    """`embeddings` is (count, d) float32, from the network whose fingerprint is `network`.

    `text` is the (768,) embedding of its name, if that is a word that the text model was asked about or knows.

    There are several `files` only where 0.2.0 kept two names apart that mean the same, as `bear` and `bear (animal)`.
    """

    label: str
    count: int
    embeddings: np.ndarray
    network: str
    files: tuple[Path, ...]
    text: np.ndarray | None = None

    @property
    def sketches(self) -> list[Sketch]:
        """Read from disk at each use: they take 256 kB each, and the embeddings are usually enough."""
        return [sketch for path in self.files for sketch in _read_sketches(path)]


def teach(label: str, drawings: Sequence[Drawing], write_model: Callable[[Path], None] | None = None) -> Category:
    """Store a category, or add drawings to one taught before. Recognisers loaded afterwards know it.

    With no drawings, it is learned from its name. `write_model` is given the path for the category's own GLB.
    """
    label = built_in_label(label) or canonical_label(" ".join(label.split()))
    if not label_key(label) or len(label) > MAX_LABEL_LENGTH or not label.isprintable():
        raise ArsketchError(
            f"A category's name needs a letter, digit or symbol, and at most {MAX_LABEL_LENGTH} characters."
        )
    with lock_folder():
        rename_outdated_files()
        category = _add_sketches(label, [drawing.sketch for drawing in drawings])
        if write_model:
            write_model(model_file(label))
    return category


def taught_categories(embedder: Embedder | None = None) -> list[Category]:
    """With an `embedder`, embeddings from another network are computed again, and stored for the next time."""
    migrate()
    by_key: dict[str, list[Category]] = {}
    for category in map(_read, all_category_files()):
        by_key.setdefault(label_key(category.label), []).append(category)
    categories = sorted(map(_merge, by_key.values()), key=lambda category: category.label)
    return [_renew(category, embedder) for category in categories] if embedder else categories


def forget(label: str) -> None:
    """Remove a taught category and its model."""
    migrate()
    if not category_files(label):
        raise ArsketchError(f"No category {label!r} was taught. `arsketch teach --list` names those that were.")
    with lock_folder():
        for path in [*category_files(label), *model_files(label)]:
            path.unlink()


def taught_models() -> Path:
    """The folder of taught categories' models, for `ModelLibrary`."""
    migrate()
    return models_folder()


def _add_sketches(label: str, sketches: list[Sketch]) -> Category:
    from arsketch.recognition.large import Large
    from arsketch.recognition.large.vocabulary import embed_names, stored_embedding
    from arsketch.recognition.net import Net

    earlier = _stored(label)
    stored = earlier.sketches if earlier else []
    known = set(map(_digest, stored))
    added = [sketch for digest, sketch in {_digest(one): one for one in sketches}.items() if digest not in known]
    if earlier and not added:
        return earlier
    if len(stored + added) > MAX_DRAWINGS:
        raise ArsketchError(f"A category holds up to {MAX_DRAWINGS} drawings; three to five are enough.")
    if earlier and earlier.text is not None:
        text: np.ndarray | None = earlier.text
    else:
        text = stored_embedding(label) if added else embed_names([label])[0]
    embedder = Large(Net())
    kept = list(earlier.embeddings) if earlier and earlier.network == embedder.fingerprint else []
    sketches = stored + added
    embeddings = np.array(kept + [embedder.embed(sketch) for sketch in sketches[len(kept) :]], np.float32)
    label = earlier.label if earlier else label
    return _write(Category(label, len(sketches), embeddings, embedder.fingerprint, (), text), sketches)


def _renew(category: Category, embedder: Embedder) -> Category:
    if category.network == embedder.fingerprint or not category.count:
        return category
    sketches = category.sketches
    embeddings = np.array([embedder.embed(sketch) for sketch in sketches])
    renewed = replace(category, embeddings=embeddings, network=embedder.fingerprint)
    with suppress(ArsketchError, OSError), lock_folder():  # a folder that cannot be written still opens
        current = _stored(category.label)
        # Another process may have taught or removed it meanwhile.
        if current and list(map(_digest, current.sketches)) == list(map(_digest, sketches)):
            return _write(renewed, sketches) if len(sketches) <= MAX_DRAWINGS else renewed
    return renewed


def _stored(label: str) -> Category | None:
    return _merge([_read(path) for path in category_files(label)]) if category_files(label) else None


def _write(category: Category, sketches: list[Sketch]) -> Category:
    path = category_file(category.label)
    save_archive(
        path,
        KIND,
        VERSION,
        {"label": category.label, "network": category.network},
        lines=np.array([sketch.lines for sketch in sketches], np.uint8),
        pictures=np.array([sketch.picture for sketch in sketches], np.uint8),
        embeddings=category.embeddings if sketches else np.empty((0, 0), np.float32),
        **({} if category.text is None else {"text": category.text}),
    )
    for merged in set(category_files(category.label)) - {path}:
        merged.unlink()
    return replace(category, files=(path,))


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
        first.text,
    )


def _read(path: Path) -> Category:
    with open_category(path) as (header, arrays):
        label, embeddings = str(header["label"]), np.asarray_chkfinite(arrays["embeddings"], np.float32)
        text = np.asarray_chkfinite(arrays["text"], np.float32).reshape(TEXT_SIZE) if "text" in arrays else None
        if embeddings.ndim != 2 or not (text is None) <= len(embeddings) <= MAX_DRAWINGS:
            raise ValueError("these are not embeddings")
        label = built_in_label(label) or label
        return Category(label, len(embeddings), embeddings, str(header["network"]), (path,), text)


def _read_sketches(path: Path) -> list[Sketch]:
    with open_category(path) as (_, arrays):
        lines, pictures = arrays["lines"].reshape(-1, SIDE, SIDE), arrays["pictures"].reshape(-1, SIDE, SIDE, 3)
        if {lines.dtype.name, pictures.dtype.name} != {"uint8"} or len(lines) > MAX_DRAWINGS:
            raise ValueError("these are not drawings")
        return [Sketch(*views) for views in zip(lines, pictures, strict=True)]
