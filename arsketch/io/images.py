"""Reads and writes picture files."""

import io
import math
import os
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path, open_input, same_file
from arsketch.io.folders import files_under, report_skipped
from arsketch.io.terminal import some_of

if TYPE_CHECKING:
    from arsketch.io.pdf import Pdf

register_heif_opener()

MAX_PIXELS = 210_000_000  # above the largest phone cameras, and an A4 scan at 1200 dpi
MAX_BYTES, MAX_PIPED_BYTES = 2 * 10**9, 250 * 10**6
MAX_PAGES = 5000
LONGEST_SIDE = 4200  # more detail than this is never used
# Pillow opens more than these, but some of the rest run other programs on the file.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "JPEG2000", "AVIF", "HEIF")
RASTER_SUFFIXES = {suffix for suffix, name in Image.registered_extensions().items() if name in FORMATS}
SUFFIXES = RASTER_SUFFIXES | {".svg", ".svgz", ".pdf"}
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, KeyError)
_THUMBNAIL_OR_MASK = 0b101  # in TIFF's NewSubfileType

Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MAX_PIXELS)


@dataclass(frozen=True, eq=False)
class Page:
    """Page `number` of `count`, from 1. `picture` is as from `load_picture`, or else says why there is none.

    A very large picture is read smaller: one of its pixels then spans `reduction` of the file's.
    """

    number: int
    count: int
    picture: np.ndarray | ArsketchError
    reduction: float = 1.0


_Decoded = tuple[np.ndarray, float]  # a page's `picture` and `reduction`


def load_picture(path: Path, content: bytes | None = None) -> np.ndarray:
    """The first page: (h, w, 3) uint8 RGB, upright, as a viewer shows it. With `content`, `path` is only its name."""
    picture = next(load_pages(path, content)).picture
    if isinstance(picture, ArsketchError):
        raise picture
    return picture


def load_pages(path: Path, content: bytes | None = None) -> Iterator[Page]:
    """Each page of a PDF or TIFF, or the one of any other file. A damaged page does not stop the others."""
    with ExitStack() as open_files:
        try:
            with _explaining_errors(str(path)):
                decoders = _page_decoders(path, content, open_files)
            if len(decoders) > MAX_PAGES:
                raise ArsketchError(f"{path} has more than {MAX_PAGES:,} pages. Split it.")
        except ArsketchError as error:
            yield Page(1, 1, error)
            return
        for number, decode in enumerate(decoders, 1):
            try:
                with _explaining_errors(f"Page {number} of {path}" if len(decoders) > 1 else str(path)):
                    page = Page(number, len(decoders), *decode())
            except ArsketchError as error:
                page = Page(number, len(decoders), error)
            if number == len(decoders):
                open_files.close()  # frees the full-size image before the caller's work
            yield page


