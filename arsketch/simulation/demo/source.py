"""The demo as a source of frames: sheets slide in, are drawn on, and move about in front of a cheap webcam."""

from bisect import bisect_right
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from arsketch.animation.easing import smoothstep
from arsketch.geometry import Camera, Pose
from arsketch.simulation import Conditions, Webcam, printed_page, sheet_pose
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.drawing_animation import DrawingAnimation, draw_pen
from arsketch.video import Frame

FPS = 24.0
SIZE = (1280, 720)
_FOCAL_PX = 1050  # not the app's guess for a typical webcam: the tracker has to work it out
_PX_PER_MM = 4
_OFF_SCREEN_MM = 450
_PEN_DIRECTION = np.array([0.35, -0.82, 0.45])  # towards the artist, clear of the models
_CONDITIONS = Conditions(noise=3, focus_hunt_px=0.8, exposure=0.98, shadow=0.3, flicker=0.02, sharpen=0.7)

_SLIDE_S = 0.4  # a sheet comes and goes in this time, and so does the pen
_TILT_S, _TURN_S = 1.2, 2.1  # how long the sheet moves after the first key


@dataclass(frozen=True)
class Round:
    """What is drawn between two times of a shot, and the key that is pressed once the pen has gone."""

    things: tuple[doodles.Drawn, ...]
    start_s: float = _SLIDE_S
    end_s: float = 2.1
    key: str = "space"

    @property
    def press_s(self) -> float:
        return self.end_s + _SLIDE_S


@dataclass(frozen=True)
class Shot:
    """One sheet, and how it lies at first and as its models stand."""

    rounds: tuple[Round, ...]
    tilts_deg: tuple[float, float]
    turns_deg: tuple[float, float]
    seconds: float = 5.0


SHOTS = (
    Shot((Round(((doodles.CAT, 108, (6, 0)),)),), (32, 52), (4, -16)),
    Shot((Round(((doodles.TEAPOT, 125, (0, 0)),)),), (34, 50), (6, -22)),
    Shot((Round(((doodles.AIRPLANE, 140, (0, 0)),)),), (28, 46), (-6, 18)),
    Shot((Round(((doodles.MONSTER, 108, (0, 0)),), key="d"),), (30, 50), (4, -9)),
    Shot((Round(doodles.PICTURE[:-1], end_s=3.1), Round(doodles.PICTURE[-1:], 5.5, 6.6)), (34, 44), (-4, 3), 15),
)
_STARTS_S = list(accumulate((shot.seconds for shot in SHOTS), initial=0.0))
FRAMES = round(_STARTS_S[-1] * FPS)


class DemoSource:
    """A source that plays as a file does. The next frame is simulated while the app works on this one."""

    name, fps, live = "the simulated camera", FPS, False

    def __init__(self, frames: int | None = None, language: str = "en") -> None:
        self._frames = min(frames or FRAMES, FRAMES)
        self._language = language
        self._camera = Camera.pinhole(SIZE, _FOCAL_PX)
        self._webcam = Webcam(self._camera, _CONDITIONS, seed=4)
        self._animations: dict[Round, DrawingAnimation] = {}
        self._count = 0
        self._simulator = ThreadPoolExecutor(1)
        self._next: Future[Frame] | None = None

    @property
    def presses(self) -> dict[int, list[str]]:
        """The keys that the simulated user presses, by frame."""
        keys = {}
        for start, shot in zip(_STARTS_S, SHOTS, strict=False):
            keys[round(start * FPS)] = ["c"]
            keys |= {round((start + one.press_s) * FPS): [one.key] for one in shot.rounds}
        return keys

    def read(self) -> Frame:
        if self._count >= self._frames:
            raise EOFError
        frame = self._next.result() if self._next else self.shoot(0.0)
        self._count += 1
        self._next = self._simulator.submit(self.shoot, self._count / FPS)
        return frame

    def close(self) -> None:
        self._simulator.shutdown()

    def shoot(self, time: float) -> Frame:
        """The frame at `time`, which must not go back within a shot."""
        index = min(bisect_right(_STARTS_S, time), len(SHOTS)) - 1
        shot, start = SHOTS[index], _STARTS_S[index]
        elapsed, page = time - start, None
        for current in [one for one in shot.rounds if one.start_s - _SLIDE_S <= elapsed]:
            if current not in self._animations:
                blank = printed_page("a4", _PX_PER_MM, self._language) if page is None else page
                self._animations = {one: kept for one, kept in self._animations.items() if one in shot.rounds}
                self._animations[current] = DrawingAnimation(blank, _PX_PER_MM, doodles.layers_of(current.things))
            animation = self._animations[current]
            animation.draw_until(float(np.interp(elapsed, [current.start_s, current.end_s], [0, 1])))
            page = animation.page
        picture = self._webcam.capture(page, lambda when: _pose(shot, when - start), time)
        arrived = smoothstep(current.start_s - _SLIDE_S, current.start_s, elapsed)
        away = 1 - arrived + smoothstep(current.end_s, current.end_s + 0.3, elapsed)
        if away < 1:
            tip = np.append(animation.tip_mm, 0) + away * np.array([150, -230, 30])
            draw_pen(picture, self._camera, _pose(shot, elapsed), animation.pen, tip, _PEN_DIRECTION)
        return Frame(picture, time)


def _pose(shot: Shot, elapsed: float) -> Pose:
    since_key = elapsed - shot.rounds[0].press_s
    tilt = np.interp(smoothstep(0, _TILT_S, since_key + 0.1), [0, 1], shot.tilts_deg)
    turn = np.interp(smoothstep(0, _TURN_S, since_key), [0, 1], shot.turns_deg) + 1.2 * np.sin(1.7 * elapsed)
    to_come = 0 if shot is SHOTS[0] else max(1 - elapsed / _SLIDE_S, 0)
    gone = 0 if shot is SHOTS[-1] else max(1 - (shot.seconds - elapsed) / _SLIDE_S, 0)
    slide = _OFF_SCREEN_MM * (to_come**2 - gone**2)
    offset = (20 + slide + 3 * np.sin(1.1 * elapsed), -22 + 1.0 * (tilt - shot.tilts_deg[0]))
    return sheet_pose(tilt, 0, 385, turn_deg=turn, offset_mm=offset)
