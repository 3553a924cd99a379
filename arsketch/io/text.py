"""Small text files that people write by hand."""

import json
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.io.files import open_input

MAX_BYTES = 1_000_000
LONGEST_TOML = 64_000  # characters


def read_text(path: Path, kind: str, remedy: str) -> str:
    """UTF-8 or UTF-16, with any line ends. A failure reads "Cannot use PATH as `kind`: cause. `remedy`"."""
    try:
        with open_input(path) as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise refusal(path, kind, f"it is larger than {MAX_BYTES // 1_000_000} MB", remedy)
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise refusal(path, kind, str(error.strerror).lower(), remedy) from error
    except UnicodeError:
        raise refusal(path, kind, "it is not UTF-8 text", "Save it as plain text, in the encoding UTF-8.") from None
    return "\n".join(text.replace("\xa0", " ").splitlines()) + "\n"


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError with the cause."""
    if len(text) > LONGEST_TOML or any(line.partition("=")[0].count(".") > 99 for line in text.splitlines()):
        raise ValueError("it is far larger than any settings")  # TOML's reader is slow on deeply dotted keys
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def refusal(path: Path, kind: str, cause: str, remedy: str) -> ArsketchError:
    printable = "".join(letter for letter in cause if unicodedata.category(letter) != "Cc")
    return ArsketchError(f"Cannot use {path} as {kind}: {printable}. {remedy}")
