"""Text files as people's editors save them. This is the only module that detects an encoding."""

import io
import json
import tomllib
from pathlib import Path
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.io.files import open_input
from arsketch.io.terminal import one_line

MAX_BYTES = 1_000_000
MAX_TOML_LENGTH = 64_000  # characters


def _encoding(start: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, by the byte order mark or the zeros among the first four bytes."""
    return json.detect_encoding(start[:4])


def decode(data: bytes, errors: str = "replace") -> str:
    return data.decode(_encoding(data), errors)


def decode_stream(stream: "io.BufferedReader[Any]") -> io.TextIOWrapper:
    """As `decode`, for a file too large to hold."""
    return io.TextIOWrapper(stream, _encoding(stream.peek(4)), errors="replace")


def without_bom(data: bytes) -> bytes:
    """Text with a byte order mark, as plain UTF-8. Anything else, such as a binary file, stays as it is."""
    if _encoding(data) in ("utf-8-sig", "utf-16") and decode(data[:12], "ignore")[:2].isascii():
        return decode(data).encode()
    return data


def read_text(path: Path, kind: str, remedy: str) -> str:
    """UTF-8 or UTF-16, with any line ends. A failure reads "Cannot use PATH as `kind`: cause. `remedy`"."""
    try:
        with open_input(path) as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise refusal(path, kind, f"it is larger than {MAX_BYTES // 1_000_000} MB", remedy)
        text = decode(data, "strict")
    except OSError as error:
        raise refusal(path, kind, str(error.strerror).lower(), remedy) from error
    except UnicodeError:
        raise refusal(path, kind, "it is not UTF-8 text", "Save it as plain text, in the encoding UTF-8.") from None
    return "\n".join(text.replace("\xa0", " ").splitlines()) + "\n"


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError with the cause."""
    if len(text) > MAX_TOML_LENGTH or any(line.partition("=")[0].count(".") > 99 for line in text.splitlines()):
        raise ValueError("it is far larger than any settings")  # TOML's reader is slow on deeply dotted keys
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def refusal(path: Path, kind: str, cause: str, remedy: str) -> ArsketchError:
    return ArsketchError(f"Cannot use {path} as {kind}: {one_line(cause)}. {remedy}")
