"""What the routes of one server share."""

from functools import cache, lru_cache

from starlette.requests import Request

from arsketch.frontends.web import jpeg
from arsketch.frontends.web.scheduling import MainThread, Scheduler
from arsketch.frontends.web.stills import Still, StillCompositor, StillTracker
from arsketch.frontends.web.visitor import Visitor
from arsketch.frontends.web.visitors import Visitors
from arsketch.frontends.web.world import SharedWorld
from arsketch.labels.languages import negotiate_language
from arsketch.labels.translation import Translation, load_translation
from arsketch.live.engine import Engine
from arsketch.live.scene_drawing import SceneCompositor
from arsketch.live.session import Session
from arsketch.rendering import Renderer, portrait
from arsketch.rendering.compositor import Compositor
from arsketch.tracking import Tracker

THUMBNAIL_SIDE = 192
MAX_THUMBNAILS = 1000


class Services:
    """The engine must be loaded, and the renderer warm."""

    def __init__(self, engine: Engine, renderer: Renderer, max_live: int, world: SharedWorld | None) -> None:
        self.engine, self.world, self._renderer = engine, world, renderer
        self.main_thread, self.scheduler, self.visitors = MainThread(), Scheduler(), Visitors(max_live)
        self.thumbnail = lru_cache(MAX_THUMBNAILS)(self._draw_thumbnail)
        self._translation = cache(lambda language: load_translation(language, engine.settings.labels_path))

    def translation_for(self, request: Request) -> Translation:
        asked = negotiate_language(request.headers.get("accept-language", ""))
        return self._translation(self.engine.settings.language or asked)

    def live_visitor(self, translation: Translation) -> Visitor:
        return self._visitor(Tracker(), Compositor(self._renderer), translation, None)

    def still_visitor(self, still: Still, translation: Translation) -> Visitor:
        visitor = self._visitor(StillTracker(still.sighting), StillCompositor(self._renderer), translation, still)
        visitor.session.trigger = None  # the picture has been read, and will not change
        visitor.session.show(still.results)
        return visitor

    def _visitor(
        self, tracker: Tracker, compositor: SceneCompositor, translation: Translation, still: Still | None
    ) -> Visitor:
        # A running guess for each live camera would take the cores that the frames need.
        session = Session(self.engine, tracker, running_guess=False, translation=translation)
        join = self.world.join if self.world and not (still and still.private) else None
        return Visitor(session, compositor, self.main_thread, still.frame if still else None, join)

    def _draw_thumbnail(self, label: str) -> bytes | None:
        """A JPEG of the category's model, if it has one. Slow, so not for the event loop."""
        model = self.engine.find_model(label)
        return jpeg.encode(self.main_thread.call(lambda: portrait(model, THUMBNAIL_SIDE))) if model else None
