"""Camera calibration, and camera files. docs/calibration.md explains the method.

Only the file functions are exported here, so that reading a camera file does not import the board detectors.
"""

from arsketch.calibration.camera_files import read_camera, write_camera

__all__ = ["read_camera", "write_camera"]
