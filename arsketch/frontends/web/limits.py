"""What the server accepts. docs/browser.md states the same figures."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request

MAX_CONNECTIONS = 600
MAX_REQUESTS_PER_S = 400  # from one address
UPLOAD_TIMEOUT_S = 60.0

MAX_PICTURE_BYTES = 32 * 10**6
MAX_PAGES = 60  # of one PDF or TIFF: two classes
MAX_WAITING_PICTURES, MAX_WAITING_BYTES = 64, 400 * 10**6

MAX_FRAME_BYTES = 2 * 10**6
MIN_FRAME_SIDE, MAX_FRAME_SIDE = 64, 1920
MAX_FRAMES_IN_FLIGHT = 6  # of one visitor
MAX_ACTION_BYTES, MAX_WAITING_ACTIONS = 200, 8

MAX_STILL_VISITORS = 40
LIVE_TIMEOUT_S, STILL_TIMEOUT_S = 8.0, 120.0  # a visitor that asks for no frame for this long has left


def too_busy(cause: str, status: int = 429) -> HTTPException:
    return HTTPException(status, f"{cause} Try again in a moment.", {"Retry-After": "2"})


def stated_length(request: Request, max_bytes: int) -> int:
    """The most that the body may hold. One that is announced as too long is refused before it is read."""
    length = int(request.headers.get("content-length", max_bytes))
    if length > max_bytes:
        raise _too_large(max_bytes)
    return length


async def read_body(request: Request, max_bytes: int) -> bytes:
    stated_length(request, max_bytes)
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_TIMEOUT_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > max_bytes:
                    raise _too_large(max_bytes)
    except TimeoutError:
        raise HTTPException(408, f"The upload took over {UPLOAD_TIMEOUT_S:g} s. Send a smaller one.") from None
    return bytes(body)


def _too_large(max_bytes: int) -> HTTPException:
    return HTTPException(413, f"The body has more than {max_bytes:,} bytes. Send a smaller one.")
