"""A cheap webcam, pointed at a page on a desk."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.io.arguments import checked
from arsketch.sheet import PAPERS_MM
from arsketch.simulation.conditions import Conditions
from arsketch.simulation.optics import GRID_PX, Optics, drifting
from arsketch.simulation.page import page_from_sheet
from arsketch.simulation.poses import Motion
from arsketch.simulation.scenery import TO_LINEAR, Hand, desk, smooth_noise

_DESK_STYLES = 4
_INK_REFLECTANCE = 0.045
_PAGE_TO_LINEAR = np.round(255 * _INK_REFLECTANCE + TO_LINEAR * (1 - _INK_REFLECTANCE)).astype(np.uint8)
_FROM_LINEAR = np.round(255 * np.sqrt(np.arange(256) / 255)).astype(np.uint8)
_BORDER_PX = 8
_NOISE_MARGIN_PX = 128
_NOISE_UNIT = 28
_FOCUS_HUNT_PERIOD_S = 4.0
_EXPOSURE_LAG_S = 0.4


class Webcam:
    """The same camera, conditions, seed and calls always give the same frames.

    `background` is an (h, w, 3) uint8 BGR picture of any size, which fills the view in place of the wooden desk.
    """

    @checked
    def __init__(
        self, camera: Camera, conditions: Conditions | None = None, seed: int = 0, background: np.ndarray | None = None
    ) -> None:
        self.camera = camera
        self.conditions = conditions or Conditions()
        self._optics = Optics(camera)
        self._rng = rng = np.random.default_rng(seed)
        if background is None:
            self._desk = desk(camera.size, seed % _DESK_STYLES)
        else:
            self._desk = cv2.cvtColor(cv2.LUT(cv2.resize(background, camera.size), TO_LINEAR), cv2.COLOR_BGR2BGRA)
        self._curl = self.conditions.curl_mm * _direction(rng.normal(0, 0.5))
        self._drift = self.conditions.drift_mm_s * np.append(_direction(rng.uniform(0, 2 * np.pi)), 0)
        self._hunt_phase = rng.random()
        self._light, self._glare = _lighting(camera.size, self.conditions, rng)
        self._metered: tuple[float, float] | None = None  # time and gain

    @checked
    def capture(
        self,
        page: np.ndarray | None,
        pose: Pose | Motion,
        time: float = 0.0,
        *,
        hands: Sequence[Hand] = (),
        others: Sequence[tuple[np.ndarray, Pose]] = (),
        px_per_mm: float | None = None,
    ) -> np.ndarray:
        """One (h, w, 3) uint8 BGR frame.

        `page` is (h, w, 3) uint8 BGR, a whole A4 or Letter page in landscape at any resolution, or None for
        no page. Give `pose` as a function of time to get motion blur and rolling shutter. The ground truth
        is the pose at `time`: mid-exposure for the row through the sheet's centre. `others` lie underneath.
        With `px_per_mm`, which then holds for the `others` too, pages may have any size.
        """
        conditions = self.conditions
        canvas = self._desk.copy()
        for other, other_pose in others:
            trace = self._optics.trace(drifting(other_pose, time, np.zeros(3)), time, 0, 0, np.zeros(2))
            self._optics.paint(canvas, *_page_texture(other, px_per_mm), trace)
        motion = pose if callable(pose) else drifting(pose, time, self._drift)
        trace = self._optics.trace(motion, time, conditions.shutter_s, conditions.readout_s, self._curl)
        if page is not None:
            self._optics.paint(canvas, *_page_texture(page, px_per_mm), trace)
        for hand in hands:
            self._optics.paint(canvas, hand.sprite(), np.linalg.inv(hand.sheet_from_sprite), trace)

        hunting = max(0.0, np.sin(2 * np.pi * (time / _FOCUS_HUNT_PERIOD_S + self._hunt_phase))) ** 6
        blur_px = max(0.1, conditions.blur_px + conditions.focus_hunt_px * hunting)
        scene = cv2.GaussianBlur(cv2.cvtColor(canvas, cv2.COLOR_BGRA2BGR), (0, 0), blur_px)
        return self._process(self._expose(scene, time))

    def _expose(self, scene: np.ndarray, time: float) -> np.ndarray:
        conditions = self.conditions
        # Auto-exposure opens up, slowly, when more of the dark desk shows.
        gain = float(np.clip((130 / max(scene[::32, ::32].mean(), 1)) ** 0.3, 0.85, 1.25))
        if self._metered and time > self._metered[0]:
            gain += (self._metered[1] - gain) * np.exp((self._metered[0] - time) / _EXPOSURE_LAG_S)
        self._metered = (time, gain)
        rows = np.linspace(0, 1, len(self._light))[:, None, None]
        bands = 1 + conditions.flicker * np.sin(2 * np.pi * 100 * (time + rows * conditions.readout_s))
        light = cv2.resize((self._light * (200 * bands)).clip(0, 255).astype(np.uint8), self.camera.size)
        lit = cv2.multiply(scene, light, scale=conditions.exposure * gain / 200)
        return cv2.LUT(lit if self._glare is None else cv2.add(lit, self._glare), _FROM_LINEAR)

    def _process(self, frame: np.ndarray) -> np.ndarray:
        """The sensor's noise, then the camera's own image processing."""
        conditions = self.conditions
        if conditions.noise:
            x, y = self._rng.integers(_NOISE_MARGIN_PX, size=2)
            noise = _noise(self.camera.size)[y : y + frame.shape[0], x : x + frame.shape[1]]
            weight = conditions.noise / _NOISE_UNIT * self._rng.choice([-1, 1])
            frame = cv2.addWeighted(frame, 1, noise, weight, -128 * weight)
        if conditions.sharpen:
            frame = cv2.addWeighted(
                frame, 1 + conditions.sharpen, cv2.GaussianBlur(frame, (5, 5), 0), -conditions.sharpen, 0
            )
        if conditions.mirrored:
            frame = cv2.flip(frame, 1)
        if conditions.jpeg_quality is not None:
            packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, conditions.jpeg_quality])[1]
            frame = cv2.imdecode(packed, cv2.IMREAD_COLOR)
        return frame


def _direction(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def _page_texture(page: np.ndarray, px_per_mm: float | None) -> tuple[np.ndarray, np.ndarray]:
    """The page as BGRA in linear light, and the transform from the sheet frame to it."""
    height, width = page.shape[:2]
    paper = min(PAPERS_MM.values(), key=lambda size: abs(size[0] / size[1] - width / height))
    texture = cv2.cvtColor(cv2.LUT(page, _PAGE_TO_LINEAR), cv2.COLOR_BGR2BGRA)
    texture = cv2.copyMakeBorder(texture, *[_BORDER_PX] * 4, cv2.BORDER_CONSTANT, value=0)
    return texture, page_from_sheet(texture.shape, px_per_mm or width / paper[0])


def _lighting(
    size: tuple[int, int], conditions: Conditions, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray | None]:
    """Light as a small (h, w, 3) float map, and glare as (h, w, 3) uint8 or None."""
    small = (max(size[0] // GRID_PX, 2), max(size[1] // GRID_PX, 2))
    x, y = np.meshgrid(*(np.linspace(-side, side, side) / max(small) for side in small))
    across = np.dstack([x, y]) @ _direction(rng.uniform(0, 2 * np.pi)) + 0.1 * smooth_noise(rng, (5, 3), small)
    cast = 0.5 + 0.5 * np.tanh((across - rng.uniform(-0.1, 0.4)) / rng.uniform(0.03, 0.3))
    shade = (1 - conditions.shadow * cast) * (1 - 0.5 * conditions.shadow * (x**2 + y**2))
    light = shade[..., None] * (1 + conditions.warmth * np.array([-1, 0, 1]))
    if not conditions.glare:
        return light, None
    center_x, center_y = rng.uniform(-0.35, 0.35, 2)
    spot = conditions.glare * np.exp(-((x - center_x) ** 2 + (y - center_y) ** 2) / rng.uniform(0.15, 0.3) ** 2)
    return light, cv2.cvtColor(cv2.convertScaleAbs(cv2.resize(spot, size), alpha=255), cv2.COLOR_GRAY2BGR)


@lru_cache(maxsize=4)
def _noise(size: tuple[int, int]) -> np.ndarray:
    """Sensor noise, a little larger than the picture. Demosaicing makes it clump, and mostly grey."""
    rng = np.random.default_rng(0)
    shape = (size[1] + _NOISE_MARGIN_PX, size[0] + _NOISE_MARGIN_PX)
    grey, color = (rng.standard_normal((*shape, depth), dtype=np.float32) for depth in (1, 3))
    grain = cv2.GaussianBlur(grey + 0.6 * color, (3, 3), 0.5)
    return (128 + grain * (_NOISE_UNIT / grain.std())).round().clip(0, 255).astype(np.uint8)
