"""The keys that save something: S for the model, P for a photo, V for a clip."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from arsketch.io.files import free_bytes
from arsketch.live.engine import ChosenModel, Engine
from arsketch.live.jobs import Jobs
from arsketch.live.notices import Notices
from arsketch.live.saving.photos_and_clips import PhotosAndClips

FLASH_S = 0.25
BOOTH_RESERVE_BYTES = 10**9


class Keeper:
    """In a `booth` it saves only while a model is shown, and leaves the disk a reserve."""

    def __init__(self, engine: Engine, jobs: Jobs, notices: Notices, folder: Path, booth: bool) -> None:
        self._engine, self._jobs, self._notices = engine, jobs, notices
        self._folder, self._booth = folder.absolute(), booth
        self._keepsakes = PhotosAndClips(folder, blocking=jobs.timing != "live")
        self._photo_wanted = False
        self._photo_at = self._clip_began = -np.inf

    def press(self, key: str, exhibit: ChosenModel | None, name: str | None, time: float) -> None:
        """`name` is the model's, as it is shown."""
        if key == "v" and self._keepsakes.recording:
            self._keepsakes.toggle_clip(name)
        elif exhibit is None and (key == "s" or self._booth):
            self._notices.tell("There is no model to save yet.")
        elif self._booth and free_bytes(self._folder) < BOOTH_RESERVE_BYTES:
            self._notices.announce("The disk is nearly full, so nothing more is saved. Free some space.", True)
        elif key == "p":
            self._photo_wanted = True
        elif key == "v":
            self._keepsakes.toggle_clip(name)
            self._clip_began = time
        elif exhibit:
            self._jobs.add(lambda: self._engine.save(exhibit), self._saved, self._notices.report, time)

    def keep(self, picture: Callable[[], np.ndarray], name: str | None, time: float) -> None:
        """Call it for every frame. `picture` makes the (h, w, 3) uint8 BGR keepsake, if one is wanted."""
        if self._photo_wanted or self._keepsakes.recording:
            made = picture()
            self._keepsakes.feed(made, time)
            if self._photo_wanted:
                self._keepsakes.photo(made, name)
                self._photo_wanted, self._photo_at = False, time
        self._pass_on_news()

    def flash(self, time: float) -> float:
        """How white the picture is after a photo, from 0 to 1."""
        return 0.7 * max(1 - (time - self._photo_at) / FLASH_S, 0)

    def clip_seconds(self, time: float) -> int | None:
        return int(time - self._clip_began) if self._keepsakes.recording else None

    def close(self) -> None:
        self._keepsakes.close()
        self._pass_on_news()

    def _saved(self, path: Path) -> None:
        self._notices.announce(f"Saved {path}")

    def _pass_on_news(self) -> None:
        for message in self._keepsakes.messages():
            self._notices.announce(*message)
