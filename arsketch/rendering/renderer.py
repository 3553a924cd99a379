"""Draws models on the paper in a camera frame."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from arsketch.animation import Animator, Placement, PosedModel
from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.io.arguments import BgrImage, checked, is_image
from arsketch.models import Model, Part
from arsketch.models.rigging.rig import Rig, Skeleton
from arsketch.occlusion.masks import blend
from arsketch.occlusion.matte import Matte
from arsketch.occlusion.warp import window
from arsketch.rendering.context import start_imports
from arsketch.rendering.layer import FULL_LIGHT, start_layer
from arsketch.rendering.lens import Lens
from arsketch.rendering.shadow import cast_shadow

SUPERSAMPLING = 2
MAX_SAMPLES = 2e6  # models that fill the picture get fewer than four a pixel
MAX_ANIMATORS = 64  # that `draw` remembers


class Renderer:
    """Draws on the main thread. Making one is instant, on any thread: OpenGL starts in `warm_up`."""

    @checked
    def __init__(self) -> None:
        self._animators: dict[float, Animator] = {}  # by time of birth, least recently drawn first
        self._warm = False
        self._imports = start_imports()

    def warm_up(self, wait: bool = True) -> None:
        """Start OpenGL and compile the shaders, so that a model's first frame is as quick as the rest.

        Without `wait` it does nothing until the libraries have loaded in the background, so a frame loop can
        call it on every frame. Raises ArsketchError if there is no OpenGL.
        """
        if self._warm or (self._imports.is_alive() and not wait):
            return
        self._imports.join()
        head_on = Sighting(Pose(np.array([np.pi, 0, 0]), np.array([0, 0, 200])), Camera.pinhole((64, 64), 64))
        posed = Animator(_warm_up_model(), Placement((0, 0), (99, 99), 0)).pose(1, head_on.pose)
        skinned = replace(posed, joint_matrices=np.eye(4, dtype=np.float32)[None])
        start_models(np.zeros((64, 64, 3), np.uint8), [posed, skinned], head_on)(None)
        self._warm = True

    @checked
    def render(
        self,
        frame: BgrImage,
        posed_models: Sequence[PosedModel],
        sighting: Sighting,
        occluder: np.ndarray | None = None,
        light: tuple[float, float, float] = FULL_LIGHT,
    ) -> None:
        """Draw the models, which hide each other, and their shadows on the (h, w, 3) uint8 BGR frame, in place.

        `occluder` is (h, w) uint8: 255 where something real, such as a hand, is in front of them, and 0 elsewhere.
        `light` scales their red, green and blue, to suit a dim or coloured room.
        """
        if occluder is not None and not (is_image(occluder, ()) and occluder.shape == frame.shape[:2]):
            raise ArsketchError(f"The occluder must be a {frame.shape[:2]} uint8 array, the size of the frame.")
        self.warm_up()
        start_models(frame, posed_models, sighting, light)(None if occluder is None else Matte.around(occluder))

    @checked
    def draw(self, frame: BgrImage, model: Model, placement: Placement, sighting: Sighting, time: float) -> None:
        """Animate and render one model. Calls with the same `placement.born` continue one animation."""
        animator = self._animators.pop(placement.born, None) or Animator(model, placement)
        self._animators[placement.born] = animator
        if len(self._animators) > MAX_ANIMATORS:
            del self._animators[next(iter(self._animators))]
        animator.model = model
        animator.jump_to(placement)
        self.render(frame, [animator.pose(time, sighting.pose)], sighting)


def start_models(
    frame: np.ndarray,
    posed_models: Sequence[PosedModel],
    sighting: Sighting,
    light: tuple[float, float, float] = FULL_LIGHT,
) -> Callable[[Matte | None], None]:
    """`Renderer.render` in two halves, so that the caller can work out the occluder while the driver draws.

    Returns the second half, which takes the occluder. Only that one changes the frame.
    """
    camera_from_sheet = sighting.pose.camera_from_sheet
    lens = Lens(sighting.camera, (frame.shape[1], frame.shape[0]))
    finish_layer = start_layer(posed_models, camera_from_sheet, lens, SUPERSAMPLING, MAX_SAMPLES, light)

    def finish(occluder: Matte | None) -> None:
        real = frame[window(occluder.box)].copy() if occluder else frame
        for posed in posed_models:
            slant = shadow_slant(posed, camera_from_sheet)
            shadow = cast_shadow(posed.model, posed.sheet_from_model, slant, posed.joint_matrices)
            shadow.composite(frame, camera_from_sheet, lens, sighting.mirrored)
        if finish_layer:
            layer = finish_layer().softened()
            (layer.mirrored(frame.shape[1]) if sighting.mirrored else layer).composite(frame)
        if occluder:
            blend(frame[window(occluder.box)], real, occluder.alpha)

    return finish


def shadow_slant(posed: PosedModel, camera_from_sheet: np.ndarray) -> np.ndarray:
    """For `cast_shadow`. The key light is up and to the left, so it is to the right, and down a held-up sheet."""
    screen_right, screen_down = camera_from_sheet[:2, :2]
    return 0.25 * screen_right + 0.3 * (1 - posed.upright) * screen_down


def _warm_up_model() -> Model:
    """A triangle in each kind of material, since a software rasteriser compiles code for each."""
    corners = np.eye(3, dtype=np.float32)
    plain = Part(corners, corners, np.ones((3, 4), np.float32), np.array([[0, 1, 2]]), double_sided=True)
    plain = replace(plain, joints=np.zeros((3, 4), int), weights=np.full((3, 4), 0.25, np.float32))
    textured = replace(plain, uv=corners[:, :2], texture=np.full((8, 8, 4), 255, np.uint8))
    return Model((plain, textured), rig=Rig(Skeleton(("body",), np.array([-1]), corners[:1])))
