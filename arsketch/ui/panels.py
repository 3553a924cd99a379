"""The panels that the window shows, each painted once. `room` is the width that it may take, in layout units."""

from dataclasses import replace
from functools import cache, lru_cache

import cv2
import numpy as np

from arsketch.sheet import MARKERS, PAPERS_MM, marker_cells
from arsketch.ui.paint import Panel, Sprite, TextMetrics
from arsketch.ui.palette import AMBER, CORAL, DARK, FAINT, GLASS, MINT, QUIET, WHITE, Color
from arsketch.ui.screen import KeyHints, Prompt, ResultCard, SimilarSketches

_MIN_CARD_WIDTH, _MAX_GUESSES_WIDTH = 272, 400
_GUESS_LEFT, _GUESS_RIGHT, _PERCENT_WIDTH = 58, 20, 56  # the room round a guess's name
_LEADING = 1.2
_MIN_KEY_ROW_SHRINK = 0.85


def _cap_width(metrics: TextMetrics, key: str, size: float) -> float:
    return max(metrics.width(key, size, bold=True) + size, size * 1.7)


def _caps_width(metrics: TextMetrics, keys: str, size: float) -> float:
    return sum(_cap_width(metrics, key, size) + 3 for key in keys.split(" ")) - 3


def _caps(
    panel: Panel, metrics: TextMetrics, keys: str, x: float, y: float, size: float, highlight: Color | None = None
) -> None:
    """Keys as they look on a keyboard, from `x` rightwards."""
    for key in filter(None, keys.split(" ")):
        width = _cap_width(metrics, key, size)
        panel.box((x, y - size * 0.85, width, size * 1.7), size * 0.45, highlight or FAINT)
        lift = size * 0.08 if key.islower() else 0
        panel.text(key, x + width / 2, y - lift, size, DARK if highlight else WHITE, bold=True, align=0.5)
        x += width + 3


def _write(
    panel: Panel, lines: list[str], x: float, top: float, size: float, color: Color, bold: bool, align: float = 0
) -> float:
    """Returns how far down the lines reach."""
    for index, line in enumerate(lines):
        panel.text(line, x, top + (index + 0.48) * size * _LEADING, size, color, bold, align)
    return top + len(lines) * size * _LEADING


def _widest(metrics: TextMetrics, lines: list[str], size: float, bold: bool = False) -> float:
    return max((metrics.width(line, size, bold) for line in lines), default=0)


@lru_cache(maxsize=8)
def key_row(keys: KeyHints, metrics: TextMetrics, room: float) -> Sprite:
    """A row that is a little too long is set smaller. A longer one loses keys, but not its last two."""
    items = [(key, does, _caps_width(metrics, key, 17) + 8 + metrics.width(does, 20) + 20) for key, does in keys]
    if _MIN_KEY_ROW_SHRINK <= (shrink := room / (sum(width for *_, width in items) + 6)) < 1:
        return key_row(keys, replace(metrics, scale=shrink * metrics.scale), np.inf)
    while len(items) > 2 and sum(width for *_, width in items) + 6 > room:
        del items[-3]
    panel = Panel(metrics, sum(width for *_, width in items) + 6, 46, 16, GLASS)
    x = 9.0
    for key, does, width in items:
        _caps(panel, metrics, key, x, 23, 17)
        panel.text(does, x + width - 20, 22.5, 20, QUIET, align=1)
        x += width
    return panel.finished()


@lru_cache(maxsize=16)
def prompt(prompt: Prompt, metrics: TextMetrics, room: float) -> Sprite:
    room -= 56
    key_width = 14 + _cap_width(metrics, prompt.key, 28) if prompt.key else 0
    titles, size = metrics.fitted(prompt.title, room - key_width, (46, 40, 34, 30))
    details = metrics.balanced(prompt.detail, room, 26, 3) if prompt.detail else []
    title_width = _widest(metrics, titles, size, True)
    typed = metrics.shortened(prompt.typed or "", room - 40, 36)
    field_width = 0 if prompt.typed is None else max(420, metrics.width(typed, 36) + 40)
    width = max(title_width + key_width, _widest(metrics, details, 26), field_width) + 56
    height = 28 + _LEADING * (size * len(titles) + 26 * len(details)) + 4 * bool(details)
    height += (76 if field_width else 0) + (32 if prompt.progress else 0)
    panel = Panel(metrics, width, height, 24, GLASS)
    bottom = _write(panel, titles, (width - key_width) / 2, 13, size, WHITE, True, 0.5)
    _caps(panel, metrics, prompt.key, (width + title_width - key_width) / 2 + 14, (bottom + 15) / 2, 28, MINT)
    _write(panel, details, width / 2, bottom + 2, 26, QUIET, False, 0.5)
    if field_width:
        panel.box((28, height - 82, width - 56, 60), 14, FAINT)
        panel.text(typed, width / 2, height - 53, 36, WHITE, align=0.5)
        panel.box(((width + metrics.width(typed, 36)) / 2 + 2, height - 72, 3, 40), 1.5, MINT)
    if prompt.progress:
        done, needed, maximum = prompt.progress
        for index in range(maximum):
            side = 20 if index < max(done, needed) else 12
            middle = width / 2 + (index - (maximum - 1) / 2) * 32
            color = MINT if index < done else (*WHITE[:3], 80)
            panel.box((middle - side / 2, height - 27 - side / 2, side, side), side / 2, color)
    return panel.finished()


