"""The live guide and the verdict as pictures. Sizes are in units that are pixels at 720p."""

from functools import lru_cache

import cv2
import numpy as np

from arsketch.calibration.guide import Guide
from arsketch.calibration.quality import GOOD_ERROR, CalibrationQuality
from arsketch.ui.hud import MARGIN, draw_screen
from arsketch.ui.paint import Panel, Sprite, TextMetrics
from arsketch.ui.palette import AMBER, CORAL, DARK, FAINT, GLASS, MINT, QUIET, WHITE, Color
from arsketch.ui.screen import Prompt, Screen

VERDICT_SIZE = (1280, 720)

_ACCENTS = {"good": MINT, "rough": AMBER, "refused": CORAL}
_FLASH_S = 0.35
_SUBPIXEL_BITS = 4  # the `shift` of OpenCV's drawing calls


def draw_guide(picture: np.ndarray, guide: Guide, time: float) -> None:
    """picture: (h, w, 3) uint8 BGR, as the user is to see it, changed in place."""
    height, width = picture.shape[:2]
    scale = max(min(height / 720, width / 900), 0.1)
    covered = guide.verdict.covered
    shown = covered[:, ::-1] if guide.flipped else covered
    # What has not been covered is dimmed, so that the board appears to wipe the picture clear.
    dimming = cv2.resize(np.where(shown, 255, 130).astype(np.uint8), (width, height), interpolation=cv2.INTER_NEAREST)
    cv2.multiply(picture, cv2.cvtColor(dimming, cv2.COLOR_GRAY2BGR), picture, 1 / 255)

    def on_screen(pixels: np.ndarray) -> np.ndarray:
        return pixels * (-1, 1) + (width - 1, 0) if guide.flipped else pixels

    if guide.seen:
        pixels, just_taken = on_screen(guide.seen.pixels), time - guide.taken_at < _FLASH_S
        for x, y in np.round(pixels * 2**_SUBPIXEL_BITS).astype(int).tolist():
            for radius, color in ((5.5, DARK), (4, MINT if just_taken else AMBER)):
                cv2.circle(
                    picture,
                    (x, y),
                    round(radius * scale * 2**_SUBPIXEL_BITS),
                    _bgr(color),
                    -1,
                    cv2.LINE_AA,
                    _SUBPIXEL_BITS,
                )
        if just_taken:
            hull = cv2.convexHull(pixels.astype(np.int32))
            cv2.polylines(picture, [hull], True, _bgr(MINT), max(round(5 * scale), 1), cv2.LINE_AA)

    bars = _bars(tuple(guide.progress.items()), len(guide.views), scale)
    bars.composite(picture, (width - bars.width) // 2, round(MARGIN * scale))
    keys = (("enter", "finish now"),) if guide.verdict.grade != "refused" else ()
    prompt = Prompt(guide.advice.title, detail=guide.advice.detail)
    draw_screen(picture, Screen(prompt=prompt, hints=(*keys, ("Q", "cancel"))))
    if guide.advice.cell:  # last, since some cells lie under the panels
        cell = np.divide((width, height), covered.shape[::-1])
        middle = on_screen((np.add(guide.advice.cell[::-1], 0.5) * cell)[None])[0]
        radius = 0.3 * cell.min() * (1 + 0.08 * np.sin(6 * time))
        for share, thickness in ((1, max(round(6 * scale), 1)), (0.25, -1)):
            cv2.circle(picture, middle.astype(int).tolist(), round(share * radius), _bgr(AMBER), thickness, cv2.LINE_AA)


def _bgr(color: Color) -> tuple[int, ...]:
    return color[2::-1]


@lru_cache(maxsize=1)
def _bars(progress: tuple[tuple[str, float], ...], views: int, scale: float) -> Sprite:
    panel = Panel(TextMetrics(scale), 100 + 150 * len(progress), 62, 18, GLASS)
    panel.text(str(views), 46, 23, 24, WHITE, bold=True, align=0.5)
    panel.text("view" if views == 1 else "views", 46, 45, 13, QUIET, align=0.5)
    for index, (name, share) in enumerate(progress):
        left = 96 + 150 * index
        panel.text(name, left, 21, 16, WHITE, bold=share == 1)
        panel.box((left, 38, 130, 8), 4, FAINT)
        panel.box((left, 38, max(130 * share, 8), 8), 4, MINT if share == 1 else AMBER)
    return panel.finished()


def verdict_picture(verdict: CalibrationQuality, outcome: str = "", hint: str = "") -> np.ndarray:
    """(720, 1280, 3) uint8 BGR: where the board was seen, how well each point fits, and the verdict's words."""
    metrics = TextMetrics(1)
    panel = Panel(metrics, *VERDICT_SIZE, 0.1, DARK)
    panel.box((48, 44, 8, 44), 4, _ACCENTS[verdict.grade])
    panel.text(verdict.headline, 72, 66, 40, WHITE, bold=True)
    bottom = _paint_map(panel, metrics, verdict, (48, 124, 700, 394))

    y = 134.0
    for name, fact in verdict.facts().items():
        panel.text(name, 796, y, 15, _ACCENTS[verdict.grade], bold=True)
        for line in metrics.wrapped(fact, 436, 19, 2):
            panel.text(line, 796, y := y + 25, 19, WHITE)
        y += 38
    y = bottom + 30
    for problem in [*filter(None, [outcome]), *verdict.problems][:3]:
        panel.box((50, y - 3, 7, 7), 3.5, _ACCENTS[verdict.grade])
        for line in metrics.wrapped(problem, 1160, 16, 2):
            panel.text(line, 68, y, 16, WHITE)
            y += 22
        y += 5
    panel.text(hint, 1232, 68, 16, QUIET, align=1)
    picture = np.zeros((*VERDICT_SIZE[::-1], 3), np.uint8)
    panel.finished().composite(picture, 0, 0)
    return picture


def _paint_map(
    panel: Panel, metrics: TextMetrics, verdict: CalibrationQuality, room: tuple[int, int, int, int]
) -> float:
    """A small map of the camera's picture, with its legend. Returns the y of their bottom edge."""
    scale = np.divide(room[2:], np.maximum(verdict.size, 1)).min()
    corner = room[:2] + (room[2:] - scale * np.array(verdict.size)) / 2
    cell = scale * np.divide(verdict.size, verdict.covered.shape[::-1])
    panel.box(room, 8, (0, 0, 0, 70))
    seen, unseen = (*WHITE[:3], 30), (*CORAL[:3], 70)
    for (row, column), covered in np.ndenumerate(verdict.covered):
        left, top = corner + cell * (column, row)
        panel.box((left + 1, top + 1, cell[0] - 2, cell[1] - 2), 6, seen if covered else unseen)
    limits = np.array([0.5, 1]) * GOOD_ERROR * np.hypot(*verdict.size)
    if fit := verdict.estimate:
        pixels, errors = np.concatenate([view.pixels for view in fit.views]), np.concatenate(fit.errors_px)
        for index in np.argsort(errors)[:: -(-len(errors) // 4000)]:
            x, y = corner + scale * pixels[index]
            panel.box((x - 2.5, y - 2.5, 5, 5), 2.5, (MINT, AMBER, CORAL)[np.searchsorted(limits, errors[index])])
    x, y = float(room[0]), room[1] + room[3] + 22
    key = {f"fits within {limits[0]:.1f} px": MINT, f"within {limits[1]:.1f} px": AMBER, "further off": CORAL}
    for words, color in (key | {"not covered": unseen}).items():
        side = 16 if color is unseen else 9
        panel.box((x, y - side / 2, side, side), 4.5, color)
        panel.text(words, x + side + 7, y, 15, QUIET)
        x += metrics.width(words, 15) + side + 32
    return y + 12
