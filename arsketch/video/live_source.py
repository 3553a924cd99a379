"""The reading thread and the reconnection that webcams and streams share."""

import threading
import time
from collections.abc import Generator
from contextlib import closing

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.video.source import DEFAULT_FPS, Frame

OPEN_TIMEOUT_S = 7.0
RETRY_S = 0.5
SLOW_RETRY_S = 15.0  # cameras lock out whoever keeps trying a wrong password
_READ_TIMEOUT_S = 0.1  # the longest that `read` keeps the window waiting


class Outage(Exception):
    """Why there is no picture and what to do, in words that are safe to show. Retrying cannot fix a `permanent` one."""

    def __init__(self, message: str, permanent: bool = False) -> None:
        super().__init__(message)
        self.permanent = permanent


class LiveSource:
    """Reads on a thread of its own, keeps only the newest frame, and reconnects if the pictures stop.

    With no first picture it gives up after `OPEN_TIMEOUT_S`, unless it is in a `booth`.
    """

    live = True
    fps = DEFAULT_FPS
    name: str
    advice: str  # what to check when the cause is not known
    first_attempt_grace_s = 0.0  # added to the timeout for as long as no attempt has failed

    def __init__(self, booth: bool) -> None:
        self.trouble: str | None = None  # why there is no picture, if that is known
        self.awaits_user = False  # the system is asking the user something, so the timeout does not run
        self._booth = booth
        self._began = self._waiting_since = time.monotonic()
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._had_picture = self._ended = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="source", daemon=True)
        self._thread.start()

    def read(self) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._ended, _READ_TIMEOUT_S)
            frame, self._newest = self._newest, None
            if not self._had_picture and (self._ended or self._timed_out()):
                raise ArsketchError(self._failure())
            if frame is None and self._ended:
                raise EOFError
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(1.0)

    def _pictures(self) -> Generator[np.ndarray, None, None]:
        """One connection's (h, w, 3) uint8 BGR pictures. Raises Outage, or EOFError if no more will ever come."""
        raise NotImplementedError

    def _await_user(self, question: str | None) -> None:
        """Stop the timeout while the user is asked something, or with None start it afresh."""
        with self._changed:
            self.trouble, self.awaits_user, self._waiting_since = question, bool(question), time.monotonic()

    def _timed_out(self) -> bool:
        timeout_s = OPEN_TIMEOUT_S + (0 if self.trouble else self.first_attempt_grace_s)
        return not (self._booth or self.awaits_user) and time.monotonic() - self._waiting_since > timeout_s

    def _failure(self) -> str:
        return f"No picture comes from {self.name}. {self.trouble or self.advice}"

    def _clock(self) -> float:
        return time.monotonic() - self._began

    def _frame(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock())

    def _keep_connected(self) -> None:
        pause_s = 0.0
        while not self._closing.wait(pause_s):
            pause_s = RETRY_S
            try:
                self._read_connection()
            except EOFError:
                break
            except Outage as outage:
                self.trouble = str(outage)
                if outage.permanent and not (self._had_picture or self._booth):
                    break
                pause_s = SLOW_RETRY_S if outage.permanent else RETRY_S
            except Exception as error:  # its own message may quote a password
                self.trouble = f"Reading it failed with {type(error).__name__}. Run `arsketch doctor`."
        with self._changed:
            self._ended = True
            self._changed.notify()

    def _read_connection(self) -> None:
        with closing(self._pictures()) as pictures:
            for picture in pictures:
                with self._changed:
                    self._newest, self._had_picture, self.trouble = self._frame(picture), True, None
                    self._changed.notify()
                if self._closing.is_set():
                    return
