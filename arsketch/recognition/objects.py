"""The things that are drawn on a page, each with its recognition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.drawing import make_drawing, picture_box
from arsketch.drawing.imageops import bounding_box, dilate, erode
from arsketch.io.arguments import Count, checked
from arsketch.recognition.grouping import Candidate, find_candidates
from arsketch.recognition.recognizer import DECISIVE_LOG_ODDS, Recognition, Recognizer
from arsketch.recognition.segmenter import KINDS

Found = tuple[Drawing, Recognition]

MAX_THINGS = 12
MAX_VOTERS = 4
SOMETHING = 0.25  # a probability of the best guess
EVEN_COHESION = 0.25  # at which the whole and its parts must be recognised equally well
LONE_HANDICAP = 0.15  # a page more often holds one thing than two that touch
HINT_WEIGHT = 4.0  # the log-odds that a label gains when the segmenter, which sees the whole picture, is sure of it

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
    marks = None if recognizer.always_names else drawing.marks
    yield from islice(_Page(recognizer, drawing, find_candidates(marks) if marks else [], list(known), top), MAX_THINGS)


class _Page:
    """Recognises the candidates on one page, and judges those that may be one thing or two."""

    def __init__(
        self, recognizer: Recognizer, subject: Drawing, candidates: list[Candidate], known: list[Found], top: int
    ) -> None:
        self._recognizer, self._subject, self._known, self._top = recognizer, subject, known, top
        self._candidates, self._drawings = candidates[: 2 * MAX_THINGS], dict[Candidate, Drawing]()

    def __iter__(self) -> Iterator[Found]:
        if len(self._candidates) > 1:
            yield from self._things_apart()
            return
        whole = self._as_one()
        things = [self._judge(one, whole, LONE_HANDICAP) for one in self._candidates]
        yield from things[0] if things and len(things[0]) > 1 else [whole]

    def _things_apart(self) -> Iterator[Found]:
        """Scattered marks of which none is recognised are taken as one drawing."""
        things = (found for one in self._candidates for found in self._things_in(one))
        tried: list[Found] = []
        for found in things:
            tried.append(found)
            if _confidence(found) >= SOMETHING:
                yield from chain(tried, things)
                return
        yield self._as_one()

    def _things_in(self, candidate: Candidate) -> list[Found]:
        whole = self._recognize(candidate)
        return [found for found in self._judge(candidate, whole) if not self._is_stray(found, candidate)]

    def _judge(self, candidate: Candidate, whole: Found, handicap: float = 0.0) -> list[Found]:
        """The parts are taken if they are recognised better than the whole, the more so the likelier that is one."""
        needed = _confidence(whole) + candidate.cohesion - EVEN_COHESION + handicap
        if not candidate.parts or needed >= 1 or whole in self._known:
            return [whole]
        parts = [found for part in candidate.parts for found in self._things_in(part)]
        lengths = [max(drawing.size_mm) for drawing, _ in parts]
        return parts if parts and np.average([*map(_confidence, parts)], weights=lengths) > needed else [whole]

    def _is_stray(self, found: Found, candidate: Candidate) -> bool:
        """Whether it is a scribble, a word or some scenery: the smaller it is, the better it must be recognised."""
        share = max(found[0].size_mm) / max(bounding_box(self._candidates[0].ink)[2:]) * found[0].px_per_mm
        for_size = np.interp(share, (0.15, 0.3, 0.5), (0.5, 0.15, 0))
        for_scenery = np.interp(candidate.is_thing, (0.7, 0.9), (0.5, 0))
        return found not in self._known and bool(_confidence(found) < max(for_size, for_scenery))

    def _as_one(self) -> Found:
        return self._unchanged(self._subject) or (self._subject, self._recognizer.recognize(self._subject, self._top))

    def _recognize(self, candidate: Candidate) -> Found:
        drawing = self._drawing(candidate)
        hints = dict(zip(KINDS, HINT_WEIGHT * candidate.kinds, strict=False))
        return self._unchanged(drawing) or (
            drawing,
            self._recognizer.recognize_in_picture(drawing, self._turns, hints, self._top),
        )

    def _unchanged(self, drawing: Drawing) -> Found | None:
        return next((pair for pair in self._known if has_same_ink(drawing, pair[0])), None)

    def _drawing(self, candidate: Candidate) -> Drawing:
        if candidate not in self._drawings:
            marks = self._subject.marks
            assert marks is not None
            drawing = make_drawing(marks.page, candidate.ink, marks.px_per_mm, self._subject.camera_turns)
            self._drawings[candidate] = replace(drawing, box=picture_box(candidate.ink, marks.picture_from_page))
        return self._drawings[candidate]

    @cached_property
    def _turns(self) -> int:
        """All things on a page share one way up. The largest vote on it, until it is clear."""
        votes = np.zeros(4)
        for candidate in self._candidates[:MAX_VOTERS]:
            votes += self._recognizer.ways_up(self._drawing(candidate))
            if np.diff(np.sort(votes))[-1] > DECISIVE_LOG_ODDS:
                break
        return int(votes.argmax())


def _confidence(found: Found) -> float:
    return found[1].guesses[0].probability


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
