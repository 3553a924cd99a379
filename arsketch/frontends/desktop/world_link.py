"""What `run --world` adds to the frame loop."""

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store import WorldFolder, WorldJoiner
from arsketch.labels.phrases import Phrase
from arsketch.live.app import App, Step


class WorldLink:
    """Lets finished drawings join the world, and tells their child. `close` raises if any could not be stored.

    Only a live app says so in the window, since a file's pictures must not depend on how fast the disk is.
    """

    def __init__(self, folder: WorldFolder, app: App, live: bool) -> None:
        self._joiner, self._app, self._live = WorldJoiner(folder), app, live
        self._failure: ArsketchError | None = None

    def update(self, step: Step, time: float) -> None:
        for outcome in self._joiner.update(step.events, step.scene, time):
            if isinstance(outcome, ArsketchError):
                self._failure = self._failure or outcome
                self._app.notify(str(outcome), is_error=True)
            elif self._live:
                self._app.notify(Phrase.HELD if outcome.held else Phrase.JOINED)

    def close(self) -> None:
        failures = [one for one in (self._failure, *self._joiner.close()) if isinstance(one, ArsketchError)]
        if failures:
            raise failures[0]
