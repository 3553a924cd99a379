"""Files, text, images and console output, for every other package."""
