"""The model on the paper, in the camera's frame."""

from dataclasses import replace

import numpy as np

from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part, Placement
from arsketch.models.placement import Puppeteer, Stance
from arsketch.rendering.context import import_ahead
from arsketch.rendering.layer import start_layer
from arsketch.rendering.lens import Lens
from arsketch.rendering.shadow import cast_shadow

MAX_SAMPLES = 2e6  # a model that fills the picture gets fewer than four a pixel


class Renderer:
    """Draws on the main thread. Making one is instant, on any thread: OpenGL starts in `warm_up`."""

    def __init__(self) -> None:
        self._puppeteer = Puppeteer()
        self._warm = False
        self._imports = import_ahead()

    def warm_up(self, wait: bool = True) -> None:
        """Start OpenGL and compile the shaders, so that a model's first frame is as quick as the rest.

        Without `wait` it does nothing until the libraries have loaded in the background, so a frame loop can
        call it on every frame. Raises ArsketchError if there is no OpenGL.
        """
        if self._warm or (self._imports.is_alive() and not wait):
            return
        self._imports.join()
        head_on = Sighting(Pose(np.array([np.pi, 0, 0]), np.array([0, 0, 200])), Camera.pinhole((64, 64), 64))
        model = _sampler()
        stance = Puppeteer().stance(model, Placement((0, 0), (99, 99), 0), head_on.pose, 1)
        _draw(np.zeros((64, 64, 3), np.uint8), model, stance, head_on)
        self._warm = True

    def draw(self, frame: np.ndarray, model: Model, placement: Placement, sighting: Sighting, time: float) -> None:
        """Draw the model and its shadow on the (h, w, 3) uint8 BGR frame, in place."""
        self.warm_up()
        _draw(frame, model, self._puppeteer.stance(model, placement, sighting.pose, time), sighting)


def _draw(frame: np.ndarray, model: Model, stance: Stance, sighting: Sighting) -> None:
    camera_from_sheet = sighting.pose.camera_from_sheet
    rotation = camera_from_sheet[:3, :3]
    lens = Lens(replace(sighting.camera, size=(frame.shape[1], frame.shape[0])))
    camera_from_model = camera_from_sheet @ stance.sheet_from_model
    finish = start_layer(model, camera_from_model, rotation @ stance.rotation, lens, 2, MAX_SAMPLES)

    # The key light is up and to the left, so the shadow falls right, and down a sheet that is held up.
    slant = 0.25 * rotation[0, :2] + 0.3 * (1 - stance.upright) * rotation[1, :2]
    shadow = cast_shadow(model, stance.sheet_from_model, slant)
    shadow.lay_on(frame, camera_from_sheet, lens, sighting.mirrored)
    if finish:
        layer = finish().softened()
        (layer.mirrored(frame.shape[1]) if sighting.mirrored else layer).lay_on(frame)


def _sampler() -> Model:
    """A triangle in each kind of material, since a software rasteriser compiles code for each."""
    corners = np.eye(3, dtype=np.float32)
    plain = Part(corners, corners, np.ones((3, 4), np.float32), np.array([[0, 1, 2]]), double_sided=True)
    textured = replace(plain, uv=corners[:, :2], texture=np.full((8, 8, 4), 255, np.uint8))
    return Model((plain, textured))
