"""The frame loop of `arsketch world`."""

import itertools
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from arsketch.frontends.run_outputs import RunOutputs
from arsketch.frontends.signals import stop_on_signals
from arsketch.frontends.world.stage.director import film_length_s
from arsketch.frontends.world.store import WorldFolder
from arsketch.frontends.world.view import WorldView
from arsketch.io.console import console
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.ui.hud import with_recording_sign
from arsketch.ui.inputs import Input, Key
from arsketch.ui.window import Window

SIZE, FPS = (1280, 720), 30


def show_world(
    folder: WorldFolder,
    translation: Translation | None = None,
    *,
    windowed: bool = True,
    display: int | None = None,
    output: Path | None = None,
    frames: int | None = None,
    font: Path | None = None,
) -> int:
    """Show the world until the user quits, a signal comes or `frames` have passed, and return their number.

    With a `display`, the window fills that screen. With no window it makes a film as fast as it can, which without
    `frames` ends when every drawing has had its moment.
    """
    stopping, sign = threading.Event(), (translation or Translation())(Phrase.RECORDING)
    with ExitStack() as stack:
        stack.enter_context(stop_on_signals(stopping))
        # A film is paced: it keeps every frame, and each is encoded while the next is painted.
        outputs = stack.enter_context(closing(RunOutputs(output, None, FPS, "live" if windowed else "paced")))
        view = stack.enter_context(
            closing(WorldView(folder, translation, controls=windowed, film=not windowed, font=font))
        )
        window = stack.enter_context(closing(Window(display=display))) if windowed else None
        if frames is None and not windowed:
            frames = round(FPS * film_length_s(view.count))
            view.director.fill_stage()  # players show a film's first picture as its cover
        due = time.monotonic()
        for count in itertools.count():
            inputs = _inputs_until(window, due) if window else []
            quits = Key("q") in inputs or (Key("esc") in inputs and not view.reviewing)
            if count == frames or quits or stopping.is_set() or (window and window.closed):
                break
            # A frame that is late does not make the next ones hurry.
            due = max(due, time.monotonic() - 0.5 / FPS) + 1 / FPS
            now = due if window else count / FPS
            picture = view.frame(now, SIZE, inputs)
            if window:
                window.show(with_recording_sign(picture, sign, font) if outputs.recording else picture)
            for failure in outputs.write(view.plain_picture, now, {}):
                if window:
                    console.print(failure)
                else:
                    stopping.set()  # closing the outputs raises it
    return count


def _inputs_until(window: Window, due: float) -> list[Input]:
    inputs = window.inputs()
    while (left := due - time.monotonic()) > 0.001 and not window.closed:
        inputs += window.inputs(left)
    return inputs
