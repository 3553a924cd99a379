"""From a frame or a picture to the drawing in it."""

from arsketch.drawing.batch import read_file, read_pictures
from arsketch.drawing.drawing import Drawing
from arsketch.drawing.on_sheet import read_sheet
from arsketch.drawing.plain import read_plain
from arsketch.drawing.reading import read_photo, read_picture
from arsketch.drawing.sketch import Sketch

__all__ = ["Drawing", "Sketch", "read_file", "read_photo", "read_picture", "read_pictures", "read_plain", "read_sheet"]
