"""Live calibration as a state machine: it takes frames and times, and knows nothing of windows or cameras."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.calibration.boards import Finder
from arsketch.calibration.quality import GOOD_MARGIN, CalibrationQuality, assess
from arsketch.calibration.views import BoardObservation, Size, covered_cells, differs, uncovered_regions

TARGET_VIEWS = 10
TARGET_COVERAGE = 0.87  # and every corner
TARGET_MARGIN = 0.004
TARGET_TILT_DEG = 20.0
ENOUGH_VIEWS = 30  # after this many, any good verdict will do
MAX_VIEWS = 60

# Lengths are fractions of the picture's diagonal.
_MAX_SPEED_PER_S = 0.03  # any faster, and a rolling shutter shears the board by a pixel
_STILL_FOR_S = 0.2
_MIN_MOVE = 0.04
_MIN_MOVE_TO_NEW_CELL = 0.012  # a smaller move will do if it reaches a part of the picture that is not covered
_MAX_BLUR = 0.0017
_MIN_BOARD_SIZE = 0.5
_LOST_S = 0.7
# The direction of the board's normal when that side is tilted away.
_SIDES = {"top": (0, 1), "right": (-1, 0), "bottom": (0, -1), "left": (1, 0)}


@dataclass(frozen=True)
class Advice:
    title: str
    detail: str = ""
    cell: tuple[int, int] | None = None  # the (row, column) to go to


class Guide:
    """Takes the views that are still, sharp and new, and says what is missing until the estimate is good enough.

    With `mirror`, left and right are named as a mirror would show them.
    """

    def __init__(self, find: Finder, mirror: bool = False) -> None:
        self._find, self._mirror = find, mirror
        self._start((0, 0))

    def _start(self, size: Size) -> None:
        self.size = size
        self.views: list[BoardObservation] = []
        self.verdict: CalibrationQuality = assess([], size)
        self.seen: BoardObservation | None = None  # in the last frame
        self.taken_at = -np.inf
        self.advice = self._advise(np.inf, "")
        self._recent: deque[tuple[float, BoardObservation]] = deque(maxlen=30)
        self._blurs: deque[float] = deque(maxlen=200)

    @property
    def flipped(self) -> bool:
        """Whether views' pixels run the other way from the picture that the user is shown."""
        view = self.seen or (self.views[0] if self.views else None)
        return bool(view and view.mirrored) != self._mirror

    @property
    def progress(self) -> dict[str, float]:
        """Each thing that is needed, from 0 to 1."""
        fit = self.verdict.estimate
        precision = min(TARGET_MARGIN / fit.focal_margin, len(fit.views) / TARGET_VIEWS) if fit else 0.0
        return {
            "Coverage": min(float(self.verdict.covered.mean()) / TARGET_COVERAGE, 0.95 if self._places() else 1),
            "Tilt": float(np.mean(list(self._tilts().values()))),
            "Precision": float(np.clip(np.nan_to_num(precision), 0, 1)),
        }

    @property
    def done(self) -> bool:
        complete = min(self.progress.values()) == 1 or len(self.views) >= ENOUGH_VIEWS
        return (complete and self.verdict.grade == "good") or len(self.views) >= MAX_VIEWS

    def step(self, picture: np.ndarray, time: float) -> None:
        """picture: (h, w, 3) uint8 BGR. It is not kept."""
        if picture.shape[1::-1] != self.size:
            self._start((picture.shape[1], picture.shape[0]))
        gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        view = self.seen = self._find(gray)
        obstacle = self._consider(view, gray, time) if view else ""
        self.advice = self._advise(time - self._recent[-1][0] if self._recent else np.inf, obstacle)

    def _consider(self, view: BoardObservation, gray: np.ndarray, time: float) -> str:
        """Take the view if it is new, still and sharp. Returns why a useful view was not taken, or ""."""
        diagonal = np.hypot(*self.size)
        earlier = [entry for entry in self._recent if _STILL_FOR_S <= time - entry[0] < 1.5][-1:]
        self._recent.append((time, view))
        if self.views and view.kind != self.views[0].kind:
            return f"Keep to the {self.views[0].kind[0]}"
        covers_more = (covered_cells([view], self.size) & ~self.verdict.covered).any()
        step_px = (_MIN_MOVE_TO_NEW_CELL if covers_more else _MIN_MOVE) * diagonal
        if not differs(view, np.array([taken.outline for taken in self.views]), step_px):
            return ""
        if not earlier or _moved_px(earlier[0][1], view) > _MAX_SPEED_PER_S * diagonal * (time - earlier[0][0]):
            return "moving"
        self._blurs.append(blur := _blur_px(cv2.flip(gray, 1) if view.mirrored else gray, view))
        # A soft lens blurs every frame, so also accept a view that is as sharp as this camera's usually are.
        if blur > _MAX_BLUR * diagonal and (len(self._blurs) < 20 or blur > 1.3 * np.median(self._blurs)):
            return "The picture is blurred"
        self.views.append(view)
        self.verdict, self.taken_at = assess(self.views, self.size), time
        return ""

    def _places(self) -> dict[str, tuple[int, int]]:
        """Where the board has still to go."""
        enough = self.verdict.covered.mean() >= TARGET_COVERAGE
        return {
            name: cell
            for name, cell in uncovered_regions(self.verdict.covered).items()
            if "corner" in name or not enough
        }

    def _tilts(self) -> dict[str, float]:
        """How far each side has been tilted away, as a fraction of the target."""
        fit = self.verdict.estimate
        if fit is None:
            return dict.fromkeys(_SIDES, 0.0)
        leans = fit.normals[:, :2] @ np.transpose(list(_SIDES.values())) / np.sin(np.radians(TARGET_TILT_DEG))
        return dict(zip(_SIDES, leans.max(axis=0).clip(0, 1).tolist(), strict=True))

    def _advise(self, unseen_s: float, obstacle: str) -> Advice:
        pause = "Pause there for a moment." if obstacle == "moving" else ""
        if unseen_s > _LOST_S and not self.views:
            return Advice(
                "Show the sheet or the board",
                "Keep it flat on a book or a clipboard, and let it fill half of the picture.",
            )
        if obstacle.startswith("Keep"):
            return Advice(obstacle, "One calibration takes one kind of board.")
        if obstacle and not pause:
            return Advice(obstacle, "Hold still, move back a little, or add light.")
        if not self.views:
            return Advice("Hold it still")
        if unseen_s > _LOST_S:
            pause = "It is out of sight: keep most of it in the picture."
        if places := self._places():
            place, cell = next(iter(places.items()))
            return Advice(
                f"Move it to the {self._shown(place)}",
                pause or "Put its outermost markers or squares on the ring.",
                cell,
            )
        if sides := [side for side, share in self._tilts().items() if share < 1]:
            return Advice(
                f"Tilt it more: {self._shown(sides[0])} side away", pause or "By about 30°, and hold it there."
            )
        fit = self.verdict.estimate
        if fit and fit.wavy:
            return Advice("Keep it flat", "Lay it on a book or a clipboard.")
        if self.seen and np.hypot(*np.ptp(self.seen.pixels, axis=0)) < _MIN_BOARD_SIZE * np.hypot(*self.size):
            return Advice("Bring it closer, and tilt it", pause or "Let it fill half of the picture.")
        nearly = fit and fit.focal_margin < GOOD_MARGIN
        return Advice(
            "Nearly there: tilt it another way" if nearly else "Tilt it another way", pause or "Turn it, too."
        )

    def _shown(self, words: str) -> str:
        swapped = {"left": "right", "right": "left"} if self.flipped else {}
        return " ".join(swapped.get(word, word) for word in words.split())


def _moved_px(before: BoardObservation, after: BoardObservation) -> float:
    """Points are matched by position, since a chessboard's numbering can flip. A few may come and go."""
    to_nearest = np.linalg.norm(before.pixels[:, None] - after.pixels, axis=2).min(axis=0)
    return float(max(np.quantile(to_nearest, 0.75), np.median(np.abs(before.outline - after.outline))))


def _blur_px(gray: np.ndarray, view: BoardObservation) -> float:
    """The width of the board's edges, in the worse of the two directions: contrast over the steepest slope."""
    left, top, width, height = cv2.boundingRect(view.pixels.clip(0).astype(np.float32))
    board = gray[top : top + height, left : left + width]
    dark, light = np.quantile(board[::4, ::4], (0.03, 0.9))
    slopes = [np.abs(cv2.Sobel(board, cv2.CV_16S, *order))[::2, ::2] / 8 for order in ((1, 0), (0, 1))]
    steepest = min(np.quantile(slope, 0.995) for slope in slopes)
    return float((light - dark) / max(steepest, 1) / np.sqrt(2 * np.pi))
