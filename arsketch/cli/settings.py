"""`arsketch settings` and `arsketch labels`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import language_option
from arsketch.errors import ArsketchError


def settings(
    forget: Annotated[
        list[str] | None, typer.Option(metavar="OPTION", help="Forget one option, as in --forget mirror.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Forget them all.")] = False,
) -> None:
    """Show or forget the options that `arsketch run --remember` has kept."""
    from arsketch.io import settings_file
    from arsketch.io.console import console

    names = [settings_file.option_name(name) for name in forget or ()]
    if not set(names) <= set(settings_file.OPTIONS):
        options = ", ".join(settings_file.OPTIONS).replace("_", "-")
        raise typer.BadParameter(f"give one of {options}", param_hint="--forget")
    path = settings_file.settings_path()
    if reset:
        path.unlink(missing_ok=True)
    elif names and path.exists():
        settings_file.change_settings({}, names)
    kept = settings_file.read_settings()
    console.print(f"In {path}:" if kept else f"Nothing is kept in {path}. Add --remember to `arsketch run`.")
    for name, value in kept.items():
        typer.echo(settings_file.in_words(name, value))
    if note := settings_file.recording_note(kept):
        console.print(note)


def labels(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")] = Path(
        "labels.txt"
    ),
    language: Annotated[
        str | None, language_option("Start from this language's words, and not from empty lines.")
    ] = None,
) -> None:
    """Write a file to fill in with your own words for the phrases and the categories."""
    from arsketch.io.console import console
    from arsketch.io.files import atomic_path
    from arsketch.labels.labels_file import labels_template
    from arsketch.labels.translation import load_translation

    if os.path.lexists(output):
        raise ArsketchError(f"{output} is there already, and may hold your words. Choose another name with -o.")
    text = labels_template(load_translation(language) if language else lambda _: "")
    with atomic_path(output) as partial:
        partial.write_text(text, encoding="utf-8-sig")  # the BOM keeps Windows' editors in UTF-8
    console.print(f'Wrote {output}. Fill it in, then: arsketch run --labels "{output}" --remember')
