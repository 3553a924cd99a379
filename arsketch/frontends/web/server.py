"""Starts the server, and runs it until it is asked to stop."""

import secrets
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from arsketch.errors import ArsketchError
from arsketch.frontends.memory import share_one_arena
from arsketch.frontends.signals import stop_on_signals
from arsketch.frontends.web.api import Api
from arsketch.frontends.web.pages import Pages
from arsketch.frontends.web.services import Services
from arsketch.frontends.web.transport import network
from arsketch.frontends.web.transport.certificate import certificate_file
from arsketch.frontends.web.transport.guard import Guard, Site
from arsketch.frontends.web.transport.listeners import answer_requests
from arsketch.frontends.web.world import SharedWorld
from arsketch.frontends.world.store import WorldFolder
from arsketch.live.engine import Engine
from arsketch.live.jobs import short_gil_switch_interval
from arsketch.live.settings import Settings
from arsketch.rendering import Renderer

SHUTDOWN_TIMEOUT_S = 5.0


def serve(
    settings: Settings,
    on_listening: Callable[[Site], None],
    *,
    port: int | None,
    lan: Sequence[str],
    max_live: int,
    world: WorldFolder | None,
) -> None:
    """On the main thread. With the addresses of `lan` it listens on every interface, and otherwise on loopback."""
    share_one_arena()
    with ExitStack() as stack:
        stopping = threading.Event()
        stack.enter_context(stop_on_signals(stopping))
        site, sockets = _listen(port, lan, stack)
        engine, renderer = Engine(settings), Renderer()
        engine.load()
        stack.callback(engine.close, SHUTDOWN_TIMEOUT_S)
        renderer.warm_up()
        shared_world = stack.enter_context(closing(SharedWorld(world))) if world else None
        services = Services(engine, renderer, max_live, shared_world)
        stack.enter_context(short_gil_switch_interval())

        def answer_until_stopped() -> None:
            with closing(services.scheduler):
                answer_requests(make_app(services, site), sockets, stopping)

        answering = stack.enter_context(ThreadPoolExecutor(1, "server")).submit(answer_until_stopped)
        try:
            on_listening(site)
        except BaseException:
            stopping.set()
            raise
        finally:
            services.main_thread.run(until=answering.done)  # requests that are under way need it to the end
        answering.result()


def make_app(services: Services, site: Site) -> ASGIApp:
    pages = Pages(services, site)

    async def refuse(request: Request, error: Exception) -> Response:
        return pages.refusal(request, error if isinstance(error, HTTPException) else HTTPException(400, str(error)))

    handlers = dict.fromkeys((HTTPException, ArsketchError, ClientDisconnect), refuse)
    app = Starlette(routes=[*Api(services).routes(), *pages.routes()], exception_handlers=handlers)
    return Guard(app, site, pages.refusal)


def _listen(port: int | None, lan: Sequence[str], stack: ExitStack) -> tuple[Site, dict[socket.socket, Path | None]]:
    """The site, and its sockets with their certificates. Only the live camera of another device needs HTTPS."""
    host = network.EVERY_INTERFACE if lan else network.LOOPBACK
    plain = network.listen_preferably(host, network.USUAL_PORT) if port is None else network.listen(host, port)
    number = stack.enter_context(plain).getsockname()[1]
    if not lan:
        return Site(host, number), {plain: None}
    secure = stack.enter_context(network.listen_preferably(host, number + 1))
    site = Site(lan[0], number, secrets.token_urlsafe(16), secure.getsockname()[1])
    return site, {plain: None, secure: certificate_file(lan)}
