"""Checks a command's output paths before its work starts."""

import os
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.files import check_writable, same_file


def check_outputs(outputs: dict[str, Path | None], inputs: dict[str, str | Path | None]) -> None:
    """Refuse outputs that cannot be written, or would replace an input or each other.

    Both are keyed by their option's name.
    """
    taken = {option: Path(path) for option, path in inputs.items() if path}
    for option, path in outputs.items():
        if path is None:
            continue
        for other, other_path in taken.items():
            if same_file(path, other_path):
                raise ArsketchError(f"{option} {path} is the same file as {other}. Choose another name.")
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for an over-long name)
            raise ArsketchError(f"{option} {path} is a folder. Give it the name of a file.")
        check_writable(path)
        taken[option] = path
