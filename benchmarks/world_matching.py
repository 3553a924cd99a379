"""How well a world tells a drawing that it has from a new one: `python -m benchmarks.world_matching DATA`.

DATA holds `children-paper`, `children-tablet` and `quickdraw`, of which the simplest and most alike subjects are
taken. Every other file was used to choose the thresholds (`--half 0`), and the rest is reported.

Each drawing is put on the sheet and shown to the simulated camera three times, each time in random light, at up to
45° and any roll: with a quarter of its ink still to come, finished, and finished again. Children's photos are also
added as they are, and then as a print of them that the simulated camera sees with no markers. All readings of one
kind go into one world, in that order.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from arsketch.drawing import Drawing, read_photo, read_picture
from arsketch.drawing.imageops import bounding_box, resize
from arsketch.frontends.world.store import WorldFolder
from arsketch.frontends.world.store.cutout import Cutout, cut_out
from arsketch.frontends.world.store.matching import Probe
from arsketch.frontends.world.store.submission import Submission
from arsketch.io.images import load_picture
from arsketch.lab.quickdraw import parse_strokes, read_strokes
from arsketch.sheet import DRAWING_MM
from arsketch.simulation.page import printed_page
from arsketch.simulation.pens import WIDTH_MM
from arsketch.simulation.photos import PX_PER_MM, drawn_page, snapshot

SUBJECTS = {
    "children-paper": ("sun", "heart", "face", "star", "cloud", "person", "house", "tree"),
    "children-tablet": ("fish", "cup"),
    "quickdraw": ("sun", "cat"),
    "photos": ("sun", "heart", "face", "star", "cloud", "person", "house", "tree"),
}
Readings = dict[str, Cutout | None]  # by "unfinished", "finished" and "again"


def readings(data: Path, kind: str, count: int, half: int) -> Iterator[Readings]:
    rng = np.random.default_rng(half)
    by_subject = [_sources(data, kind, subject)[half::2] for subject in SUBJECTS[kind]]
    for source in islice(filter(None, chain(*zip_longest(*by_subject))), count):
        drawing = read_picture(source) if isinstance(source, Path) else read_strokes(parse_strokes(source, kind))
        if drawing is None:
            continue
        if kind == "photos":
            yield {"finished": cut_out(drawing, 0), "again": _seen(_print_of(load_picture(source)), rng)}
            continue
        share = rng.uniform(0.45, 0.9)
        if kind == "children-paper":
            page = _colored_page(drawing, share)
        else:
            page = drawn_page(drawing.page, rng.choice(list(WIDTH_MM)), rng, share)
        pages = {"unfinished": _unfinished(page, rng), "finished": page, "again": page}
        yield {state: _seen(one, rng) for state, one in pages.items()}


def _sources(data: Path, kind: str, subject: str) -> list:
    if kind == "quickdraw":
        return (data / kind / f"{subject}.ndjson").read_text().splitlines()
    return sorted((data / kind.replace("photos", "children-paper") / subject).iterdir())


def _colored_page(drawing: Drawing, share: float) -> np.ndarray:
    x, y, width, height = bounding_box(drawing.ink)
    scale = share * min(np.multiply(DRAWING_MM, PX_PER_MM) / (width, height))
    ink, page = resize(drawing.page[y : y + height, x : x + width, ::-1], scale), printed_page("a4", PX_PER_MM)
    top, left = np.subtract(page.shape, ink.shape)[:2] // 2
    page[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return page


def _print_of(photo: np.ndarray) -> np.ndarray:
    """An A4 page with the square photo on its middle, and the photo's own paper round it."""
    square = cv2.resize(photo[..., ::-1], (840, 840), interpolation=cv2.INTER_AREA)
    paper = np.percentile(square, 70, axis=(0, 1))
    whitened = (square * (250 / paper)).clip(0, 255).astype(np.uint8)
    return cv2.copyMakeBorder(whitened, 0, 0, 174, 174, cv2.BORDER_CONSTANT, value=(250, 250, 250))


def _unfinished(page: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Without the quarter of the ink that lies furthest in a random direction."""
    blank = printed_page("a4", PX_PER_MM)
    y, x = np.indices(page.shape[:2])
    along = x * np.cos(angle := rng.uniform(0, 2 * np.pi)) + y * np.sin(angle)
    limit = np.percentile(along[cv2.subtract(blank, page).max(axis=2) > 20], 75)
    return np.where((along > limit)[..., None], blank, page)


def _seen(page: np.ndarray, rng: np.random.Generator) -> Cutout | None:
    drawing = read_photo(cv2.cvtColor(snapshot(page, rng)[0], cv2.COLOR_BGR2RGB))[0]
    return cut_out(drawing, int(rng.integers(4))) if drawing else None  # the recogniser may take any way for up


def outcomes(drawings: list[Readings]) -> Iterator[tuple[int, str, str]]:
    """For each reading: the drawing's number, its state, and what became of it."""
    with tempfile.TemporaryDirectory() as path:
        folder, owners = WorldFolder(path), {}
        for state in ("unfinished", "finished", "again"):
            for number, cutout in ((number, one[state]) for number, one in enumerate(drawings) if one.get(state)):
                before = Counter(owners[one.id] for one in folder.entries())
                if entry := folder.submit(Submission(Probe(cutout), None, None, False, False)):
                    owners[entry.id] = number
                after = Counter(owners[one.id] for one in folder.entries())
                if not after[number] or (before - after).keys() - {number}:
                    yield number, state, "TAKEN FOR ANOTHER"
                elif after[number] > before[number]:
                    yield number, state, "JOINED TWICE" if before[number] else "joined"
                else:
                    yield number, state, "replaced" if entry else "there already"


def main(
    data: Path,
    count: Annotated[int, typer.Option(help="Drawings of each kind.")] = 40,
    half: Annotated[int, typer.Option(min=0, max=1)] = 1,
) -> None:
    for kind in SUBJECTS:
        tally = Counter((state, outcome) for _, state, outcome in outcomes(list(readings(data, kind, count, half))))
        for state in dict.fromkeys(state for state, _ in tally):
            print(f"{kind}, {state}:", ", ".join(f"{n} {what}" for (of, what), n in tally.items() if of == state))


if __name__ == "__main__":
    typer.run(main)
