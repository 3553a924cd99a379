"""Things in front of a webcam that might be mistaken for a drawing on paper: screens, print, windows and stationery.

Each is an (h, w, 4) uint8 BGRA picture seen from the front, at `PX_PER_MM`.
"""

from collections.abc import Callable

import cv2
import numpy as np

from arsketch.simulation.plain_pages import plain_page
from arsketch.simulation.scenery import smooth_noise

PX_PER_MM = 1.5
_PAPERS_MM = ((297, 210), (210, 297), (279, 216), (148, 210), (76, 76), (220, 110))
_PAPERS_RGB = ((255, 255, 255), (255, 255, 255), (255, 248, 228), (255, 240, 130), (250, 200, 215), (205, 230, 250))
_LETTERS = np.array(list("eeettaaooiinnsshrdlcumwfgypbk    "))
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)

Rng = np.random.Generator


def screen(rng: Rng) -> np.ndarray:
    """A monitor, laptop, tablet or phone, which shows a document, a photo, a chart or icons."""
    size = ((345, 194), (290, 181), (200, 150), (150, 200), (68, 145))[rng.integers(5)]
    shown = _blank(size, _gray(rng, 235, 255) if rng.random() < 0.75 else _color(rng) // 3)
    (_print_text, _print_photo, _print_chart, _print_icons)[rng.integers(4)](shown, rng)
    if rng.random() < 0.6:
        shown[: rng.integers(6, 24)] = _color(rng)
    return _framed(shown, rng.uniform(4, 16), _gray(rng, 10, 45) if rng.random() < 0.8 else _gray(rng, 170, 230))


def book(rng: Rng) -> np.ndarray:
    """Open, or closed with a title and perhaps a picture."""
    size = rng.uniform(120, 190), rng.uniform(190, 250)
    if rng.random() < 0.5:
        pages = [_printed(_blank(size, np.array([228, 242, 250])), rng) for _ in range(2)]
        spread = np.hstack(pages)
        gutter = 1 - 0.5 * np.exp(-np.abs(np.linspace(-25, 25, spread.shape[1])))
        return _framed((spread * gutter[:, None]).astype(np.uint8), rng.uniform(0, 5), _color(rng))
    cover = _blank(size, _color(rng) if rng.random() < 0.6 else _gray(rng, 225, 255))
    if rng.random() < 0.5:
        _print_photo(cover[len(cover) // 2 : -20, 20:-20], rng)
    _print_text(cover[20 : len(cover) // 2], rng, height_mm=rng.uniform(7, 20))
    return _opaque(cover)


def printout(rng: Rng) -> np.ndarray:
    return _opaque(_printed(_blank(_PAPERS_MM[rng.integers(3)], _gray(rng, 240, 255)), rng))


def window(rng: Rng) -> np.ndarray:
    """With sky, branches or houses behind it, and with bars or a blind."""
    view = _blank((rng.uniform(150, 330), rng.uniform(150, 280)), np.array([255, *rng.integers((235, 210), 256)]))
    height, width = view.shape[:2]
    for _ in range(rng.integers(3)):
        _branch(view, np.array([rng.uniform(0, width), height]), rng.normal(-np.pi / 2, 0.3), height / 3, rng)
    for left in rng.integers(width, size=rng.integers(4)):
        view[int(height * rng.uniform(0.5, 0.9)) :, left : left + rng.integers(30, 120)] = _gray(rng, 90, 220)
    frame = _gray(rng, 40, 220)
    across, down = rng.integers(1, 4, 2)
    for x in np.arange(1, across) * width // across:
        view[:, x - 4 : x + 4] = frame
    for y in np.arange(1, down) * height // down if rng.random() < 0.8 else range(6, height, 14):
        view[y - 3 : y + 3] = frame
    return _framed(view, rng.uniform(6, 18), frame)


def blank_page(rng: Rng) -> np.ndarray:
    """Plain, lined or squared, and perhaps folded, or with a pen or other things lying on it."""
    size, rgb = _PAPERS_MM[rng.integers(len(_PAPERS_MM))], _PAPERS_RGB[rng.integers(len(_PAPERS_RGB))]
    page = plain_page(size, PX_PER_MM, rgb, lined=bool(rng.random() < 0.35), spiral=bool(rng.random() < 0.2))
    if rng.random() < 0.15:
        page[::8] = page[:, ::8] = np.multiply(rgb[::-1], 0.85)
    if rng.random() < 0.3:
        page[len(page) // 2 :] = cv2.convertScaleAbs(page[len(page) // 2 :], alpha=rng.uniform(0.9, 0.98))
    for _ in range(rng.integers(4) * (rng.random() < 0.5)):
        thing = (pen, pen, mug, cable)[rng.integers(4)](rng)
        placed = cv2.getRotationMatrix2D(np.divide(thing.shape[1::-1], 2), rng.uniform(0, 360), 1)
        placed[:, 2] += rng.uniform(0.15, 0.85, 2) * page.shape[1::-1] - np.divide(thing.shape[1::-1], 2)
        lay_over(page, thing, np.vstack([placed, (0, 0, 1)]))
    return _opaque(page)


def keyboard(rng: Rng) -> np.ndarray:
    keys, color = _blank((300, 110), _gray(rng, 20, 230)), _gray(rng, 20, 250)
    for y in range(6, len(keys) - 26, 28):
        for x in range(6 + y % 11, keys.shape[1] - 26, 28):
            keys[y : y + 23, x : x + 23] = color
            cv2.putText(keys, rng.choice(_LETTERS), (x + 6, y + 16), _FONTS[0], 0.4, (255 - color).tolist())
    return _opaque(keys)


def pen(rng: Rng) -> np.ndarray:
    length, width = int(rng.uniform(90, 170) * PX_PER_MM), int(rng.uniform(7, 13) * PX_PER_MM)
    sprite = np.zeros((width + 4, length, 4), np.uint8)
    shape = np.array([(0, width // 2 + 2), (22, 2), (length - 2, 2), (length - 2, width + 1), (22, width + 1)])
    cv2.fillPoly(sprite, [shape], (*_color(rng).tolist(), 255), cv2.LINE_AA)
    sprite[2 : width + 2, -rng.integers(10, 60) : -1, :3] = _color(rng)
    return sprite


def mug(rng: Rng) -> np.ndarray:
    sprite, color = np.zeros((170, 170, 4), np.uint8), (*_color(rng).tolist(), 255)
    cv2.line(sprite, (70, 85), (158, 85), color, 16, cv2.LINE_AA)
    cv2.circle(sprite, (70, 85), 62, color, -1, cv2.LINE_AA)
    cv2.circle(sprite, (70, 85), 54, (30, 50, 80, 255), -1, cv2.LINE_AA)
    return sprite


def cable(rng: Rng) -> np.ndarray:
    sprite, along = np.zeros((160, 700, 4), np.uint8), np.linspace(0, 1, 80)
    path = np.column_stack([700 * along, 80 + 70 * np.sin(rng.uniform(3, 12) * along + rng.uniform(0, 6))])
    cv2.polylines(sprite, [path.astype(np.int32)], False, (*_gray(rng, 15, 240).tolist(), 255), 5, cv2.LINE_AA)
    return sprite


PAGE_LIKE: tuple[Callable[[Rng], np.ndarray], ...] = (screen, book, window, blank_page, blank_page, printout)
SMALL_THINGS: tuple[Callable[[Rng], np.ndarray], ...] = (keyboard, pen, pen, mug, cable)


def lay_over(picture: np.ndarray, thing: np.ndarray, picture_from_thing: np.ndarray) -> None:
    """Paint a premultiplied BGRA thing on a BGR picture, in place, through a (3, 3) float homography."""
    corners = np.array([[(0, 0), (1, 0), (1, 1), (0, 1)]], np.float32) * thing.shape[1::-1]
    reached = cv2.perspectiveTransform(corners, picture_from_thing)[0].clip(0, picture.shape[1::-1])
    (left, top), (right, bottom) = reached.min(axis=0).astype(int), np.ceil(reached.max(axis=0)).astype(int)
    under = picture[top:bottom, left:right]
    if under.size:
        moved = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ picture_from_thing
        layer = cv2.warpPerspective(thing, moved, under.shape[1::-1])
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
        under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))


def _printed(page: np.ndarray, rng: Rng) -> np.ndarray:
    """Text, and on one page in three a photo or a chart below it."""
    split = len(page) // 2 if rng.random() < 1 / 3 else int(len(page) * rng.uniform(0.3, 0.95))
    _print_text(page[20:split], rng)
    if split == len(page) // 2:
        (_print_photo, _print_chart)[rng.integers(2)](page[split:-20, 25:-25], rng)
    return page


def _print_text(area: np.ndarray, rng: Rng, height_mm: float | None = None) -> None:
    height = (height_mm or rng.uniform(2.5, 6)) * PX_PER_MM
    font, ink = _FONTS[rng.integers(len(_FONTS))], (30,) * 3 if area.mean() > 110 else (235,) * 3
    lines = area[:, area.shape[1] // 10 : -area.shape[1] // 10]
    scale, thickness = cv2.getFontScaleFromHeight(font, round(height) + 1), 1 + int(height / 14)
    for y in np.arange(1.5 * height, len(area), height * rng.uniform(1.5, 2.2)):
        count = lines.shape[1] / height * (2 if rng.random() < 0.8 else rng.random())
        words = "".join(rng.choice(_LETTERS, int(count))).capitalize()
        cv2.putText(lines, words, (0, int(y)), font, scale, ink, thickness, cv2.LINE_AA)


def _print_photo(area: np.ndarray, rng: Rng) -> None:
    """Regions with ragged outlines, each shaded and textured."""
    size = area.shape[1::-1]
    shapes = smooth_noise(rng, (4, 4), size) + 0.2 * smooth_noise(rng, (20, 20), size)
    palette = rng.integers(20, 250, (256, 1, 3), np.uint8)
    regions = cv2.applyColorMap(cv2.convertScaleAbs(shapes, alpha=1.2, beta=8), palette)
    shade = cv2.cvtColor(1 + 0.1 * smooth_noise(rng, (40, 40), size), cv2.COLOR_GRAY2BGR)
    area[:] = cv2.multiply(regions, shade, dtype=cv2.CV_8U)


def _print_chart(area: np.ndarray, rng: Rng) -> None:
    height, width = area.shape[:2]
    _print_text(area[: height // 5], rng)
    xs = np.linspace(0.12 * width, 0.9 * width, rng.integers(5, 14)).astype(int)
    ys, base = (height * rng.uniform(0.3, 0.8, len(xs))).astype(int), int(0.88 * height)
    cv2.polylines(area, [np.array([(xs[0], height // 4), (xs[0], base), (xs[-1], base)])], False, (90, 90, 90))
    if rng.random() < 0.5:
        cv2.polylines(area, [np.column_stack([xs, ys])], False, _color(rng).tolist(), 2, cv2.LINE_AA)
        return
    for x, y in zip(xs[:-1], ys, strict=False):
        area[y:base, x + 2 : x + (xs[1] - xs[0]) * 2 // 3] = _color(rng)


def _print_icons(area: np.ndarray, rng: Rng) -> None:
    pitch = int(rng.integers(30, 70))
    for y in range(pitch, len(area) - pitch // 2, pitch):
        for x in range(pitch // 2, area.shape[1] - pitch // 3, pitch):
            cv2.circle(area, (x, y), pitch // 3, _color(rng).tolist(), int(rng.choice([-1, -1, 2])), cv2.LINE_AA)


def _branch(view: np.ndarray, start: np.ndarray, angle: float, length: float, rng: Rng) -> None:
    end = start + length * np.array([np.cos(angle), np.sin(angle)])
    cv2.line(view, start.astype(int), end.astype(int), (60, 70, 80), 1 + int(length / 22), cv2.LINE_AA)
    for side in (-1, 1) if length > 25 else ():
        _branch(view, end, angle + side * rng.uniform(0.1, 0.8), length * rng.uniform(0.55, 0.8), rng)


def _blank(size_mm: tuple[float, float], bgr: np.ndarray) -> np.ndarray:
    return cv2.resize(bgr.astype(np.uint8).reshape(1, 1, 3), np.multiply(size_mm, PX_PER_MM).astype(int))


def _framed(picture: np.ndarray, width_mm: float, bgr: np.ndarray) -> np.ndarray:
    width = round(width_mm * PX_PER_MM)
    return _opaque(cv2.copyMakeBorder(picture, width, width, width, width, cv2.BORDER_CONSTANT, value=bgr.tolist()))


def _opaque(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)


def _color(rng: Rng) -> np.ndarray:
    return rng.integers(20, 240, 3)


def _gray(rng: Rng, darkest: int, lightest: int) -> np.ndarray:
    return np.full(3, rng.integers(darkest, lightest + 1))
