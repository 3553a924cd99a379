"""A run's video and log, and what becomes of the run when they cannot be written."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.frontends.frame_log import Log
from arsketch.live.jobs import Timing
from arsketch.video.background_writer import BackgroundWriter
from arsketch.video.recorder import Recorder


class Outputs:
    """In a batch, which nobody watches, a failure is raised at once.

    Otherwise the show goes on: the video ends, the log resumes when it can, and `close` raises the first failure.
    """

    def __init__(self, video: Path | None, log: Path | None, fps: float, timing: Timing) -> None:
        self._recorder = Recorder(video, fps, keep_time=timing == "live") if video else None
        self._log = Log(log) if log else None
        self._writer = None if timing == "batch" else BackgroundWriter(patient=timing == "paced")
        self._log_fails = False
        self._failures: list[str] = []

    def write(self, picture: np.ndarray, time: float, record: dict[str, Any]) -> list[str]:
        """Returns the failures that are new. `picture`, (h, w, 3) uint8 BGR, must not be changed afterwards."""
        recorder, scribe = self._recorder, self._writer
        if recorder and scribe:
            scribe.offer(lambda: recorder.write(picture, time))
        elif recorder:
            recorder.write(picture, time)
        news = scribe.news() if scribe else []
        try:
            if self._log:
                self._log.write(record)
        except ArsketchError as error:
            if scribe is None:
                raise
            # Told once a run: on a disk that is all but full, a short line fits now and then.
            news += [] if self._log_fails else [str(error)]
            self._log_fails = True
        self._failures += news
        return news

    def close(self) -> None:
        with ExitStack() as stack:
            for output in (self._log, self._recorder, self._writer):  # closed last to first
                if output:
                    stack.callback(output.close)
        self._failures += self._writer.news() if self._writer else []
        if self._failures:
            raise ArsketchError(f"Not all of this run was kept. {self._failures[0]}")
