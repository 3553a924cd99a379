"""A world's pictures, frame by frame."""

from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

import numpy as np

from arsketch.animation.easing import smoothstep
from arsketch.errors import ArsketchError
from arsketch.frontends.world.captions import caption, slide_in
from arsketch.frontends.world.moderation import Moderation
from arsketch.frontends.world.stage.camera import SlowCamera
from arsketch.frontends.world.stage.director import Director
from arsketch.frontends.world.stage.loader import FigureLoader
from arsketch.frontends.world.stage.painter import Painter
from arsketch.frontends.world.store import Entry, WorldFolder
from arsketch.labels.phrases.world import WorldPhrase
from arsketch.labels.translation import Translation
from arsketch.ui.hud import text_scale
from arsketch.ui.inputs import Click, Input
from arsketch.ui.paint import TextMetrics

POLL_S = 0.5
MAX_STEP_S = 0.25  # after a longer gap between two frames, the world goes on from where it was


class WorldView:
    """Shows a folder's drawings, and follows it as others change it. Whatever joins after this is made is a newcomer.

    With `controls`, inputs remove drawings and review the held ones. Without, they are ignored, and nothing that is
    held shows. A `film` gives each drawing its moment, and waits for each to load, so that it is the same every time.
    Without `captions`, the caller shows `caption` in its own way.
    """

    def __init__(
        self,
        folder: WorldFolder,
        translation: Translation | None = None,
        *,
        controls: bool = False,
        film: bool = False,
        font: Path | None = None,
        captions: bool = True,
    ) -> None:
        self._captions, self._film = captions, film
        self._folder, self._translate, self._font = folder, translation or Translation(), font
        entries = folder.entries()
        self._shown = {entry.id: entry for entry in entries if not entry.held}
        self._loader = FigureLoader(folder, background=not film)
        self.director = Director(list(self._shown.values()), self._loader, tour=film)
        self._camera, self._painter = SlowCamera(), Painter()
        self._moderation = Moderation(folder, self._translate, self._entry_at) if controls else None
        if self._moderation:
            self._moderation.follow([entry for entry in entries if entry.held])
        self._time = self._next_poll = self._empty_since = 0.0
        self._last_call: float | None = None
        self.plain_picture = np.zeros((0, 0, 3), np.uint8)  # the last frame without the teacher's panels

    @property
    def count(self) -> int:
        """The drawings that may be shown."""
        return len(self._shown)

    @property
    def reviewing(self) -> bool:
        return self._moderation is not None and self._moderation.reviewing

    def caption(self, translate: Translation) -> tuple[str, str] | None:
        """The heading, which may be empty, and the text that go with the last frame."""
        if close_up := self.director.close_up:
            subject = close_up.actor
            name = translate.name(subject.label) if subject.label else translate(WorldPhrase.UNNAMED)
            return translate(WorldPhrase.WELCOME) if subject.flourish else "", name
        return None if self._shown else ("", translate(WorldPhrase.EMPTY))

    def frame(self, time: float, size: tuple[int, int], inputs: Sequence[Input] = ()) -> np.ndarray:
        """A new (h, w, 3) uint8 BGR picture of `size`, its width and height. Call it on the main thread.

        `time` is in seconds, on any clock. Clicks are in the pixels of the previous picture.
        """
        began = perf_counter()
        gap_s = 0 if self._last_call is None else max(time - self._last_call, 0)
        elapsed_s, self._last_call = min(gap_s, MAX_STEP_S), time
        self._time += elapsed_s
        if self._moderation:
            for given in inputs:
                self._moderation.handle(given, self._time)
        if (inputs and self._moderation) or gap_s > POLL_S or self._time >= self._next_poll:
            self._follow_folder()

        self.director.update(self._time, elapsed_s)
        population, close_up = self.director.population, self.director.close_up
        subject, focus = (close_up.actor, close_up.focus(self._time)) if close_up else (None, 0.0)
        shot = self._camera.shot(self._time, elapsed_s, size, population.top, subject.framing() if subject else None)
        picture = self.plain_picture = self._painter.paint(population, shot, self._time, subject, focus)

        metrics = TextMetrics(text_scale(*size), self._font)
        room = size[0] / metrics.scale - 40
        if self._captions and not self.reviewing and (said := self.caption(self._translate)):
            heading, text = said
            points, shown = (52, focus) if subject else (36, smoothstep(-1, 0, self._time - self._empty_since))
            slide_in(picture, caption(text, heading, points, metrics, room), metrics.scale, shown)
        if self._moderation and (overlays := self._moderation.overlays(size, metrics, self._time)):
            picture = picture.copy()
            for sprite, left, top in overlays:
                sprite.composite(picture, left, top)
        if not self._film:
            self._painter.redrawer.adapt(perf_counter() - began)
        return picture

    def close(self) -> None:
        self._loader.close()

    def _follow_folder(self) -> None:
        """A folder that cannot be read for a while, as on a stick that was pulled out, leaves the stage as it is."""
        self._next_poll = self._time + POLL_S
        try:
            if not self._folder.changed():
                return
            entries = self._folder.entries()
        except ArsketchError as error:
            if self._moderation:
                self._moderation.report(error, self._time)
            return
        if self._shown:
            self._empty_since = self._time + 1.5
        self._shown = {entry.id: entry for entry in entries if not entry.held}
        self.director.follow(list(self._shown.values()), self._time)
        if self._moderation:
            self._moderation.follow([entry for entry in entries if entry.held])

    def _entry_at(self, click: Click) -> Entry | None:
        actor = self._painter.actor_at(click.x, click.y)
        return self._shown.get(actor.id) if actor else None
