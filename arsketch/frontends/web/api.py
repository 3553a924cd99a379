"""The routes under /api that a page's pictures and actions go to.

Everything is an ordinary request, since Safari refuses WebSockets under a certificate that was only clicked through.
An answer that holds a picture has its JSON in the header `Arsketch-State`.
"""

import json
import math
import time
from functools import partial
from pathlib import Path
from typing import Any

import cv2
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from arsketch.frontends.web import jpeg, uploads
from arsketch.frontends.web.limits import MAX_ACTION_BYTES, MAX_FRAME_BYTES, read_body
from arsketch.frontends.web.messages import parse_action
from arsketch.frontends.web.services import Services
from arsketch.frontends.web.stills import Still, read_still
from arsketch.frontends.web.visitor import Visitor
from arsketch.io.files import labelled_path
from arsketch.live.saving.saver import encode_things, file_label

# A still picture's longer side. The smaller one renders twice as fast, which a whole class needs.
STILL_SIDE, CROWDED_STILL_SIDE, CROWD = 960, 640, 4


class Api:
    def __init__(self, services: Services) -> None:
        self._services, self._visitors, self._scheduler = services, services.visitors, services.scheduler

    def routes(self) -> list[Route]:
        return [
            Route("/api/recognize", self.recognize, methods=["POST"]),
            Route("/api/guess", self.guess, methods=["POST"]),
            Route("/api/live", self.begin_live, methods=["POST"]),
            Route("/api/still", self.begin_still, methods=["POST"]),
            Route("/api/visitors/{id}", self.leave, methods=["DELETE"]),
            Route("/api/visitors/{id}/frame", self.frame, methods=["POST"]),
            Route("/api/visitors/{id}/action", self.act, methods=["POST"]),
            Route("/api/visitors/{id}/drawing", self.drawing),
            Route("/api/visitors/{id}/model", self.model),
            Route("/api/thumbnail", self.thumbnail),
            Route("/api/world", self.world),
            Route("/api/ping", self.ping),
        ]

    async def recognize(self, request: Request) -> Response:
        """As `recognize --json`: a line for each page and sheet."""
        top = request.query_params.get("top", "5")
        if not (top.isdecimal() and len(top) < 5 and int(top)):
            raise HTTPException(400, "top is not a number of guesses. Give one from 1 to 9999.")
        work = partial(uploads.recognize, self._services.engine, int(top))
        answers = await uploads.read(request, self._scheduler, work)
        lines = "".join(f"{json.dumps(answer)}\n" for answer in answers)
        status = 400 if all(answer["status"] == "error" for answer in answers) else 200
        return Response(lines, status, media_type="application/json" if len(answers) == 1 else "application/x-ndjson")

    async def guess(self, request: Request) -> Response:
        """The running guess for an unfinished drawing."""
        content = await read_body(request, MAX_FRAME_BYTES)
        label = await self._scheduler.guess(partial(uploads.quick_guess, self._services.engine, content))
        name = self._services.translation_for(request).name(label) if label else None
        return JSONResponse({"label": label, "name": name})

    async def begin_live(self, request: Request) -> Response:
        visitor = self._services.live_visitor(self._services.translation_for(request))
        return _body_with_state(b"", {"id": self._visitors.add(visitor)})

    async def begin_still(self, request: Request) -> Response:
        """Reads a photo or a finished drawing, and returns the backdrop that its frames are laid over."""

        def read(content: bytes) -> tuple[Still, bytes]:
            has_world = self._services.world is not None
            still = read_still(self._services.engine, uploads.first_page(content), side, upright, has_world)
            return still, jpeg.encode(still.frame)

        self._visitors.make_room(live=False)
        upright = request.query_params.get("upright") == "true"
        side = CROWDED_STILL_SIDE if self._visitors.watching + self._scheduler.being_read >= CROWD else STILL_SIDE
        still, backdrop = await uploads.read(request, self._scheduler, read)
        if not still.results:
            raise HTTPException(422, "There is no drawing in the picture. Send one with darker lines.")
        visitor = self._services.still_visitor(still, self._services.translation_for(request))
        return _body_with_state(backdrop, {"id": self._visitors.add(visitor)})

    async def leave(self, request: Request) -> Response:
        self._visitors.remove(request.path_params["id"])
        return Response(status_code=204)

    async def frame(self, request: Request) -> Response:
        """The body is the camera's JPEG, or empty for a still picture, and `time` says when it was taken.

        A frame that a newer one has overtaken is skipped, and gets status 204.
        """
        visitor, taken_at = self._visitor(request), _frame_time(request)
        with visitor.frame_in_flight():
            content = await read_body(request, MAX_FRAME_BYTES)
            arrived_at = time.monotonic()
            run = self._scheduler.live_frame if visitor.is_live else self._scheduler.still_frame
            # This frame is decoded while the one before it is still being drawn.
            frame = await run(partial(jpeg.decode_frame, content)) if visitor.backdrop is None else visitor.backdrop
            visitor.newest = max(visitor.newest, taken_at)
            async with visitor.turn:
                if taken_at < visitor.newest:
                    return Response(status_code=204)
                answer = await run(partial(visitor.step, frame, taken_at))
        return _body_with_state(answer.patch, answer.state | {"ms": round(1000 * (time.monotonic() - arrived_at))})

    async def act(self, request: Request) -> Response:
        visitor = self._visitor(request)
        visitor.act(parse_action(await read_body(request, MAX_ACTION_BYTES), visitor.size))
        return Response(status_code=204)

    async def drawing(self, request: Request) -> Response:
        """A thumbnail of the selected object's drawing."""
        if (selected := self._visitor(request).session.scene.selected) is None:
            raise _no_model()
        sketch = selected.drawing.sketch.turned(selected.placement.quarter_turns)
        return Response(jpeg.encode(cv2.cvtColor(sketch.picture, cv2.COLOR_RGB2BGR)), media_type="image/jpeg")

    async def model(self, request: Request) -> Response:
        """Every model of the scene as one animated GLB."""
        session = self._visitor(request).session
        if not (things := [(session.translation(one.label), one) for one in session.scene.objects]):
            raise _no_model()
        name = labelled_path(Path(), file_label(session.scene.objects, session.translation), ".glb").name
        content = await self._scheduler.small_job(partial(encode_things, things))
        return _body_with_state(content, {"name": name}, "model/gltf-binary")

    async def thumbnail(self, request: Request) -> Response:
        label = request.query_params.get("label", "")
        is_offered = label in self._services.engine.labels
        if not (is_offered and (content := await self._scheduler.small_job(partial(self._services.thumbnail, label)))):
            return Response(status_code=204)
        return Response(content, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    async def world(self, request: Request) -> Response:
        if (world := self._services.world) is None:
            raise HTTPException(404, "There is no world. Start the server with --world DIR.")
        content = await world.picture(self._scheduler, self._services.main_thread)
        return _body_with_state(content, {"message": world.caption(self._services.translation_for(request))})

    async def ping(self, request: Request) -> Response:
        """For the page to measure the link's delay."""
        return Response(status_code=204)

    def _visitor(self, request: Request) -> Visitor:
        return self._visitors.find(request.path_params["id"])


def _frame_time(request: Request) -> float:
    try:
        seconds = float(request.query_params.get("time", ""))
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise HTTPException(400, "The frame has no time. Give it in seconds, as in ?time=1.5.")
    return seconds


def _body_with_state(content: bytes, state: dict[str, Any], media_type: str = "image/jpeg") -> Response:
    return Response(content, media_type=media_type, headers={"Arsketch-State": json.dumps(state)})


def _no_model() -> HTTPException:
    return HTTPException(409, "There is no model yet. Show a drawing first.")
