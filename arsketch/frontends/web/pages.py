"""The HTML pages, in each visitor's language, and the files that they load."""

import mimetypes
from pathlib import Path
from typing import Any

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from arsketch.frontends.web.limits import MAX_PICTURE_BYTES
from arsketch.frontends.web.services import Services
from arsketch.frontends.web.transport.guard import NO_TOKEN, Site
from arsketch.io.files import ASSETS
from arsketch.labels.phrases import Phrase, WebPhrase

_FOLDER = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(_FOLDER / "templates"), autoescape=True, undefined=StrictUndefined)

mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which browsers will not run
mimetypes.add_type("text/css", ".css")


class _Files(StaticFiles):
    """A browser may keep them, but must ask whether they have changed."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


class Pages:
    def __init__(self, services: Services, site: Site) -> None:
        self._services, self._site = services, site

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", self.app),
            Route("/join", self.join),
            Mount(f"{self._site.static_path}/fonts", _Files(directory=ASSETS / "fonts")),
            Mount(self._site.static_path, _Files(directory=_FOLDER / "static")),
        ]

    async def app(self, request: Request) -> Response:
        return self._render(
            "app.html", request, has_world=self._services.world is not None, max_bytes=MAX_PICTURE_BYTES
        )

    async def join(self, request: Request) -> Response:
        """The QR code, large enough for a projector."""
        if self._site.token is None:
            raise HTTPException(404, "Other devices cannot join. Start the server with --lan.")
        return self._render("join.html", request, code=segno.make(self._site.url()).svg_data_uri(light="#fff"))

    def refusal(self, request: Request, error: HTTPException) -> Response:
        """JSON, but for a person who has opened an old address."""
        if error.detail == NO_TOKEN and "text/html" in request.headers.get("accept", ""):
            page = self._render("no_token.html", request, error.status_code)
            page.headers["Content-Security-Policy"] = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
            return page
        return JSONResponse({"status": "error", "error": error.detail}, error.status_code, error.headers)

    def _render(self, name: str, request: Request, status: int = 200, **values: Any) -> Response:
        say = self._services.translation_for(request)
        values |= {"say": say, "Web": WebPhrase, "Window": Phrase}
        site = self._site if status == 200 else None  # it holds the token
        return HTMLResponse(_TEMPLATES.get_template(name).render(values, site=site), status)
