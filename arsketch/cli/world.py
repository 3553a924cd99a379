"""`arsketch world`"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arsketch.cli.options import (
    Exclude,
    Font,
    Hold,
    Json,
    Labels,
    Language,
    Only,
    RecognizerName,
    Words,
    ending_in,
    expand_wildcards,
    split_commas,
    with_kept_words,
)
from arsketch.cli.recognize import json_place, pictures_in
from arsketch.cli.run import Display, Output
from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line

if TYPE_CHECKING:
    from arsketch.frontends.world.store import Entry, WorldFolder
    from arsketch.recognition import Recognizer

ALL_HELD = "all"


def _ids(help_text: str) -> Any:
    return typer.Option(metavar="ID,ID…", callback=split_commas, help=help_text)


def world(
    directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="The world's folder. A new or empty one starts one.")
    ],
    # A shell turns `--add *.jpg` into one value of the option and many arguments.
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="", callback=expand_wildcards)] = None,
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
    headless: Annotated[bool, typer.Option("--headless", help="Open no window.")] = False,
    output: Output = None,
    frames: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after this many frames.")] = None,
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
    is_errand = bool(listing or approve or remove or page)
    windowed = not headless and not (is_errand and not (output or frames or display is not None))
    language, labels, font = with_kept_words(language, labels, font)
    check_outputs({"--output": output, "--page": page}, {"--labels": labels, "--font": font})
    translation = load_translation(language, labels)
    _check_screen(windowed, display, font)
    if page:
        from arsketch.frontends.world.keepsake import check_page_path

        check_page_path(page)
    loaded = _load_recognizer(recognizer, only or (), exclude or (), words or ()) if add else None
    folder = WorldFolder(directory, hold=hold, kids=_kids(kids), create=bool(add) or not is_errand)

    succeeded = _add(folder, [*add, *(more or ())], loaded, as_json) if add and loaded else True
    del loaded  # the largest thing in memory
    _review(folder, approve or [], remove or [])
    if listing:
        for entry in folder.entries():
            when = f"{datetime.fromtimestamp(entry.added):%Y-%m-%d %H:%M}"
            print(json.dumps(asdict(entry)) if as_json else f"{entry.id}  {when}  {_in_words(entry)}")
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
    elif add or not is_errand:
        held = [entry.held for entry in folder.entries()]
        console.print(f"Drawings in {directory}: {len(held):,}" + f", of which {sum(held):,} held" * any(held))
    if not succeeded:
        raise typer.Exit(1)


def _check_screen(windowed: bool, display: int | None, font: Path | None) -> None:
    from arsketch.ui.paint import check_font
    from arsketch.ui.window import check_display_number, require_display

    if font:
        check_font(font)
    if windowed:
        require_display()
        check_display_number(display or 0)


def _kids(given: bool | None) -> bool:
    """Whoever has set the app up for children expects the same of its world."""
    from arsketch.io.console import console
    from arsketch.io.settings_file import read_settings, settings_path

    if given is not None:
        return given
    kept = read_settings()
    if kids := kept.get("kids", kept.get("booth", False)):
        console.print(f"From {settings_path()}: --kids")
    return kids


def _load_recognizer(
    name: str | None, only: Iterable[str], exclude: Iterable[str], words: Iterable[str]
) -> "Recognizer":
    from arsketch.recognition import load_recognizer

    recognizer = load_recognizer(name, only=only, exclude=exclude, words=list(words))
    if recognizer.photos:
        raise ArsketchError(f"{name} was trained on photographs, and cannot name drawings. Train it without --photos.")
    return recognizer


def _add(folder: "WorldFolder", paths: list[str], recognizer: "Recognizer", as_json: bool) -> bool:
    """Print a line for each page once it is on the disk. Go on past a bad file, and say whether there was none."""
    from arsketch.frontends.world.store.batch import add_pictures
    from arsketch.io.console import console

    folder.check_writable()
    succeeded = True
    for reading, entries in add_pictures(folder, pictures_in(paths), recognizer):
        answer = json_place(reading) | {"status": "error" if reading.error else "ok" if entries else "blank"}
        answer |= {"added": [asdict(one) for one in entries if one], "there_already": entries.count(None)}
        if reading.error:
            console.print(str(reading.error))
            succeeded, answer["error"] = False, str(reading.error)
        if as_json:
            print(json.dumps(answer), flush=True)
        elif not reading.error:
            things = [f"added {one.id} {_in_words(one)}" if one else "there already" for one in entries]
            print(f"{one_line(reading.name)}: {', '.join(things) or 'blank'}", flush=True)
    return succeeded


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
            console.print(f"{done} {entry_id} {_name(entries[entry_id])}")


def _name(entry: "Entry") -> str:
    from arsketch.scene import OWN_DRAWING

    return one_line(entry.label or OWN_DRAWING)


def _in_words(entry: "Entry") -> str:
    return _name(entry) + " (held)" * entry.held
