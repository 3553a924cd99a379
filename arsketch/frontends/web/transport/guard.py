"""Lets in only this server's own pages and programs that have its address and, on a network, its token."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arsketch.frontends.web.limits import MAX_REQUESTS_PER_S, too_busy

NO_TOKEN = "The address lacks this run's token. Scan the QR code again, or copy the whole address."

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Site:
    """Where the server is found. On loopback it has no `token` and no `secure_port`."""

    host: str
    port: int
    token: str | None = None
    secure_port: int | None = None

    def url(self, path: str = "/") -> str:
        return f"http://{self.host}:{self.port}{path}{self.query}"

    @property
    def query(self) -> str:
        return f"?token={self.token}" if self.token else ""

    @property
    def static_path(self) -> str:
        """The token is in the path, since modules and style sheets pass no query on to the files that they load."""
        return f"/static/{self.token}" if self.token else "/static"


class Guard:
    """ASGI middleware. `refuse` makes the answer to a request that is not let in."""

    def __init__(self, app: ASGIApp, site: Site, refuse: Callable[[Request, HTTPException], Response]) -> None:
        self._app, self._site, self._refuse = app, site, refuse
        self._second = 0
        self._requests: Counter[str] = Counter()  # in that second, by address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        refusal = self._refusal(request)
        await (self._refuse(request, refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> HTTPException | None:
        host = request.headers.get("host", "").lower()
        # Another site's name may be pointed at this computer, so only the address that was connected to will do.
        if host.partition(":")[0] not in ("localhost", request.scope["server"][0]):
            return HTTPException(400, "The Host is not this server's address. Use the one that it printed.")
        own_origin = f"{request.scope['scheme']}://{host}"
        if request.headers.get("origin", own_origin) != own_origin:
            return HTTPException(403, "Another site's page may not use this server. Open the server's own.")
        if self._is_over_rate(client_address(request)):
            return too_busy(f"There were more than {MAX_REQUESTS_PER_S} requests in a second.")
        if self._site.token and not secrets.compare_digest(_given_token(request).encode(), self._site.token.encode()):
            return HTTPException(403, NO_TOKEN)
        return None

    def _is_over_rate(self, address: str) -> bool:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._requests = second, Counter()
        self._requests[address] += 1
        return self._requests[address] > MAX_REQUESTS_PER_S


def client_address(request: Request) -> str:
    return request.client.host if request.client else ""


def _given_token(request: Request) -> str:
    match request.scope["path"].split("/"):
        case ["", "static", token, *_]:
            return token
    return request.query_params.get("token", "")