@lru_cache(maxsize=8)
def result_card(card: ResultCard, metrics: TextMetrics, room: float, min_width: float, compact: bool) -> Sprite:
    small, sizes = (21, (52, 44, 36, 30)) if compact else (26, (68, 60, 52, 46))
    headings = [metrics.shortened(card.heading, room - 44, small, True)] if card.heading else []
    names, size = metrics.fitted(card.name, room - 44, sizes)
    min_width = max(min_width, _MIN_CARD_WIDTH) if card.footnote else min_width
    inner = max(_widest(metrics, names, size, True), _widest(metrics, headings, small, True), min_width - 44)
    footnote = metrics.balanced(card.footnote, inner, 20, 3) if card.footnote else []
    height = 26 + _LEADING * (small * len(headings) + size * len(names) + 20 * len(footnote)) + 6 * bool(footnote)
    panel = Panel(metrics, inner + 44, height, 24, GLASS)
    top = _write(panel, headings, 22, 14, small, AMBER if card.unsure else MINT, True)
    top = _write(panel, names, 22, top, size, WHITE, True)
    _write(panel, footnote, 22, top + 2, 20, QUIET, False)
    return panel.finished()


def guesses_width(card: ResultCard, metrics: TextMetrics) -> float:
    """Enough for the longest name in bold, so that choosing another guess does not change it."""
    widest = _widest(metrics, [name for name, _ in card.guesses], 21, True)
    needed = _GUESS_LEFT + widest + _PERCENT_WIDTH * card.percentages + _GUESS_RIGHT + 1
    return min(max(needed, _MIN_CARD_WIDTH), _MAX_GUESSES_WIDTH)


@lru_cache(maxsize=8)
def guesses(card: ResultCard, metrics: TextMetrics) -> Sprite:
    accent, width = AMBER if card.unsure else MINT, guesses_width(card, metrics)
    left, right = _GUESS_LEFT, width - _GUESS_RIGHT
    room = right - left - _PERCENT_WIDTH * card.percentages
    panel = Panel(metrics, width, 40 * len(card.guesses) + 24, 24, GLASS)
    for index, (label, probability) in enumerate(card.guesses):
        y, chosen = 32 + 40 * index, index == card.choice
        color = WHITE if chosen else QUIET
        _caps(panel, metrics, str(index + 1), 18, y, 17, accent if chosen else None)
        panel.text(metrics.shortened(label, room, 21, chosen), left, y - 6, 21, color, chosen)
        if card.percentages:
            panel.text(_percent(probability), right, y - 5, 18, color, chosen, align=1)
        panel.box((left, y + 10, right - left, 4), 2, FAINT)
        panel.box((left, y + 10, max(4, (right - left) * probability), 4), 2, accent if chosen else QUIET)
    return panel.finished()


@lru_cache(maxsize=48)
def name_tag(name: str, selected: bool, metrics: TextMetrics) -> Sprite:
    name = metrics.shortened(name, 240, 18, True)
    panel = Panel(metrics, metrics.width(name, 18, True) + 20, 28, 14, MINT if selected else (*GLASS[:3], 190))
    panel.text(name, 10, 13.5, 18, DARK if selected else WHITE, bold=True)
    return panel.finished()


def _percent(probability: float) -> str:
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


@lru_cache(maxsize=8)
def running_guess(heading: str, name: str, metrics: TextMetrics, room: float) -> Sprite:
    heading = metrics.shortened(heading, room / 2, 24)
    start = 32 + metrics.width(heading, 24)
    name = metrics.shortened(name, room - start - 22, 34, True)
    panel = Panel(metrics, start + metrics.width(name, 34, True) + 22, 62, 20, GLASS)
    panel.text(heading, 22, 33.6, 24, QUIET)
    panel.text(name, start, 30, 34, WHITE, bold=True)
    return panel.finished()


@lru_cache(maxsize=4)
def notice(text: str, is_error: bool, metrics: TextMetrics, room: float, compact: bool) -> Sprite:
    size = 20 if compact else 25
    lines = metrics.balanced(text, room - 60, size, 4)
    height = 26 + _LEADING * size * len(lines)
    panel = Panel(metrics, _widest(metrics, lines, size) + 60, height, 18, GLASS)
    panel.box((17, 14, 6, height - 28), 3, CORAL if is_error else MINT)
    _write(panel, lines, 37, 13, size, WHITE, False)
    return panel.finished()


@lru_cache(maxsize=1)
def clip_badge(seconds: int, metrics: TextMetrics) -> Sprite:
    panel = Panel(metrics, 142, 56, 20, GLASS)
    panel.box((18, 16, 24, 24), 12, (255, 72, 72, 255))
    panel.text(f"{seconds // 60}:{seconds % 60:02}", 54, 28, 30, WHITE, bold=True)
    return panel.finished()


