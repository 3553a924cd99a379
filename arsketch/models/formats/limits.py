"""What a model file may read, and how much of it."""

import io
import os
import re
import unicodedata
from pathlib import Path, PureWindowsPath

import numpy as np

from arsketch.io.text import without_bom

MAX_MEGABYTES = 200
MAX_TRIANGLES = 2_000_000
MAX_TEXTURES = 64
MAX_TEXTURE_PIXELS = 8192**2
TEXTURE_SIDE = 1024  # larger ones are shrunk: a model is a few hundred pixels tall on screen
TEXTURE_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "BMP", "GIF", "TIFF", "TGA", "DDS", "PPM")
# Exporters on Windows write file names in the system's code page.
NAME_ENCODINGS = ("cp1252", "cp1250", "cp1251", "gbk", "cp932", "cp949")


class UnusableModel(Exception):
    """Why a file is refused, and the remedy, worded to follow "Cannot use FILE: "."""


def check_triangle_count(count: float) -> None:
    if count > MAX_TRIANGLES:
        raise UnusableModel(f"it has more than {MAX_TRIANGLES:,} triangles. Simplify it, as Blender's Decimate does.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class ModelFiles:
    """A model file, and the files that it names. Those must lie in its folder or below."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = path.resolve().parent
        self._bytes_left = MAX_MEGABYTES * 10**6
        self._textures_left = MAX_TEXTURES
        self.paths: list[Path] = []  # all that were read
        self.missing: list[str] = []  # the materials and textures that were not found
        if not path.is_file():
            raise UnusableModel("there is no such file. Check the path.")
        self.data = without_bom(self._read(path))

    def find(self, name: str) -> bytes | None:
        """The content of the file that the model calls `name`, which is often a path on the exporter's machine."""
        written = PureWindowsPath(name)  # takes either kind of slash
        inside = not written.anchor and not os.path.normpath(written.as_posix()).startswith("..")
        for parts in [written.parts] * inside + [(written.name,), ("textures", written.name)]:
            if path := self._find(parts):
                return self._read(path)
        return None

    def required(self, name: str) -> bytes:
        if (data := self.find(name)) is None:
            raise UnusableModel(
                f"it needs the file {name[:200]}, which is missing from its folder. Copy it into {self._folder}."
            )
        return data

    def optional(self, name: str) -> bytes | None:
        """For a file that holds only colours: without it, the shape is still worth showing."""
        if (data := self.find(name)) is None:
            self.missing.append(name)
        return data

    def texture_file(self, name: str) -> np.ndarray | None:
        return None if (data := self.optional(name)) is None else self.texture(data, name)

    def texture(self, data: bytes, name: str) -> np.ndarray:
        """An image file's bytes as (h, w, 4) uint8 RGBA."""
        from PIL import Image

        self._textures_left -= 1
        if self._textures_left < 0:
            raise UnusableModel(f"it has more than {MAX_TEXTURES} textures. Bake them into one.")
        try:
            with Image.open(io.BytesIO(data), formats=TEXTURE_FORMATS) as image:
                if image.width * image.height > MAX_TEXTURE_PIXELS:
                    raise Image.DecompressionBombError
                image.draft(None, (TEXTURE_SIDE, TEXTURE_SIDE))
                deep_grey = image.mode.startswith("I")  # which `convert` would clip to white
                rgba = (image.point(lambda level: level / 257) if deep_grey else image).convert("RGBA")
        except Image.DecompressionBombError:
            raise UnusableModel(f"its texture {name} is over 8192 × 8192 pixels. Shrink it.") from None
        except (OSError, ValueError):
            raise UnusableModel(f"its texture {name} cannot be read. Save it as PNG or JPEG.") from None
        size = (min(rgba.width, TEXTURE_SIDE), min(rgba.height, TEXTURE_SIDE))
        # Band by band, or Pillow would lose the colour of transparent pixels, which an opaque material shows.
        return np.dstack([np.asarray(band.resize(size, Image.Resampling.BOX)) for band in rgba.split()])

    def _find(self, parts: tuple[str, ...]) -> Path | None:
        """Ignores case, as Windows and macOS do."""
        path = self._folder
        encodings = NAME_ENCODINGS if re.search("[\udc80-\udcff]", "".join(parts)) else ()
        for part in os.path.normpath("/".join(parts)).split(os.sep):  # noqa: PTH206
            written = part.encode(errors="surrogateescape")
            spellings = {_folded(part)} | {_folded(written.decode(name, "replace")) for name in encodings}
            entries = list(path.iterdir()) if path.is_dir() else []
            matches = [entry for entry in entries if _folded(entry.name) in spellings]
            if not matches:
                return None
            path = min(matches, key=lambda entry: entry.name != part).resolve()
            if not path.is_relative_to(self._folder):
                raise UnusableModel(f"its file {part} is a link out of its folder. Copy it in instead.")
        return path if path.is_file() else None

    def _read(self, path: Path) -> bytes:
        self._bytes_left -= path.stat().st_size
        if self._bytes_left < 0:
            raise UnusableModel(f"it is larger than {MAX_MEGABYTES} MB. Simplify it or shrink its textures.")
        self.paths.append(path)
        return path.read_bytes()
