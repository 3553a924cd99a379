"""Photos and clips for a visitor to take home."""

import queue
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from arsketch.io.files import atomic_path, claimed_path, labelled_path
from arsketch.labels.phrases import Phrase
from arsketch.video.background_writer import BackgroundWriter
from arsketch.video.recorder import Recorder

MAX_CLIP_S = 60.0
CLIP_FPS = 30


class SavedFile(NamedTuple):
    path: Path
    cut_short: bool = False  # a clip that reached MAX_CLIP_S


class PhotosAndClips:
    """Saves `arsketch-<label>.jpg` and `.mp4` in `folder`. No method raises, and only `close` waits for the disk.

    Pictures are (h, w, 3) uint8 BGR, and are copied. `blocking` is for a source that waits, such as a file:
    every picture is then kept, even if `feed` has to wait for the encoder.
    """

    def __init__(self, folder: Path, blocking: bool = False) -> None:
        self._folder = folder.absolute()
        self._writer = BackgroundWriter(blocking)
        self._saved: queue.SimpleQueue[SavedFile] = queue.SimpleQueue()
        self._clip: _Clip | None = None
        self._began: float | None = None

    @property
    def recording(self) -> bool:
        return self._clip is not None and not self._clip.failed

    def photo(self, picture: np.ndarray, label: str | None) -> None:
        path, kept = labelled_path(self._folder, label or "photo", ".jpg"), picture.copy()
        if not self._writer.offer(lambda: self._saved.put(SavedFile(_save_photo(kept, path)))):
            self._writer.report(Phrase.DISK_BUSY)

    def toggle_clip(self, label: str | None) -> None:
        """Start a clip, or end it. It is named after the label at its end, or else at its start."""
        if self.recording:
            self._end_clip(label)
        else:
            self._clip, self._began = _Clip(self._folder, label), None

    def feed(self, picture: np.ndarray, time: float) -> None:
        """Call it with every picture that is shown. `time` is in seconds."""
        if (clip := self._clip) is None or clip.failed:
            return
        self._began = time if self._began is None else self._began
        if time - self._began >= MAX_CLIP_S:
            self._end_clip(None, cut_short=True)
        else:
            height, width = picture.shape[:2]
            kept = picture[: height // 2 * 2 or 1, : width // 2 * 2 or 1].copy()  # phones play only even sizes
            self._writer.offer(lambda: clip.add(kept, time))

    def saved(self) -> list[SavedFile]:
        """The files that were finished since the last call."""
        return [self._saved.get() for _ in range(self._saved.qsize())]

    def failures(self) -> list[str]:
        """What went wrong since the last call."""
        return self._writer.failures()

    def close(self) -> None:
        """End the clip and finish writing. Ask for `saved` and `failures` once more afterwards."""
        self._end_clip(None)
        self._writer.close()

    def _end_clip(self, label: str | None, cut_short: bool = False) -> None:
        def finish(clip: _Clip) -> None:
            if path := clip.finish(label):
                self._saved.put(SavedFile(path, cut_short))

        clip, self._clip = self._clip, None
        if clip:
            self._writer.submit(lambda: finish(clip))


def _save_photo(picture: np.ndarray, wanted: Path) -> Path:
    with claimed_path(wanted) as path, atomic_path(path) as partial:
        partial.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    return path


class _Clip:
    """Its methods run on the writer's thread."""

    def __init__(self, folder: Path, label: str | None) -> None:
        self._wanted = labelled_path(folder, label or "clip", ".mp4")
        self._claim = ExitStack()
        self._recorder: Recorder | None = None
        self.failed = False

    def add(self, picture: np.ndarray, time: float) -> None:
        if self.failed:
            return
        try:
            if self._recorder is None:
                path = self._claim.enter_context(claimed_path(self._wanted))
                self._recorder = Recorder(path, CLIP_FPS, constant_rate=True)
            self._recorder.write(picture, time)
        except Exception:
            self.failed = True
            self._claim.close()
            raise

    def finish(self, label: str | None) -> Path | None:
        if self._recorder is None or self.failed:
            return None
        with self._claim:
            self._recorder.close()
        wanted = labelled_path(self._wanted.parent, label, ".mp4") if label else self._wanted
        if wanted == self._wanted:
            return self._recorder.path
        with claimed_path(wanted) as path:
            return self._recorder.path.replace(path)
