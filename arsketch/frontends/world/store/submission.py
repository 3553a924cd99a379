"""A recognised drawing, made ready for a world."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from arsketch.frontends.world.store.cutout import cut_out
from arsketch.frontends.world.store.matching import Probe
from arsketch.labels.kids import suits_kids

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.recognition import Guess, Recognition, Recognizer
    from arsketch.scene import Result

MAX_UNFIT_PROBABILITY = 0.15  # low, since holding a drawing by mistake costs the teacher only a click


@dataclass(frozen=True, eq=False)
class Submission:
    """`probe` has its cut-out. The other fields are as in a `Record`."""

    probe: Probe
    label: str | None
    hint: str | None
    corrected: bool
    unfit: bool


def prepare(drawing: "Drawing", recognition: "Recognition | None", kids: bool, chosen: str | None = None) -> Submission:
    """`chosen` is a label that the user gave. With `kids`, `recognition` knew no unfit category, so it is redone."""
    from arsketch.models.inflation import category_hint

    guesses = recognition.guesses if recognition else []
    label = hint = chosen
    if recognition and guesses and not chosen:
        is_sure = recognition.status == "ok"
        label, hint = guesses[0].label if is_sure else None, category_hint(guesses[0].label, is_sure)
    unfit = _looks_unfit(guesses) or not suits_kids(label or "")
    if kids and not unfit:
        unfit = _looks_unfit(_full_recognizer().recognize(drawing, top=20).guesses)
    cutout = cut_out(drawing, recognition.quarter_turns if recognition else 0)
    return Submission(Probe(cutout), label, hint, chosen is not None, unfit)


def prepare_result(result: "Result", kids: bool) -> Submission:
    is_chosen = result.corrected or result.recognition is None
    return prepare(result.drawing, result.recognition, kids, result.category if is_chosen else None)


def _looks_unfit(guesses: "list[Guess]") -> bool:
    return sum(guess.probability for guess in guesses if not suits_kids(guess.label)) >= MAX_UNFIT_PROBABILITY


@cache
def _full_recognizer() -> "Recognizer":
    from arsketch.recognition import load_recognizer

    return load_recognizer()
