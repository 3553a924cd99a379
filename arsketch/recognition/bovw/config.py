"""Parses a pipeline's description: a preset's name or a TOML file, and changes such as `words=1000`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.io.text import parse_toml, read_text, refusal
from arsketch.recognition.bovw.presets import PRESETS, configure, preset
from arsketch.recognition.bovw.steps import Steps

KIND, VERSION = "a pipeline", 1
REMEDY = 'Write a line for each step or setting, such as encoding = "llc" and words = 1000.'
THESIS_SYMBOLS = {"σ": "sigma", "λ": "sparsity", "lambda": "sparsity"}


def choose_steps(pipeline: str, changes: Iterable[str] = ()) -> Steps:
    """`pipeline` is a preset or a TOML file, and each change is `name=value`."""
    wanted = parse_changes(changes)
    if not names_a_file(pipeline):
        return configure(preset(pipeline), wanted)
    written = _read(Path(pipeline))
    try:
        return configure(preset(written.pop("preset", "full")), written | wanted)
    except ArsketchError as error:
        raise ArsketchError(f"{pipeline}: {error}") from error


def names_a_file(pipeline: str) -> bool:
    return pipeline not in PRESETS and bool(Path(pipeline).suffix or Path(pipeline).exists())


def parse_changes(changes: Iterable[str]) -> dict[str, Any]:
    parsed = {}
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise ArsketchError(f"{change!r} has no value. Write a change as name=value, such as words=1000.")
        parsed[setting_name(name)] = parse_value(value)
    return parsed


def setting_name(written: str) -> str:
    name = written.strip().lower()
    return THESIS_SYMBOLS.get(name, name)


def parse_value(written: str) -> int | float | bool | str:
    text = written.strip().lower()
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return {"true": True, "false": False}.get(text, text)


def _read(path: Path) -> dict[str, Any]:
    try:
        table = parse_toml(read_text(path, KIND, "Give a preset's name, or a short TOML file."))
    except ValueError as error:
        raise refusal(path, KIND, f"it is not TOML ({error})", REMEDY) from error
    if str(table.pop("version", VERSION)) != str(VERSION):
        raise refusal(path, KIND, f"it is not of version {VERSION}", "Upgrade arsketch.")
    if not table:
        raise refusal(path, KIND, "it is empty", REMEDY)
    if nested := [name for name, value in table.items() if isinstance(value, dict)]:
        raise refusal(path, KIND, f"it has a section [{nested[0]}]", REMEDY)
    return {
        setting_name(name): parse_value(value) if isinstance(value, str) else value for name, value in table.items()
    }
