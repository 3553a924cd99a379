"""What is seen of a world: the landscape, the drawings that live in it, and the camera."""
