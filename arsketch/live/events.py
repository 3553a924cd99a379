"""What a session tells the code around it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NextCameraRequested:
    """The user wants the next webcam. The frontend owns the source, so it is the one to switch."""


Event = NextCameraRequested
