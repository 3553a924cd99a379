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
        whole, models = np.array([[0, 0, *picture.shape[1::-1]]]), np.array(list(boxes.values()))
        placed = np.empty((0, 4))
        self._sides = {key: side for key, side in self._sides.items() if key in boxes}
        for tag in sorted((tag for tag in tags if tag.object_id in boxes), key=lambda tag: not tag.selected):
            sprite = panels.name_tag(tag.name, tag.selected, metrics)
            size, (low, high) = np.array([sprite.width, sprite.height]), boxes[tag.object_id].reshape(2, 2)
            corners = (low + high - size) / 2 + SIDES * ((high - low + size) / 2 + GAP * metrics.scale)
            options = np.hstack([corners, corners + size])
            costs = SIDE_COSTS + (_shared_area(options, models) - 2 * _shared_area(options, whole)) / size.prod()
            costs[self._sides.get(tag.object_id, 0)] -= CHANGE_COST
            costs[_shared_area(options, placed) > 0] = np.inf
            if costs[side := int(costs.argmin())] < np.inf:
                self._sides[tag.object_id], placed = side, np.vstack([placed, options[side]])
                sprite.composite(picture, round(corners[side, 0]), round(corners[side, 1]))


def _shared_area(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(n,) float: how much of each of the (n, 4) boxes the (m, 4) others cover."""
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(boxes[:, None, :2], others[:, :2])
    return np.maximum(sides, 0).prod(axis=2).sum(axis=1)
