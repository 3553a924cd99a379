"""`arsketch serve`"""

import io
import json
import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.cli.kept_options import NoSettings, given_and_kept
from arsketch.cli.options import (
    Auto,
    Exclude,
    Hold,
    Kids,
    Labels,
    Models,
    Only,
    PreferDrawing,
    RecognizerName,
    Stay,
    Words,
    World,
    ZUpFlag,
    app_settings,
    flag,
    language_option,
    open_world,
)

if TYPE_CHECKING:
    from arsketch.frontends.web.transport.guard import Site


def serve(
    context: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help="Let devices on the same network join, by a QR code.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="0 is any free one. The default is 8770, if free.")
    ] = None,
    max_live: Annotated[int, typer.Option(min=1, max=32, metavar="N", help="How many live cameras at once.")] = 6,
    as_json: Annotated[bool, typer.Option("--json", help="Print the address as JSON, and open no browser.")] = False,
    headless: Annotated[bool, flag("Open no browser.")] = False,
    auto: Auto = True,
    kids: Kids = None,
    language: Annotated[str | None, language_option("en, de, es, fr, pt or it. The default is each browser's.")] = None,
    labels: Labels = None,
    world: World = None,
    hold: Hold = False,
    no_settings: NoSettings = False,
    recognizer: RecognizerName = None,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    models: Models = None,
    prefer_drawing: PreferDrawing = False,
    stay: Stay = False,
    z_up: ZUpFlag = False,
) -> None:
    """Start the app in a browser, so that a phone or tablet can be the camera."""
    from arsketch.frontends.web import server
    from arsketch.frontends.web.transport.network import lan_addresses

    given, kept = given_and_kept(context)
    was_booth = (context.default_map or {}).get("booth", False)  # a booth is for children
    settings = app_settings(context, kids=(given | kept).get("kids", was_booth))
    addresses = lan_addresses() if lan else []
    folder = open_world(world, hold, bool(settings.kids))

    def on_listening(site: "Site") -> None:
        if as_json:
            print(json.dumps({"url": site.url()}), flush=True)
            return
        _print_address(site, addresses[1:])
        if not headless:
            _open_browser(site.url("/join" if lan else "/"))

    server.serve(settings, on_listening, port=port, lan=addresses, max_live=max_live, world=folder)


def _print_address(site: "Site", other_addresses: list[str]) -> None:
    import segno

    from arsketch.io.console import console

    if site.token:
        segno.make(site.url()).terminal(code := io.StringIO(), compact=True)
        console.print("Scan this with a phone or tablet on the same network:")
        console.print(code.getvalue().rstrip("\n"), style="bright_white on black")
    print(site.url(), flush=True)
    if other_addresses:
        console.print(f"If that does not open, try this computer's other addresses in it: {', '.join(other_addresses)}")
    console.print("Press Ctrl+C to stop." if site.token else "Press Ctrl+C to stop. For other devices, add --lan.")


def _open_browser(url: str) -> None:
    # With no desktop, a text browser would take over the terminal. Some browsers return only when they are closed.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), name="browser", daemon=True).start()
