"""What a session tells the code around it."""

from dataclasses import dataclass

from arsketch.live.controls.actions import Command
from arsketch.scene import SceneObject


@dataclass(frozen=True)
class ModelAppeared:
    """This is the first frame of the object's model."""

    object: SceneObject


@dataclass(frozen=True)
class SaveRequested:
    """The user wants a photo, a clip or the model. `object` is the selected one, if there is any."""

    command: Command
    object: SceneObject | None


@dataclass(frozen=True)
class NextCameraRequested:
    """The user wants the next webcam. The frontend owns the source, so it is the one to switch."""


Event = ModelAppeared | SaveRequested | NextCameraRequested
