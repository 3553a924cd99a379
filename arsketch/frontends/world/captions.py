"""The words that the class sees over the world."""

from functools import lru_cache

import numpy as np

from arsketch.ui.paint import Panel, Sprite, TextMetrics
from arsketch.ui.palette import Color

CARD: Color = (255, 255, 255, 255)
INK: Color = (36, 58, 107, 255)
ACCENT: Color = (226, 86, 62, 255)
MARGIN = 54  # from the top, which clears the sign of a recording


@lru_cache(maxsize=4)
def caption(text: str, heading: str, size: float, metrics: TextMetrics, room: float) -> Sprite:
    lines, size = metrics.fitted(text, room - 64, (size, 0.8 * size, 0.65 * size))
    above = 30 * bool(heading)
    width = max(metrics.width(heading, 24, True), *(metrics.width(line, size, True) for line in lines)) + 64
    panel = Panel(metrics, width, above + 1.2 * size * len(lines) + 26, 30, CARD)
    if heading:
        panel.text(heading, width / 2, 28, 24, ACCENT, bold=True, align=0.5)
    for index, line in enumerate(lines):
        panel.text(line, width / 2, above + 13 + (index + 0.48) * 1.2 * size, size, INK, bold=True, align=0.5)
    return panel.finished()


def slide_in(picture: np.ndarray, sprite: Sprite, scale: float, shown: float) -> None:
    """It comes down over the top edge as `shown` goes from 0 to 1. The bottom is left to a booth's own words."""
    reach = round(shown * (sprite.height + MARGIN * scale))
    sprite.composite(picture, (picture.shape[1] - sprite.width) // 2, reach - sprite.height)
