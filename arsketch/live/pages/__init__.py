"""The page in front of the camera: finding plain paper, its recent frames, and reading it into the scene."""
