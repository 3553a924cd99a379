"""The file that `--log` writes."""

import json
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from arsketch.io.files import write_failure


class Log:
    """JSON lines, each written whole and at once or not at all, so that another program can follow the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: FileIO | None = None
        self._length = 0

    def write(self, record: dict[str, Any]) -> None:
        """After a failure it can be tried again."""
        line = rest = (json.dumps(record) + "\n").encode()
        try:
            if self._file is None:  # not sooner: a run that fails to start leaves the last log alone
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._path.open("wb", buffering=0)
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            if self._file is not None and rest != line:
                with suppress(OSError):  # a pipe cannot take it back
                    self._file.truncate(self._file.seek(self._length))
            raise write_failure(self._path, error) from error
        self._length += len(line)

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
