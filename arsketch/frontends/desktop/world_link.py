"""What `run --world` adds to the frame loop."""

from collections.abc import Sequence

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.frontends.desktop.idle_world import IdleWorld
from arsketch.frontends.world.store import WorldFolder, WorldJoiner
from arsketch.frontends.world.view import WorldView
from arsketch.labels.phrases import Phrase
from arsketch.live.app import App, Step
from arsketch.live.settings import Settings
from arsketch.ui.inputs import Input
from arsketch.video import Frame


class WorldLink:
    """Lets finished drawings join the world, and tells their child. `close` raises if any could not be stored."""

    def __init__(self, folder: WorldFolder, app: App, settings: Settings, live: bool) -> None:
        self._joiner, self._app = WorldJoiner(folder, blocking=not live), app
        self._failure: ArsketchError | None = None
        self._time = 0.0
        self._idle: IdleWorld | None = None
        if settings.booth:
            font = settings.font_path
            self._idle = IdleWorld(WorldView(folder, app.translation, film=not live, font=font), settings.mirror, font)

    def update(self, step: Step, frame: Frame | None, inputs: Sequence[Input]) -> np.ndarray:
        """Returns the picture to show. With no `frame` that is the step's, which says what is wrong with the camera."""
        self._time = frame.time if frame else self._time
        for outcome in self._joiner.update(step.events, step.scene, self._time):
            if isinstance(outcome, ArsketchError):
                self._failure = self._failure or outcome
                self._app.notify(str(outcome), is_error=True)
            else:
                self._app.notify(Phrase.HELD if outcome.held else Phrase.JOINED)
        return self._idle.picture(frame.picture, step, inputs, frame.time) if self._idle and frame else step.picture

    def close(self) -> None:
        failures = [one for one in (self._failure, *self._joiner.close()) if isinstance(one, ArsketchError)]
        if self._idle:
            self._idle.close()
        if failures:
            raise failures[0]
