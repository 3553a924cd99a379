"""Camera files as OpenCV and ROS read them."""

from pathlib import Path

import numpy as np

from arsketch.calibration.camera_files import FILE_VERSION
from arsketch.geometry import Camera
from arsketch.io.files import atomic_path


def write_camera(path: Path, camera: Camera, ros: bool = False, extras: dict[str, float | str] | None = None) -> None:
    """OpenCV's YAML, or ROS's camera_info. `extras` are further keys, with numbers or plain words."""
    distortion = np.ravel(camera.distortion)
    entries: dict[str, object] = {"image_width": camera.size[0], "image_height": camera.size[1]}
    if ros:
        entries |= {
            "camera_name": "camera",
            "camera_matrix": camera.matrix,
            "distortion_model": "plumb_bob" if len(distortion) == 5 else "rational_polynomial",
            "distortion_coefficients": distortion[None],
            "rectification_matrix": np.eye(3),
            "projection_matrix": np.c_[camera.matrix, np.zeros(3)],
        }
    else:
        entries |= {"camera_matrix": camera.matrix, "distortion_coefficients": distortion[:, None]}
    entries |= {**(extras or {}), "arsketch_version": FILE_VERSION}
    # Not cv2.FileStorage, whose first line differs between OpenCV's versions.
    lines = [] if ros else ["%YAML:1.0", "---"]
    for key, value in entries.items():
        lines.append(f"{key}:{_matrix(value, ros)}" if isinstance(value, np.ndarray) else f"{key}: {value}")
    with atomic_path(path) as partial:
        partial.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _matrix(matrix: np.ndarray, ros: bool) -> str:
    # Never with an exponent: YAML 1.1 takes 1e-05 for a word.
    numbers = ", ".join(np.format_float_positional(number + 0.0, 10, trim="0") for number in matrix.ravel())
    tag, kind = ("", "") if ros else (" !!opencv-matrix", "\n  dt: d")
    return f"{tag}\n  rows: {matrix.shape[0]}\n  cols: {matrix.shape[1]}{kind}\n  data: [{numbers}]"
