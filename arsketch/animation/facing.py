"""How a model must stand to face the viewer: straight up on a desk, or leaning back on a sheet that is held up."""

import math
from dataclasses import dataclass

from arsketch.animation.easing import smoothstep
from arsketch.geometry import Pose

FULL_LEAN_DEG = 72.0
MAX_EXTRA_LEAN_DEG = 25.0  # on a sheet that tips forwards, where the viewer would otherwise see the model's top


@dataclass(frozen=True)
class Facing:
    """`upright` is 1 on a desk and 0 on a held-up sheet. `heading` is about the sheet's z axis, in radians."""

    upright: float
    lean_deg: float
    heading: float


def face_viewer(center_mm: tuple[float, float], view: Pose) -> Facing:
    # Plain floats: for vectors this short they are several times as quick as arrays.
    rotation = view.rotation
    x, y, z = (-view.tvec @ rotation).tolist()
    to_eye, down = _unit(x - center_mm[0], y - center_mm[1], z), rotation[1].tolist()
    along = sum(a * b for a, b in zip(down, to_eye, strict=True))
    screen_up = _unit(*(along * a - b for a, b in zip(to_eye, down, strict=True)))
    # The normal of a sheet on a desk points up the screen. If it points any other way, the sheet is more likely
    # held up and a little askew, so it must be tilted further before the model stands out of it.
    tilt_up_deg = math.degrees(math.atan2(screen_up[2], to_eye[2]))
    tilt_deg = math.degrees(math.atan2(math.hypot(*to_eye[:2]), to_eye[2]))
    upright = 1 - (1 - smoothstep(3, 48, tilt_up_deg)) * (1 - smoothstep(22, 52, tilt_deg))
    back = [(1 - upright) * screen_up[axis] - upright * to_eye[axis] for axis in (0, 1)]
    lean_deg = (1 - upright) * (FULL_LEAN_DEG + MAX_EXTRA_LEAN_DEG * smoothstep(0, 35, -tilt_up_deg))
    return Facing(upright, lean_deg, math.atan2(-back[0], back[1]))


def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    length = math.hypot(x, y, z) or 1
    return x / length, y / length, z / length
