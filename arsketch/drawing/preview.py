"""Shows users what was made of their picture."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from arsketch.drawing.drawing import Drawing
from arsketch.io.files import unused_path
from arsketch.io.images import save_picture

PANEL = (384, 384)


def save_preview(picture: np.ndarray, drawing: Drawing | None, folder: Path, name: str) -> None:
    """Write the picture, its subject and the subject's lines side by side, under a name that is still free."""
    blank = np.full((1, 1), 255, np.uint8)
    seen = (drawing.sketch.picture, 255 - drawing.sketch.lines) if drawing else (blank, blank)
    panels = [ImageOps.pad(Image.fromarray(view).convert("RGB"), PANEL, color="white") for view in (picture, *seen)]
    save_picture(np.hstack([np.asarray(panel) for panel in panels]), unused_path(folder / f"{name}.png"))
