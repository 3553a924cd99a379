"""Whether the files that ship with arsketch are all there and whole.

No list of checksums is kept by hand. An installed copy has the one that its installer wrote. In a clone, the weights
and fonts are checked against the checksums that they carry, and every model is read.
"""

import base64
import csv
import hashlib
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from arsketch.doctor.findings import REINSTALL, Finding
from arsketch.io.files import ASSETS

CATEGORIES = 340
NEEDED = (
    *(
        "net.onnx",
        "segmenter.onnx",
        "siglip-1.onnx",
        "siglip-2.onnx",
        "large.npz",
        "nouns.npz",
        "orientation.npz",
        "fast.npz",
        "full.npz",
    ),
    *("fonts/Manrope-Medium.ttf", "fonts/Manrope-ExtraBold.ttf"),
)
_ONNX_GRAPH = 7  # the field's number in ONNX's protocol buffer
_MAX_NAMES = 5


def check_shipped() -> Finding:
    is_whole = dict(_by_installer()) or dict(_by_contents())
    bad = [path for path, whole in is_whole.items() if not whole]
    if not bad:
        return Finding("ok", f"All {len(is_whole)} shipped files are whole")
    root = ASSETS.parents[1]
    names = ", ".join(path.relative_to(root).as_posix() for path in bad[:_MAX_NAMES])
    more = f" and {len(bad) - _MAX_NAMES} more" if len(bad) > _MAX_NAMES else ""
    remedy = f"In {root}, run: git restore arsketch/assets" if (root / ".git").exists() else REINSTALL
    return Finding("failed", f"Missing or damaged: {names}{more}. {remedy}")


def _by_installer() -> Iterator[tuple[Path, bool]]:
    root = ASSETS.parents[1]
    for installed in metadata.distributions(name="arsketch", path=[str(root)]):
        # Not `installed.files`, which from Python 3.12 leaves out the missing ones.
        for name, checksum, _ in csv.reader((installed.read_text("RECORD") or "").splitlines()):
            if name.startswith("arsketch/") and checksum:
                yield root / name, _passes(partial(_has_checksum, checksum), root / name)


def _has_checksum(checksum: str, path: Path) -> bool:
    method, _, wanted = checksum.partition("=")
    return base64.urlsafe_b64encode(hashlib.new(method, path.read_bytes()).digest()).decode().rstrip("=") == wanted


def _by_contents() -> Iterator[tuple[Path, bool]]:
    listed = _passes(_has_every_label, ASSETS / "labels.txt")
    yield ASSETS / "labels.txt", listed
    tests = {".onnx": _network_is_whole, ".npz": _archive_is_whole, ".ttf": _font_is_whole}
    found = (path for path in ASSETS.rglob("[!.]*") if path.suffix in tests)
    for path in sorted({*found, *(ASSETS / name for name in NEEDED)}):
        yield path, _passes(tests[path.suffix], path)
    if listed:
        from arsketch.labels import LABELS
        from arsketch.models import ModelLibrary, load_model

        files = ModelLibrary().files()
        for label in LABELS:
            path = files.get(label, ASSETS / "models" / f"{label}.glb")
            yield path, _passes(lambda path: load_model(path).triangle_count > 0, path)


def _passes(test: Callable[[Path], bool], path: Path) -> bool:
    try:
        return test(path)
    except ImportError:
        raise
    except Exception:  # each reader raises its own exceptions for a damaged file
        return False


def _has_every_label(path: Path) -> bool:
    text = path.read_text(encoding="utf-8")
    return len(set(text.splitlines())) == CATEGORIES and text.endswith("\n")


def _archive_is_whole(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return archive.testzip() is None


def _font_is_whole(path: Path) -> bool:
    from reportlab.pdfbase.ttfonts import TTFontFile

    return bool(TTFontFile(str(path), validate=1))


def _network_is_whole(path: Path) -> bool:
    """Its fingerprint is the start of the SHA-256 of its graph, which holds the weights."""
    from arsketch.recognition.runtime import network_metadata, open_session

    with path.open("rb") as file:
        while True:
            field, has_length = divmod(_varint(file), 8)
            number = _varint(file)
            content = file.read(number) if has_length else b""
            if field == _ONNX_GRAPH:
                return hashlib.sha256(content).hexdigest()[:16] == network_metadata(open_session(path))["fingerprint"]


def _varint(file: BinaryIO) -> int:
    byte = file.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * _varint(file)
