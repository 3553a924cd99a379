"""The frame loop."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.frontends.desktop.calibration_selector import CalibrationSelector, Recall
from arsketch.frontends.desktop.photo_run import PhotoRun
from arsketch.frontends.frame_log import FrameLog
from arsketch.frontends.memory import release_free_memory
from arsketch.frontends.run_outputs import RunOutputs
from arsketch.frontends.signals import stop_on_signals
from arsketch.geometry import Camera
from arsketch.io.console import console
from arsketch.labels.phrases import Phrase
from arsketch.live.app import App, Step
from arsketch.live.events import NextCameraRequested
from arsketch.live.jobs import Timing, short_gil_switch_interval
from arsketch.live.settings import Settings
from arsketch.ui.hud import with_recording_sign
from arsketch.ui.inputs import Input
from arsketch.ui.window import Window
from arsketch.video import Frame, Photo, Source, Webcam
from arsketch.video.live_source import LiveSource

if TYPE_CHECKING:
    from arsketch.frontends.desktop.world_link import WorldLink
    from arsketch.frontends.world.store import WorldFolder

STALL_S = 1.5  # without a picture for this long, the window says so
_POLL_S = 0.1  # how soon a signal is noticed during a long wait


def play(
    source: Source,
    settings: Settings,
    *,
    camera: Camera | None = None,
    recall: Recall | None = None,
    windowed: bool = False,
    display: int | None = None,
    presses: Mapping[int, Sequence[str]] | None = None,
    output: Path | None = None,
    log: FrameLog | None = None,
    world: "WorldFolder | None" = None,
    on_started: Callable[[], None] = lambda: None,
) -> int:
    """Play until the source ends, the user quits or a signal comes, and return the number of frames.

    `camera` describes the source as it starts, and not another webcam that Tab goes to. Without one, `recall` is
    asked for it. `on_started` is called once the first frame has been through every stage.
    """
    timing: Timing = "live" if source.live else "paced" if windowed else "batch"
    calibration = CalibrationSelector(source, camera, recall)
    photo = PhotoRun(source, presses, windowed) if isinstance(source, Photo) else None
    presses = photo.presses if photo else presses or {}
    with ExitStack() as stack:
        app = App(settings, camera, timing, running_guess=windowed or output is not None)
        stack.enter_context(stop_on_signals(app.stopping))
        stack.enter_context(short_gil_switch_interval())
        stack.callback(app.close)
        link = stack.enter_context(closing(_world_link(world, app, settings, source.live))) if world else None
        window = stack.enter_context(closing(Window(booth=settings.booth, display=display))) if windowed else None
        outputs = stack.enter_context(closing(RunOutputs(output, log, source.fps, timing)))
        if timing == "batch":
            app.finish_loading()

        count, stalls, pacer = 0, _StallWatch(source, settings.booth), _Pacer()
        sign = app.translation(Phrase.RECORDING), settings.font_path
        inputs: list[Input] = []
        had_models = has_started = False
        while not (app.quitting or app.stopping.is_set() or (window and window.closed)):
            try:
                frame = source.read()
            except EOFError:
                app.finish_loading()  # a short video must not hide a wrong recogniser
                if photo:
                    photo.finish()
                break
            if window:
                inputs += pacer.wait_for(frame, window, app) if frame and not source.live else window.inputs()
            if frame:
                stalls.reset(frame)
                calibration.update(frame, app)
                inputs += presses.get(count, ())
                step = app.step(frame.picture, frame.time, inputs)
            elif idle := stalls.idle(app, inputs):
                step = idle
            else:
                continue
            if photo:
                photo.check(step)
            picture, inputs = link.update(step, frame, inputs) if link else step.picture, []
            if NextCameraRequested() in step.events:
                _next_camera(source, app)
            if window:
                window.show(with_recording_sign(picture, *sign) if outputs.recording else picture)
            if had_models and not step.objects:  # a visitor has left, so nobody sees a late frame
                release_free_memory()
            had_models = bool(step.objects)
            if frame and not (photo and photo.is_searching):  # a photo with no page must leave no output
                failures = outputs.write(picture, frame.time, step.record(count))
                for failure in failures:
                    app.notify(failure, is_error=True)
                if not (has_started or failures):
                    on_started()
                has_started = True
            count += frame is not None
    return count


class _Pacer:
    """Plays a file in the window at the speed of its timestamps."""

    def __init__(self) -> None:
        self._due = self._last_time = 0.0

    def wait_for(self, frame: Frame, window: Window, app: App) -> list[Input]:
        """Returns the user's inputs when the frame is due, or as soon as there are any."""
        due = self._due + frame.time - self._last_time
        inputs = window.inputs()
        while (left := due - time.monotonic()) > 0.001 and not (inputs or window.closed or app.stopping.is_set()):
            inputs = window.inputs(min(left, _POLL_S))
        # A file that has fallen behind goes on from here, and does not race to catch up.
        self._due, self._last_time = due if abs(left) < 0.005 else time.monotonic(), frame.time
        return inputs


class _StallWatch:
    """Tells the user, in the window and on standard error, when a live source gives no pictures."""

    def __init__(self, source: Source, booth: bool) -> None:
        self._source, self._booth = source, booth
        self._last_time, self._last_arrival = 0.0, time.monotonic()
        self._had_frame = self._reported = False

    def reset(self, frame: Frame) -> None:
        if self._reported:
            console.print(f"Pictures come from {self._source.name} now.")
        self._last_time, self._last_arrival = frame.time, time.monotonic()
        self._had_frame, self._reported = True, False

    def idle(self, app: App, inputs: list[Input]) -> Step | None:
        """The waiting screen, or None while the last picture may stay."""
        source, waited = self._source, time.monotonic() - self._last_arrival
        if self._had_frame and waited <= STALL_S:
            return None
        trouble, awaits_user = (source.trouble, source.awaits_user) if isinstance(source, LiveSource) else (None, False)
        # A source that is about to give up has its trouble printed as the error.
        keeps_waiting = self._had_frame or awaits_user or (self._booth and trouble)
        if keeps_waiting and waited > STALL_S and not self._reported:
            console.print(f"Waiting for {source.name}… {trouble or ''}".strip())
            self._reported = True
        return app.idle(source.name, self._last_time + waited, inputs, trouble)


def _world_link(world: "WorldFolder", app: App, settings: Settings, live: bool) -> "WorldLink":
    from arsketch.frontends.desktop.world_link import WorldLink  # late, as it loads SciPy

    return WorldLink(world, app, settings, live)


def _next_camera(source: Source, app: App) -> None:
    if isinstance(source, Webcam):
        source.switch()
        app.notify(Phrase.FINDING_CAMERA)
    else:
        app.notify(Phrase.NOT_A_WEBCAM)
