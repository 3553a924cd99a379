"""A pipeline as people write it: a preset's name or a TOML file, and changes such as `words=1000`."""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.recognition.bovw.presets import PRESETS, configure, preset
from arsketch.recognition.bovw.steps import Steps

VERSION = 1
MAX_BYTES = 100_000
THESIS_SYMBOLS = {"σ": "sigma", "λ": "sparsity", "lambda": "sparsity"}


def choose_steps(pipeline: str, changes: Iterable[str] = ()) -> Steps:
    """`pipeline` is a preset or a TOML file, and each change is `name=value`."""
    wanted = parse_changes(changes)
    if pipeline in PRESETS or not (Path(pipeline).suffix or Path(pipeline).is_file()):
        return configure(preset(pipeline), wanted)
    written = _read(Path(pipeline))
    try:
        return configure(preset(written.pop("preset", "full")), written | wanted)
    except ArsketchError as error:
        raise ArsketchError(f"{pipeline}: {error}") from error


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
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ArsketchError(f"{path} is too large for a pipeline file. Give a preset's name or a short TOML file.")
        table = tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise ArsketchError(f"Cannot open {path}: {error.strerror}. Give a TOML file, or a preset's name.") from error
    except (ValueError, RecursionError) as error:
        raise ArsketchError(f'{path} is not TOML ({error}). Write lines such as encoding = "llc".') from error
    if table.pop("version", VERSION) != VERSION:
        raise ArsketchError(f"{path} is not of version {VERSION}. Upgrade arsketch to use it.")
    if not table:
        raise ArsketchError(f'{path} is empty. Write lines such as encoding = "llc".')
    return {
        setting_name(name): parse_value(value) if isinstance(value, str) else value for name, value in table.items()
    }
