"""Lays a `Screen` over the picture. Sizes are in units that are pixels at 720p, and scale with the picture."""

from functools import lru_cache

import numpy as np

from arsketch.live.paint import Color, Panel, Ruler, Sprite
from arsketch.live.screen import Keys, Prompt, Screen, Verdict

GLASS: Color = (17, 20, 33, 214)
WHITE: Color = (255, 255, 255, 255)
QUIET: Color = (196, 202, 218, 255)
FAINT: Color = (255, 255, 255, 38)
DARK: Color = (22, 25, 38, 255)
MINT: Color = (104, 232, 184, 255)
AMBER: Color = (255, 200, 87, 255)
CORAL: Color = (255, 133, 120, 255)

MARGIN = 18
_NARROWEST = 900  # units across, which the longest row of keys needs
_VERDICT_WIDTH = 272


def draw_screen(picture: np.ndarray, screen: Screen) -> None:
    """picture: (h, w, 3) uint8 BGR, changed in place."""
    for sprite, left, top in _arrange(screen, *picture.shape[1::-1]):
        sprite.lay_on(picture, left, top)


@lru_cache(maxsize=1)
def _arrange(screen: Screen, width: int, height: int) -> list[tuple[Sprite, int, int]]:
    scale = max(min(height / 720, width / _NARROWEST), 0.1)
    margin = round(MARGIN * scale)
    placed = []
    if screen.verdict:
        placed.append((_verdict(screen.verdict, scale), margin, margin))
    elif screen.hunch:
        placed.append((_hunch(screen.hunch, scale), margin, margin))
    if screen.notice:
        sprite = _notice(*screen.notice, scale)
        placed.append((sprite, width - margin - sprite.width, margin))
    bottom = height - margin
    for sprite_or_none in (
        _key_row(screen.keys, scale) if screen.keys else None,
        _prompt(screen.prompt, scale) if screen.prompt else None,
    ):
        if sprite_or_none:
            bottom -= sprite_or_none.height
            placed.append((sprite_or_none, (width - sprite_or_none.width) // 2, bottom))
            bottom -= margin // 2
    if screen.help:
        sprite = _help(screen.help, scale)
        placed.append((sprite, (width - sprite.width) // 2, (height - sprite.height) // 2))
    return placed


def _cap_width(ruler: Ruler, key: str, size: float) -> float:
    return max(ruler.width(key, size, bold=True) + size, size * 1.7)


def _caps_width(ruler: Ruler, keys: str, size: float) -> float:
    return sum(_cap_width(ruler, key, size) + 3 for key in keys.split()) - 3


def _caps(panel: Panel, ruler: Ruler, keys: str, x: float, y: float, size: float, lit: Color | None = None) -> None:
    """Keys as they look on a keyboard, from `x` rightwards."""
    for key in keys.split():
        width = _cap_width(ruler, key, size)
        panel.box((x, y - size * 0.85, width, size * 1.7), size * 0.45, lit or FAINT)
        lift = size * 0.08 if key.islower() else 0
        panel.text(key, x + width / 2, y - lift, size, DARK if lit else WHITE, bold=True, align=0.5)
        x += width + 3


@lru_cache(maxsize=8)
def _key_row(keys: Keys, scale: float) -> Sprite:
    ruler = Ruler(scale)
    widths = [_caps_width(ruler, key, 13) + 7 + ruler.width(does, 15) + 16 for key, does in keys]
    panel = Panel(ruler, sum(widths) + 8, 38, 13, GLASS)
    x = 9.0
    for (key, does), width in zip(keys, widths, strict=True):
        _caps(panel, ruler, key, x, 19, 13)
        panel.text(does, x + width - 16, 18.5, 15, QUIET, align=1)
        x += width
    return panel.finished()


@lru_cache(maxsize=16)
def _prompt(prompt: Prompt, scale: float) -> Sprite:
    ruler, room = Ruler(scale), _NARROWEST - 2 * MARGIN - 56
    title, detail = ruler.shortened(prompt.title, room, 30, True), ruler.shortened(prompt.detail, room, 18)
    title_width = ruler.width(title, 30, bold=True)
    line_width = title_width + (12 + _cap_width(ruler, prompt.key, 22) if prompt.key else 0)
    typed = ruler.shortened(prompt.typed or "", room - 40, 28)
    field_width = 0 if prompt.typed is None else max(380, ruler.width(typed, 28) + 40)
    width = max(line_width, ruler.width(detail, 18), field_width) + 56
    height = 64 + (28 if detail else 0) + (66 if field_width else 0) + (28 if prompt.progress else 0)
    panel = Panel(ruler, width, height, 20, GLASS)
    left = (width - line_width) / 2
    panel.text(title, left, 31, 30, WHITE, bold=True)
    _caps(panel, ruler, prompt.key, left + title_width + 12, 32, 22, MINT)
    panel.text(detail, width / 2, 67, 18, QUIET, align=0.5)
    if field_width:
        panel.box((28, height - 70, width - 56, 50), 12, FAINT)
        panel.text(typed, width / 2, height - 46, 28, WHITE, align=0.5)
        panel.box(((width + ruler.width(typed, 28)) / 2 + 2, height - 61, 3, 32), 1.5, MINT)
    if prompt.progress:
        done, needed, most = prompt.progress
        for index in range(most):
            side = 16 if index < max(done, needed) else 10
            middle = width / 2 + (index - (most - 1) / 2) * 26
            color = MINT if index < done else (*WHITE[:3], 80)
            panel.box((middle - side / 2, height - 23 - side / 2, side, side), side / 2, color)
    return panel.finished()


@lru_cache(maxsize=8)
def _verdict(verdict: Verdict, scale: float) -> Sprite:
    ruler, room = Ruler(scale), _VERDICT_WIDTH - 36
    accent = AMBER if verdict.unsure else MINT
    footnote = ruler.wrapped(verdict.footnote, room, 15, 3) if verdict.footnote else []
    rows_top = 88 + (20 * len(footnote) + 8 if footnote else 0)
    height = rows_top + (36 * len(verdict.guesses) + 12 if verdict.guesses else 2)
    panel = Panel(ruler, _VERDICT_WIDTH, height, 20, GLASS)
    panel.text(verdict.lead, 18, 25, 16, accent, bold=True)
    size = next((size for size in (36, 30, 26) if ruler.width(verdict.name, size, True) <= room), 22)
    panel.text(ruler.shortened(verdict.name, room, size, True), 18, 57, size, WHITE, bold=True)
    for index, line in enumerate(footnote):
        panel.text(line, 18, 93 + 20 * index, 15, QUIET)
    for index, (label, probability) in enumerate(verdict.guesses):
        y, chosen = rows_top + 16 + 36 * index, index == verdict.choice
        left, right, color = 52, _VERDICT_WIDTH - 18, WHITE if chosen else QUIET
        _caps(panel, ruler, str(index + 1), 18, y + 1, 14, accent if chosen else None)
        panel.text(ruler.shortened(label, right - left - 48, 17, chosen), left, y - 5, 17, color, chosen)
        panel.text(_percent(probability), right, y - 4, 15, color, chosen, align=1)
        panel.box((left, y + 9, right - left, 4), 2, FAINT)
        panel.box((left, y + 9, max(4, (right - left) * probability), 4), 2, accent if chosen else QUIET)
    return panel.finished()


def _percent(probability: float) -> str:
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


@lru_cache(maxsize=8)
def _hunch(label: str, scale: float) -> Sprite:
    ruler, lead = Ruler(scale), "Could be…"
    label, start = ruler.shortened(label, 190, 22, True), 26 + ruler.width(lead, 17)
    panel = Panel(ruler, start + ruler.width(label, 22, True) + 18, 46, 16, (*GLASS[:3], 180))
    panel.text(lead, 18, 24, 17, QUIET)
    panel.text(label, start, 22.2, 22, WHITE, bold=True)
    return panel.finished()


@lru_cache(maxsize=4)
def _notice(text: str, is_problem: bool, scale: float) -> Sprite:
    ruler = Ruler(scale)
    lines = ruler.wrapped(text, 460, 18, 5)
    height = 24 + 25 * len(lines)
    panel = Panel(ruler, max(ruler.width(line, 18) for line in lines) + 52, height, 16, GLASS)
    panel.box((16, 14, 5, height - 28), 2.5, CORAL if is_problem else MINT)
    for index, line in enumerate(lines):
        panel.text(line, 33, 24 + 25 * index, 18, WHITE)
    return panel.finished()


@lru_cache(maxsize=1)
def _help(keys: Keys, scale: float) -> Sprite:
    ruler = Ruler(scale)
    panel = Panel(ruler, 520, 96 + 44 * len(keys), 24, (*GLASS[:3], 232))
    panel.text("Keys", 260, 44, 30, WHITE, bold=True, align=0.5)
    for index, (key, does) in enumerate(keys):
        y = 100 + 44 * index
        _caps(panel, ruler, key, 136 - _caps_width(ruler, key, 18), y, 18)
        panel.text(does, 156, y, 22, WHITE)
    return panel.finished()
