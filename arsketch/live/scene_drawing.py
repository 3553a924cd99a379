"""Draws a session's scene on its frame, for the window and the browser alike."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from arsketch.animation import PosedModel
from arsketch.geometry import Sighting
from arsketch.live.controls.actions import Touch
from arsketch.live.session import Session
from arsketch.scene import Scene, SceneObject


class SceneCompositor(Protocol):
    def draw(
        self,
        picture: np.ndarray,
        objects: Sequence[SceneObject],
        posed_models: Sequence[PosedModel],
        sighting: Sighting,
        time: float,
    ) -> list[int]:
        """As `Compositor.draw`."""


def draw_scene(
    compositor: SceneCompositor, picture: np.ndarray, session: Session, scene: Scene, sighting: Sighting
) -> list[Touch]:
    """On the main thread, and in place on the (h, w, 3) uint8 BGR picture. Returns actions for the next frame."""
    try:
        touched = compositor.draw(picture, scene.objects, scene.pose(session.time, sighting), sighting, session.time)
    except Exception as error:  # one broken model must not stop the app
        labels = ", ".join(one.label for one in scene.objects)
        session.clear()
        session.notices.show_and_print(f"The model for {labels} cannot be drawn ({error}). Try another.", True)
        return []
    return [Touch(object_id) for object_id in touched]
