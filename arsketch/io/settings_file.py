"""The settings file: options of `arsketch run` that are set once. It is TOML, with the options' own names."""

import os
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path
from arsketch.io.redact import safe_name, url_host
from arsketch.io.text import parse_toml, read_text, refusal

VERSION = 1
FLAGS = ("auto", "booth", "headless", "kids", "mirror", "prefer_drawing", "stay", "z_up")
LISTS = ("exclude", "models", "only", "press", "words")
PATHS = ("camera", "font", "index", "labels", "log", "models", "output", "save_dir")
NUMBERS = ("display",)
NAMES = ("language",)
NAMES_OR_PATHS = ("recognizer", "source")
OPTIONS = tuple(sorted({*FLAGS, *LISTS, *NUMBERS, *PATHS, *NAMES, *NAMES_OR_PATHS}))

_HEADING = "# Options of `arsketch run`. Set them with `arsketch run --remember`, or here.\n"
_REMEDY = "Correct it, or start afresh with `arsketch settings --reset`."


def settings_path() -> Path:
    return Path(os.environ.get("ARSKETCH_DATA") or user_config_path("arsketch", appauthor=False)) / "settings.toml"


def read_settings() -> dict[str, Any]:
    """By parameter name: each a bool, an int, a str or a list of str. Paths count from the file's folder."""
    settings = {}
    for key, value in _parse(_text()).items():
        name = option_name(key)
        if name not in OPTIONS:
            near = get_close_matches(name, OPTIONS, 1)
            advice = f"Did you mean {_key(near[0])}?" if near else _REMEDY
            raise _refusal(f"`arsketch run` has no option {safe_name(key)[:40]}", advice)
        if name in settings:
            raise _refusal(f"it sets {_key(name)} twice")
        if value != "":
            settings[name] = _with_absolute_paths(name, _checked(name, value), settings_path().parent)
    return settings


def change_settings(new: Mapping[str, Any], forgotten: Iterable[str] = ()) -> None:
    """The rest of the file stays as it is, comments included. Paths count from the current folder."""
    import tomlkit

    text = _text()
    _parse(text)
    document = tomlkit.parse(text if text.strip() else _HEADING)
    document["version"] = VERSION
    for key in [key for key in document if option_name(key) in (*new, *forgotten)]:
        del document[key]
    for name, value in new.items():
        document[_key(name)] = _with_absolute_paths(name, _checked(name, value), Path.cwd())
    with atomic_path(settings_path()) as partial:
        partial.chmod(0o600)  # a stream's address may hold a password
        try:
            partial.write_text(tomlkit.dumps(document), encoding="utf-8")
        except UnicodeError:
            raise ArsketchError("A name that is not valid text cannot be remembered. Rename the file.") from None


def without_recording(options: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out what would film or photograph people in later runs: `output`, and presses of V and P."""
    rest = {name: value for name, value in options.items() if name != "output"}
    if presses := [press for press in rest.pop("press", ()) if not press.lower().endswith((":v", ":p"))]:
        rest["press"] = presses
    return rest


def recording_note(kept: Mapping[str, Any]) -> str | None:
    """What to say if the file asks for a recording."""
    usable = without_recording(kept)
    for name, value in kept.items():
        if value and usable.get(name) != value:
            return (
                f"The kept {in_words(name, value)} records nothing: a recording must be asked for each time. "
                f"`arsketch settings --forget {name}` removes it."
            )
    return None


def in_words(name: str, value: Any) -> str:
    """As it would be typed, but without a stream's password."""
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{_key(name)}"
    text = ",".join(value) if isinstance(value, list) else value
    if name == "source" and ("://" in text or safe_name(text) != text):
        text = url_host(text) or "(the address)"
    return f"--{_key(name)} {text}"


def option_name(key: str) -> str:
    return key.strip("-").lower().replace("-", "_")


def _key(name: str) -> str:
    return name.replace("_", "-")


def _refusal(cause: str, remedy: str = _REMEDY) -> ArsketchError:
    return refusal(settings_path(), "the settings file", cause, remedy)


def _text() -> str:
    return read_text(settings_path(), "the settings file", _REMEDY) if settings_path().exists() else ""


def _parse(text: str) -> dict[str, Any]:
    try:
        entries = parse_toml(text)
    except ValueError as error:
        advice = "Write each line as in mirror = true or labels = 'C:\\my labels.txt'."
        raise _refusal(f"it is not readable TOML: {safe_name(str(error))[:120]}", f"{advice} {_REMEDY}") from None
    if (version := str(entries.pop("version", VERSION))) != str(VERSION):
        raise _refusal(f"it is of version {version[:20]}, and this arsketch reads {VERSION}", "Upgrade arsketch.")
    return entries


def _checked(name: str, value: Any) -> Any:
    if name in FLAGS:
        if isinstance(value, bool):
            return value
        raise _refusal(f"{_key(name)} must be true or false, without quotes")
    if name in NUMBERS:
        if type(value) is int and value >= 0:
            return value
        raise _refusal(f"{_key(name)} must be a whole number from 0, without quotes")
    values = value if name in LISTS and isinstance(value, list | tuple) else [value]
    if not all(isinstance(one, str | Path) or (name == "source" and type(one) is int) for one in values):
        advice = "To choose a webcam, write source = 1." if name == "camera" and type(value) is int else _REMEDY
        raise _refusal(f"{_key(name)} must be text in quotes{', or a list of such' * (name in LISTS)}", advice)
    if any("\0" in str(one) for one in values):
        raise _refusal(f"{_key(name)} holds a null character")
    return list(map(str, values)) if name in LISTS else str(value)


def _with_absolute_paths(name: str, value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_with_absolute_paths(name, one, folder) for one in value]
    if name not in (*PATHS, *NAMES_OR_PATHS):
        return value
    path = folder.absolute() / os.path.expanduser(value)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    return str(path) if name in PATHS or (path.suffix and os.path.isfile(path)) else value  # noqa: PTH113
