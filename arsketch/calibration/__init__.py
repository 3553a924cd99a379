"""From views of a board to a camera, and camera files. docs/calibration.md explains the method.

Tracking imports this package and finding the sheet imports tracking, so only the files are exported here.
"""

from arsketch.calibration.camera_files import read_camera
from arsketch.calibration.resizing import fit_camera
from arsketch.calibration.writing import write_camera

__all__ = ["fit_camera", "read_camera", "write_camera"]
