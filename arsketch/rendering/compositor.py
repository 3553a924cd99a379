"""Makes a scene's models belong in the video: behind hands, in the room's light, and not doubled by their ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.easing import exponential_approach
from arsketch.drawing import Drawing
from arsketch.geometry import Sighting
from arsketch.occlusion.detector import HandDetector
from arsketch.occlusion.ink_fade import InkFade
from arsketch.occlusion.matte import Matte, hand_matte, matte_step
from arsketch.occlusion.page_map import page_map
from arsketch.occlusion.warp import Warp, window
from arsketch.rendering.renderer import Renderer, shadow_slant, start_models
from arsketch.scene import SceneObject
from arsketch.sheet.page_layout import page_layout

REACH_MM = 36  # that a hand may have moved since the detector's last look
FORGET_S = 1.0  # a sheet that was away for this long may be another
BRIGHT_PAPER = 230.0  # paper this bright shows a model in its own colours
MIN_LIGHT, MAX_CAST = 0.15, 0.6  # a model stays visible in the dark, and keeps its colours on tinted paper
MAX_PLAIN_CAST = 0.88  # plain paper may have a colour of its own, which says nothing of the light
LIGHT_S = 0.2  # time constant of a change of light
TOUCH_SHARE, RELEASE_SHARE = 0.04, 0.01  # of a model that a hand covers
_OUTLINE_POINTS = 80
_MARGIN_MM = 18  # round those points: for the model between them, its moving limbs, and its shadow


class Compositor:
    """Draws the frames of one video, in order. `occluder` is the last one's, as `Renderer.render` takes it."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.occluder: np.ndarray | None = None
        self._detector: HandDetector | None = None
        self._sighting: Sighting | None = None
        self._fades: dict[Drawing, InkFade] = {}
        self._canvas: np.ndarray = np.empty((0, 0), np.uint8)
        self._painted = (0, 0, 0, 0)  # the box of the canvas that is not 0
        self._light = [1.0, 1.0, 1.0]
        self._time = -np.inf
        self._held: set[int] = set()

    def draw(
        self,
        picture: np.ndarray,
        objects: Sequence[SceneObject],
        posed_models: Sequence[PosedModel],
        sighting: Sighting,
        time: float,
    ) -> list[int]:
        """Draw each object's posed model on the clean (h, w, 3) uint8 BGR picture, in place.

        Returns the ids of the objects that a hand has just begun to touch.
        """
        warp = Warp(sighting, (picture.shape[1], picture.shape[0]))
        elapsed_s, self._time = time - self._time, time
        drawings = [one.drawing for one in objects]
        earlier_sighting, self._sighting = self._sighting, sighting
        if self._detector is None or not 0 <= elapsed_s < FORGET_S or _has_new_frame(sighting, earlier_sighting):
            self._detector = HandDetector(page_map(page_layout(sighting.page_mm)), drawings)
            self._detector.update(picture, warp, time)
            elapsed_s = np.inf
        detector = self._detector
        light = _model_light(detector.paper_bgr, MAX_PLAIN_CAST if sighting.page_mm else MAX_CAST)
        share = exponential_approach(elapsed_s, LIGHT_S)
        red, green, blue = self._light = [
            now + share * (new - now) for now, new in zip(self._light, light, strict=True)
        ]
        self.renderer.warm_up()
        finish = start_models(picture, posed_models, sighting, (red, green, blue))

        detector.colorless.know(drawings)
        detector.update(picture, warp, time)
        self._fades = ink_fades(objects, self._fades)
        matte, covered = self._hands(picture, warp, detector, posed_models)
        self.occluder = self._canvas if matte else None
        for fade in self._fades.values():
            if detector.exposure:
                fade.spare_new_strokes(picture, warp, detector.exposure, time)
            fade.apply(picture, warp, self.occluder, time)
        finish(matte)

        earlier = self._held
        self._held = {
            one.id
            for one, share in zip(objects, covered, strict=True)
            if share > (RELEASE_SHARE if one.id in earlier else TOUCH_SHARE)
        }
        return sorted(self._held - earlier)

    def _hands(
        self, picture: np.ndarray, warp: Warp, detector: HandDetector, posed_models: Sequence[PosedModel]
    ) -> tuple[Matte | None, list[float]]:
        """The occluder, worked out only where hands meet what is drawn, and the share of each model under it."""
        if detector.hull is None or not posed_models:
            return None, [0] * len(posed_models)
        outlines = [_outline(posed) for posed in posed_models]
        slants = [shadow_slant(posed, warp.camera_from_sheet) for posed in posed_models]
        shadows = [
            points[::2] @ [(1, 0, 0), (0, 1, 0), (x, y, 0)] for points, (x, y) in zip(outlines, slants, strict=True)
        ]
        parts = [*outlines, *shadows, *(fade.corners for fade in self._fades.values()), detector.hull]
        pixels = warp.pixels(np.concatenate(parts))
        drawn, hull = pixels[: -len(detector.hull)], pixels[-len(detector.hull) :]
        margin, reach = _MARGIN_MM * warp.px_per_mm, REACH_MM * warp.px_per_mm
        low = np.maximum(drawn.min(axis=0) - margin, hull.min(axis=0) - reach)
        high = np.minimum(drawn.max(axis=0) + margin, hull.max(axis=0) + reach)
        if not (box := warp.box(low.tolist(), high.tolist(), matte_step(warp))):
            return None, [0] * len(posed_models)
        if self._canvas.shape != picture.shape[:2]:  # kept, since fresh memory is slow to touch
            self._canvas = np.zeros(picture.shape[:2], np.uint8)
        self._canvas[window(self._painted)] = 0
        matte = Matte.around(hand_matte(picture, warp, box, detector), *box[:2])
        self._canvas[window(matte.box)], self._painted = matte.alpha, matte.box
        on_models = drawn[: len(outlines) * _OUTLINE_POINTS].astype(np.float32).reshape(len(outlines), -1, 2)
        return matte, (cv2.remap(self._canvas, on_models, None, cv2.INTER_NEAREST).mean(axis=1) / 255).tolist()


