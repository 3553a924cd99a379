"""Tries each webcam, and the source that the user names."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from arsketch.doctor.findings import Finding
from arsketch.errors import ArsketchError
from arsketch.video import Frame, Source, Webcam, open_source, webcam_number
from arsketch.video.webcam import list_webcams

WATCH_S = 2.0  # long enough for a camera to find its exposure
_MIN_FPS = 12
_MIN_BRIGHTNESS = 12  # of 255


def check_cameras(source: str | None) -> Iterator[Finding]:
    """Only the source that `run` would use can fail. Trouble with another camera is a note."""
    used, webcams = source or "0", list_webcams()
    used_number = webcam_number(used)
    for number, (name, _) in webcams.items():
        finding = _try(str(number), name)
        yield finding._replace(status="note") if finding.status == "failed" and number != used_number else finding
    if used_number is None:
        yield _try(used)
    elif not webcams:
        remedy = "Plug one in, or try another cable or socket. `arsketch demo` needs none."
        yield Finding("failed", f"No camera is connected. {remedy}")
    elif used_number not in webcams:
        yield Finding("failed", f"There is no camera {used_number}. Choose one with --source {next(iter(webcams))}")


def _try(address: str, device_name: str = "") -> Finding:
    try:
        with closing(open_source(address)) as source:
            frame, fps = _watch(source)
    except ArsketchError as error:
        text = str(error).removesuffix(Webcam.HINT).strip()
        return Finding("failed", f"{device_name}: {text}" if device_name else text)
    named = f"{device_name}, {source.name}," if device_name else source.name
    text = f"{named} gives {frame.size[0]} × {frame.size[1]} pictures, {fps:.0f} a second"
    if source.live and frame.picture.mean() < _MIN_BRIGHTNESS:
        return Finding("note", f"{text}, but they are black. Open its shutter or cover, and switch on the light.")
    if source.live and fps < _MIN_FPS:
        return Finding("note", f"{text}, which will look jerky. Add light, and connect it without a hub or Wi-Fi.")
    return Finding("ok", text)


def _watch(source: Source) -> tuple[Frame, float]:
    """Its latest frame, and how many come in a second."""
    while (first := source.read()) is None:
        pass
    if not source.live:
        return first, source.fps
    latest, count, until = first, 0, time.monotonic() + WATCH_S
    with suppress(EOFError):
        while time.monotonic() < until:
            if frame := source.read():
                latest, count = frame, count + 1
    return latest, count / max(latest.time - first.time, 0.1)
