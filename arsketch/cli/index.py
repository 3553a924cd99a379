"""`arsketch index`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class MethodName(StrEnum):
    NET = "net"
    SKETCHSEEKER = "sketchseeker"
    SKETCHSEEKER_16 = "sketchseeker-16"
    SKETCHSEEKER_NO_SIFT = "sketchseeker-no-sift"
    HAUSDORFF = "hausdorff"
    SHAPE_CONTEXT = "shape-context"
    SIFT = "sift"


def index(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Pictures. A subfolder's name labels those in it.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="INDEX", help="The file to make or add to.")],
    method: Annotated[
        MethodName | None,
        typer.Option(case_sensitive=False, help="net for a new index; an existing one keeps its method."),
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Erase every sketch whose file is gone.")] = False,
) -> None:
    """Make a folder of drawings searchable. Run it again to take in changes, or to go on after stopping it."""
    from arsketch.io.console import console
    from arsketch.retrieval import update_index

    try:
        update = update_index(folder, output, method.value if method else None, prune)
    except KeyboardInterrupt:
        console.print("Stopped. The same command goes on from here.")
        raise
    counts = {
        "labelled": update.labelled,
        "newly read": update.read,
        "from other folders": update.elsewhere,
        "removed": update.removed,
        "blank": len(update.blank),
        "unreadable": len(update.unreadable),
    }
    details = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count or what == "newly read")
    console.print(f"{output} holds {update.sketches:,} {'sketch' if update.sketches == 1 else 'sketches'} ({details}).")
    if update.missing:
        console.print(
            f"It keeps {update.missing:,} whose files are gone from {folder}, or were replaced, or cannot be read."
            + ("" if prune else " To erase those that are gone or replaced, add --prune.")
        )
    if update.unreadable:
        raise typer.Exit(1)
