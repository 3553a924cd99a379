"""One drawing of a world on disk: a PNG of its cut-out, with all else that is known of it as JSON in a text chunk.

As it is a single file that never changes, one rename stores a drawing and one unlink erases it.
"""

import io
import json
import math
import struct
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from arsketch.errors import ArsketchError, made_by_newer
from arsketch.frontends.world.store.cutout import MARGIN, MAX_SIDE, Cutout
from arsketch.frontends.world.store.signature import SIGNATURE_BYTES
from arsketch.io.archives import DAMAGE
from arsketch.io.files import open_input, read_failure

VERSION = 1
KEYWORD = "arsketch"
MAX_FILE_BYTES = 2_000_000  # more than a cut-out takes uncompressed
_MAX_TEXT_BYTES = 100_000
# The PNG signature, the IHDR chunk, and the length, type and keyword of the text chunk that follows it.
_START = struct.Struct(">8s8x2I9xI4s9s")
_END = b"IEND\xaeB`\x82"


@dataclass(frozen=True, slots=True)
class Record:
    """`added` is in seconds since 1970. `hint` is the category to inflate with, which an unnamed drawing may have too.

    A `corrected` label is the user's choice. `unfit` is what --kids holds. `replaces` has the ids of earlier states
    of the same drawing.
    """

    label: str | None
    hint: str | None
    corrected: bool
    unfit: bool
    added: float
    replaces: tuple[str, ...]
    px_per_mm: float
    center_mm: tuple[float, float]
    signature: bytes


def encode(record: Record, picture: np.ndarray) -> bytes:
    """`picture` is a cut-out's."""
    text = PngImagePlugin.PngInfo()
    text.add_text(KEYWORD, json.dumps({"version": VERSION, **asdict(record), "signature": record.signature.hex()}))
    Image.fromarray(picture).save(file := io.BytesIO(), "PNG", pnginfo=text, compress_level=3)
    return file.getvalue()


def read_record(path: Path) -> Record:
    """Reads only the two ends of the file. Pillow takes several times as long, and thousands may be listed."""
    try:
        with open_input(path) as file:
            magic, width, height, length, kind, keyword = _START.unpack(file.read(_START.size))
            if (magic, kind, keyword) != (b"\x89PNG\r\n\x1a\n", b"tEXt", KEYWORD.encode() + b"\0"):
                raise ValueError("not as `encode` writes it")
            text = file.read(min(max(length - len(keyword), 0), _MAX_TEXT_BYTES))
            if zlib.crc32(kind + keyword + text) != int.from_bytes(file.read(4)):
                raise ValueError("wrong checksum")
            about = json.loads(text)
            if about["version"] > VERSION:
                raise made_by_newer(path)
            is_too_large = file.seek(-len(_END), io.SEEK_END) > MAX_FILE_BYTES
            if file.read() != _END or is_too_large or max(width, height) > MAX_SIDE + 2 * MARGIN:
                raise ValueError("cut short, or too large")
        return _checked_record(about)
    except (OSError, struct.error, *DAMAGE) as error:
        raise _unreadable(path, error) from error


def read_cutout(path: Path, record: Record) -> Cutout:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            cutout = Cutout(np.array(picture.convert("RGBA")), record.px_per_mm, record.center_mm)
        if not cutout.ink.any():
            raise ValueError("no ink")
    except (OSError, *DAMAGE) as error:
        raise _unreadable(path, error) from error
    return cutout


def _checked_record(about: dict[str, Any]) -> Record:
    numbers = added, px_per_mm, x, y = [float(one) for one in (about["added"], about["px_per_mm"], *about["center_mm"])]
    label, hint, signature = about["label"], about["hint"], bytes.fromhex(about["signature"])
    if not (isinstance(label, str | None) and isinstance(hint, str | None) and len(signature) == SIGNATURE_BYTES):
        raise ValueError("wrong types")
    if not (all(map(math.isfinite, numbers)) and 0 <= added < 2**34 and px_per_mm > 0):
        raise ValueError("wrong numbers")
    corrected, unfit, replaces = bool(about["corrected"]), bool(about["unfit"]), tuple(map(str, about["replaces"]))
    return Record(label, hint, corrected, unfit, added, replaces, px_per_mm, (x, y), signature)


def _unreadable(path: Path, error: Exception) -> ArsketchError:
    if isinstance(error, PermissionError | FileNotFoundError):
        return read_failure(path, error)
    return ArsketchError(f"{path} is damaged, or is no drawing of a world. Delete it, and add the drawing again.")
