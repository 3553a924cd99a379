"""Shows users what was made of their picture."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from arsketch.drawing.drawing import Drawing
from arsketch.io.files import unused_path
from arsketch.io.images import save_picture

PANEL = (384, 384)
BOX_COLOR = (230, 0, 126)


def save_preview(picture: np.ndarray, things: Sequence[Drawing], folder: Path, name: str) -> None:
    """Write the picture with a box round each thing, the first thing, and its lines, under a free name."""
    boxed = ImageOps.contain(Image.fromarray(picture), PANEL)
    for thing in things:
        if thing.box:
            box = np.multiply(thing.box, boxed.width / picture.shape[1]) + np.array([-2, -2, 2, 2])
            ImageDraw.Draw(boxed).rectangle(box.tolist(), outline=BOX_COLOR, width=2)
    blank = np.full((1, 1), 255, np.uint8)
    seen = (things[0].sketch.picture, 255 - things[0].sketch.lines) if things else (blank, blank)
    panels = [ImageOps.pad(view.convert("RGB"), PANEL, color="white") for view in (boxed, *map(Image.fromarray, seen))]
    save_picture(np.hstack([np.asarray(panel) for panel in panels]), unused_path(folder / f"{name}.png"))
