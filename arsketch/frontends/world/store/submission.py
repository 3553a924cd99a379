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


def prepare(drawing: "Drawing", recognition: "Recognition | None", chosen: str | None = None) -> Submission:
    """`chosen` is a label that the user gave."""
    from arsketch.models.inflation import category_hint

    guesses = recognition.guesses if recognition else []
    label = hint = chosen
    if recognition and guesses and not chosen:
        is_sure = recognition.status == "ok"
        label, hint = guesses[0].label if is_sure else None, category_hint(guesses, is_sure)
    unfit = not suits_kids(label or "") or _looks_unfit(guesses) or _looks_unfit(_unrestricted_guesses(drawing))
    cutout = cut_out(drawing, recognition.quarter_turns if recognition else 0)
    return Submission(Probe(cutout), label, hint, chosen is not None, unfit)


def prepare_result(result: "Result") -> Submission:
    is_chosen = result.corrected or result.recognition is None
    return prepare(result.drawing, result.recognition, result.category if is_chosen else None)


def _looks_unfit(guesses: "list[Guess]") -> bool:
    return sum(guess.probability for guess in guesses if not suits_kids(guess.label)) >= MAX_UNFIT_PROBABILITY


def _unrestricted_guesses(drawing: "Drawing") -> "list[Guess]":
    """With --kids or --only, the app's recogniser knows no gun, and gives one another name.

    The small network is asked, which is quick and, unlike the large one, does not favour what children usually draw.
    """
    return _net().recognize(drawing, top=20).guesses


@cache
def _net() -> "Recognizer":
    from arsketch.recognition import load_recognizer

    return load_recognizer("net")
