"""Small text files that people write by hand."""

import json
import unicodedata
from pathlib import Path

from arsketch.errors import ArsketchError

MOST_BYTES = 1_000_000


def read_text(path: Path, kind: str, remedy: str) -> str:
    """UTF-8 or UTF-16, with any line ends. A failure reads "Cannot use PATH as `kind`: cause. `remedy`"."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise refusal(path, kind, f"it is larger than {MOST_BYTES // 1_000_000} MB", remedy)
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise refusal(path, kind, str(error.strerror).lower(), remedy) from error
    except UnicodeError:
        raise refusal(path, kind, "it is not UTF-8 text", "Save it as plain text, in the encoding UTF-8.") from None
    return "\n".join(text.replace("\xa0", " ").splitlines()) + "\n"


def refusal(path: Path, kind: str, cause: str, remedy: str) -> ArsketchError:
    printable = "".join(letter for letter in cause if unicodedata.category(letter) != "Cc")
    return ArsketchError(f"Cannot use {path} as {kind}: {printable}. {remedy}")
