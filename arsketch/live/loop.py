"""Runs the app on a source, into a window, a video and a log."""

import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from arsketch.geometry import Camera
from arsketch.live.app import App
from arsketch.live.jobs import Timing
from arsketch.live.recording import Log, Recorder
from arsketch.live.sources import Source, Webcam
from arsketch.live.studio import Settings
from arsketch.live.window import Window

STALL_S = 1.5  # without a picture for this long, the window says so


def play(
    source: Source,
    settings: Settings,
    *,
    camera: Camera | None = None,
    windowed: bool = False,
    presses: Mapping[int, Sequence[str]] | None = None,
    output: Path | None = None,
    log_path: Path | None = None,
) -> int:
    """Play until the source ends, the user quits or a signal comes, and return the number of frames.

    `camera` describes the source as it starts, and not another webcam that Tab goes to.
    """
    timing: Timing = "live" if source.live else "paced" if windowed else "batch"
    webcam = first_webcam = source.number if isinstance(source, Webcam) else None
    with ExitStack() as stack:
        app = App(settings, camera, timing, running_guess=windowed or output is not None)
        stack.enter_context(_stop_on_signals(app.jobs.stopping))
        stack.enter_context(_quick_turns())
        stack.callback(app.close)
        window = stack.enter_context(closing(Window())) if windowed else None
        recorder = stack.enter_context(closing(Recorder(output, source.fps, source.live))) if output else None
        log = stack.enter_context(closing(Log(log_path))) if log_path else None
        if timing == "batch":
            app.finish_loading()

        count, due = 0, 0.0
        last_time, last_arrival = 0.0, time.monotonic()
        keys: list[str] = []
        while not (app.state.quitting or app.jobs.stopping.is_set() or (window and window.closed)):
            try:
                frame = source.read()
            except EOFError:
                app.finish_loading()  # a short video must not hide a wrong recogniser
                break
            silence = time.monotonic() - last_arrival
            if frame:
                last_time, last_arrival = frame.time, time.monotonic()
                keys += (presses or {}).get(count, ())
                if frame.webcam != webcam:
                    webcam = frame.webcam
                    app.use_camera(camera if webcam == first_webcam else None)
                    app.state.tell(f"This is camera {webcam}.")
                step = app.step(frame.picture, frame.time, keys)
                picture = step.picture
            elif silence > STALL_S or count == 0:
                picture = app.idle(source.name, last_time + silence, keys)
            else:
                keys += window.keys() if window else []
                continue
            if "tab" in keys:
                _next_camera(source, app)
            keys = []
            if window:
                # A file that has fallen behind goes on from here, and does not race to catch up.
                due = 0.0 if source.live else max(due + 1 / source.fps, time.monotonic())
                window.show(picture)
                keys = window.keys(due - time.monotonic())
            if frame:
                if recorder:
                    recorder.write(picture, frame.time)
                if log:
                    log.write(step.record(count))
                count += 1
    return count


def _next_camera(source: Source, app: App) -> None:
    if isinstance(source, Webcam):
        source.switch()
        app.state.tell("Looking for another camera…")
    else:
        app.state.tell("Tab changes the camera only when the source is a webcam.")


@contextmanager
def _stop_on_signals(stopping: threading.Event) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM lets the frame finish, so that files end whole. The second does not."""

    def stop(number: int, frame: object) -> None:
        if stopping.is_set():
            raise KeyboardInterrupt
        stopping.set()

    previous = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


@contextmanager
def _quick_turns() -> Iterator[None]:
    """After each array call the frame loop queues for Python's lock, which a busy worker keeps for 5 ms."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
