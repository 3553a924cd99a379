"""Views from a folder of photos, with a list of whatever could not be used as it was."""

import warnings
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image

from arsketch.calibration.boards import Finder
from arsketch.calibration.boards.corners import upscaled_pixels
from arsketch.calibration.views import BoardObservation, Size
from arsketch.errors import ArsketchError
from arsketch.io.console import progress
from arsketch.io.images import (
    DECODING_ERRORS,
    FORMATS,
    LONGEST_SIDE,
    MAX_PIXELS,
    RASTER_SUFFIXES,
    list_pictures,
    load_picture,
    picture_source,
)

MAX_PHOTOS = 5000
_SAME_SIZE_PX = 2  # some tools add or lose a last row and column
_MAX_THREADS = 8
_READ_AS_STORED = ("JPEG", "MPO", "PNG", "BMP", "PPM")

# EXIF's orientations: whether the stored picture is transposed, and then flipped across and down, for showing.
_ORIENTATIONS = {
    1: (False, False, False),
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}


@dataclass
class Collection:
    views: list[BoardObservation]
    size: Size
    searched: int
    notes: dict[str, list[str]] = field(default_factory=dict)  # what happened, and to which files

    def note(self, what: str, name: str) -> None:
        self.notes.setdefault(what, []).append(name)

    def of_one_board(self) -> "Collection":
        """Keep only the commonest kind of board, since boards differ in their units and their warp."""
        kinds = Counter(view.kind for view in self.views)
        usual = max(kinds, key=kinds.__getitem__, default=None)
        for view in self.views:
            if view.kind != usual:
                self.note("Read as another kind of board, or as a mirror image, so left out", view.name)
        return replace(self, views=[view for view in self.views if view.kind == usual])


@dataclass(frozen=True)
class _Photo:
    """As the sensor took it, before any EXIF rotation."""

    name: str
    size: Size
    orientation: int
    view: BoardObservation | None


def from_folder(folder: Path, find: Finder) -> Collection:
    paths = list_pictures(folder, RASTER_SUFFIXES)
    if not paths:
        raise ArsketchError(f"There are no photos in {folder}. Give a folder of JPEG or PNG photos of the board.")
    if len(paths) > MAX_PHOTOS:
        raise ArsketchError(f"{folder} holds more than {MAX_PHOTOS} photos. Give a folder of those of the board.")

    def search(path: Path) -> _Photo | ArsketchError:
        try:
            gray, size, orientation = _load_gray(path)
        except ArsketchError as error:
            return error
        name, view = str(path.relative_to(folder)), find(gray)
        if view:
            view = replace(view, name=name, pixels=upscaled_pixels(view.pixels, round(size[0] / gray.shape[1])))
        return _Photo(name, size, orientation, view)

    pool = ThreadPoolExecutor(min(cv2.getNumThreads(), _MAX_THREADS))
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, about damaged EXIF
            results = list(progress(pool.map(search, paths), "Finding the board", len(paths)))
    finally:
        pool.shutdown(cancel_futures=True)
    collection = _on_one_sensor([result for result in results if isinstance(result, _Photo)])
    collection.searched = len(paths)
    collection.notes |= {str(result): [] for result in results if isinstance(result, ArsketchError)}
    return collection.of_one_board()


def _load_gray(path: Path) -> tuple[np.ndarray, Size, int]:
    """(h, w) uint8 as stored, though perhaps a whole number of times smaller; its full size; its orientation."""
    try:
        with Image.open(picture_source(path), formats=FORMATS) as image:
            size = image.size
            if size[0] * size[1] > MAX_PIXELS:
                raise Image.DecompressionBombError
            # HEIF's reader turns the picture itself, and keeps the tag under another name.
            tag = image.info.get("original_orientation") or image.getexif().get(ExifTags.Base.Orientation)
            orientation = tag if tag in _ORIENTATIONS else 1
            if image.format in _READ_AS_STORED and image.mode in ("L", "RGB"):
                # A JPEG's brightness alone decodes in a quarter of the time that its colours take.
                times = -(-max(size) // LONGEST_SIDE)
                image.draft("L", (max(size[0] // times, 1), max(size[1] // times, 1)))
                return np.asarray(image if image.mode == "L" else image.convert("L")), size, orientation
    except (*DECODING_ERRORS, MemoryError, Image.DecompressionBombError) as error:
        load_picture(path)  # raises with a better message, where it can
        raise ArsketchError(f"{path} is damaged ({error}). Copy or save it again.") from error
    gray = cv2.cvtColor(load_picture(path), cv2.COLOR_RGB2GRAY)
    transposed, across, down = _ORIENTATIONS[orientation]
    gray = gray[:: -1 if down else 1, :: -1 if across else 1]
    gray = np.ascontiguousarray(gray.T if transposed else gray)
    # Some decoders give the size as shown, and others as stored.
    return gray, size if (size[0] > size[1]) == (gray.shape[1] > gray.shape[0]) else size[::-1], orientation


def _oriented(pixels: np.ndarray, size: Size, orientation: int) -> tuple[np.ndarray, Size]:
    transposed, *flips = _ORIENTATIONS[orientation]
    if transposed:
        pixels, size = pixels[:, ::-1], size[::-1]
    return np.where(flips, np.subtract(size, 1) - pixels, pixels), size


def _on_one_sensor(photos: Sequence[_Photo]) -> Collection:
    """Bring every photo to the commonest EXIF orientation, since the lens is fixed to the sensor."""
    collection = Collection([], (0, 0), len(photos))
    kinds = Counter((photo.size, photo.orientation) for photo in photos if photo.view)
    sizes = Counter(photo.size for photo in photos if photo.view)
    usual_size, usual = max(kinds, key=lambda kind: (sizes[kind[0]], kinds[kind]), default=((0, 0), 1))
    collection.size = wanted = _oriented(np.zeros((0, 2)), usual_size, usual)[1]
    for photo in photos:
        if photo.view is None:
            collection.note("No board found in", photo.name)
            continue
        # A photo whose stored pixels were turned as well is only right the way that it is shown.
        for orientation in (usual, photo.orientation):
            pixels, size = _oriented(photo.view.pixels, photo.size, orientation)
            if np.abs(np.subtract(size, wanted)).max() <= _SAME_SIZE_PX:
                collection.views.append(replace(photo.view, pixels=pixels))
                if photo.orientation != 1:
                    collection.note("Rotated by EXIF, and used", photo.name)
                if size != wanted:
                    collection.note(f"{size[0]} × {size[1]}, which is near enough, so used", photo.name)
                break
        else:
            collection.note(f"{size[0]} × {size[1]} and not {wanted[0]} × {wanted[1]}, so left out", photo.name)
    return collection
