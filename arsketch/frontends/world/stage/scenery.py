"""The landscape. It is rendered once, as the panorama, and each frame shows a part of that picture."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.easing import exponential_approach, smoothstep
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.camera import Shot
from arsketch.frontends.world.stage.impostors import Billboard, Impostor, start_impostors
from arsketch.io.files import ASSETS, damaged_install
from arsketch.models import Model
from arsketch.models.formats.gltf import read_gltf
from arsketch.models.formats.limits import ModelFiles, UnusableModel
from arsketch.rendering.layer import Layer, start_layer
from arsketch.rendering.lens import Lens

DETAIL, MAX_DETAIL = 2.0, 3.0  # the panorama's pixels to one of the picture's, for close-ups; and to one of its own
CLOUDS = [(230, 185, 19, 3.0), (720, 170, 14, 2.0), (1010, 205, 10, 4.0)]  # column, row, scale, pixels a second
SAILS_DEG_PER_S = 28
COARSE = 0.625  # the scale of a copy for wide views, which is quicker to read
STRIPS = 5  # drawn one by one, which keeps the framebuffer small
MARGIN = 20  # round each strip, since Mesa miscolours a triangle that is cut by a corner of the picture
MAX_STRIP_SAMPLES = 2.4e6


def scenery_path(name: str) -> Path:
    return ASSETS / "world" / f"{name}.glb"


@cache
def scenery_model(name: str) -> Model:
    """In the world's units, unlike a model from `load_model`."""
    try:
        parts = read_gltf(ModelFiles(scenery_path(name)))[0]
    except (OSError, ValueError, UnusableModel) as error:
        raise damaged_install(scenery_path(name)) from error
    return Model(tuple(part.remeshed(lambda values: values, part.faces) for part in parts))


class Scenery:
    def __init__(self) -> None:
        self._detail = 0.0
        self._panoramas: list[tuple[float, np.ndarray]] = []  # each with its detail, the coarser first
        self._impostors: list[Impostor] = []
        self._cloudiness, self._time = 1.0, 0.0

    def prepare(self, size: tuple[int, int]) -> None:
        """Render it, unless it is fine enough already for pictures of this width and height."""
        detail = min(DETAIL * max(np.divide(size, geo.PANORAMA)), MAX_DETAIL)
        if detail > 1.2 * self._detail:
            self._detail, fine = detail, _render_panorama(detail)
            self._panoramas = [(COARSE * detail, cv2.resize(fine, None, fx=COARSE, fy=COARSE)), (detail, fine)]
            posed = [PosedModel(scenery_model(name), np.eye(4), np.eye(3), 1) for name in ("cloud", "sails")]
            self._impostors = start_impostors(posed, [detail * geo.pixels_per_unit(z) for z in (-60.0, -30.0)])()

    def picture(self, shot: Shot, time: float, in_the_sky: int) -> np.ndarray:
        """(h, w, 3) uint8 BGR. Its clouds make way for the drawings `in_the_sky`.

        It uses no OpenGL, so it can run while the driver draws.
        """
        detail, panorama = self._panoramas[0 if shot.zoom <= self._panoramas[0][0] else 1]
        step = detail / shot.zoom
        matrix = np.array([[step, 0, shot.left * detail], [0, step, shot.top * detail]])
        matrix[:, 2] += step / 2 - 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = cv2.warpAffine(panorama, matrix, shot.size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

        wanted = 1 - smoothstep(1, 6, in_the_sky)
        self._cloudiness += exponential_approach(time - self._time, 0.7) * (wanted - self._cloudiness)
        self._time = time
        cloud, sails = self._impostors
        for column, row, scale, speed in CLOUDS if self._cloudiness > 0.02 else ():
            at = Billboard(*shot.pixels((column + speed * time + 90) % 1460 - 90, row), scale * shot.zoom)
            if layer := cloud.layer(at, shot.size):
                Layer(layer.box, cv2.convertScaleAbs(layer.pixels, alpha=self._cloudiness)).composite(picture)
        at_hub = geo.pixels_per_unit(geo.WINDMILL_HUB[2]) * shot.zoom
        at = Billboard(*shot.pixels(*geo.project(*geo.WINDMILL_HUB)), at_hub, -SAILS_DEG_PER_S * time % 90)
        if layer := sails.layer(at, shot.size):
            layer.composite(picture)
        return picture


def _render_panorama(detail: float) -> np.ndarray:
    width, height = (math.ceil(detail * side) for side in geo.PANORAMA)
    panorama = np.zeros((height, width, 3), np.uint8)
    posed = PosedModel(scenery_model("landscape"), np.eye(4), np.eye(3), 1)
    rows, margin = math.ceil(height / STRIPS), round(MARGIN * detail)
    for top in range(0, height, rows):
        strip = panorama[top : top + rows]
        padded = np.zeros((len(strip) + 2 * margin, width + 2 * margin, 3), np.uint8)
        lens = Lens(geo.camera_for(-MARGIN, top / detail - MARGIN, detail, padded.shape[1::-1]))
        if finish := start_layer([posed], geo.CAMERA_FROM_WORLD, lens, 2, MAX_STRIP_SAMPLES):
            finish().composite(padded)
        strip[:] = padded[margin:-margin, margin:-margin]
    return cv2.GaussianBlur(panorama, (3, 3), 0.6)
