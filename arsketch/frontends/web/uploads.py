"""Picture files that are sent to the server. They are read in memory, and never stored."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from arsketch.drawing import Drawing
from arsketch.drawing.batch import read_page
from arsketch.drawing.plain import read_plain
from arsketch.errors import ArsketchError
from arsketch.frontends.web import jpeg
from arsketch.frontends.web.limits import MAX_PAGES, MAX_PICTURE_BYTES, read_body, stated_length
from arsketch.frontends.web.scheduling import Scheduler
from arsketch.frontends.web.transport.guard import client_address
from arsketch.io.images import Page, load_pages, load_picture
from arsketch.live.engine import Engine
from arsketch.recognition import Recognition
from arsketch.recognition.answers import answer_for, error_for

T = TypeVar("T")

_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff|\x1f\x8b")  # XML, UTF-16 text, or the gzip of an .svgz
_HOW_TO_SEND = "Send the picture file itself, as with curl --data-binary @photo.jpg."
_decoding = threading.Lock()  # one at a time, since the largest pictures take most of the memory allowed
# The networks use every core, and two at once only wait for each other. Other pictures are read meanwhile.
_recognizing = threading.Lock()


async def read(request: Request, scheduler: Scheduler, work: Callable[[bytes], T]) -> T:
    """Receive the body, and do the slow `work` on it when its turn comes, unless its sender has left by then."""
    with scheduler.room_for_picture(stated_length(request, MAX_PICTURE_BYTES)):
        content = await read_body(request, MAX_PICTURE_BYTES)
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise HTTPException(415, f"The body is a form. {_HOW_TO_SEND}")
        async with scheduler.reading_turn(client_address(request)) as run:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await run(partial(work, content))


def first_page(content: bytes) -> np.ndarray:
    """(h, w, 3) uint8 RGB."""
    with _decoding:
        return load_picture(_name(content), content)


def recognize(engine: Engine, top: int, content: bytes) -> list[dict[str, Any]]:
    return [
        error_for(one, one.error) if one.error else answer_for(one, find_things(engine, one.drawing, top))
        for page in _pages(content)
        for one in read_page(_name(content), page, photos=False)
    ]


def find_things(engine: Engine, drawing: Drawing | None, top: int = 5) -> list[tuple[Drawing, Recognition]]:
    with _recognizing:
        return list(engine.find_objects(drawing, top=top))


def quick_guess(engine: Engine, content: bytes) -> str | None:
    """The running guess for the drawing in a small JPEG."""
    return engine.quick_guess(read_plain(cv2.cvtColor(jpeg.decode_frame(content), cv2.COLOR_BGR2RGB)))


def _pages(content: bytes) -> Iterator[Page]:
    pages = load_pages(_name(content), content)
    while True:
        with _decoding:
            page = next(pages, None)
        if page is None:
            return
        if page.count > MAX_PAGES:
            raise HTTPException(413, f"The file has more than {MAX_PAGES} pages. Split it.")
        yield page


def _name(content: bytes) -> Path:
    """What answers and messages call it. Only SVG is told by its name."""
    if not content:
        raise ArsketchError(f"The body is empty. {_HOW_TO_SEND}")
    return Path("upload.svg" if _SVG.match(content) else "upload")
