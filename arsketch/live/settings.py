"""The options that shape the app."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from arsketch.io.arguments import checked

# Each may be given as one, several or None, and is stored as a tuple.
Names = Annotated[Sequence[str], Iterable[str] | None]
Folders = Annotated[Sequence[Path | str], Iterable[Path] | Path | None]


@checked
@dataclass(frozen=True)
class Settings:
    """The options of `arsketch run` by the same names.

    `auto` and `kids` follow `booth` unless they are given. With no `language`, it is the system's.
    """

    recognizer: str | Path | None = None
    only: Names = ()
    exclude: Names = ()
    words: Names = ()
    models: Folders = ()
    z_up: bool = False
    mirror: bool = False
    save_dir: Path | str | None = None
    booth: bool = False
    auto: bool | None = None
    kids: bool | None = None
    labels: Path | str | None = None
    font: Path | str | None = None
    index: Path | str | None = None
    prefer_drawing: bool = False
    stay: bool = False
    language: str | None = None

    def __post_init__(self) -> None:
        for name in ("only", "exclude", "words", "models"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | Path) else tuple(given or ()))
        for name in ("auto", "kids"):
            if getattr(self, name) is None:
                object.__setattr__(self, name, self.booth)

    @property
    def save_folder(self) -> Path:
        return Path(self.save_dir or "").absolute()

    @property
    def font_path(self) -> Path | None:
        return Path(self.font) if self.font else None

    @property
    def labels_path(self) -> Path | None:
        return Path(self.labels) if self.labels else None
