"""Where taught categories and their models lie in the user's data folder, and how older files are renamed."""

import hashlib
import string
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive
from arsketch.io.files import locked, unused_path, user_data
from arsketch.labels import label_key

KIND, VERSION = "taught category", 2
# Full-width punctuation is legal in any file name, and `label_key` reads it as the ordinary kind.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in string.punctuation}


def _folder() -> Path:
    return user_data() / "taught"


def models_folder() -> Path:
    return _folder() / "models"


def lock_folder() -> AbstractContextManager[None]:
    return locked(_folder() / ".lock")


def all_category_files() -> list[Path]:
    return sorted(_folder().glob("[!.]*.npz"))


def category_file(label: str) -> Path:
    return _folder() / f"{_file_stem(label_key(label))}.npz"


def _file_stem(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


def category_files(label: str) -> list[Path]:
    return sorted(_folder().glob(f"{category_file(label).stem}*.npz"))


def model_file(label: str) -> Path:
    # The underscore keeps `con` and `aux` legal on Windows.
    return models_folder() / f"{label_key(label).translate(_FULL_WIDTH)}_.glb"


def model_files(label: str) -> list[Path]:
    return [path for path in models_folder().glob("*.glb") if label_key(path.stem) == label_key(label)]


def migrate() -> None:
    """Reading needs no lock, and a folder that cannot be written still opens."""
    if any(_outdated_files()):
        with suppress(ArsketchError, OSError), lock_folder():
            rename_outdated_files()


def _outdated_files() -> Iterator[tuple[Path, str]]:
    """Each file that is not named after its label's key, and that label. 0.2.0 filed `3.5` under `35`."""
    for path in all_category_files():
        try:
            with open_category(path) as (header, _):
                label = str(header["label"])
        except ArsketchError:  # reported when the category itself is read
            continue
        if not path.stem.startswith(category_file(label).stem):
            yield path, label


def rename_outdated_files() -> None:
    for path, label in list(_outdated_files()):
        # The model goes first, so that an interrupted run is finished by the next.
        for model in models_folder().glob("*_.glb"):
            old_key = unicodedata.normalize("NFC", model.stem.removesuffix("_"))
            if _file_stem(old_key) == path.stem and not model_file(label).exists():
                model.rename(model_file(label))
        path.rename(unused_path(category_file(label)))


def open_category(path: Path) -> AbstractContextManager[tuple[dict[str, Any], Any]]:
    return open_archive(path, KIND, VERSION, "Delete it, and teach that category again.")
