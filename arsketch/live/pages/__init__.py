"""The page in front of the camera: its recent frames, and the search for plain paper."""
