"""Lists a data set's labelled examples, without decoding any."""

import hashlib
import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.console import console, progress
from arsketch.io.images import SUFFIXES
from arsketch.io.terminal import some_of
from arsketch.lab.containers import File, list_files
from arsketch.lab.quickdraw import list_drawings
from arsketch.labels import canonical_label
from arsketch.labels.category_folders import find_layout

MAX_SKETCHES, MAX_PHOTOS = 250_000, 50_000
MAX_CHARACTERS = 1_000_000_000  # of the Quick, Draw! lines that are kept
MAX_NAMED = 10  # faults of one kind; the rest are only counted


@dataclass(frozen=True, slots=True)
class Example:
    """A picture file, or one `line` of a Quick, Draw! file. `name` is its place in the data set."""

    name: str
    label: str
    file: File
    line: str | None = None


@dataclass
class Listing:
    """`strays` counts the files that are no examples, and `unreadable` the examples found to be damaged so far."""

    examples: list[Example] = field(default_factory=list)
    splits: list[str] = field(default_factory=list)
    strays: int = 0
    unreadable: int = 0
    per_category: int | None = None

    def skip(self, reason: str) -> None:
        self.unreadable += 1
        if self.unreadable <= 10 * MAX_NAMED:
            console.print(f"Skipped: {reason}")


def list_examples(path: Path, per_category: int | None = None, photos: bool = False) -> Listing:
    """The examples in a folder, a zip or a Quick, Draw! file: at most `per_category` of each category."""
    if per_category is not None and per_category < 1:
        raise ArsketchError("A sample needs at least one drawing of each category. Raise --per-category.")
    listing = Listing(per_category=per_category)
    files = list_files(path)
    layout = find_layout([name for name in files if name.suffix.lower() in SUFFIXES])
    quickdraw = [name for name in files if name.suffix.lower() == ".ndjson" and not photos]
    used = set(layout.categories)
    spellings: dict[str, str] = {}

    @cache
    def label(name: str) -> str:
        name = canonical_label(name.encode(errors="replace").decode())  # one that is not UTF-8 could not be saved
        return spellings.setdefault(name.casefold(), name)

    def found() -> Iterator[Example]:
        for name, category in layout.categories.items():
            yield Example(str(name), label(category), files[name])
        for name in progress(quickdraw, "Listing") if len(quickdraw) > 1 else quickdraw:
            try:
                for number, word, line in list_drawings(files[name]):
                    used.add(name)
                    if word:
                        yield Example(f"{name}:{number}", label(word), files[name], line)
                    else:
                        listing.skip(f"Line {number} of {files[name].path} is not a Quick, Draw! drawing.")
            except ArsketchError as error:
                if len(files) == 1:
                    raise
                used.add(name)
                listing.skip(str(error))

    listing.examples = _sample(found(), per_category, MAX_PHOTOS if photos else MAX_SKETCHES)
    if not listing.examples and quickdraw:
        raise ArsketchError(
            f'{files[quickdraw[0]].path} is not a Quick, Draw! file. Give each line a "word" and a "drawing".'
        )
    if not listing.examples:
        raise ArsketchError(f"{path} has no subfolder with pictures. Make a folder of pictures per category.")
    strays = sorted(files.keys() - used)
    listing.splits, listing.strays = layout.splits, len(strays)
    if layout.splits:
        console.print(f"{path} holds {', '.join(layout.splits)}: using all of them together.")
    if strays:
        console.print(f"Stray files skipped: {some_of([str(name) for name in strays], 3)}.")
    return listing


def _sample(examples: Iterable[Example], per_category: int | None, most: int) -> list[Example]:
    """In their order. They are ranked by a hash of their name, so a larger sample holds every smaller one."""
    kept: dict[str, list[tuple[bytes, int, Example]]] = defaultdict(list)
    count = characters = 0
    for order, example in enumerate(examples):
        own_name = "/".join(example.name.split("/")[-2:])  # the same whatever wraps the data set
        rank = hashlib.blake2b(own_name.encode(errors="replace"), digest_size=8).digest()
        heap = kept[example.label]
        heapq.heappush(heap, (rank, order, example))
        count, characters = count + 1, characters + len(example.line or "")
        if per_category and len(heap) > per_category:
            count, characters = count - 1, characters - len(heapq.heappop(heap)[2].line or "")
        if count > most or characters > MAX_CHARACTERS:
            limit = f"{most:,} examples" if count > most else f"{MAX_CHARACTERS // 10**9} GB of strokes"
            raise ArsketchError(f"The data has more than {limit}. Take a smaller sample with --per-category.")
    return [example for _, example in sorted((order, example) for heap in kept.values() for _, order, example in heap)]
