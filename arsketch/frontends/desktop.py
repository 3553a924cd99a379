"""Runs the app on a source, into a window, a video and a log."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.frontends.frame_log import FrameLog
from arsketch.frontends.run_outputs import RunOutputs
from arsketch.frontends.signals import stop_on_signals
from arsketch.geometry import UNSTATED_SIZE, Camera, fit_camera
from arsketch.io.console import console
from arsketch.live.app import App
from arsketch.live.events import NextCameraRequested
from arsketch.live.jobs import Timing
from arsketch.live.settings import Settings
from arsketch.ui.hud import with_recording_sign
from arsketch.ui.window import Window
from arsketch.video import Frame, Source, Webcam
from arsketch.video.live_source import LiveSource

STALL_S = 1.5  # without a picture for this long, the window says so

Recall = Callable[[tuple[int, int]], Camera | None]


def play(
    source: Source,
    settings: Settings,
    *,
    camera: Camera | None = None,
    recall: Recall | None = None,
    windowed: bool = False,
    booth: bool = False,
    presses: Mapping[int, Sequence[str]] | None = None,
    output: Path | None = None,
    log_path: Path | None = None,
) -> int:
    """Play until the source ends, the user quits or a signal comes, and return the number of frames.

    `camera` describes the source as it starts, and not another webcam that Tab goes to. Without one,
    `recall` is asked for it, with the first picture's size. In a `booth` the window fills the screen.
    """
    timing: Timing = "live" if source.live else "paced" if windowed else "batch"
    lens = _Lens(source, camera, recall)
    with ExitStack() as stack:
        app = App(settings, camera, timing, running_guess=windowed or output is not None)
        stack.enter_context(stop_on_signals(app.stopping))
        stack.enter_context(_quick_turns())
        stack.callback(app.close)
        window = stack.enter_context(closing(Window(booth=booth))) if windowed else None
        outputs = stack.enter_context(closing(RunOutputs(output, log_path and FrameLog(log_path), source.fps, timing)))
        if timing == "batch":
            app.finish_loading()

        count, due = 0, 0.0
        last_time, last_arrival = 0.0, time.monotonic()
        keys: list[str] = []
        missed = False
        while not (app.quitting or app.stopping.is_set() or (window and window.closed)):
            try:
                frame = source.read()
            except EOFError:
                app.finish_loading()  # a short video must not hide a wrong recogniser
                break
            silence = time.monotonic() - last_arrival
            if frame:
                last_time, last_arrival = frame.time, time.monotonic()
                keys += (presses or {}).get(count, ())
                if missed:
                    console.print(f"Pictures come from {source.name} now.")
                    missed = False
                lens.follow(frame, app)
                step = app.step(frame.picture, frame.time, keys)
            elif silence > STALL_S or count == 0:
                trouble = source.trouble if isinstance(source, LiveSource) else None
                if not missed and silence > STALL_S and (count or (booth and trouble)):
                    console.print(f"Waiting for {source.name}… {trouble or ''}".strip())
                    missed = True
                step = app.idle(source.name, last_time + silence, keys, trouble)
            else:
                keys += window.keys() if window else []
                continue
            if NextCameraRequested() in step.events:
                _next_camera(source, app)
            keys = []
            if window:
                # A file that has fallen behind goes on from here, and does not race to catch up.
                due = 0.0 if source.live else max(due + 1 / source.fps, time.monotonic())
                window.show(with_recording_sign(step.picture) if output else step.picture)
                keys = window.keys(due - time.monotonic())
            if frame:
                for failure in outputs.write(step.picture, frame.time, step.record(count)):
                    app.notify(failure, is_error=True)
                count += 1
    return count


class _Lens:
    """Keeps the app's calibration right for the pictures, as the webcam or their size changes."""

    def __init__(self, source: Source, camera: Camera | None, recall: Recall | None) -> None:
        self._camera, self._recall = camera, recall
        self._calibrated = self._webcam = source.number if isinstance(source, Webcam) else None
        self._size: tuple[int, int] | None = None

    def follow(self, frame: Frame, app: App) -> None:
        if (frame.webcam, frame.size) == (self._webcam, self._size):
            return
        if self._size is None and self._camera is None and self._recall:
            self._camera, self._calibrated = self._recall(frame.size), frame.webcam
        if frame.webcam != self._webcam:
            app.notify(f"This is camera {frame.webcam}.")
        camera = self._camera if frame.webcam == self._calibrated else None
        try:
            app.use_camera(camera and fit_camera(camera, frame.size))
        except ArsketchError:
            if self._size is None:  # the wrong file is refused, but a change on the way must not end the show
                raise
            app.use_camera(None)
            width, height = frame.size
            app.notify(f"The pictures are now {width} × {height}: the calibration is not used.", is_error=True)
        else:
            if camera and camera.size == UNSTATED_SIZE:
                width, height = frame.size
                console.print(f"The camera file states no picture size: taking it to be for {width} × {height}.")
        self._webcam, self._size = frame.webcam, frame.size


def _next_camera(source: Source, app: App) -> None:
    if isinstance(source, Webcam):
        source.switch()
        app.notify("Looking for another camera…")
    else:
        app.notify("Tab changes the camera only when the source is a webcam.")


@contextmanager
def _quick_turns() -> Iterator[None]:
    """After each array call the frame loop queues for Python's lock, which a busy worker keeps for 5 ms."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
