"""Runs the guide on a live source, with or without a window."""

import time

import cv2
import numpy as np

from arsketch.calibration.guide import Guide
from arsketch.calibration.overlay import draw_guide
from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.ui.hud import draw_screen
from arsketch.ui.inputs import Key
from arsketch.ui.screen import Prompt, Screen
from arsketch.ui.window import Window
from arsketch.video import Source

_READ_TIMEOUT_S = 10.0  # without a picture for this long, the views so far are all that there will be
_VERDICT_TIMEOUT_S = 30.0


def guide_live(source: Source, guide: Guide, window: Window | None, mirror: bool = False) -> None:
    """Until the guide is done, the user says that it will do, or the source ends. Cancelling raises."""
    told, last_arrival, started = "", time.monotonic(), False
    while not guide.done:
        try:
            frame = source.read()
        except EOFError:
            return
        if frame:
            guide.step(frame.picture, frame.time)
            last_arrival, started = time.monotonic(), True
        elif started and time.monotonic() - last_arrival > _READ_TIMEOUT_S:  # a source times its own start
            console.print(f"No more pictures come from {source.name}.")
            return
        if window is None:
            if (advice := f"{len(guide.views)} taken. {guide.advice.title}.") != told:
                console.print(told := advice)
            continue
        if frame:
            picture = cv2.flip(frame.picture, 1) if mirror else frame.picture
            draw_guide(picture, guide, frame.time)
            window.show(picture)
        elif time.monotonic() - last_arrival > 1:
            picture = np.zeros((720, 1280, 3), np.uint8)
            draw_screen(picture, Screen(prompt=Prompt(f"Waiting for {source.name}")))
            window.show(picture)
        inputs = window.inputs()
        if window.closed or Key("q") in inputs or Key("esc") in inputs:
            raise ArsketchError("Calibration was cancelled, and nothing was written.")
        if Key("enter") in inputs and guide.verdict.grade != "refused":
            return


def show_verdict(window: Window, picture: np.ndarray) -> None:
    """Until a key is pressed, or long enough to have read it."""
    window.show(picture)
    until = time.monotonic() + _VERDICT_TIMEOUT_S
    while not (window.inputs(0.1) or window.closed or time.monotonic() > until):
        pass
