"""A run's video and log, and what becomes of the run when they cannot be written."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.frontends.frame_log import FrameLog
from arsketch.live.jobs import Timing
from arsketch.video.background_writer import BackgroundWriter
from arsketch.video.recorder import Recorder


class RunOutputs:
    """In a batch, which nobody watches, a failure is raised at once.

    Otherwise the app goes on: the video ends, the log resumes when it can, and `close` raises the first failure.
    """

    def __init__(self, video: Path | None, log: FrameLog | None, fps: float, timing: Timing) -> None:
        self._recorder = Recorder(video, fps, constant_rate=timing == "live") if video else None
        self._log = log
        self._writer = None if timing == "batch" else BackgroundWriter(blocking=timing == "paced")
        self._log_failed = False
        self._failures: list[str] = []

    @property
    def recording(self) -> bool:
        return self._recorder is not None and not self._recorder.closed

    def write(self, picture: np.ndarray, time: float, record: dict[str, Any]) -> list[str]:
        """Returns the failures that are new. `picture`, (h, w, 3) uint8 BGR, must not be changed afterwards."""
        recorder, writer = self._recorder, self._writer
        if recorder and writer:
            writer.offer(lambda: recorder.write(picture, time))
        elif recorder:
            recorder.write(picture, time)
        failures = self._video_failures()
        try:
            if self._log:
                self._log.write(record)
        except ArsketchError as error:
            if writer is None:
                raise
            # Reported only once: on a disk that is nearly full, a short line fits now and then.
            failures += [] if self._log_failed else [str(error)]
            self._log_failed = True
        self._failures += failures
        return failures

    def close(self) -> None:
        with ExitStack() as stack:
            for output in (self._log, self._recorder, self._writer):  # closed last to first
                if output:
                    stack.callback(output.close)
        self._failures += self._video_failures()
        if self._failures:
            raise ArsketchError(f"Not all of this run was kept. {self._failures[0]}")

    def _video_failures(self) -> list[str]:
        return self._writer.failures() if self._writer else []
