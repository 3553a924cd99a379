"""What `App.step` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from arsketch.geometry import Camera, Sighting
from arsketch.live.events import Event, ModelAppeared
from arsketch.scene import Scene, SceneObject
from arsketch.ui.screen import Screen

if TYPE_CHECKING:
    from arsketch.recognition import Guess

LOG_VERSION = 1


@dataclass(frozen=True, eq=False)
class Step:
    """One finished frame. `picture` is (h, w, 3) uint8 BGR, `screen` has its words, and `ms` has wall times."""

    picture: np.ndarray
    sighting: Sighting | None
    camera: Camera
    scene: Scene
    screen: Screen
    events: tuple[Event, ...]
    ms: dict[str, float]

    @property
    def objects(self) -> tuple[SceneObject, ...]:
        """Every thing on the sheet."""
        return self.scene.objects

    @property
    def label(self) -> str | None:
        """The selected object's category, or "drawing" where the drawing is shown as itself."""
        return self.scene.selected.label if self.scene.selected else None

    @property
    def guesses(self) -> "list[Guess]":
        """For the selected object, best first."""
        return self.scene.selected.result.guesses if self.scene.selected else []

    @property
    def appeared(self) -> bool:
        """Whether this is a model's first frame."""
        return bool(self.scene.objects) and any(isinstance(event, ModelAppeared) for event in self.events)

    def record(self, frame: int) -> dict[str, Any]:
        """Its line in the log."""
        pose = self.sighting.pose if self.sighting else None
        return {
            "frame": frame,
            "rvec": pose.rvec.tolist() if pose else None,
            "tvec": pose.tvec.tolist() if pose else None,
            "label": self.label,
            "objects": [
                {"id": one.id, "label": one.label, "center_mm": [round(mm, 1) for mm in one.center_mm]}
                for one in self.objects
            ],
            "camera_matrix": self.camera.matrix.tolist(),
            "ms": {stage: round(ms, 3) for stage, ms in self.ms.items()},
            "mirrored": bool(self.sighting and self.sighting.mirrored),
            "version": LOG_VERSION,
        }