@contextmanager
def _explaining_errors(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        limit = f"{MAX_PIXELS // 10**6} million pixels"
        raise ArsketchError(f"{name} has more than {limit}. Save a smaller copy.") from None
    except MemoryError:
        raise ArsketchError(f"{name} needs more memory than is free. Save a smaller copy.") from None
    except UnidentifiedImageError:
        raise ArsketchError(f"{name} is not a picture that can be read. Save it as JPEG or PNG.") from None
    except DECODING_ERRORS as error:
        if isinstance(error, OSError) and error.errno:  # from the system, not from a decoder
            raise ArsketchError(f"Cannot open {name}: {error.strerror}. Check the path.") from error
        raise ArsketchError(f"{name} is damaged or cut short ({error}). Copy or save it again.") from error


def _page_decoders(path: Path, content: bytes | None, open_files: ExitStack) -> list[Callable[[], _Decoded]]:
    if path.suffix.lower() in (".svg", ".svgz"):
        from arsketch.io.svg import draw_svg

        return [lambda: (_to_rgb(draw_svg(path, content)), 1)]
    source = picture_source(path) if content is None else io.BytesIO(content)
    try:
        image = open_files.enter_context(closing(Image.open(source, formats=FORMATS)))
    except UnidentifiedImageError:
        if not _is_pdf(source):
            raise
        from arsketch.io.pdf import Pdf

        pdf = open_files.enter_context(closing(Pdf(path, source)))
        return [partial(_render, pdf, index) for index in range(min(pdf.page_count, MAX_PAGES + 1))]
    if image.format != "TIFF":  # other formats' frames are an animation, or previews of the first
        return [partial(_decode, image)]
    return [partial(_decode_tiff, image, frame) for frame in _tiff_pages(source)]


def _is_pdf(source: Path | io.BytesIO) -> bool:
    if isinstance(source, io.BytesIO):
        return b"%PDF-" in source.getvalue()[:1024]
    with source.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def _render(pdf: "Pdf", index: int) -> _Decoded:
    return _to_rgb(pdf.render(index, LONGEST_SIDE, MAX_PIXELS)), 1


def _tiff_pages(source: Path | io.BytesIO) -> list[int]:
    """The frames that are pages. If the file is cut short, the last is the first that cannot be read."""
    pages: list[int] = []
    with Image.open(source, formats=["TIFF"]) as image:
        for frame in range(3 * MAX_PAGES + 1):  # each page may bring a thumbnail and a mask
            try:
                image.seek(frame)
            except EOFError:
                break
            except DECODING_ERRORS:
                return [*pages, frame]
            if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL_OR_MASK:
                pages.append(frame)
    return pages or [0]


def _decode_tiff(image: Image.Image, frame: int) -> _Decoded:
    image.seek(frame)
    x_dpi, y_dpi = map(float, image.info.get("dpi", (1, 1)))
    if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        x_dpi, y_dpi = y_dpi, x_dpi
    picture, reduction = _decode(image)
    if y_dpi > 0 and 0.05 < abs(math.log(max(x_dpi / y_dpi, 1e-6))) < 1.5:  # a fax has 204 by 98 dots an inch
        size = np.multiply(picture.shape[1::-1], (y_dpi, x_dpi)) / min(x_dpi, y_dpi)
        excess = max(size.max() / LONGEST_SIDE, 1)
        width, height = np.ceil(size / excess).astype(int)
        return np.asarray(Image.fromarray(picture).resize((width, height))), reduction * excess
    return picture, reduction


def _decode(image: Image.Image) -> _Decoded:
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    full_side, shrink = max(image.size), _reduction(image)
    image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
    ImageOps.exif_transpose(image, in_place=True)
    picture = _to_rgb(image)
    return picture, full_side / max(picture.shape[:2])


def picture_source(path: Path) -> Path | io.BytesIO:
    """The file, or a pipe's content, checked for size: Pillow reads some files and every pipe to the end."""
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
    if _reduction(image) > 1:
        image = image.reduce(_reduction(image))
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, _background(np.asarray(image))), image)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _background(rgba: np.ndarray) -> str:
    """The colour to put behind transparency: white, unless the lines are so light that it would hide them."""
    alpha = rgba[..., 3]
    drawn = rgba[alpha > alpha.max() // 2][::7, :3]
    return "black" if drawn.size and (drawn.min(axis=1) < 200).mean() < 0.001 and alpha.mean() < 100 else "white"


def save_picture(picture: np.ndarray, path: Path) -> None:
    """Write (h, w, 3) uint8 RGB in the format that the suffix names."""
    with atomic_path(path) as temporary:
        Image.fromarray(picture).save(temporary)


def list_pictures(folder: Path, suffixes: Collection[str] = SUFFIXES, ignore: Collection[Path] = ()) -> list[Path]:
    """The picture files in and under a folder. It reports all that it skips, but for hidden files and `ignore`."""
    from arsketch.io.console import console

    found = sorted(folder.joinpath(*parts) for parts in files_under(folder, report_skipped))
    others = [path for path in found if path.suffix.lower() not in suffixes]
    if names := [str(path.relative_to(folder)) for path in others if not any(same_file(path, one) for one in ignore)]:
        console.print(f"Skipped in {folder}, as not pictures: {some_of(names)}.")
    return [path for path in found if path.suffix.lower() in suffixes]


def pictures_in(paths: Iterable[str]) -> Iterator[str]:
    """The paths, with each folder's pictures in its place."""
    for path in paths:
        # A folder with no pictures stays as it is, and is reported like any other path that cannot be read.
        found = list_pictures(Path(path)) if os.path.isdir(path) else []  # noqa: PTH112 (Path.is_dir can raise)
        yield from [str(picture) for picture in found] or [path]
