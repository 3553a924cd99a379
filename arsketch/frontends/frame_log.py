"""The file that `--log` writes."""

import json
import os
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from arsketch.io.files import write_failure


class FrameLog:
    """JSON lines, each written whole and at once or not at all, so that another program can follow the file.

    The file is opened at the first line, so that a run that fails to start leaves an older log alone.
    """

    def __init__(self, path: Path, append: bool = False) -> None:
        self._path, self._append = path, append
        self._file: FileIO | None = None

    def write(self, record: dict[str, Any]) -> None:
        """After a failure it can be tried again."""
        line = rest = (json.dumps(record) + "\n").encode()
        try:
            self._file = self._file or self._open()
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            if self._file is not None and rest != line:
                with suppress(OSError):  # a pipe cannot take it back
                    self._file.truncate(self._file.seek(len(rest) - len(line), os.SEEK_CUR))
            raise write_failure(self._path, error) from error

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _open(self) -> FileIO:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not (self._append and self._path.is_file() and self._path.stat().st_size):
            return FileIO(self._path, "w")
        file = FileIO(self._path, "a+")
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":  # a power cut left half a line
            file.write(b"\n")
        return file
