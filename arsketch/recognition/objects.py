"""The things that are drawn on a page, each with its recognition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.comparison import has_same_ink
from arsketch.drawing.drawing import make_drawing, picture_box
from arsketch.drawing.imageops import bounding_box
from arsketch.io.arguments import Count, checked
from arsketch.io.threads import map_ahead
from arsketch.recognition.grouping import Candidate, find_candidates
from arsketch.recognition.recognizer import CLEAR, DECISIVE_LOG_ODDS, Recognition, Recognizer
from arsketch.recognition.segmenter import KINDS

Found = tuple[Drawing, Recognition]

MAX_THINGS = 12
MAX_VOTERS = 4
MIN_RECOGNIZED = 0.25  # the best guess's probability, below which a mark counts as not recognised
EVEN_COHESION = 0.25  # at which the whole and its parts must be recognised equally well
SIDE_BY_SIDE = 0.35  # counts against the cohesion
TRIMMING_GAIN = 0.25  # in probability, for which a thing gives up a stray part
MAIN_INK_SHARE = 0.8  # a thing with this much of the subject's ink has no scenery worth leaving out
LONE_HANDICAP = 0.15  # a page more often holds one thing than two that touch
HINT_WEIGHT = 4.5  # the log-odds that a label gains when the segmenter, which sees the whole picture, is sure of it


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
    yield from islice(
        _PageReader(recognizer, drawing, find_candidates(marks) if marks else [], list(known), top), MAX_THINGS
    )


class _PageReader:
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
        """The page is one drawing if it has one thing among strays, or different marks of which none is recognised."""
        things = self._all_things()
        wanted = 1 if sum(self._min_confidence(one) == 0 for one in self._candidates) > 1 else 2
        tried: list[Found] = []
        for found in things:
            tried.append(found)
            if len(tried) >= wanted and max(map(_confidence, tried)) >= MIN_RECOGNIZED:
                yield from chain(tried, things)
                return
        yield from tried if _are_alike(tried) else [self._as_one()]

    def _all_things(self) -> Iterator[Found]:
        """The first has the processor to itself. The rest share it, since one pass cannot keep two cores busy."""
        first, *rest = self._candidates
        yield from self._things_in(first)
        yield from chain.from_iterable(map_ahead(self._things_in, rest))

    def _things_in(self, candidate: Candidate) -> list[Found]:
        whole = self._recognize(candidate)
        things = self._judge(candidate, whole)
        is_stray = whole not in self._known and _confidence(whole) < self._min_confidence(candidate)
        return [] if is_stray and things == [whole] else things

    def _judge(self, candidate: Candidate, whole: Found, handicap: float = 0.0) -> list[Found]:
        """The parts win if they are recognised better than the whole, by a margin that grows with its cohesion."""
        if not candidate.parts or whole in self._known:
            return [whole]
        side_by_side = self._are_side_by_side(candidate.parts)
        needed = _confidence(whole) + candidate.cohesion - EVEN_COHESION + handicap - SIDE_BY_SIDE * side_by_side
        # The recogniser calls two clouds a cloud, and is as sure of it as of one.
        kinds = candidate.kinds
        may_be_copies = (side_by_side and kinds["other"] < 0.5) or kinds["cloud"] + kinds["shape"] > 0.5
        if needed >= 1 and not may_be_copies:
            return [whole]
        parts = [found for part in candidate.parts for found in self._things_in(part)]
        confidences = [_confidence(found) for found in parts]
        if len(parts) < 2:  # the rest was stray, or else a limb
            return parts if parts and confidences[0] > _confidence(whole) + TRIMMING_GAIN else [whole]
        are_copies = _are_alike(parts) and min(confidences) > MIN_RECOGNIZED
        are_better = np.average(confidences, weights=[max(drawing.size_mm) for drawing, _ in parts]) > needed
        return parts if are_better or (may_be_copies and are_copies) else [whole]

    def _are_side_by_side(self, parts: tuple[Candidate, ...]) -> bool:
        """Whether they stand next to each other, and are about as tall."""
        left, _, width, height = np.transpose([bounding_box(np.rot90(one.ink, self._turns).copy()) for one in parts])
        return bool((left + width).min() - left.max() < 0.3 * width.min() and height.min() > 0.55 * height.max())

    def _min_confidence(self, candidate: Candidate) -> float:
        """With less, it is a scribble, a word or some scenery. The smaller it is, the better it must be recognised."""
        share = candidate.length / self._candidates[0].length
        for_size = np.interp(share, (0.15, 0.3, 0.5), (0.5, 0.15, 0))
        for_scenery = np.interp(candidate.is_thing, (0.65, 0.85), (0.4, 0))
        return float(max(for_size, for_scenery))

    def _as_one(self) -> Found:
        """The page's subject or, if that is not recognised, its largest thing without the scenery."""
        whole = self._unchanged(self._subject) or (self._subject, self._recognizer.recognize(self._subject, self._top))
        if whole in self._known or whole[1].status == "ok" or not self._candidates:
            return whole
        if self._candidates[0].ink.sum() > MAIN_INK_SHARE * self._subject.ink.sum():
            return whole
        bare = self._recognize(self._candidates[0])
        return bare if _confidence(bare) >= CLEAR else whole

    def _recognize(self, candidate: Candidate) -> Found:
        drawing = self._drawing(candidate)
        hints = {label: HINT_WEIGHT * candidate.kinds[label] for label in KINDS[:-2]}
        hints["rain cloud"] = 2 * hints["cloud"] - HINT_WEIGHT  # or any loose strokes would pass for rain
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
            box = picture_box(candidate.ink, marks.picture_from_page)
            self._drawings[candidate] = replace(
                drawing, box=box, on_plain_page=self._subject.on_plain_page, corrections=self._subject.corrections
            )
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


def _are_alike(things: list[Found]) -> bool:
    """Whether they are several, with one best guess."""
    return len(things) > 1 and len({answer.guesses[0].label for _, answer in things}) == 1