@lru_cache(maxsize=1)
def recording_sign(words: str, metrics: TextMetrics) -> Sprite:
    panel = Panel(metrics, metrics.width(words, 24, bold=True) + 64, 44, 22, (214, 40, 40, 255))
    panel.box((16, 13, 18, 18), 9, WHITE)
    panel.text(words, 44, 22, 24, WHITE, bold=True)
    return panel.finished()


@lru_cache(maxsize=1)
def similar(heading: str, sketches: SimilarSketches, metrics: TextMetrics, compact: bool) -> Sprite:
    side, columns, pictures = (84, 1, sketches.pictures[:3]) if compact else (112, 2, sketches.pictures)
    width, rows = columns * (side + 8) + 20, -(-len(pictures) // columns)
    lines, size = ([], 0.0) if compact else metrics.fitted(heading, width - 24, (23, 20))
    top = 14 + 8 * bool(lines) + _LEADING * size * len(lines)
    panel = Panel(metrics, width, top + rows * (side + 8) + 6, 24, GLASS)
    _write(panel, lines, width / 2, 12, size, WHITE, True, 0.5)
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        left = width / 2 + 4 + (column - min(len(pictures) - row * columns, columns) / 2) * (side + 8)
        # Shrunk as they are, thin lines would fade to grey.
        bolder = cv2.erode(picture, np.ones((2, 2), np.uint8))
        panel.picture(bolder, (left, top + row * (side + 8), side, side), 12)
    return panel.finished()


@lru_cache(maxsize=2)
def invitation(words: Prompt, metrics: TextMetrics, room: float, compact: bool) -> Sprite:
    titles, size = metrics.fitted(words.title, room - 96, (52, 44, 38) if compact else (88, 76, 64, 56))
    small, sheet = (24, 113) if compact else (34, 198)
    details = metrics.balanced(words.detail, room - 96, small, 2)
    width = max(_widest(metrics, titles, size, True), _widest(metrics, details, small), 300) + 96
    height = sheet + 84 + _LEADING * (size * len(titles) + small * len(details))
    panel = Panel(metrics, width, height, 36, GLASS)
    panel.picture(_sheet_icon(), ((width - 1.414 * sheet) / 2, 36, 1.414 * sheet, sheet), 8)
    top = _write(panel, titles, width / 2, sheet + 50, size, WHITE, True, 0.5)
    _write(panel, details, width / 2, top + 2, small, MINT, False, 0.5)
    return panel.finished()


@cache
def _sheet_icon() -> np.ndarray:
    """(h, w, 3) uint8 RGB: the sheet with a sun on it, for those who cannot read yet."""
    px_per_mm = 3
    size = np.multiply(PAPERS_MM["a4"], px_per_mm).astype(int)
    sheet, middle = np.full((size[1], size[0], 3), 250, np.uint8), size // 2
    for marker, corners in MARKERS.items():
        (left, top), (right, bottom) = (corners[::2] * (px_per_mm, -px_per_mm) + middle).astype(int)
        cells = np.where(marker_cells(marker), 250, 30).astype(np.uint8)
        box = sheet[top:bottom, left:right]
        box[:] = cv2.resize(cells, box.shape[1::-1], interpolation=cv2.INTER_NEAREST)[..., None]
    for angle in np.arange(10) * np.pi / 5 + 0.2:
        start, end = (middle + np.outer([125, 172], [np.cos(angle), np.sin(angle)])).astype(int).tolist()
        cv2.line(sheet, start, end, (245, 150, 30), 16, cv2.LINE_AA)
    cv2.circle(sheet, middle.tolist(), 98, AMBER[:3], -1, cv2.LINE_AA)
    cv2.ellipse(sheet, middle.tolist(), (56, 56), 0, 30, 150, DARK[:3], 11, cv2.LINE_AA)
    for side in (-1, 1):
        cv2.circle(sheet, (middle + (32 * side, -22)).tolist(), 12, DARK[:3], -1, cv2.LINE_AA)
    return sheet


@lru_cache(maxsize=1)
def key_list(keys: KeyHints, metrics: TextMetrics, room_down: float) -> Sprite:
    pitch = min(60, room_down / max(len(keys) + 0.8, 11))
    size = 0.62 * pitch
    split = max(_caps_width(metrics, key, 0.8 * size) for key, _ in keys) + pitch
    width = split + _widest(metrics, [does for _, does in keys], size) + 1.4 * pitch
    panel = Panel(metrics, width, (len(keys) + 0.8) * pitch, 28, (*GLASS[:3], 236))
    for index, (key, does) in enumerate(keys):
        y = (index + 0.9) * pitch
        _caps(panel, metrics, key, split - _caps_width(metrics, key, 0.8 * size), y, 0.8 * size)
        panel.text(does, split + 0.4 * pitch, y, size, WHITE)
    return panel.finished()
