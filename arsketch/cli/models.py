"""`arsketch models`: list, picture and export the 3D models."""

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    import numpy as np

    from arsketch.models import Model, ModelLibrary

app = typer.Typer(help="List, picture and export the 3D models.", no_args_is_help=True, rich_markup_mode=None)

Names = Annotated[list[str] | None, typer.Argument(metavar="NAME|FILE...", help="Categories or model files.")]
Every = Annotated[bool, typer.Option("--all", help="Every model.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
Models = Annotated[Path | None, typer.Option(metavar="DIR", help="Your own models, named after categories.")]
ZUp = Annotated[bool, typer.Option("--z-up", help="Your own models have z up, not y.")]


@app.command()
def render(
    output: Output,
    names: Names = None,
    every: Every = False,
    size: Annotated[int, typer.Option(min=32, max=2048, help="The picture's side in pixels.")] = 512,
    models: Models = None,
    z_up: ZUp = False,
) -> None:
    """Write a square picture, NAME.png, of each model. --all adds contact-sheet.jpg."""
    import cv2

    from arsketch.rendering import contact_sheet, opengl_driver, portrait

    opengl_driver()  # without one, fail once and not for every model
    thumbnails = {}

    def write(name: str, model: "Model") -> None:
        picture = portrait(model, size)
        _write_picture(output / f"{name}.png", picture)
        thumbnails[name] = cv2.resize(picture, (160, 160), interpolation=cv2.INTER_AREA)

    succeeded = _for_each_model(write, names, every, models, z_up)
    if every and thumbnails:
        _write_picture(output / "contact-sheet.jpg", contact_sheet(thumbnails))
    raise typer.Exit(0 if succeeded else 1)


@app.command()
def export(output: Output, names: Names = None, every: Every = False, models: Models = None, z_up: ZUp = False) -> None:
    """Write each model as NAME.glb."""
    from arsketch.models import save_glb

    def write(name: str, model: "Model") -> None:
        save_glb(model, output / f"{name}.glb")

    raise typer.Exit(0 if _for_each_model(write, names, every, models, z_up) else 1)


@app.command("list")
def list_models(models: Models = None) -> None:
    """Print the name of every model, one a line."""
    for name in _library(models, z_up=False).files():
        print(name)


def _library(folder: Path | None, z_up: bool) -> "ModelLibrary":
    from arsketch.models import ModelLibrary

    if folder and not folder.is_dir():
        raise ArsketchError(f"There is no folder {folder}. Give --models the folder that holds your models.")
    return ModelLibrary([folder] if folder else [], z_up)


def _for_each_model(
    write: Callable[[str, "Model"], None],
    names: list[str] | None,
    every: bool,
    folder: Path | None,
    z_up: bool,
) -> bool:
    """Go on past a bad model, and say whether there was none."""
    from arsketch.labels import label_key
    from arsketch.models import load_model
    from arsketch.progress import console, progress

    if bool(names) == every:
        raise typer.BadParameter("Give either some names or files, or --all.")
    files = _library(folder, z_up).files()
    label_of_key = {label_key(label): label for label in files}
    succeeded = True
    for name in names or progress(files, "Models"):
        try:
            label = label_of_key.get(label_key(name))
            if label and not (Path(name).suffix and Path(name).is_file()):
                write(label, load_model(files[label], z_up))
            elif Path(name).suffix:
                write(Path(name).stem, load_model(Path(name), z_up))
            else:
                close = difflib.get_close_matches(name.lower(), files, 1)
                hint = f"Did you mean {close[0]}?" if close else "`arsketch models list` shows the names."
                raise ArsketchError(f"There is no model called {name}. {hint}")
        except ArsketchError as error:
            console.print(str(error))
            succeeded = False
    return succeeded


def _write_picture(path: Path, picture: "np.ndarray") -> None:
    import cv2

    from arsketch.files import atomic_path

    with atomic_path(path) as partial:
        partial.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
