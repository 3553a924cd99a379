"""The page's pictures, each as the bytes of a WebP file. Call these on the main thread, which draws."""

from contextlib import closing

import cv2
import numpy as np

from arsketch.drawing.imageops import resize
from arsketch.frontends.world.stage.director import FILM_OPENING_S, GUESTS, RESIDENTS
from arsketch.frontends.world.stage.habitats import Habitat, habitat_of, placed_as
from arsketch.frontends.world.store import Entry, WorldFolder
from arsketch.frontends.world.view import WorldView
from arsketch.models import inflate
from arsketch.rendering.thumbnails import film, looping_webp

DRAWING_SIDE, MODEL_SIDE, PANORAMA_SIZE = 400, 256, (1920, 1080)
# RGB colours, at shares of the height from the top.
_LAND = {0: (150, 212, 255), 0.62: (226, 244, 255), 0.63: (176, 224, 134), 1: (140, 204, 104)}
_SKY = {0.0: (120, 196, 255), 1: (214, 239, 255)}
_SEA = {0.0: (128, 222, 236), 1: (58, 158, 214)}
_BACKDROPS = {Habitat.AIR: _SKY, Habitat.SKY: _SKY, Habitat.WATER: _SEA, Habitat.SURFACE: _SEA}


def drawing_and_model(folder: WorldFolder, entry: Entry) -> tuple[bytes, bytes]:
    drawing, quarter_turns, hint = folder.load(entry.id)
    model = inflate(drawing, quarter_turns, hint)
    habitat = habitat_of(placed_as(entry.label, hint, model.locomotion), model.locomotion)
    backdrop = _gradient(_BACKDROPS.get(habitat, _LAND))
    page = resize(drawing.page, min(DRAWING_SIDE / max(drawing.page.shape), 1))
    return _webp(page[..., ::-1]), looping_webp(film(model, MODEL_SIDE, backdrop), quality=60)


def panorama(folder: WorldFolder) -> bytes:
    """The whole world as a film opens, just before its first close-up."""
    with closing(WorldView(folder, film=True)) as view:
        *earlier, last = np.linspace(0, 0.9 * FILM_OPENING_S, round(1.3 * (RESIDENTS + GUESTS)))
        for time in earlier:  # one drawing enters on each frame
            view.frame(time, (160, 90))
        return _webp(view.frame(last, PANORAMA_SIZE))


def _gradient(colors: dict[float, tuple[int, int, int]]) -> np.ndarray:
    """(MODEL_SIDE, MODEL_SIDE, 3) uint8 BGR."""
    rows = np.linspace(0, 1, MODEL_SIDE)
    column = np.column_stack([np.interp(rows, list(colors), channel) for channel in np.array([*colors.values()]).T])
    return np.repeat(column[:, None, ::-1], MODEL_SIDE, axis=1).astype(np.uint8)


def _webp(picture: np.ndarray) -> bytes:
    return cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, 85])[1].tobytes()
