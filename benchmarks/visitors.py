"""A simulated queue at a booth, with the truth of every frame. A seed chooses who comes, and in what light."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.sheet import DRAWING_MM
from arsketch.simulation import Conditions, Hand, Webcam, printed_page, sheet_pose
from arsketch.simulation.demo.doodles import Pen, pen
from arsketch.simulation.demo.drawing_animation import DrawingAnimation, draw_pen
from arsketch.simulation.demo.paths import evenly_spaced, hatching
from arsketch.simulation.pens import USUAL_RGB

FPS = 10
PX_PER_MM = 4
HABITS = ("draws", "lays", "holds", "swaps", "adds")
EMPTY_HABITS = ("lays", "holds", "swaps", "rests", "leaves a pen")

Strokes = list[np.ndarray]  # each (n, 2) float, at any scale, with y down

_SKINS = ((246, 212, 190), (226, 172, 142), (190, 135, 95), (140, 92, 62), (88, 58, 42))
_CRAYONS = ((205, 50, 45), (40, 110, 210), (50, 160, 70), (245, 150, 30), (150, 70, 190), (240, 205, 40))
_OUT_OF_SIGHT_MM = 520
_WATCHING_S = 3.0


@dataclass(frozen=True, eq=False)
class Moment:
    """`owed` numbers the finished drawing that is on show, and is None while it is unfinished or there is none."""

    frame: np.ndarray
    time: float
    visit: str
    owed: int | None
    empty: bool


class Queue:
    """Iterate over it for its moments. A picture is `Strokes`, or an (h, w, 3) uint8 RGB drawing on white."""

    def __init__(
        self,
        pictures: Sequence[Strokes | np.ndarray],
        empty_sheets: int,
        seed: int,
        size: tuple[int, int] = (1280, 720),
    ) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._focal = rng.uniform(1.1, 1.6)  # in picture heights
        matrix = Camera.pinhole(size, self._focal * size[1]).matrix
        self._camera = Camera(matrix, size, np.array([rng.uniform(-0.1, 0.06), 0.01, 0, 0, 0]))
        self._desk = int(rng.integers(4))
        visits = [
            (HABITS[n % len(HABITS)] if isinstance(picture, list) else HABITS[1 + n % 3], picture)
            for n, picture in enumerate(pictures)
        ]
        visits += [(EMPTY_HABITS[n % len(EMPTY_HABITS)], None) for n in range(empty_sheets)]
        self._visits = [visits[n] for n in rng.permutation(len(visits))]
        self._count = self._drawings = 0
        self._owed: int | None = None
        self._page: np.ndarray | None = None
        self._grip: list[Hand] = []
        self._pose: Callable[[float], Pose] = lambda time: sheet_pose()
        self._visit, self._empty = "nobody", True

    def __iter__(self) -> Iterator[Moment]:
        self._relight()
        for number, (habit, picture) in enumerate(self._visits):
            if habit != "swaps" and self._page is not None:
                yield from self._leave()
            self._visit, self._empty = f"{number} {habit}" + " empty" * (picture is None), picture is None
            yield from self._visitor(habit, picture)

    def _visitor(self, habit: str, picture: Strokes | np.ndarray | None) -> Iterator[Moment]:
        rng = self._rng
        self._skin, self._arm_deg = _SKINS[rng.integers(len(_SKINS))], rng.uniform(-150, -30)
        easel = (
            DrawingAnimation(printed_page(), PX_PER_MM, _layers(picture, rng)) if isinstance(picture, list) else None
        )
        if easel and habit != "draws":
            easel.draw_until(0.7 if habit == "adds" else 1)
        page = easel.page if easel else printed_page() if picture is None else _pasted(picture)
        yield from self._arrive(page, habit, finished=picture is not None and habit != "draws")
        if easel and habit == "draws":
            yield from self._wait(rng.uniform(0.5, 2))
            yield from self._draw(easel, 0, 0.6, rest_s=rng.uniform(2, 3.5))
            yield from self._draw(easel, 0.6, 1, rest_s=rng.uniform(0, 2.5), first=False)
            yield from self._finish(easel)
        elif easel and habit == "adds":
            yield from self._wait(_WATCHING_S)
            yield from self._draw(easel, 0.7, 1, rest_s=0.3)
            yield from self._finish(easel)
        elif habit == "rests":
            yield from self._poke(rest_s=3)
        elif habit == "leaves a pen":
            yield from self._put_pen_down()
        yield from self._wait(_WATCHING_S)
        # Nobody just watches: they play with the model, and the light changes.
        fancy = rng.integers(5)
        if fancy == 0:
            yield from self._poke(rest_s=rng.uniform(0, 1))
        elif fancy == 1:
            yield from self._wave()
        elif fancy == 2:
            self._relight()
        elif fancy == 3:
            yield from self._put_pen_down()
        if fancy < 4:
            yield from self._wait(1.8)

    def _relight(self) -> None:
        conditions = replace(Conditions.random(self._rng), drift_mm_s=0)
        self._webcam = Webcam(self._camera, conditions, 4 * int(self._rng.integers(2**20)) + self._desk)

    def _arrive(self, page: np.ndarray, habit: str, finished: bool) -> Iterator[Moment]:
        """A swapped sheet is there from one frame to the next, where the last one was."""
        rng, began = self._rng, self._count / FPS
        swapped, self._page = self._page is not None, page
        self._drawings += finished
        self._owed = self._drawings if finished else None
        if swapped:
            return
        self._relight()
        held = habit == "holds"
        middle = np.array([rng.uniform(0, 25) if held else rng.uniform(20, 45), rng.normal(0, 5), 0, 0, 0, 0])
        middle[2:4] = self._focal * rng.uniform(290, 400), rng.normal(0, 8) + 180 * (not held and rng.random() < 0.3)
        middle[4:] = rng.normal(0, 12, 2)
        # A held sheet sways by a centimetre and trembles by a millimetre or two.
        waves = [((4, 3, 12, 2, 12, 9), (0.15, 0.5)), ((0.6, 0.4, 1, 0.3, 1.2, 1.2), (3, 8))] if held else []
        swings = [(np.array(reach), rng.uniform(*hertz, 6), rng.uniform(0, 7, 6)) for reach, hertz in waves]
        self._grip = [
            Hand((side * rng.uniform(88, 125), rng.uniform(-60, 20)), -90 + side * rng.uniform(55, 80), self._skin)
            for side in ((-1, 1) if held else ())
        ]
        self._gesture: Callable[[float], np.ndarray] = lambda time: _slide(1 - (time - began) / 0.5)

        def pose(time: float) -> Pose:
            swing = sum(reach * np.sin(2 * np.pi * hertz * time + phase) for reach, hertz, phase in swings)
            tilt, roll, away, turn, across, down = middle + swing + self._gesture(time)
            return sheet_pose(tilt, roll, away, turn_deg=turn, offset_mm=(across, down))

        self._pose = pose
        yield from self._wait(0.5)

    def _leave(self) -> Iterator[Moment]:
        began = self._count / FPS
        self._gesture = lambda time: -_slide((time - began) / 0.4)
        yield from self._wait(0.4)
        self._page, self._grip = None, []
        yield from self._wait(self._rng.choice([0.2, 1.0, 2.5]))

    def _wave(self) -> Iterator[Moment]:
        began, reach = self._count / FPS, self._rng.uniform(-1, 1, 6) * (20, 10, 90, 60, 50, 30)
        self._gesture = lambda time: reach * np.sin(np.pi * np.clip((time - began) / 1.5, 0, 1)) ** 2
        yield from self._wait(1.5)

    def _draw(
        self, easel: DrawingAnimation, start: float, end: float, rest_s: float, first: bool = True
    ) -> Iterator[Moment]:
        def drawing(share: float) -> tuple:
            easel.draw_until(start + share * (end - start))
            return self._holding(easel, 0)

        self._owed = None
        if first:
            yield from self._wait(0.3, lambda share: self._holding(easel, 1 - share))
        yield from self._wait(3 * (end - start), drawing)
        yield from self._wait(rest_s, lambda share: self._holding(easel, 0))

    def _finish(self, easel: DrawingAnimation) -> Iterator[Moment]:
        yield from self._wait(0.4, lambda share: self._holding(easel, share))
        self._drawings += 1
        self._owed = self._drawings

    def _poke(self, rest_s: float) -> Iterator[Moment]:
        at = self._rng.uniform(-40, 40, 2)
        yield from self._wait(0.4, lambda share: ([self._hand(at, 1 - share)], None))
        yield from self._wait(rest_s, lambda share: ([self._hand(at, 0)], None))
        yield from self._wait(0.4, lambda share: ([self._hand(at, share)], None))

    def _put_pen_down(self) -> Iterator[Moment]:
        tool = pen("crayon", _CRAYONS[self._rng.integers(6)]), np.array([*self._rng.uniform(-60, 20, 2), 0])
        yield from self._wait(2, lambda share: ([], tool))

    def _holding(self, easel: DrawingAnimation, away: float) -> tuple:
        hand = self._hand(easel.tip_mm, away)
        return [hand], (easel.pen, np.array([*hand.tip_mm, 0])) if away < 0.6 else None

    def _hand(self, at: np.ndarray, away: float) -> Hand:
        angle = np.radians(self._arm_deg)
        return Hand(tuple(at + 300 * away * np.array([np.cos(angle), np.sin(angle)])), self._arm_deg, self._skin)

    def _wait(self, seconds: float, act: Callable[[float], tuple] = lambda share: ([], None)) -> Iterator[Moment]:
        """`act` takes the share of the time that has passed, and gives the hands and any pen with its tip."""
        frames = round(seconds * FPS)
        for number in range(frames):
            time = self._count / FPS
            hands, tool = act((number + 1) / frames)
            frame = self._webcam.capture(self._page, self._pose, time, hands=self._grip + hands)
            if tool:
                draw_pen(frame, self._camera, self._pose(time), *tool)
            self._count += 1
            yield Moment(frame, time, self._visit, self._owed, self._empty)


def _slide(share: float) -> np.ndarray:
    return np.array([0, 0, 0, 0, _OUT_OF_SIGHT_MM * max(share, 0) ** 2, 0])


def _layers(strokes: Strokes, rng: np.random.Generator) -> list[tuple[Pen, Strokes]]:
    """The strokes somewhere on the sheet in any medium, and now and then coloured in."""
    points = np.vstack(strokes)
    span, middle = np.maximum(np.ptp(points, axis=0), 1), (points.min(axis=0) + points.max(axis=0)) / 2
    scale = rng.uniform(0.4, 0.95) * (DRAWING_MM / span).min()
    center = rng.uniform(-0.4, 0.4, 2) * (DRAWING_MM - scale * span)
    lines = [evenly_spaced((stroke - middle) * (scale, -scale) + center) for stroke in strokes]
    medium = str(rng.choice(list(USUAL_RGB)))
    layers = [(pen(medium, _CRAYONS[rng.integers(5)] if medium == "crayon" else USUAL_RGB[medium]), lines)]
    hull = cv2.convexHull(max(lines, key=len).astype(np.float32))[:, 0]
    if rng.random() < 0.25 and (colouring := hatching(hull, 2.6)):
        layers.append((pen("crayon", _CRAYONS[rng.integers(6)], 1.7), colouring))
    return layers


def _pasted(picture: np.ndarray) -> np.ndarray:
    page = printed_page()
    scale = 0.9 * PX_PER_MM * np.divide(DRAWING_MM, picture.shape[1::-1]).min()
    ink = cv2.resize(picture[..., ::-1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    top, left = (np.subtract(page.shape[:2], ink.shape[:2]) // 2).tolist()
    page[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return page
