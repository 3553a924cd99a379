"""Camera files."""

from arsketch.calibration.camera_files import read_camera
from arsketch.calibration.resizing import fit_camera

__all__ = ["fit_camera", "read_camera"]
