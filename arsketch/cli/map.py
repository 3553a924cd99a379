"""`arsketch map`"""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Only
from arsketch.cli.search import is_picture_name
from arsketch.errors import ArsketchError


def map_(
    collection: Annotated[Path, typer.Argument(metavar="INDEX|DIR", help="A file from `arsketch index`, or a folder.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="F.png", callback=is_picture_name, help="The picture to write.")
    ],
    only: Only = None,
    most: Annotated[
        int, typer.Option(min=1, max=4000, metavar="N", help="Of more sketches than this, show a random sample.")
    ] = 1000,
) -> None:
    """Draw a map of a collection, on which similar sketches lie together."""
    from arsketch.io.console import console
    from arsketch.io.files import check_writable, same_file
    from arsketch.io.images import save_picture
    from arsketch.retrieval import draw_map, open_index, update_index

    if same_file(output, collection):
        raise ArsketchError(f"The map would replace {collection}. Choose another name.")
    check_writable(output)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        index = collection
        if collection.is_dir():
            index = Path(scratch) / "index"
            failed = bool(update_index(collection, index).unreadable)
        opened = open_index(index)
        opened.check_output(output)
        with console.status("Drawing the map"):
            save_picture(draw_map(opened, only or (), most), output)
    console.print(f"Wrote {output}.")
    if failed:
        raise typer.Exit(1)
