"""A data set in memory: each sketch's lines and its label."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.sketch import Lines
from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.lab.cache import digest
from arsketch.lab.containers import list_files
from arsketch.lab.examples import list_examples
from arsketch.lab.reading import read_examples


@dataclass(frozen=True, eq=False)
class Dataset:
    """`names` say where each sketch came from. The three counts are of what was left out.

    With `photos`, the `lines` are grey photographs.
    """

    lines: Lines
    labels: list[str]
    names: list[str] = field(default_factory=list)
    unreadable: int = 0
    strays: int = 0
    blank: int = 0
    photos: bool = False

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Without `names`: file names can be children's names, and a lab folder is often shared whole."""
        about = {name: value for name, value in vars(self).items() if name not in ("lines", "names")}
        return {
            "lines": np.frombuffer(b"".join(self.lines.packed), np.uint8),
            "offsets": np.cumsum([0, *map(len, self.lines.packed)]),
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Dataset":
        packed = arrays["lines"]
        lines = Lines(packed[start:end].tobytes() for start, end in pairwise(arrays["offsets"]))
        return cls(lines, **json.loads(arrays["about"].tobytes()))


@checked
def load_dataset(path: Path | str, photos: bool = False, per_category: int | None = None) -> Dataset:
    """From a folder per category, a zip of one, or Quick, Draw! files. `per_category` takes a fixed random sample.

    With `photos` the pictures are ordinary photographs, which are taken whole.
    """
    listing = list_examples(Path(path), per_category, photos)
    read = list(read_examples(listing, _packed_lines, "Reading", photos))
    drawn = [(example, lines) for example, lines, _ in read if lines]
    if not drawn:
        raise ArsketchError(f"Every picture in {path} is blank. For ordinary photographs, add --photos.")
    return Dataset(
        Lines(lines for _, lines in drawn),
        [example.label for example, _ in drawn],
        [example.name for example, _ in drawn],
        listing.unreadable,
        listing.strays,
        len(read) - len(drawn),
        photos,
    )


def dataset_fingerprint(path: Path | str) -> str:
    """Changes whenever a file of the data set does. It reads names, sizes and times, but no content."""
    path = Path(path)
    files = {name: file.path for name, file in list_files(path).items()} if not path.is_file() else {path.name: path}
    states = ((str(name), file.stat()) for name, file in files.items())
    return digest([(name, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for name, state in states])


def _packed_lines(drawing: Drawing) -> bytes:
    return Lines.pack(drawing.sketch.lines)
