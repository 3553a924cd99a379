"""What is printed on the sheet."""

from enum import StrEnum


class SheetPhrase(StrEnum):
    THIS_WAY_UP = "this way up"
    INSTRUCTIONS = "Draw a picture, show it to the camera, press space."
    LAYOUT = "layout {version}"
