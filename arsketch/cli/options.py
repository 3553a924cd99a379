"""Options that several commands share."""

import glob
import os
from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    from arsketch.frontends.world.store import WorldFolder
    from arsketch.live.settings import Settings

PathLike = TypeVar("PathLike", str, Path)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def ending_in(*suffixes: str) -> Callable[[Path | None], Path | None]:
    def check(path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise typer.BadParameter(f"give a name that ends in {' or '.join(suffixes)}")
        return path

    return check


def _pdf(parameter: typer.CallbackParam, path: Path) -> Path | None:
    """Number the default name if one of the user's own documents has it."""
    from arsketch.io.files import is_foreign, unused_path

    if path == parameter.default and is_foreign(path, b"/Author (arsketch)"):
        return unused_path(path)
    return ending_in(".pdf")(path)


def _existing(context: typer.Context, folders: list[Path] | None) -> list[Path] | None:
    remembered = (context.default_map or {}).get("models", ())
    for folder in folders or ():
        if not folder.is_dir():
            forget = ", or forget it with `arsketch settings --forget models`" * (str(folder) in remembered)
            raise ArsketchError(
                f"There is no folder {folder}. Give --models the folder that holds your models{forget}."
            )
    return folders


def expand_wildcards(paths: list[PathLike] | None) -> list[PathLike]:
    """Expand `*`, `?` and `~`, which Windows' shells leave to the program. What matches nothing stays as it is."""
    return [type(path)(match) for path in paths or () for match in _matches(str(path))]


def _matches(pattern: str) -> list[str]:
    if os.path.lexists(pattern):
        return [pattern]
    # Brackets are common in names, as in `photo[1].jpg`, and are no wildcards on Windows.
    literal_brackets = os.path.expanduser(pattern).replace("[", "[[]")  # noqa: PTH111
    return sorted(glob.glob(literal_brackets, recursive=True)) or [pattern]  # noqa: PTH207 (it may be absolute)


def split_commas(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def _shipped_language(tag: str | None) -> str | None:
    if tag is None:
        return None
    from arsketch.labels.languages import parse_language

    return parse_language(tag)


def language_option(help_text: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="CODE", callback=_shipped_language, help=help_text)


def flag(help_text: str) -> Any:
    return typer.Option(show_default=False, help=help_text)


def app_settings(context: typer.Context, **resolved: Any) -> "Settings":
    """From the command's options that have the name of a setting. Those that are `resolved` take their place."""
    from arsketch.live.settings import Settings

    names = {field.name for field in fields(Settings)}
    return Settings(**{name: value for name, value in context.params.items() if name in names} | resolved)


def open_world(path: Path | None, hold: bool, kids: bool) -> "WorldFolder | None":
    """The world that finished drawings join, if there is one."""
    if path is None:
        if hold:
            raise typer.BadParameter("give --world too", param_hint="--hold")
        return None
    from arsketch.frontends.world.store import WorldFolder

    folder = WorldFolder(path, hold=hold, kids=kids)
    folder.check_writable()
    return folder


def _names(help_text: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="A,B…", callback=split_commas, help=help_text)


RecognizerName = Annotated[
    str | None,
    typer.Option("--recognizer", metavar="R", help="large (the default), net, full, fast, or a file from `train`."),
]
Pictures = Annotated[
    list[str], typer.Argument(metavar="PATH…", callback=expand_wildcards, help="Pictures, or folders of them.")
]
Only = Annotated[list[str] | None, _names("Choose among these categories only.")]
Exclude = Annotated[list[str] | None, _names("Never choose these categories.")]
Words = Annotated[list[str] | None, _names("Any English nouns as the categories.")]
Language = Annotated[str | None, language_option("en, de, es, fr, pt or it. The default is your system's.")]
Labels = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own words, over the language's: see `arsketch labels`.")
]
Font = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A font for words that are not in Latin, Greek or Cyrillic.")
]
World = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Keep finished drawings in this world: see `arsketch world`.")
]
Hold = Annotated[bool, typer.Option("--hold", help="Newcomers to the world wait until you approve them.")]
Auto = Annotated[bool | None, flag("Hands-free: name a drawing as soon as it is finished.")]
Kids = Annotated[bool | None, flag("Leave out weapons, tobacco, alcohol and syringes.")]
PreferDrawing = Annotated[bool, flag("Always stand up the drawing itself, and not a model.")]
Stay = Annotated[bool, flag("Keep creatures on their drawings: they do not wander.")]
ZUpFlag = Annotated[bool, flag("In your own models, z points up.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Pdf = Annotated[Path, typer.Option("--output", "-o", callback=_pdf, help="The PDF to write.")]
PaperSize = Annotated[Paper, typer.Option(case_sensitive=False, help="The paper in your printer.")]
Models = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", callback=_existing, help="Your own models, each named after its category."),
]
ZUp = Annotated[bool, typer.Option("--z-up", help="In your own models, z points up.")]
Data = Annotated[
    Path, typer.Argument(metavar="DIR", help="A folder per category, a zip of one, or Quick, Draw! files.")
]
PipelineName = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="full, fast, full-llc, full-soft, baseline, or a TOML file.")
]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a step or a setting. Repeatable.")
]
Photos = Annotated[bool, typer.Option("--photos", help="The pictures are ordinary photographs, not drawings.")]
PerCategory = Annotated[int | None, typer.Option(min=1, metavar="N", help="Read only this many of each category.")]
Seed = Annotated[int, typer.Option(min=0, max=1_000_000, metavar="N", help="The seed for every random choice.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="F.mp4|F.avi", callback=ending_in(".mp4", ".avi"), help="Record what is shown."
    ),
]
Display = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Fill this screen: 0 is the main one, 1 often a projector.")
]
LogFile = Annotated[Path | None, typer.Option(metavar="F.jsonl", help="Write a line of JSON for each frame.")]
Frames = Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after this many frames.")]
Headless = Annotated[bool, typer.Option("--headless", help="Open no window.")]
