"""The part of a live source that keeps going."""

import threading
import time
from collections.abc import Generator
from contextlib import closing

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.video.source import USUAL_FPS, Frame

OPEN_TIMEOUT_S = 7.0
RETRY_S = 0.5
SLOW_RETRY_S = 15.0  # cameras lock out whoever keeps trying a wrong password
_PATIENCE_S = 0.1  # the longest that `read` keeps the window waiting


class Outage(Exception):
    """Why there is no picture and what to do, in words that are safe to show. Waiting will not mend a `lasting` one."""

    def __init__(self, trouble: str, lasting: bool = False) -> None:
        super().__init__(trouble)
        self.lasting = lasting


class LiveSource:
    """Reads on a thread of its own, keeps only the newest frame, and reconnects if the pictures stop.

    With no first picture it gives up after `OPEN_TIMEOUT_S`, unless it is in a `booth`.
    """

    live = True
    fps = USUAL_FPS
    name: str
    advice: str  # what to check when the cause is not known

    def __init__(self, booth: bool) -> None:
        self.trouble: str | None = None  # why the last connection failed, until a picture comes again
        self._booth = booth
        self._began = time.monotonic()
        self._news = threading.Condition()
        self._newest: Frame | None = None
        self._worked = self._ended = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="source", daemon=True)
        self._thread.start()

    def read(self) -> Frame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest or self._ended, _PATIENCE_S)
            frame, self._newest = self._newest, None
            if not self._worked and (self._ended or (self._clock() > OPEN_TIMEOUT_S and not self._booth)):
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

    def _failure(self) -> str:
        return f"No picture comes from {self.name}. {self.trouble or self.advice}"

    def _clock(self) -> float:
        return time.monotonic() - self._began

    def _stamp(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock())

    def _keep_connected(self) -> None:
        pause_s = 0.0
        while not self._closing.wait(pause_s):
            pause_s = RETRY_S
            try:
                self._hand_on()
            except EOFError:
                break
            except Outage as outage:
                self.trouble = str(outage)
                if outage.lasting and not (self._worked or self._booth):
                    break
                pause_s = SLOW_RETRY_S if outage.lasting else RETRY_S
            except Exception as error:  # whose own words may quote a password
                self.trouble = f"It cannot be read ({type(error).__name__}). {self.advice}"
        with self._news:
            self._ended = True
            self._news.notify()

    def _hand_on(self) -> None:
        with closing(self._pictures()) as pictures:
            for picture in pictures:
                with self._news:
                    self._newest, self._worked, self.trouble = self._stamp(picture), True, None
                    self._news.notify()
                if self._closing.is_set():
                    return
