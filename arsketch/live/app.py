"""The whole app for one frame at a time: track, update the state, draw the model and the text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic, perf_counter
from typing import TYPE_CHECKING, Any, Self

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Sighting
from arsketch.io.console import console
from arsketch.live.engine import Engine, Settings
from arsketch.live.events import Event
from arsketch.live.jobs import PATIENCE_S, Jobs, Timing
from arsketch.live.presenter import caption, describe
from arsketch.live.session import State
from arsketch.tracking import Tracker
from arsketch.ui.hud import draw_screen
from arsketch.ui.inputs import Input
from arsketch.ui.paint import can_draw, check_font

if TYPE_CHECKING:
    from arsketch.rendering import Renderer

LOG_VERSION = 1
_BACKDROP = (58, 46, 42)


@dataclass(frozen=True, eq=False)
class Step:
    """One finished frame. `picture` is (h, w, 3) uint8 BGR, and `ms` has wall times.

    `appeared` is true on a model's first frame.
    """

    picture: np.ndarray
    sighting: Sighting | None
    camera: Camera
    label: str | None
    ms: dict[str, float]
    appeared: bool = False
    events: tuple[Event, ...] = ()

    def record(self, frame: int) -> dict[str, Any]:
        """Its line in the log."""
        pose = self.sighting.pose if self.sighting else None
        return {
            "frame": frame,
            "rvec": pose.rvec.tolist() if pose else None,
            "tvec": pose.tvec.tolist() if pose else None,
            "label": self.label,
            "camera_matrix": self.camera.matrix.tolist(),
            "ms": {stage: round(ms, 3) for stage, ms in self.ms.items()},
            "mirrored": bool(self.sighting and self.sighting.mirrored),
            "version": LOG_VERSION,
        }


class App:
    """Call `step` for each frame, from the main thread, and `close` at the end, as `with` does.

    With `text=False` the pictures have the model on them and no words.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        camera: Camera | None = None,
        timing: Timing = "live",
        *,
        text: bool = True,
        running_guess: bool = True,
    ) -> None:
        self._settings, self._text = settings or Settings(), text
        engine = Engine(self._settings)
        self._font = _font_for(self._settings, engine.wording.letters)
        self._tracker = Tracker(camera)
        self._renderer: Renderer | None = None
        self._size = (1280, 720)
        self._began = perf_counter()
        self.jobs = Jobs(timing)
        self.stopping = self.jobs.stopping  # set it, from any thread, to end every wait for slow work
        self.state = State(engine, self.jobs, self._settings, running_guess and text)

        def load() -> "Renderer":
            from arsketch.rendering import Renderer

            engine.load()
            return Renderer()

        self._loading = self.jobs.add(load, lambda _: None, lambda _: None, due=np.inf)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def quitting(self) -> bool:
        """The user has asked to quit."""
        return self.state.quitting

    def notify(self, text: str, is_error: bool = False) -> None:
        """Show a message for a few seconds. An error is also printed on standard error."""
        (self.state.notices.announce if is_error else self.state.tell)(text, is_error)

    def use_camera(self, camera: Camera | None) -> None:
        self._tracker = Tracker(camera)

    def finish_loading(self) -> None:
        """Wait for the recogniser and the renderer, which otherwise load behind the first frames."""
        self.jobs.send()
        self.jobs.wait_for(self._loading)
        self._take_loaded(wait=not self.jobs.stopping.is_set())

    def step(self, frame: np.ndarray, time: float | None = None, keys: Iterable[Input] | Input | None = ()) -> Step:
        """frame: (h, w, 3) uint8 BGR, which is kept for a moment and never changed.

        `time` is in seconds, by default the clock's. `keys` is what the user did since the last frame, in order.
        """
        began = perf_counter()
        _check_frame(frame)
        time = monotonic() if time is None else time
        keys = [keys] if isinstance(keys, Input) else keys or ()
        self._size = (frame.shape[1], frame.shape[0])
        sighting = self._tracker.update(frame, time)
        tracked = perf_counter()
        self.state.update(frame, sighting, time, keys)
        if self._settings.mirror:
            picture = cv2.flip(frame, 1)
            sighting = sighting and replace(sighting, mirrored=not sighting.mirrored)
        else:
            picture = frame.copy()
        ready = perf_counter()
        if sighting:
            self._draw_model(picture, sighting)
        rendered = perf_counter()
        self._keep(picture)
        if self._text:
            draw_screen(picture, describe(self.state, self._visibly_loading), self._font)
        spans = {"track": tracked - began, "render": rendered - ready, "total": perf_counter() - began}
        self._between_frames()
        exhibit = self.state.stand.exhibit
        return Step(
            picture,
            sighting,
            sighting.camera if sighting else self._tracker.camera or Camera.typical(self._size),
            exhibit.label if exhibit else None,
            {stage: seconds * 1000 for stage, seconds in spans.items()},
            self.state.stand.appeared_at(time),
            tuple(self.state.events),
        )

    def idle(self, source_name: str, time: float, keys: Iterable[Input] = (), trouble: str | None = None) -> Step:
        """In place of `step` while a live source gives none. Keys still work."""
        picture = np.full((self._size[1], self._size[0], 3), _BACKDROP, np.uint8)
        self.state.update(picture, None, time, keys)
        self._keep(picture)
        draw_screen(picture, describe(self.state, outage=source_name, trouble=trouble), self._font)
        self._between_frames()
        return Step(picture, None, Camera.typical(self._size), None, {}, events=tuple(self.state.events))

    def close(self) -> None:
        # Loading has had its time since the start: a slow recogniser must not delay the news of a dead camera.
        spent = 0 if self._loading.future.done() else perf_counter() - self._began
        self.jobs.drop(self._loading)
        self.jobs.close(max(PATIENCE_S - spent, 0))
        if self._renderer:
            self.jobs.deliver(np.inf)  # a model that was saved on the last frame is still announced
        self.state.keeper.close()

    @property
    def _visibly_loading(self) -> bool:
        # A file's pictures must not depend on how fast the machine loads.
        return self.jobs.timing == "live" and not self._loading.future.done()

    def _between_frames(self) -> None:
        self.jobs.settle(self.state.time)
        self._take_loaded(wait=False)

    def _take_loaded(self, wait: bool) -> None:
        """Raises what went wrong with loading: without a recogniser or OpenGL there is no show."""
        if self._loading.future.done():
            renderer = self._loading.future.result()
            renderer.warm_up(wait)
            self._renderer = renderer

    def _keep(self, picture: np.ndarray) -> None:
        """A keepsake has the model's name on it, and none of the window's other words."""

        def captioned() -> np.ndarray:
            draw_screen(copy := picture.copy(), caption(self.state), self._font)
            return copy

        keeper = self.state.keeper
        keeper.keep(captioned if self._text else lambda: picture, self.state.name, self.state.time)
        if self._text and (flash := keeper.flash(self.state.time)):
            cv2.convertScaleAbs(picture, picture, 1 - flash, 255 * flash)

    def _draw_model(self, picture: np.ndarray, sighting: Sighting) -> None:
        stand = self.state.stand
        if stand.exhibit is None or self._renderer is None:
            return
        self._renderer.warm_up()
        try:
            self._renderer.draw(picture, stand.exhibit.model, stand.placement, sighting, self.state.time)
        except Exception as error:  # one model must not end the show
            label = stand.exhibit.label
            self.state.clear()
            self.state.report(ArsketchError(f"The model for {label} cannot be drawn ({error}). Try another."))


def _check_frame(frame: object) -> None:
    if not isinstance(frame, np.ndarray) or frame.dtype != np.uint8 or frame.shape[2:] != (3,) or not frame.size:
        given = f"a {frame.shape} {frame.dtype} array" if isinstance(frame, np.ndarray) else type(frame).__name__
        raise ArsketchError(f"A frame must be an (h, w, 3) uint8 BGR array, as OpenCV reads it, and not {given}.")


def _font_for(settings: Settings, letters: set[str]) -> Path | None:
    font = Path(settings.font) if settings.font else None
    if font:
        check_font(font)
    if missing := sorted(letter for letter in letters if not can_draw(letter) and not can_draw(letter, font)):
        console.print(f"The font cannot draw {' '.join(missing[:9])} in {settings.labels}. Give --font one that can.")
    return font
