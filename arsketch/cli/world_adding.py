"""`arsketch world --add`"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line

if TYPE_CHECKING:
    from arsketch.drawing.batch import Reading
    from arsketch.frontends.world.store import Entry


@dataclass
class Adder:
    """Prints a line for each page once it is on the disk. It goes on past a bad file, and has then `failed`."""

    directory: Path
    hold: bool
    kids: bool
    paths: list[str]
    recognizer: str | None
    only: list[str]
    exclude: list[str]
    words: list[str]
    as_json: bool
    failed: bool = False

    def run(self) -> None:
        from arsketch.frontends.world.store import WorldFolder
        from arsketch.frontends.world.store.batch import add_pictures
        from arsketch.io.images import pictures_in
        from arsketch.recognition.loading import load_recognizer, refuse_photo_recognizer

        folder = WorldFolder(self.directory, hold=self.hold, kids=self.kids)
        folder.check_writable()
        recognizer = load_recognizer(self.recognizer, only=self.only, exclude=self.exclude, words=self.words)
        refuse_photo_recognizer(recognizer, self.recognizer)
        for reading, entries in add_pictures(folder, pictures_in(self.paths), recognizer):
            self._report(reading, entries)

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """In a process, since a thread would hold up the window's frames. The block's end waits for it."""
        import multiprocessing

        process = multiprocessing.get_context("spawn").Process(target=self._run_and_exit, daemon=True)
        process.start()
        yield
        process.join()
        self.failed = process.exitcode != 0

    def _run_and_exit(self) -> None:
        from arsketch.io.console import console

        try:
            self.run()
        except (ArsketchError, KeyboardInterrupt) as error:
            console.print(str(error) or "Not every picture was added.")
            self.failed = True
        sys.exit(self.failed)

    def _report(self, reading: "Reading", entries: "list[Entry | None]") -> None:
        from arsketch.drawing.batch import json_place
        from arsketch.io.console import console

        answer = json_place(reading.path, reading.page, reading.sheet_number)
        answer["status"] = "error" if reading.error else "ok" if entries else "blank"
        answer |= {"added": [asdict(one) for one in entries if one], "there_already": entries.count(None)}
        if reading.error:
            console.print(str(reading.error))
            self.failed, answer["error"] = True, str(reading.error)
        if self.as_json:
            print(json.dumps(answer), flush=True)
        elif not reading.error:
            things = [f"added {one.id} {in_words(one)}" if one else "there already" for one in entries]
            print(f"{one_line(reading.name)}: {', '.join(things) or 'blank'}", flush=True)


def in_words(entry: "Entry") -> str:
    from arsketch.scene import OWN_DRAWING

    return one_line(entry.label or OWN_DRAWING) + " (held)" * entry.held
