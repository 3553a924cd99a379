"""Reads and writes picture files."""

import io
import math
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path, open_input
from arsketch.io.folders import files_under

register_heif_opener()

MAX_PIXELS = 210_000_000  # above the largest phone cameras, and an A4 scan at 1200 dpi
MAX_BYTES, MAX_PIPED_BYTES = 2 * 10**9, 250 * 10**6
LONGEST_SIDE = 4200  # more detail than this is never used
# Pillow opens more than these, but some of the rest run other programs on the file.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "JPEG2000", "AVIF", "HEIF")
SUFFIXES = {suffix for suffix, name in Image.registered_extensions().items() if name in FORMATS} | {".svg"}
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)

Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MAX_PIXELS)


def load_picture(path: Path, content: bytes | None = None) -> np.ndarray:
    """(h, w, 3) uint8 RGB, upright, as a viewer would show it. With `content`, `path` is only its name."""
    too_large = ArsketchError(f"{path} has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller copy.")
    try:
        if path.suffix.lower() == ".svg":
            from arsketch.io.svg import draw_svg

            return _to_rgb(draw_svg(path, content))
        source = picture_source(path) if content is None else io.BytesIO(content)
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            shrink = _reduction(image)
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
            ImageOps.exif_transpose(image, in_place=True)
            return _to_rgb(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        raise ArsketchError(f"{path} needs more memory than is free. Save a smaller copy.") from None
    except UnidentifiedImageError:
        raise ArsketchError(f"{path} is not a picture that can be read. Save it as JPEG or PNG.") from None
    except DECODING_ERRORS as error:
        if isinstance(error, OSError) and error.errno:  # from the system, not from a decoder
            raise ArsketchError(f"Cannot open {path}: {error.strerror}. Check the path.") from error
        raise ArsketchError(f"{path} is damaged or cut short ({error}). Copy or save it again.") from error


def picture_source(path: Path) -> Path | io.BytesIO:
    """What Pillow may be given. Left to itself, it reads some files and every pipe to the end, however far."""
    if path.stat().st_size > MAX_BYTES:
        raise ArsketchError(f"{path} is larger than {MAX_BYTES // 10**9} GB. Save a smaller copy.")
    if not path.is_fifo():
        return path
    with open_input(path) as pipe:
        return io.BytesIO(pipe.read(MAX_PIPED_BYTES))


def _reduction(image: Image.Image) -> int:
    return math.ceil(max(image.size) / LONGEST_SIDE)


def _to_rgb(image: Image.Image) -> np.ndarray:
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these at 255
        values = np.nan_to_num(np.asarray(image.convert("F").reduce(_reduction(image)))).clip(0)
        image = Image.fromarray(np.round(values * (255 / max(values.max(), 1e-9))).astype(np.uint8))
    if image.mode not in ("L", "RGB") or image.has_transparency_data:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.reduce(_reduction(image))
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, _backdrop(np.asarray(image))), image)
    return np.asarray(image.convert("RGB"))


def _backdrop(rgba: np.ndarray) -> str:
    """White, unless the drawing is in a light pen that white would hide."""
    alpha = rgba[..., 3]
    drawn = rgba[alpha > alpha.max() // 2][::7, :3]
    return "black" if drawn.size and (drawn.min(axis=1) < 200).mean() < 0.001 and alpha.mean() < 100 else "white"


def save_picture(picture: np.ndarray, path: Path) -> None:
    """Write (h, w, 3) uint8 RGB in the format that the suffix names."""
    with atomic_path(path) as partial:
        Image.fromarray(picture).save(partial)


def list_pictures(folder: Path) -> list[Path]:
    """The picture files in and under a folder, without hidden ones."""
    from arsketch.io.console import console

    found = files_under(folder, lambda reason: console.print(f"Skipped: {reason}"))
    return sorted(path for parts in found if (path := folder.joinpath(*parts)).suffix.lower() in SUFFIXES)
