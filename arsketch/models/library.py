"""Which model goes with which label."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.io.files import ASSETS
from arsketch.labels import canonical_label, label_key
from arsketch.models.loading import SUFFIXES, load_model
from arsketch.models.model import Model

BUILT_IN = ASSETS / "models"
MAX_CACHED_MODELS = 16


class ModelLibrary:
    """The built-in models, and the files in `user_dirs` that replace or join them by name.

    An earlier folder wins over a later one. `z_up` applies to users' OBJ, STL, PLY and OFF files, and to
    glTF files that arsketch did not write.
    """

    @checked
    def __init__(self, user_dirs: Iterable[Path] = (), z_up: bool = False) -> None:
        self._dirs = [*map(Path, user_dirs), BUILT_IN]
        self._load = lru_cache(MAX_CACHED_MODELS)(lambda path, _modified: load_model(path, z_up))
        for folder in self._dirs:
            if folder.is_file():
                raise ArsketchError(f"{folder} is a file. Give the folder that holds your models.")

    def files(self) -> dict[str, Path]:
        """Every model's file by its label, in alphabetical order."""
        named = {canonical_label(path.stem): path for path in self._files_by_key().values()}
        return dict(sorted(named.items(), key=lambda item: item[0].casefold()))

    @checked
    def find(self, label: str) -> Model | None:
        path = self._files_by_key().get(label_key(label))
        return self._load(path, path.stat().st_mtime_ns) if path else None

    def _files_by_key(self) -> dict[str, Path]:
        # Listed afresh each time, so that a file added while the app runs is found.
        found: dict[str, Path] = {}
        for folder in self._dirs:
            paths = [
                path
                for path in [*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]
                if path.suffix.lower() in SUFFIXES and path.is_file()
            ]
            paths.sort(key=lambda path: (len(path.parts), SUFFIXES.index(path.suffix.lower()), path))
            for path in paths:
                found.setdefault(label_key(path.stem), path)
        return found
