"""Quick, Draw!'s ndjson files, simplified or raw: a JSON object a line, with a `word` and a `drawing`."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from arsketch.drawing import Drawing, read_plain
from arsketch.drawing.imageops import stroke_coverage
from arsketch.errors import ArsketchError
from arsketch.io.text import decode_stream
from arsketch.lab.containers import File

MAX_LINE_LENGTH = 1_000_000
MAX_BAD_LINES = 100  # in a row
_WORD = re.compile(r'"word"\s*:\s*("(?:[^"\\]|\\.){1,200}")')


def list_drawings(file: File) -> Iterator[tuple[int, str | None, str]]:
    """Each line's number, its word if it has one, and its text; nothing for another kind of file.

    The strokes are not decoded, which is slow.
    """
    with file.open() as stream:
        text = decode_stream(stream)
        last_good, held = 0, []
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), 1):
            if len(line) == MAX_LINE_LENGTH:
                raise ArsketchError(f"Line {number} of {file.path} has over {MAX_LINE_LENGTH:,} characters. Remove it.")
            found = _WORD.search(line)
            word = _unquoted(found[1]) if found and '"drawing"' in line else None
            last_good = number if word else last_good
            if number - last_good > MAX_BAD_LINES:
                if last_good:
                    raise ArsketchError(f"{file.path} holds no more drawings after line {last_good}. Cut it there.")
                return
            if not line.isspace():
                held.append((number, word, line))
            if last_good:
                yield from held
                held.clear()


@lru_cache(maxsize=1024)
def _unquoted(word: str) -> str | None:
    try:
        return json.loads(word).strip() or None
    except ValueError:
        return None


def parse_strokes(line: str, where: str) -> list[np.ndarray]:
    """Each (n, 2) float x, y. A raw stroke's third row is its times."""
    try:
        strokes = [np.array([x, y], float).T for x, y, *_ in json.loads(line)["drawing"]]
        if not all(stroke.ndim == 2 and (np.abs(stroke) < 1e12).all() for stroke in strokes):
            raise ValueError
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise ArsketchError(f"{where} is not a whole Quick, Draw! drawing. Remove that line.") from None
    return [stroke for stroke in strokes if len(stroke)]


def read_strokes(strokes: list[np.ndarray]) -> Drawing | None:
    """The drawing made by pen strokes, each (n, 2) x, y in any unit."""
    if not strokes:
        return None
    points = np.concatenate(strokes)
    low, extent = points.min(axis=0), max(np.ptp(points, axis=0).max(), 1e-9)
    coverage = stroke_coverage([(stroke - low) * 404 / extent + 22 for stroke in strokes], (448, 448), 2.2)
    return read_plain(np.repeat((255 - 255 * coverage).astype(np.uint8)[..., None], 3, axis=2))
