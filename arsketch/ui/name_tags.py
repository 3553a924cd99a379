"""Draws each name beside its model, where it covers no other name and as little as it can of the other models."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from arsketch.ui import panels
from arsketch.ui.hud import text_scale
from arsketch.ui.paint import TextMetrics
from arsketch.ui.screen import NameTag

SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])  # below, above, right and left, in order of preference
SIDE_COSTS = np.array([0, 0.1, 0.2, 0.2])  # in the same unit as the share of a tag that covers models
CHANGE_COST = 0.25  # so that a tag does not flit from side to side
GAP = 5


class NameTags:
    """Remembers which side of its model each tag was on."""

    def __init__(self, font: Path | None = None) -> None:
        self._font = font
        self._sides: dict[int, int] = {}

    def draw(self, picture: np.ndarray, tags: Sequence[NameTag], boxes: Mapping[int, np.ndarray]) -> None:
        """picture: (h, w, 3) uint8 BGR, changed in place. `boxes` has each object's left, top, right and bottom.

        A tag that has no room is left out, but the selected one has first choice.
        """
        metrics = TextMetrics(text_scale(*picture.shape[1::-1]), self._font)
        tags = sorted((tag for tag in tags if tag.object_id in boxes), key=lambda tag: not tag.selected)
        if not tags:
            return
        sprites = [panels.name_tag(tag.name, tag.selected, metrics) for tag in tags]
        sizes = np.array([(sprite.width, sprite.height) for sprite in sprites])[:, None]
        low, high = np.split(np.array([boxes[tag.object_id] for tag in tags])[:, None], 2, axis=2)
        corners = (low + high - sizes) / 2 + SIDES * ((high - low + sizes) / 2 + GAP * metrics.scale)
        options = np.concatenate([corners, corners + sizes], axis=2).reshape(-1, 4)
        covered = _shared_areas(options, np.array(list(boxes.values()))).sum(axis=1)
        shown = _shared_areas(options, np.array([[0, 0, *picture.shape[1::-1]]]))[:, 0]
        costs = SIDE_COSTS + (covered - 2 * shown).reshape(-1, len(SIDES)) / sizes.prod(axis=2)
        clashes = _shared_areas(options, options).reshape(*costs.shape, *costs.shape) > 0
        earlier_sides, self._sides = self._sides, {}
        for index, (tag, sprite) in enumerate(zip(tags, sprites, strict=True)):
            costs[index, earlier_sides.get(tag.object_id, 0)] -= CHANGE_COST
            if costs[index, side := int(costs[index].argmin())] < np.inf:
                self._sides[tag.object_id] = side
                costs[clashes[index, side]] = np.inf
                sprite.composite(picture, round(corners[index, side, 0]), round(corners[index, side, 1]))


def _shared_areas(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(n, m) float, for (n, 4) and (m, 4) boxes."""
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(boxes[:, None, :2], others[:, :2])
    return np.maximum(sides, 0).prod(axis=2)
