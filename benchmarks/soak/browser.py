"""A scripted page's visit to the real `arsketch serve`: with its camera, a photo or a drawing, and then the world."""

import itertools
import time

import httpx
import psutil

from benchmarks.soak.readings import Readings, wait_for_models
from benchmarks.soak.scenes import Visitor
from benchmarks.web_clients import Visit

MODES = ("Live", "Photo", "Draw")
LANGUAGES = ("en", "de", "es", "fr", "pt", "it")


def show_world(client: httpx.Client) -> None:
    client.get("/api/world").raise_for_status()


def browse(client: httpx.Client, server: psutil.Process, visitor: Visitor, number: int) -> Readings:
    """By their `number`, some take their models home, have them inflated, or leave without a word."""
    mode = MODES[number % len(MODES)]
    readings = Readings(f"Live, {visitor.kind}" if mode == "Live" else mode)
    client.headers["Accept-Language"] = LANGUAGES[number % len(LANGUAGES)]
    client.get("/").raise_for_status()
    if mode == "Draw":
        client.post("/api/guess", content=visitor.tablet_drawing).raise_for_status()
    visit = Visit(client, {"Photo": visitor.photo, "Draw": visitor.tablet_drawing}.get(mode))
    swaying = itertools.cycle(visitor.swaying if mode == "Live" else [b""])

    def count_models() -> int:
        state = visit.frame(next(swaying), 0.2)
        return len(state["tags"]) or int(bool(state["card"]))

    readings.models = wait_for_models(count_models)
    parts = {"models": swaying} | ({"hand": itertools.cycle(visitor.reaching)} if mode == "Live" else {})
    for part, frames in parts.items():
        readings.time_frames(part, server, visit.frame, frames)
    if card := visit.frame(next(swaying))["card"]:
        downloads = [("/api/thumbnail", {"label": guess["label"]}) for guess in card["guesses"]]
        downloads += [(f"{visit.path}/{part}", {}) for part in ("drawing", "model")[: 1 + (number % 5 == 0)]]
        for path, query in downloads:
            client.get(path, params=query).raise_for_status()
            visit.frame(next(swaying))  # as a page does, which would otherwise lose its place
        if number % 4 == 0:
            visit.act("own")
            wait_for_models(count_models)
    if number % 7:
        visit.leave()
    show_world(client)
    time.sleep(0.5)  # for the newcomer to be inflated
    readings.time_frames("world", server, lambda _: show_world(client), swaying)
    readings.note_resources(server)
    return readings
