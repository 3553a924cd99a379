"""`arsketch world`"""

import json
from contextlib import ExitStack
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arsketch.cli.kept_options import with_kept_kids, with_kept_words
from arsketch.cli.options import (
    Display,
    Exclude,
    Font,
    Frames,
    Headless,
    Hold,
    Json,
    Labels,
    Language,
    Only,
    Output,
    RecognizerName,
    Words,
    ending_in,
    expand_wildcards,
    split_commas,
)
from arsketch.cli.world_adding import Adder, in_words
from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line

if TYPE_CHECKING:
    from arsketch.frontends.world.store import WorldFolder

ALL_HELD = "all"


def _ids(help_text: str) -> Any:
    return typer.Option(metavar="ID,ID…", callback=split_commas, help=help_text)


def world(
    directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="The world's folder. A new or empty one starts one.")
    ],
    # A shell turns `--add *.jpg` into one value of the option and many arguments.
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="PICTURE", callback=expand_wildcards)] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="PICTURE…", callback=expand_wildcards, help="Add photos, folders of them or PDFs."),
    ] = None,
    display: Display = None,
    hold: Hold = False,
    kids: Annotated[
        bool | None, typer.Option(show_default=False, help="Hold weapons, tobacco, alcohol and syringes for approval.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="Print each drawing's id, time and label.")] = False,
    approve: Annotated[list[str] | None, _ids(f"Let in held drawings, or {ALL_HELD} of them.")] = None,
    remove: Annotated[list[str] | None, _ids("Erase drawings.")] = None,
    page: Annotated[
        Path | None,
        typer.Option(metavar="F.html", callback=ending_in(".html", ".htm"), help="Write a web page to keep."),
    ] = None,
    headless: Headless = False,
    output: Output = None,
    frames: Frames = None,
    language: Language = None,
    labels: Labels = None,
    font: Font = None,
    recognizer: RecognizerName = None,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    as_json: Json = False,
) -> None:
    """Show the world that a class's drawings fill, add to it, and make keepsakes of it."""
    from arsketch.cli.destinations import check_outputs
    from arsketch.frontends.world.store import WorldFolder
    from arsketch.io.console import console
    from arsketch.labels.translation import load_translation

    if more and not add:
        raise typer.BadParameter(f"give one folder, and --add before pictures such as {one_line(more[0])}")
    is_management = bool(listing or approve or remove or page)
    asks_for_pictures = bool(output or frames or display is not None)
    windowed = not headless and (asks_for_pictures or not is_management)
    language, labels, font = with_kept_words(language, labels, font)
    check_outputs({"--output": output, "--page": page}, {"--labels": labels, "--font": font})
    translation = load_translation(language, labels)
    _check_screen(windowed, display, font)
    if page:
        from arsketch.frontends.world.keepsake import check_page_path

        check_page_path(page)
    folder = WorldFolder(directory, hold=hold, kids=with_kept_kids(kids), create=bool(add) or not is_management)
    paths, choice = [*(add or ()), *(more or ())], (recognizer, only or [], exclude or [], words or [])
    adder = Adder(folder.path, folder.hold, folder.kids, paths, *choice, as_json) if add else None

    with ExitStack() as stack:
        if adder and windowed and not is_management:
            stack.enter_context(adder.in_background())  # so that the class sees each one arrive
        elif adder:
            adder.run()
        _review(folder, approve or [], remove or [])
        if listing:
            _list(folder, as_json)
        if page:
            from arsketch.frontends.world.keepsake import write_page

            write_page(folder, page, translation)
            console.print(f"Wrote {page.absolute()}")
        if windowed or output or frames:
            from arsketch.frontends.world.loop import show_world

            count = show_world(
                folder, translation, windowed=windowed, display=display, output=output, frames=frames, font=font
            )
            if output and count:
                console.print(f"Wrote {output.absolute()}")
        elif add or not is_management:
            held = [entry.held for entry in folder.entries()]
            console.print(f"Drawings in {directory}: {len(held):,}" + f", of which {sum(held):,} held" * any(held))
    if adder and adder.failed:
        raise typer.Exit(1)


def _check_screen(windowed: bool, display: int | None, font: Path | None) -> None:
    from arsketch.ui.paint import check_font
    from arsketch.ui.window import check_display_number, require_display

    if font:
        check_font(font)
    if windowed:
        require_display()
        check_display_number(display or 0)


def _list(folder: "WorldFolder", as_json: bool) -> None:
    for entry in folder.entries():
        when = f"{datetime.fromtimestamp(entry.added):%Y-%m-%d %H:%M}"
        print(json.dumps(asdict(entry)) if as_json else f"{entry.id}  {when}  {in_words(entry)}")


def _review(folder: "WorldFolder", approve: list[str], remove: list[str]) -> None:
    """With one wrong id, nothing is changed."""
    from arsketch.io.console import console

    entries = {entry.id: entry for entry in folder.entries()} if approve or remove else {}
    if ALL_HELD in approve:
        approve = [*(one for one in approve if one != ALL_HELD), *(one.id for one in entries.values() if one.held)]
    if unknown := [one for one in (*approve, *remove) if one not in entries]:
        raise ArsketchError(f"There is no drawing {one_line(unknown[0])} in {folder.path}. --list shows the ids.")
    for act, ids, done in ((folder.approve, approve, "Approved"), (folder.remove, remove, "Erased")):
        for entry_id in dict.fromkeys(ids):
            act(entry_id)
            console.print(f"{done} {entry_id} {in_words(replace(entries[entry_id], held=False))}")
