"""The JSON that passes between the page and a visitor's session."""

import json
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.live.controls.actions import Action, ChooseDrawing, ChooseGuess, Command, Select, SelectAt
from arsketch.live.session import Update
from arsketch.scene import SceneObject


def parse_action(body: bytes, size: tuple[int, int]) -> Action:
    """A tap's place is given as shares of the picture, whose (width, height) is `size`. Nothing here teaches."""
    try:
        message = json.loads(body)
    except ValueError:
        message = None
    match message:
        case {"action": "capture"}:
            return Command.CAPTURE
        case {"action": "own"}:
            return ChooseDrawing()
        case {"action": "guess", "index": int(index)}:
            return ChooseGuess(index)
        case {"action": "select", "id": int(object_id)}:
            return Select(object_id)
        case {"action": "tap", "x": float(x) | int(x), "y": float(y) | int(y)} if 0 <= x <= 1 and 0 <= y <= 1:
            return SelectAt(x * size[0], y * size[1])
    raise ArsketchError("There is no such action. Send capture, own, guess, select or tap.")


def describe(update: Update, translation: Translation) -> dict[str, Any]:
    """What the page says and offers. Errors may name the computer's files, so they stay in its terminal."""
    screen, selected = update.screen, update.scene.selected
    message = screen.prompt.title if screen.prompt else None
    if screen.notice:
        message = translation(Phrase.FAILED) if screen.notice.is_error else screen.notice.text
    state: dict[str, Any] = {"message": message, "card": None, "tags": []}
    if selected and (card := screen.result):
        state["card"] = {
            "id": selected.id,
            "born": selected.placement.born,
            "heading": card.heading,
            "name": card.name,
            "guesses": [{"label": one.label, "name": translation.name(one.label)} for one in selected.result.guesses],
            "choice": None if selected.result.inflation else card.choice,
        }
    for tag in screen.names:
        if (one := update.scene.find(tag.object_id)) and (at := _top_of(one, update)):
            state["tags"].append({"id": one.id, "name": tag.name, "selected": tag.selected, "at": at})
    return state


def _top_of(one: SceneObject, update: Update) -> list[float] | None:
    """The middle of the model's upper edge, as shares of the picture."""
    if update.sighting is None or one.animator.posed is None:
        return None
    left, top, right, _ = one.animator.posed.box(update.sighting)
    return np.divide([(left + right) / 2, top], update.sighting.camera.size).clip(0, 1).round(3).tolist()
