"""Recognises camera files that are for another lens model than OpenCV's standard one.

Such a file has the same matrix and much the same list of coefficients, so using it would silently give wrong poses.
"""

import re
from typing import Any

import numpy as np

_STANDARD = re.compile(r"plumbbob|rationalpolynomial|radtan|radialtangential|brownconrady|(full)?opencv|pinhole|none")
# The names that OpenCV, ROS, Kalibr, COLMAP and CamOdoCal use, in lower case and without punctuation.
_OTHERS = {
    "fisheye": re.compile(r"fisheye|equidistant|equisolid|kannala|^(equi|kb4?|pinholeequi)$"),
    "omnidirectional": re.compile(r"omni|scaramuzza|ocam(calib)?$|unified|catadioptric|^(mei|e?ucm)$"),
    "double sphere": re.compile(r"doublesphere|^ds$"),
    "spherical": re.compile(r"equirectangular|spherical"),
    "field-of-view": re.compile(r"^(fov|atan)$"),
    "division": re.compile(r"^division"),
}
_DISTORTION_MODEL_KEYS = re.compile(r"dist(ortion)?(model|type)(name)?")
_CAMERA_MODEL_KEYS = re.compile(r"(cam|camera|lens|projection|calibration)?(model|type|modeltype|modelname)|projection")
_FISHEYE_FLAGS = re.compile(r"(is|use)?fisheye(model|lens|camera)?")
_MIRROR_KEYS = ("xi", "mirroroffset", "mirrorparameters")
_ZERO = re.compile(r"|false|no|off|none|null|-?0*\.?0*(e[-+]?\d+)?")

# Beyond these, four coefficients are likelier to be a fisheye's k1 to k4 than an ordinary lens's k1, k2, p1 and p2.
_MAX_TANGENTIAL = 0.005
_MAX_CORNER_TANGENT = 0.9  # a diagonal field of view of 84°


def normalized(name: object) -> str:
    """In lower case and without punctuation, since tools spell the same name in many ways."""
    return re.sub(r"[^a-z0-9]", "", str(name).lower())


def other_model(entries: dict[str, Any]) -> str | None:
    """The name of the file's lens model, if the file shows that it is not the standard one. Keys are `normalized`."""
    for key, value in entries.items():
        if key in _MIRROR_KEYS and (key == "mirrorparameters" or _is_set(value)):
            return "omnidirectional"
        if _FISHEYE_FLAGS.fullmatch(key) and _is_set(value):
            return "fisheye"
        is_distortion_model = _DISTORTION_MODEL_KEYS.fullmatch(key)
        if (is_distortion_model or _CAMERA_MODEL_KEYS.fullmatch(key)) and (stated := normalized(_text(value))):
            if name := next((name for name, pattern in _OTHERS.items() if pattern.search(stated)), None):
                return name
            if is_distortion_model and not _STANDARD.fullmatch(stated):  # other keys may hold a product's name
                return ascii(_text(value)[:40])
    return None


def may_be_fisheye(entries: dict[str, Any], matrix: np.ndarray, distortion: np.ndarray) -> bool:
    """Scripts that call `cv2.fisheye.calibrate` save its four coefficients, and rarely say which model they are for."""
    is_stated = any(
        (_DISTORTION_MODEL_KEYS.fullmatch(key) and _text(value)) or _FISHEYE_FLAGS.fullmatch(key)
        for key, value in entries.items()
    )
    if is_stated or len(distortion) != 4:
        return False
    corner_tangent = np.hypot(*matrix[:2, 2]) / matrix[0, 0]
    return bool(np.abs(distortion[2:]).max() > _MAX_TANGENTIAL or corner_tangent > _MAX_CORNER_TANGENT)


def _text(value: Any) -> str:
    """A single value, which XML, .npz and OpenCV's matrices wrap in a list."""
    if isinstance(value, dict):
        value = value.get("data")
    parts = value[:4] if isinstance(value, list) else [value]
    parts = [part.decode(errors="replace") if isinstance(part, bytes) else part for part in parts]
    return " ".join(str(part) for part in parts if isinstance(part, str | float | int))


def _is_set(value: Any) -> bool:
    if isinstance(value, list) and value and isinstance(value[0], list):  # NumPy's (1, 1) array, saved as lists
        value = value[0]
    return not _ZERO.fullmatch(_text(value).lower())
