"""Draw on a printed sheet, show it to a webcam, and your drawing stands on the paper in 3D."""
