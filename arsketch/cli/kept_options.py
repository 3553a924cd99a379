"""How the options that `run --remember` has kept join those on the command line."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _use_settings(context: typer.Context, no_settings: bool) -> None:
    if not no_settings:
        from arsketch.io.console import console
        from arsketch.io.settings_file import read_settings, recording_note, without_recording

        kept = read_settings()
        if note := recording_note(kept):
            console.print(note)
        context.default_map = without_recording(kept)


NoSettings = Annotated[
    bool, typer.Option("--no-settings", is_eager=True, callback=_use_settings, help="Ignore those that are kept.")
]


def given_and_kept(context: typer.Context) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options from the command line, and those from the settings file that still hold, which the user is told."""
    from arsketch.io.settings_file import OPTIONS

    origins = {name: context.get_parameter_source(name) for name in OPTIONS}
    given = {name: context.params[name] for name, origin in origins.items() if origin and origin.name == "COMMANDLINE"}
    saved = context.default_map or {}
    overruled = {*given, *(("auto", "kids") if given.get("booth") else ())}
    if "source" in given and given["source"] != saved.get("source", "0"):
        overruled.add("camera")  # it describes another camera
    kept = {name: value for name, value in saved.items() if name in context.params and name not in overruled}
    _announce(kept)
    return given, kept


def with_kept_words(
    language: str | None, labels: Path | None = None, font: Path | None = None
) -> tuple[str | None, Path | None, Path | None]:
    """These options, with those that `run --remember` has kept in place of any not given.

    A `language` that is given stands alone, since a kept labels file is likely to be in another.
    """
    from arsketch.io.settings_file import read_settings

    if language:
        return language, labels, font
    given = {"language": language, "labels": labels, "font": font}
    kept = {name: value for name, value in read_settings().items() if name in given and given[name] is None}
    _announce(kept)
    labels, font = (Path(kept[name]) if name in kept else own for name, own in (("labels", labels), ("font", font)))
    return kept.get("language"), labels, font


def with_kept_kids(given: bool | None) -> bool:
    """Whoever has set the app up for children, or as a booth, expects the same of its world."""
    from arsketch.io.settings_file import read_settings

    if given is not None:
        return given
    kept = read_settings()
    if kids := kept.get("kids", kept.get("booth", False)):
        _announce({"kids": True})
    return kids


def remember_options(options: dict[str, Any], uncalibrated: bool) -> None:
    from arsketch.io.console import console
    from arsketch.io.settings_file import change_settings, read_settings, settings_path, without_recording

    # A booth overrules a kept --no-kids. A kept --kids stays, for the day when the booth is turned off.
    overruled = [name for name in ("auto", "kids") if options.get("booth") and read_settings().get(name) is False]
    lasting = without_recording(options)
    change_settings(lasting, forgotten=[*overruled, "output", *["camera"] * uncalibrated])
    console.print(f"Remembered in {settings_path()}. `arsketch settings` shows what is kept.")
    if "output" in options or len(lasting.get("press", ())) < len(options.get("press", ())):
        console.print("Recording is not remembered: it must be asked for each time.")


def _announce(kept: dict[str, Any]) -> None:
    from arsketch.io.console import console
    from arsketch.io.settings_file import in_words, settings_path

    if kept:
        console.print(f"From {settings_path()}: {' '.join(in_words(*option) for option in kept.items())}")