def _has_new_frame(sighting: Sighting, earlier: Sighting | None) -> bool:
    """Whether it is another page, or a plain page whose sheet frame has been stretched, corrected or turned upright."""
    if earlier is None or (sighting.page_id, sighting.page_mm) != (earlier.page_id, earlier.page_mm):
        return True
    if len(sighting.corrections) != len(earlier.corrections):
        return True
    return bool(sighting.page_mm and sighting.pose.rotation[:, 0] @ earlier.pose.rotation[:, 0] < 0.5)


def ink_fades(objects: Sequence[SceneObject], earlier: dict[Drawing, InkFade]) -> dict[Drawing, InkFade]:
    """A fade for each drawing that stands up itself. Those that had one `earlier` keep it."""
    return {
        one.drawing: earlier.get(one.drawing) or InkFade(one.drawing, one.placement.born)
        for one in objects
        if one.result.inflation
    }


def _model_light(paper_bgr: np.ndarray, max_cast: float) -> list[float]:
    """Red, green and blue factors for a model's pixel values."""
    paper_rgb = paper_bgr[::-1].tolist()
    brightest = max(*paper_rgb, 1)
    level = min(max(brightest / BRIGHT_PAPER, MIN_LIGHT), 1)
    return [level * max(channel / brightest, max_cast) for channel in paper_rgb]


def _outline(posed: PosedModel) -> np.ndarray:
    """(_OUTLINE_POINTS, 3) float sheet points, spread over the model at rest."""
    points = posed.model.surface[0]
    points = points[:, :: points.shape[1] // _OUTLINE_POINTS][:, :_OUTLINE_POINTS]
    return points.T @ posed.sheet_from_model[:3, :3].T + posed.sheet_from_model[:3, 3]
