"""Draws a `Screen` over the picture. Sizes are in units that are pixels at 720p, and scale with the picture."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from arsketch.ui import panels
from arsketch.ui.paint import Sprite, TextMetrics
from arsketch.ui.screen import Screen

MARGIN = 18
_FULL_SIZE = (900, 720)  # width and height, in units, that hold every panel
_MIN_SIZE = (600, 440)  # the same for the essential panels
_MIN_SCALE = 0.54  # the smallest letters need this to be legible, so a small picture drops panels instead


def draw_screen(picture: np.ndarray, screen: Screen, font: Path | None = None) -> None:
    """picture: (h, w, 3) uint8 BGR, changed in place. `font` sets the text that has letters which ours lacks."""
    if min(picture.shape[:2]) < 16:  # smaller than its margins
        return
    for sprite, left, top in _arrange(screen, *picture.shape[1::-1], font):
        sprite.composite(picture, left, top)


def with_recording_sign(picture: np.ndarray, words: str, font: Path | None = None) -> np.ndarray:
    """A copy of the (h, w, 3) uint8 BGR picture for the window while `--output` records. The file gets the original."""
    height, width = picture.shape[:2]
    sign = panels.recording_sign(words, TextMetrics(text_scale(width, height), font))
    sign.composite(signed := picture.copy(), (width - sign.width) // 2, sign.height // 6)
    return signed


def text_scale(width: int, height: int) -> float:
    """The pixels in a layout unit."""
    full, minimal = (min(width / across, height / down) for across, down in (_FULL_SIZE, _MIN_SIZE))
    return max(full, min(_MIN_SCALE, minimal), 0.1)


@lru_cache(maxsize=2)  # the window's, and a clip's
def _arrange(screen: Screen, width: int, height: int, font: Path | None) -> list[tuple[Sprite, int, int]]:
    metrics = TextMetrics(text_scale(width, height), font)
    across, down = (side / metrics.scale - 2 * MARGIN for side in (width, height))
    compact, margin = down < 600, round(MARGIN * metrics.scale)
    placed = []

    def center(sprite: Sprite, above: int) -> None:
        placed.append((sprite, (width - sprite.width) // 2, max((above - sprite.height) // 2, margin)))

    if screen.result:
        listed = bool(screen.result.guesses) and not compact
        min_width = panels.guesses_width(screen.result, metrics) if listed else 0
        name = panels.result_card(screen.result, metrics, min(0.55 * across, 500), min_width, compact)
        placed.append((name, margin, margin))
        if listed:
            placed.append((panels.guesses(screen.result, metrics), margin, margin + name.height + margin // 2))
    elif screen.running_guess:
        placed.append((panels.running_guess(*screen.running_guess, metrics, 0.7 * across), margin, margin))
    top = margin
    for sprite in (
        panels.clip_badge(screen.clip_seconds, metrics) if screen.clip_seconds is not None else None,
        panels.similar(*screen.similar, metrics, compact) if screen.similar else None,
    ):
        if sprite:
            placed.append((sprite, width - margin - sprite.width, top))
            top += sprite.height + margin // 2
    bottom = height - margin
    for sprite in (
        panels.key_row(screen.hints, metrics, across) if screen.hints else None,
        panels.prompt(screen.prompt, metrics, min(across, 1100)) if screen.prompt else None,
        panels.notice(*screen.notice, metrics, min(across, 1000), compact) if screen.notice else None,
    ):
        if sprite:
            bottom = max(bottom - sprite.height, margin)
            placed.append((sprite, (width - sprite.width) // 2, bottom))
            bottom -= margin // 2
    if screen.invitation:
        center(panels.invitation(screen.invitation, metrics, min(across, 1000), compact), bottom + margin)
    if screen.help:
        center(panels.key_list(screen.help, metrics, down), height)
    return placed
