"""Whether the files that ship with arsketch are all there and whole.

No list of checksums is kept by hand. An installed copy has the one that its installer wrote. In a clone, the weights
and fonts are checked against the checksums that they carry, every model and translation is read, and other
text must end with a whole line.
"""

import base64
import csv
import hashlib
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from arsketch.doctor.findings import REINSTALL, Finding
from arsketch.io.files import ASSETS
from arsketch.io.terminal import first_few

CATEGORIES = 340
# By folder in the package. Models and translations are not listed, since the labels and the languages tell them.
NEEDED = {
    "assets": """net.onnx segmenter.onnx siglip-1.onnx siglip-2.onnx
        captions.npz large.npz nouns.npz orientation.npz fast.npz full.npz""",
    "assets/fonts": "Manrope-Medium.ttf Manrope-ExtraBold.ttf OFL.txt",
    "assets/world": "cloud.glb landscape.glb sails.glb",
    "frontends/web/static": """app.css page.css icon.svg camera.js dom.js draw.js keepsakes.js link.js live.js main.js
        pad.js photo.js server.js stage.js still.js stream.js voice.js world.js""",
    "frontends/web/templates": "app.html base.html join.html no_token.html pictures.svg",
    "frontends/world/keepsake/templates": "page.html style.css",
    "lab/report/templates": "page.html style.css",
    "rendering/shaders": "toy.frag toy.vert",
}
_ONNX_GRAPH = 7  # the field's number in ONNX's protocol buffer
_MAX_NAMES = 5


def check_shipped() -> Finding:
    is_whole = dict(_by_installer()) or dict(_by_contents())
    bad = [path for path, whole in is_whole.items() if not whole]
    if not bad:
        return Finding("ok", f"All {len(is_whole)} shipped files are whole")
    root = ASSETS.parents[1]
    names = first_few([path.relative_to(root).as_posix() for path in bad], _MAX_NAMES)
    # Only folders that hold no code are named, since restoring them discards whatever was changed there.
    folders = {(ASSETS if path.is_relative_to(ASSETS) else path.parent).relative_to(root).as_posix() for path in bad}
    remedy = f"In {root}, run: git restore {' '.join(sorted(folders))}" if (root / ".git").exists() else REINSTALL
    return Finding("failed", f"Missing or damaged: {names}. {remedy}")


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
    if not listed:  # nothing that knows the categories can be imported
        return
    tests = {".onnx": _network_is_whole, ".npz": _archive_is_whole, ".ttf": _font_is_whole, ".glb": _model_is_whole}
    needed = [ASSETS.parent / folder / name for folder, names in NEEDED.items() for name in names.split()]
    for path in [*needed, *_model_files()]:
        yield path, _passes(tests.get(path.suffix, _text_is_whole), path)
    for path, names in _translation_files():
        yield path, _passes(partial(_translates, names), path)


def _model_files() -> list[Path]:
    from arsketch.labels import LABELS
    from arsketch.models import ModelLibrary

    files = ModelLibrary().files()
    return [files.get(label, ASSETS / "models" / f"{label}.glb") for label in LABELS]


def _translation_files() -> Iterator[tuple[Path, Iterable[str]]]:
    """Each with the English names that it must have. English itself only renames some categories."""
    from arsketch.labels import LABELS
    from arsketch.labels.languages import DEFAULT_LANGUAGE, LANGUAGES
    from arsketch.labels.phrases import PHRASE_GROUPS

    translated: dict[str, Iterable[str]] = {"categories": LABELS, **PHRASE_GROUPS}
    for language in LANGUAGES:
        groups = {"categories": ()} if language == DEFAULT_LANGUAGE else translated
        for group, names in groups.items():
            yield ASSETS / "languages" / language / f"{group}.txt", names


def _passes(test: Callable[[Path], bool], path: Path) -> bool:
    try:
        return test(path)
    except ImportError:
        raise
    except Exception:  # each reader raises its own exceptions for a damaged file
        return False


def _has_every_label(path: Path) -> bool:
    return _text_is_whole(path) and len(set(path.read_text(encoding="utf-8").splitlines())) == CATEGORIES


def _translates(names: Iterable[str], path: Path) -> bool:
    from arsketch.labels import label_key

    translated = {label_key(line.partition(" = ")[0]) for line in path.read_text(encoding="utf-8").splitlines()}
    return _text_is_whole(path) and translated.issuperset(map(label_key, names))


def _text_is_whole(path: Path) -> bool:
    return path.read_text(encoding="utf-8").endswith("\n")


def _model_is_whole(path: Path) -> bool:
    from arsketch.models import load_model

    return load_model(path).triangle_count > 0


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
