"""Lays a `Screen` over the picture. Sizes are in units that are pixels at 720p, and scale with the picture."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from arsketch.ui import panels
from arsketch.ui.paint import Sprite, TextMetrics
from arsketch.ui.screen import Screen

MARGIN = 18
_ROOMY = (900, 720)  # units across and down that hold everything
_CRAMPED = (600, 440)  # the least that holds what matters
_MIN_SCALE = 0.54  # below it the smallest letters have too few pixels, so a small picture says less, and larger


def draw_screen(picture: np.ndarray, screen: Screen, font: Path | None = None) -> None:
    """picture: (h, w, 3) uint8 BGR, changed in place. `font` sets the text that has letters which ours lacks."""
    if min(picture.shape[:2]) < 16:  # its margins would leave less than no room
        return
    for sprite, left, top in _arrange(screen, *picture.shape[1::-1], font):
        sprite.lay_on(picture, left, top)


def with_recording_sign(picture: np.ndarray) -> np.ndarray:
    """A copy of the (h, w, 3) uint8 BGR picture for the window while `--output` records. The file gets the original."""
    height, width = picture.shape[:2]
    sign = panels.recording_sign(TextMetrics(_scale(width, height)))
    sign.lay_on(signed := picture.copy(), (width - sign.width) // 2, sign.height // 6)
    return signed


def _scale(width: int, height: int) -> float:
    roomy, cramped = (min(width / across, height / down) for across, down in (_ROOMY, _CRAMPED))
    return max(roomy, min(_MIN_SCALE, cramped), 0.1)


@lru_cache(maxsize=2)  # the window's, and a clip's
def _arrange(screen: Screen, width: int, height: int, font: Path | None) -> list[tuple[Sprite, int, int]]:
    ruler = TextMetrics(_scale(width, height), font)
    across, down = (side / ruler.scale - 2 * MARGIN for side in (width, height))
    tight, margin = down < 600, round(MARGIN * ruler.scale)
    placed = []

    def center(sprite: Sprite, above: int) -> None:
        placed.append((sprite, (width - sprite.width) // 2, max((above - sprite.height) // 2, margin)))

    if screen.verdict:
        listed = bool(screen.verdict.guesses) and not tight
        name = panels.verdict(screen.verdict, ruler, min(0.55 * across, 500), panels.GUESSES_WIDTH * listed, tight)
        placed.append((name, margin, margin))
        if listed:
            placed.append((panels.guesses(screen.verdict, ruler), margin, margin + name.height + margin // 2))
    elif screen.hunch:
        placed.append((panels.hunch(*screen.hunch, ruler, 0.7 * across), margin, margin))
    top = margin
    for sprite in (
        panels.clip_badge(screen.clip_seconds, ruler) if screen.clip_seconds is not None else None,
        panels.others(*screen.others, ruler, tight) if screen.others else None,
    ):
        if sprite:
            placed.append((sprite, width - margin - sprite.width, top))
            top += sprite.height + margin // 2
    bottom = height - margin
    for sprite in (
        panels.key_row(screen.keys, ruler, across) if screen.keys else None,
        panels.prompt(screen.prompt, ruler, min(across, 1100)) if screen.prompt else None,
        panels.notice(*screen.notice, ruler, min(across, 1000), tight) if screen.notice else None,
    ):
        if sprite:
            bottom = max(bottom - sprite.height, margin)
            placed.append((sprite, (width - sprite.width) // 2, bottom))
            bottom -= margin // 2
    if screen.invitation:
        center(panels.invitation(screen.invitation, ruler, min(across, 1000), tight), bottom + margin)
    if screen.help:
        center(panels.key_list(screen.help, ruler, down), height)
    return placed
