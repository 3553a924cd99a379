"""The demo as a source of frames: sheets slide in, are drawn on, and move about in front of a cheap webcam."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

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
_CONDITIONS = Conditions(noise=3, focus_hunt_px=0.8, exposure=0.98, shadow=0.3, flicker=0.02, sharpen=0.7)

# Seconds into a shot.
_ARRIVED, _DRAWN, _PRESS, _LEAVING, _SHOT_S = 0.4, 2.1, 2.5, 4.6, 5.0


@dataclass(frozen=True)
class Shot:
    """A drawing, the key that is pressed for it, and how the sheet lies at first and as the model stands."""

    doodle: doodles.Doodle
    key: str
    size_mm: float
    center_mm: tuple[float, float]
    tilts_deg: tuple[float, float]
    turns_deg: tuple[float, float]


SHOTS = (
    Shot(doodles.CAT, "space", 108, (6, 0), (32, 52), (4, -16)),
    Shot(doodles.HOUSE, "space", 100, (-8, 0), (28, 52), (-5, 17)),
    Shot(doodles.TEAPOT, "space", 125, (0, 0), (34, 50), (6, -22)),
    Shot(doodles.AIRPLANE, "space", 140, (0, 0), (28, 46), (-6, 18)),
    Shot(doodles.MONSTER, "d", 108, (0, 0), (30, 50), (4, -9)),
)
FRAMES = round(len(SHOTS) * _SHOT_S * FPS)


class DemoSource:
    """A source that plays as a file does. The next frame is simulated while the app works on this one."""

    name, fps, live = "the simulated camera", FPS, False

    def __init__(self, frames: int | None = None) -> None:
        self._frames = min(frames or FRAMES, FRAMES)
        self._camera = Camera.pinhole(SIZE, _FOCAL_PX)
        self._webcam = Webcam(self._camera, _CONDITIONS, seed=4)
        self._animations: dict[Shot, DrawingAnimation] = {}
        self._count = 0
        self._simulator = ThreadPoolExecutor(1)
        self._next: Future[Frame] | None = None

    @property
    def presses(self) -> dict[int, list[str]]:
        """The keys that the simulated user presses, by frame."""
        keys = {}
        for index, shot in enumerate(SHOTS):
            keys[round(index * _SHOT_S * FPS)] = ["c"]
            keys[round((index * _SHOT_S + _PRESS) * FPS)] = [shot.key]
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
        index = min(int(time / _SHOT_S), len(SHOTS) - 1)
        shot, start = SHOTS[index], index * _SHOT_S
        if shot not in self._animations:
            layers = shot.doodle.layers(shot.size_mm, shot.center_mm)
            self._animations = {shot: DrawingAnimation(printed_page("a4", _PX_PER_MM), _PX_PER_MM, layers)}
        animation, elapsed = self._animations[shot], time - start
        animation.draw_until(float(np.interp(elapsed, [_ARRIVED, _DRAWN], [0, 1])))
        picture = self._webcam.capture(animation.page, lambda when: _pose(shot, when - start), time)
        away = 1 - _smoothstep(elapsed, 0, _ARRIVED) + _smoothstep(elapsed, _DRAWN, _DRAWN + 0.3)
        if away < 1:
            tip = np.append(animation.tip_mm, 0) + away * np.array([330, -120, 50])
            draw_pen(picture, self._camera, _pose(shot, elapsed), animation.pen, tip)
        return Frame(picture, time)


def _smoothstep(time: float, start: float, end: float) -> float:
    fraction = min(max((time - start) / (end - start), 0), 1)
    return fraction * fraction * (3 - 2 * fraction)


def _pose(shot: Shot, elapsed: float) -> Pose:
    shown = _smoothstep(elapsed, _PRESS, _LEAVING)
    tilt = np.interp(_smoothstep(elapsed, _PRESS - 0.1, _PRESS + 1.1), [0, 1], shot.tilts_deg)
    turn = np.interp(shown, [0, 1], shot.turns_deg) + 1.2 * np.sin(1.7 * elapsed)
    to_come = 0 if shot is SHOTS[0] else max(1 - elapsed / _ARRIVED, 0)
    gone = 0 if shot is SHOTS[-1] else max((elapsed - _LEAVING) / (_SHOT_S - _LEAVING), 0)
    slide = _OFF_SCREEN_MM * (to_come**2 - gone**2)
    offset = (20 + slide + 3 * np.sin(1.1 * elapsed), -22 + 1.0 * (tilt - shot.tilts_deg[0]))
    return sheet_pose(tilt, 0, 385, turn_deg=turn, offset_mm=offset)
