"""`arsketch models`: list, picture and export the 3D models."""

import difflib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.cli.options import Models, ZUp, expand_wildcards
from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    import numpy as np

    from arsketch.models import Model
    from arsketch.recognition import Recognizer

app = typer.Typer(help="List, picture and export the 3D models.", no_args_is_help=True, rich_markup_mode=None)

_NOT_IN_FILE_NAMES = re.compile(r'[/\\:*?"<>|]')  # a taught label may have any
MAX_ANIMATED_SIZE = 1024  # all the frames are in memory at once

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="NAME|FILE|PICTURE...",
        callback=expand_wildcards,
        help="Categories, model files, or pictures of drawings.",
    ),
]
Every = Annotated[bool, typer.Option("--all", help="Every model.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]


@app.command()
def render(
    output: Output,
    names: Names = None,
    every: Every = False,
    size: Annotated[int, typer.Option(min=32, max=2048, help="The picture's side in pixels.")] = 512,
    animated: Annotated[bool, typer.Option("--animated", help="Write a looping NAME.webp of it moving.")] = False,
    models: Models = None,
    z_up: ZUp = False,
) -> None:
    """Write a square picture, NAME.png, of each model. --all adds contact-sheet.jpg."""
    import cv2

    from arsketch.rendering import contact_sheet, opengl_driver, portrait

    if animated and size > MAX_ANIMATED_SIZE:
        raise typer.BadParameter(f"With --animated, --size is at most {MAX_ANIMATED_SIZE}.")
    opengl_driver()  # without one, fail once and not for every model
    thumbnails = {}

    def write(model: "Model", path: Path) -> None:
        picture = portrait(model, size)
        if path.is_file() and not _is_portrait_file(picture, path):
            raise _foreign_file_error(path)
        if animated:
            _write_film(path, model, size)
        else:
            _write_picture(path, picture)
        thumbnails[path.stem] = cv2.resize(picture, (160, 160), interpolation=cv2.INTER_AREA)

    succeeded = _for_each_model(write, output, ".webp" if animated else ".png", names, every, models, z_up)
    if every and thumbnails:
        _write_picture(output / "contact-sheet.jpg", contact_sheet(thumbnails))
    raise typer.Exit(0 if succeeded else 1)


@app.command()
def export(output: Output, names: Names = None, every: Every = False, models: Models = None, z_up: ZUp = False) -> None:
    """Write each model as NAME.glb, with a skeleton and the clips idle, move and react."""
    from arsketch.io.files import is_foreign
    from arsketch.models import save_glb
    from arsketch.models.whole_body import with_all_clips

    def write(model: "Model", path: Path) -> None:
        if is_foreign(path, b'"generator":"arsketch'):
            raise _foreign_file_error(path)
        save_glb(with_all_clips(model), path)

    raise typer.Exit(0 if _for_each_model(write, output, ".glb", names, every, models, z_up) else 1)


@app.command("list")
def list_models(models: Models = None) -> None:
    """Print the name of every model, one a line."""
    for name in _files(models):
        print(name)


def _files(folders: list[Path] | None) -> dict[str, Path]:
    """The files that the app would use, by their labels."""
    from arsketch.labels import label_key
    from arsketch.models import ModelLibrary
    from arsketch.recognition import taught_categories, taught_models

    files = ModelLibrary([*(folders or ()), taught_models()]).files()
    # A taught model's file name has lost the label's spaces and punctuation.
    taught = {label_key(category.label): category.label for category in taught_categories()}
    named = {taught.get(label_key(name), name): path for name, path in files.items()}
    return dict(sorted(named.items(), key=lambda item: item[0].casefold()))


def _for_each_model(
    write: Callable[["Model", Path], None],
    output: Path,
    suffix: str,
    names: list[str] | None,
    every: bool,
    folders: list[Path] | None,
    z_up: bool,
) -> bool:
    """Write a file for each. Go on past a bad model, and say whether there was none."""
    from arsketch.io.console import console, progress
    from arsketch.io.files import same_file

    if bool(names) == every:
        raise typer.BadParameter("Give either some names or files, or --all.")
    files = _files(folders)
    succeeded = True
    inputs = [Path(name) for name in names or () if Path(name).suffix]
    sources: dict[str, Path] = {}  # of the files written, by their names, which may not differ in case alone
    for name in names or progress(files, "Models"):
        try:
            stem, source = _find(name, files)
            models, read = _read(source, z_up)
            inputs += read
            for ending, model in models:
                target = output / f"{stem}{ending}{suffix}"
                if os.path.lexists(target) and any(same_file(target, path) for path in inputs):
                    raise ArsketchError(f"Not writing {target}, since a model is read from it. Give -o another folder.")
                if (first := sources.setdefault(target.name.casefold(), source)) != source:
                    raise ArsketchError(f"{first} and {source} would both be {target}. Give the second another -o.")
                write(model, target)
        except ArsketchError as error:
            console.print(str(error))
            succeeded = False
    return succeeded


def _read(source: Path, z_up: bool) -> tuple[Iterable[tuple[str, "Model"]], list[Path]]:
    """The file's models, each with an ending for its name, and every file that they are read from."""
    from arsketch.io.images import SUFFIXES
    from arsketch.models.loading import load_model_and_files

    if source.suffix.lower() in SUFFIXES:
        return _drawn_models(source), [source]
    model, read = load_model_and_files(source, z_up)
    return [("", model)], read


def _drawn_models(picture: Path) -> Iterator[tuple[str, "Model"]]:
    """Each thing that is drawn in the picture, inflated. Several on a page are numbered, the main one first."""
    from arsketch.drawing.batch import read_file
    from arsketch.models.inflation import category_hint, inflate
    from arsketch.recognition.objects import find_objects

    blank, errors = True, []
    for reading in read_file(picture):
        errors += [reading.error] if reading.error else []
        things = list(find_objects(_recognizer(), reading.drawing)) if reading.drawing else []
        for number, (drawing, recognition) in enumerate(things, 1):
            blank = False
            hint = category_hint(recognition.guesses, recognition.status == "ok")
            yield reading.place + f"-{number}" * (len(things) > 1), inflate(drawing, recognition.quarter_turns, hint)
    if errors or blank:
        raise errors[0] if errors else ArsketchError(f"Nothing is drawn in {picture}.")


@cache
def _recognizer() -> "Recognizer":
    from arsketch.recognition import load_recognizer

    return load_recognizer()


def _find(name: str, files: dict[str, Path]) -> tuple[str, Path]:
    """The name to write it under, and its file."""
    from arsketch.labels import label_key

    path = Path(name)
    label = next((label for label in files if label_key(label) == label_key(name)), None)
    if label and not (path.suffix and path.is_file()):
        return _NOT_IN_FILE_NAMES.sub("_", label), files[label]
    if path.suffix:
        return path.stem, path
    close = difflib.get_close_matches(name.lower(), files, 1)
    hint = f"Did you mean {close[0]}?" if close else "`arsketch models list` shows the names."
    raise ArsketchError(f"There is no model called {name}. {hint}")


def _foreign_file_error(path: Path) -> ArsketchError:
    return ArsketchError(f"Not replacing {path}, which arsketch did not write. Move it, or give -o another folder.")


def _is_portrait_file(portrait: "np.ndarray", path: Path) -> bool:
    """Whether the file is a portrait too, which is known by its shape and its background."""
    from arsketch.io.images import load_picture

    with suppress(ArsketchError):
        earlier = load_picture(path)
        off = abs(earlier[0, 0, ::-1].astype(int) - portrait[0, 0]).max()
        return earlier.shape[0] == earlier.shape[1] and bool(off <= (3 if path.suffix == ".webp" else 0))  # it is lossy
    return path.stat().st_size == 0


def _write_film(path: Path, model: "Model", size: int) -> None:
    from arsketch.io.files import atomic_path
    from arsketch.rendering.thumbnails import film, looping_webp

    with atomic_path(path) as partial:
        partial.write_bytes(looping_webp(film(model, size)))


def _write_picture(path: Path, picture: "np.ndarray") -> None:
    import cv2

    from arsketch.io.files import atomic_path

    with atomic_path(path) as partial:
        partial.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
