"""The things that are drawn on a page, each with its recognition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.drawing import make_drawing, picture_box
from arsketch.drawing.grouping import Group, find_groups
from arsketch.drawing.imageops import bounding_box, dilate, erode
from arsketch.io.arguments import Count, checked
from arsketch.recognition.recognizer import Recognition, Recognizer

Found = tuple[Drawing, Recognition]

MAX_THINGS = 12
MAX_TRIED = 5  # parts that are recognised before a doubtful group is taken as one thing
# Probabilities of the best guess.
SOMETHING, BEST_PART, CLEARLY_WHOLE = 0.25, 0.75, 0.9
PART_ALLOWANCE = 0.1  # by which the best of separate parts may fall short of the whole

SLACK_MM = 3.0  # a curled page shifts its marks by this much as it turns
CHANGED_LINES_MM2 = 6.0
CHANGED_COLORING_MM2 = 200.0


@checked
def find_objects(
    recognizer: Recognizer, drawing: Drawing | None, known: Iterable[Found] = (), top: Count = 5
) -> Iterator[Found]:
    """Yield each thing on the drawing's page as soon as it is recognised, the main one first.

    All the drawings share the page and its frame. `known` holds pairs from an earlier reading of the page: a thing
    whose ink has not changed is yielded as that very pair, and is not recognised again. A recogniser that
    `always_names` gets the drawing as one thing. `top` is the number of guesses for each.
    """
    if drawing is None:
        return
    page = _Page(recognizer, drawing, list(known), top)
    marks = None if recognizer.always_names else drawing.marks
    groups = find_groups(marks) if marks else []
    if len(groups) > 1:
        yield from islice(page.things_apart(groups), MAX_THINGS)
    else:
        whole = page.recognize(drawing, quick=False)
        yield from islice(page.whole_or_parts(whole, groups[0]), MAX_THINGS) if groups else [whole]


class _Page:
    """Recognises candidates on one page. The first thing to be recognised decides which way is up."""

    def __init__(self, recognizer: Recognizer, subject: Drawing, known: list[Found], top: int) -> None:
        self._recognizer, self._subject, self._known, self._top = recognizer, subject, known, top
        self._turns: int | None = None

    def things_apart(self, groups: list[Group]) -> Iterator[Found]:
        """Scattered marks of which none is recognised are taken as one drawing."""
        candidates = (
            found
            for group in sorted(groups, key=lambda group: -_prominence(group.ink))[: 2 * MAX_THINGS]
            for found in self.whole_or_parts(self._recognize_ink(group.ink), group)
        )
        tried: list[Found] = []
        for found in candidates:
            tried.append(found)
            if _confidence(found) >= SOMETHING:
                yield from self._accept(tried, candidates)
                return
        yield self.recognize(self._subject, quick=False)

    def whole_or_parts(self, whole: Found, group: Group) -> Iterator[Found]:
        """The parts are taken if one is recognised about as well as the whole, and a second is something too."""
        needed = max(BEST_PART, _confidence(whole) - (0 if group.joined else PART_ALLOWANCE))
        is_settled = whole in self._known or (group.joined and _confidence(whole) > CLEARLY_WHOLE)
        inks = [] if is_settled else sorted(group.parts, key=_prominence, reverse=True)[:MAX_THINGS]
        parts = map(self._recognize_ink, inks)
        tried: list[Found] = []
        for part in islice(parts, MAX_TRIED):
            tried.append(part)
            *_, second, best = sorted([0, *map(_confidence, tried)])
            if best >= needed and second >= SOMETHING:
                yield from self._accept(tried, parts)
                return
        yield whole

    def recognize(self, drawing: Drawing, quick: bool) -> Found:
        unchanged = next((pair for pair in self._known if has_same_ink(drawing, pair[0])), None)
        seen = drawing if self._turns is None else replace(drawing, camera_turns=self._turns)
        return unchanged or (drawing, self._recognizer.recognize(seen, self._top, quick))

    def _recognize_ink(self, ink: np.ndarray) -> Found:
        marks = self._subject.marks
        assert marks is not None
        drawing = make_drawing(marks.page, ink, marks.px_per_mm, self._subject.camera_turns)
        return self.recognize(replace(drawing, box=picture_box(ink, marks.picture_from_page)), quick=True)

    def _accept(self, tried: list[Found], rest: Iterable[Found]) -> Iterator[Found]:
        if self._turns is None:
            self._turns = max(tried, key=_confidence)[1].quarter_turns
        for found in chain(tried, rest):
            if found in self._known:
                yield found
            elif not _is_stray(found, tried[0][0]):
                yield found[0], replace(found[1], quarter_turns=self._turns)


def _confidence(found: Found) -> float:
    return found[1].guesses[0].probability


def _prominence(ink: np.ndarray) -> int:
    _, _, width, height = bounding_box(ink)
    return width * height


def _is_stray(found: Found, main: Drawing) -> bool:
    """Whether it is a small scribble, a word or a fragment: the smaller it is, the better it must be recognised."""
    share = max(found[0].size_mm) / max(main.size_mm)
    return bool(_confidence(found) < np.interp(share, (0.15, 0.3, 0.5), (0.5, 0.15, 0)))


def has_same_ink(drawing: Drawing, earlier: Drawing) -> bool:
    """Whether nothing was added, rubbed out or coloured in between two readings."""
    if drawing.ink.shape != earlier.ink.shape:
        return False
    slack, px_per_mm2 = SLACK_MM * drawing.px_per_mm, drawing.px_per_mm**2
    added = np.count_nonzero(drawing.ink & ~dilate(earlier.ink, slack))
    # More must go than come, since a speck of noise is often missing from the next reading.
    removed = np.count_nonzero(earlier.ink & ~dilate(drawing.ink, slack))
    # Lines are eroded away first, since their width changes with the focus and the light.
    now, before = (np.count_nonzero(erode(one.ink, 2 * one.px_per_mm)) for one in (drawing, earlier))
    coloring = now - before
    return bool(
        max(added, removed / 4) < CHANGED_LINES_MM2 * px_per_mm2 and coloring < CHANGED_COLORING_MM2 * px_per_mm2
    )
