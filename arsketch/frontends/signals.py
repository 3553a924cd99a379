"""Ends a run cleanly when the system or the user asks."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

GRACE_S = 3.0
# Ctrl-C, a request to stop, a closed terminal, and Ctrl-Break on Windows.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def stop_on_signals(stopping: threading.Event) -> Iterator[None]:
    """The first signal lets the frame finish, so that files end whole. One that comes `GRACE_S` later does not.

    Those between are ignored, since launchers and closing terminals send the same signal twice.
    """
    first: list[float] = []

    def stop(number: int, frame: object) -> None:
        if not first:
            first.append(time.monotonic())
            stopping.set()
        elif time.monotonic() - first[0] > GRACE_S:
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    under_nohup = [
        number for number in numbers if number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
    ]
    previous = {number: signal.signal(number, stop) for number in numbers if number not in under_nohup}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
