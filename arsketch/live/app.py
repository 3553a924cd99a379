"""The whole app for one frame at a time: one engine, one session, the renderer and the on-screen text."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic, perf_counter
from typing import TYPE_CHECKING, Self

import cv2
import numpy as np

from arsketch.geometry import Camera, Sighting
from arsketch.io.arguments import BgrImage, checked
from arsketch.io.console import console
from arsketch.live.controls.actions import Touch
from arsketch.live.controls.input_mapper import InputMapper
from arsketch.live.engine import Engine
from arsketch.live.jobs import Job, Timing
from arsketch.live.modes import Quitting
from arsketch.live.presenter import Outage, caption, with_clip_timer
from arsketch.live.saving.saver import Saver
from arsketch.live.scene_drawing import draw_scene
from arsketch.live.session import Session
from arsketch.live.settings import Settings
from arsketch.live.step import Step
from arsketch.scene import Scene
from arsketch.tracking import Tracker
from arsketch.ui.hud import draw_screen
from arsketch.ui.inputs import Input
from arsketch.ui.name_tags import NameTags
from arsketch.ui.paint import can_draw, check_font
from arsketch.ui.screen import Screen

if TYPE_CHECKING:
    from arsketch.rendering.compositor import Compositor

SHUTDOWN_TIMEOUT_S = 5.0
_BACKDROP_BGR = (58, 46, 42)


class App:
    """Call `step` for each frame, from the main thread, and `close` at the end, as `with` does.

    With `text=False` the pictures have the models on them and no words. Set the event `stopping`, from any thread,
    to end every wait for slow work.
    """

    @checked
    def __init__(
        self,
        settings: Settings | None = None,
        camera: Camera | None = None,
        timing: Timing = "live",
        *,
        text: bool = True,
        running_guess: bool = True,
    ) -> None:
        settings = settings or Settings()
        self._mirror, self._text = settings.mirror, text
        self._engine = Engine(settings)
        self.translation = self._engine.translation
        self._font = _checked_font(settings, self._engine.translation.letters)
        self._name_tags = NameTags(self._font)
        self._session = Session(self._engine, Tracker(camera), timing, running_guess and text)
        self._input_mapper = InputMapper(settings.booth, settings.mirror)
        self._saver = Saver(settings, self._engine.translation, self._session.jobs, self._session.notices)
        self._compositor: Compositor | None = None
        self._touches: list[Touch] = []  # seen on one frame, and acted on with the next
        self._size = (1280, 720)
        self._created_at = perf_counter()
        self._loading = self._session.jobs.add(Job(partial(_load, self._engine), due=np.inf))
        self.stopping = self._session.jobs.stopping

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def quitting(self) -> bool:
        """The user has asked to quit."""
        return isinstance(self._session.mode, Quitting)

    @checked
    def step(self, frame: BgrImage, time: float | None = None, keys: Iterable[Input] | Input | None = ()) -> Step:
        """frame: (h, w, 3) uint8 BGR, which is kept for a moment and never changed.

        `time` is in seconds, by default the clock's. `keys` is what the user did since the last frame, in order.
        """
        self._size = (frame.shape[1], frame.shape[0])
        inputs = [keys] if isinstance(keys, Input) else keys or ()
        return self._step(frame, monotonic() if time is None else time, inputs)

    def idle(self, source_name: str, time: float, keys: Iterable[Input] = (), trouble: str | None = None) -> Step:
        """In place of `step` while a live source gives no picture. Keys still work. `trouble` says what may help."""
        backdrop = np.full((self._size[1], self._size[0], 3), _BACKDROP_BGR, np.uint8)
        return self._step(backdrop, time, keys, Outage(source_name, trouble))

    @checked
    def notify(self, text: str, is_error: bool = False) -> None:
        """Show a message for a few seconds. An error is also printed on standard error."""
        notices = self._session.notices
        (notices.show_and_print if is_error else notices.show)(text, is_error)

    @checked
    def use_camera(self, camera: Camera | None) -> None:
        self._session.tracker = Tracker(camera)

    def finish_loading(self) -> None:
        """Wait for the recogniser and the renderer, which otherwise load behind the first frames."""
        self._session.jobs.submit()
        self._session.jobs.wait_for(self._loading)
        self._adopt_renderer(wait=not self.stopping.is_set())

    def close(self) -> None:
        """Give the work that was asked for, such as saving a file, a few seconds to finish."""
        jobs = self._session.jobs
        # While loading, the timeout counts from the start, so that it does not delay an error about the camera.
        spent_s = 0 if self._loading.future.done() else perf_counter() - self._created_at
        jobs.cancel(self._loading)
        jobs.submit()
        self._engine.close(max(SHUTDOWN_TIMEOUT_S - spent_s, 0))
        if self._compositor:
            jobs.deliver(np.inf)  # a model that was saved on the last frame is still announced
        self._saver.close()
        self.stopping.set()

    def _step(self, frame: np.ndarray, time: float, inputs: Iterable[Input], outage: Outage | None = None) -> Step:
        began = perf_counter()
        # The copy empties the processor's cache, so it comes first, while decoding has left that cold anyway.
        picture = cv2.flip(frame, 1) if self._mirror else frame.copy()
        actions, self._touches = [*self._touches, *self._input_mapper.actions(inputs, frame.shape[1])], []
        update = self._session.update(frame, time, actions, outage)
        scene, sighting, screen = update.scene, update.sighting, update.screen
        if sighting and self._mirror:
            sighting = replace(sighting, mirrored=not sighting.mirrored)

        render_began = perf_counter()
        if sighting and scene.objects:
            self._render(picture, scene, sighting)
        render_s = perf_counter() - render_began

        self._saver.update(update.events, scene, partial(self._captioned, picture, scene, sighting), time)
        if (clip_seconds := self._saver.clip_seconds(time)) is not None:
            screen = with_clip_timer(screen, clip_seconds, self._session.mode, self._session.translation)
        if self._text:
            if flash := self._saver.flash(time):
                cv2.convertScaleAbs(picture, picture, 1 - flash, 255 * flash)
            self._draw_words(picture, screen, scene, sighting)
        ms = {"track": 1000 * update.track_s, "render": 1000 * render_s, "total": 1000 * (perf_counter() - began)}

        self._session.end_frame()
        self._adopt_renderer(wait=False)
        camera = sighting.camera if sighting else self._session.tracker.camera or Camera.typical(self._size)
        return Step(picture, sighting, camera, scene, screen, update.events, ms)

    def _render(self, picture: np.ndarray, scene: Scene, sighting: Sighting) -> None:
        if self._compositor is None:
            return
        self._compositor.renderer.warm_up()  # no OpenGL at all is fatal, unlike a model that cannot be drawn
        self._touches = draw_scene(self._compositor, picture, self._session, scene, sighting)

    def _captioned(self, picture: np.ndarray, scene: Scene, sighting: Sighting | None) -> np.ndarray:
        """The picture for a photo or clip: with the models' names, and none of the window's other words."""
        if self._text:
            self._draw_words(picture := picture.copy(), caption(scene, self._engine.translation), scene, sighting)
        return picture

    def _draw_words(self, picture: np.ndarray, screen: Screen, scene: Scene, sighting: Sighting | None) -> None:
        if screen.names and sighting:
            boxes = {one.id: one.animator.posed.box(sighting) for one in scene.objects if one.animator.posed}
            self._name_tags.draw(picture, screen.names, boxes)
        draw_screen(picture, screen, self._font)

    def _adopt_renderer(self, wait: bool) -> None:
        """Raises any error from loading, since the app cannot work without a recogniser or OpenGL."""
        if self._loading.future.done():
            compositor = self._loading.future.result()
            compositor.renderer.warm_up(wait)
            self._compositor = compositor


def _load(engine: Engine) -> "Compositor":
    from arsketch.rendering import Renderer
    from arsketch.rendering.compositor import Compositor

    engine.load()
    return Compositor(Renderer())


def _checked_font(settings: Settings, letters: set[str]) -> Path | None:
    font = settings.font_path
    if font:
        check_font(font)
    if missing := sorted(letter for letter in letters if not can_draw(letter) and not can_draw(letter, font)):
        console.print(f"The font cannot draw {' '.join(missing[:9])} in {settings.labels}. Give --font one that can.")
    return font
