"""`arsketch teach`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import expand_wildcards
from arsketch.errors import ArsketchError


def teach(
    label: Annotated[str | None, typer.Argument(help="The category's name.")] = None,
    images: Annotated[
        list[Path] | None, typer.Argument(metavar="IMAGE…", callback=expand_wildcards, help="Up to five are enough.")
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="The 3D model to show for it.")] = None,
    z_up: Annotated[bool, typer.Option("--z-up", help="In that model, z points up.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the taught categories.")] = False,
    remove: Annotated[str | None, typer.Option(metavar="LABEL", help="Remove a taught category.")] = None,
) -> None:
    """Add a category from its name, a few drawings, or both."""
    if bool(label) + listing + (remove is not None) != 1:
        raise typer.BadParameter("give a LABEL and any drawings of it, or --list, or --remove LABEL")

    from arsketch import recognition
    from arsketch.drawing import read_pictures
    from arsketch.io.console import console
    from arsketch.io.images import pictures_in

    if label:
        drawings = []
        for reading in read_pictures(pictures_in([str(path) for path in images or ()])):
            if reading.error:
                raise reading.error
            if reading.drawing:
                drawings.append(reading.drawing)
            elif reading.place:  # such as the back of a page that was scanned on both sides
                console.print(f"Skipped: {reading.name} is blank.")
            else:
                raise ArsketchError(f"{reading.name} is blank, so nothing was taught. Leave it out, or take it again.")
        if images and not drawings:
            raise ArsketchError("Every page is blank, so nothing was taught. Scan the drawings again.")
        write_model = None
        if model:
            from arsketch.models import load_model, save_glb

            write_model = partial(save_glb, load_model(model, z_up))  # loaded first, so a bad model changes nothing
        category = recognition.teach(label, drawings, write_model)
        source = f"{category.count} drawings" if category.count else "its name"
        advice = " Three to five drawings work best: teach it again to add some." if category.count < 3 else ""
        console.print(f"Taught {category.label!r} from {source}.{advice}")
    elif remove is not None:
        recognition.forget(remove)
        console.print(f"Removed {remove!r}.")
    else:
        for category in recognition.taught_categories():
            typer.echo(f"{category.label}\t{category.count} drawings")
