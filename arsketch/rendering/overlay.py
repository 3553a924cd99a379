"""The model on the paper, in the camera's frame."""

from dataclasses import replace

import numpy as np

from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part, Placement
from arsketch.models.placement import Puppeteer
from arsketch.rendering.layer import start_layer
from arsketch.rendering.lens import Lens
from arsketch.rendering.shadow import cast_shadow

MOST_SAMPLES = 2e6  # a model that fills the picture gets fewer than four a pixel


class Renderer:
    """Make and use it on the main thread. Raises ArsketchError if there is no OpenGL."""

    def __init__(self) -> None:
        self._puppeteer = Puppeteer()
        # Compile the shaders now, so that a model's first frame is as quick as the rest.
        sighting = Sighting(Pose(np.array([np.pi, 0, 0]), np.array([0, 0, 200])), Camera.pinhole((64, 64), 64))
        self.draw(np.zeros((64, 64, 3), np.uint8), _sampler(), Placement((0, 0), (99, 99), 0), sighting, 1)
        self._puppeteer = Puppeteer()

    def draw(self, frame: np.ndarray, model: Model, placement: Placement, sighting: Sighting, time: float) -> None:
        """Draw the model and its shadow on the (h, w, 3) uint8 BGR frame, in place."""
        stance = self._puppeteer.stance(model, placement, sighting.pose, time)
        camera_from_sheet = sighting.pose.camera_from_sheet
        rotation = camera_from_sheet[:3, :3]
        lens = Lens(replace(sighting.camera, size=(frame.shape[1], frame.shape[0])))
        camera_from_model = camera_from_sheet @ stance.sheet_from_model
        finish = start_layer(model, camera_from_model, rotation @ stance.rotation, lens, 2, MOST_SAMPLES)

        # The key light is up and to the left, so the shadow falls right, and down a sheet that is held up.
        slant = 0.25 * rotation[0, :2] + 0.3 * (1 - stance.upright) * rotation[1, :2]
        shadow = cast_shadow(model, stance.sheet_from_model, slant)
        shadow.lay_on(frame, camera_from_sheet, lens, sighting.mirrored)
        if finish:
            layer = finish()
            (layer.mirrored(frame.shape[1]) if sighting.mirrored else layer).lay_on(frame)


def _sampler() -> Model:
    """A triangle in each kind of material, since a software rasteriser compiles code for each."""
    corners = np.eye(3, dtype=np.float32)
    plain = Part(corners, corners, np.ones((3, 4), np.float32), np.array([[0, 1, 2]]), double_sided=True)
    textured = replace(plain, uv=corners[:, :2], texture=np.full((8, 8, 4), 255, np.uint8))
    return Model((plain, textured))
