"""The whole app for one frame at a time: track, update the state, draw the model and the text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Sighting
from arsketch.live.hud import draw_screen
from arsketch.live.jobs import PATIENCE_S, Jobs, Timing
from arsketch.live.screen import describe
from arsketch.live.state import State
from arsketch.live.studio import Settings, Studio
from arsketch.tracking import Tracker

if TYPE_CHECKING:
    from arsketch.rendering import Renderer

LOG_VERSION = 1
_BACKDROP = (58, 46, 42)


@dataclass(frozen=True, eq=False)
class Step:
    """One finished frame. `picture` is (h, w, 3) uint8 BGR, and `ms` has wall times."""

    picture: np.ndarray
    sighting: Sighting | None
    camera: Camera
    label: str | None
    ms: dict[str, float]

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
    """Call `step` for each frame, from the main thread, and `close` at the end."""

    def __init__(
        self,
        settings: Settings | None = None,
        camera: Camera | None = None,
        timing: Timing = "live",
        running_guess: bool = True,
    ) -> None:
        self._settings = settings or Settings()
        self._tracker = Tracker(camera)
        self._renderer: Renderer | None = None
        self._size = (1280, 720)
        self._began = perf_counter()
        self.jobs = Jobs(timing)
        studio = Studio(self._settings)
        self.state = State(studio, self.jobs, running_guess)

        def load() -> "Renderer":
            from arsketch.rendering import Renderer

            studio.load()
            return Renderer()

        self._loading = self.jobs.add(load, lambda _: None, lambda _: None, due=np.inf)

    def use_camera(self, camera: Camera | None) -> None:
        self._tracker = Tracker(camera)

    def finish_loading(self) -> None:
        """Wait for the recogniser and the renderer, which otherwise load behind the first frames."""
        self.jobs.send()
        self.jobs.wait_for(self._loading)
        self._take_loaded(wait=not self.jobs.stopping.is_set())

    def step(self, frame: np.ndarray, time: float, keys: Iterable[str] = ()) -> Step:
        """frame: (h, w, 3) uint8 BGR, which is kept for a moment and never changed. `time` is in seconds."""
        began = perf_counter()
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
        draw_screen(picture, describe(self.state, self._visibly_loading))
        spans = {"track": tracked - began, "render": rendered - ready, "total": perf_counter() - began}
        self._between_frames()
        exhibit = self.state.stand.exhibit
        return Step(
            picture,
            sighting,
            sighting.camera if sighting else self._tracker.camera or Camera.typical(self._size),
            exhibit.label if exhibit else None,
            {stage: seconds * 1000 for stage, seconds in spans.items()},
        )

    def idle(self, source_name: str, time: float, keys: Iterable[str] = (), trouble: str | None = None) -> np.ndarray:
        """The (h, w, 3) uint8 BGR picture to show while a live source gives none. Keys still work."""
        picture = np.full((self._size[1], self._size[0], 3), _BACKDROP, np.uint8)
        self.state.update(picture, None, time, keys)
        draw_screen(picture, describe(self.state, outage=source_name, trouble=trouble))
        self._between_frames()
        return picture

    def close(self) -> None:
        # Loading has had its time since the start: a slow recogniser must not delay the news of a dead camera.
        spent = 0 if self._loading.future.done() else perf_counter() - self._began
        self.jobs.drop(self._loading)
        self.jobs.close(max(PATIENCE_S - spent, 0))
        if self._renderer:
            self.jobs.deliver(np.inf)  # a model that was saved on the last frame is still announced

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
