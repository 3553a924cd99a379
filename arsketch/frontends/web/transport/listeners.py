"""Runs the ASGI server."""

import asyncio
import socket
import threading
from collections.abc import Mapping
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from arsketch.frontends.web.limits import MAX_CONNECTIONS

SHUTDOWN_S = 5
_POLL_S = 0.1


def answer_requests(app: ASGIApp, sockets: Mapping[socket.socket, Path | None], stopping: threading.Event) -> None:
    """Answer on each socket, with HTTPS if it has a certificate, until `stopping` is set."""
    servers = {listener: uvicorn.Server(_config(app, certificate)) for listener, certificate in sockets.items()}

    async def serve_all() -> None:
        async with asyncio.TaskGroup() as tasks:
            for listener, server in servers.items():
                tasks.create_task(server.serve([listener]))
            while not stopping.is_set():
                await asyncio.sleep(_POLL_S)
            for server in servers.values():
                server.should_exit = True

    asyncio.run(serve_all())


def _config(app: ASGIApp, certificate: Path | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ssl_certfile=certificate,
        access_log=False,  # addresses hold the token
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=SHUTDOWN_S,
    )
