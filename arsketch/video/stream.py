"""Frames from a network camera.

They are read with PyAV. OpenCV's reader squashes a picture that changes shape, hangs up on one damaged picture,
never tells why it failed, and in some builds prints the URL, password and all.
"""

import ssl
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from arsketch.io.redact import url_host
from arsketch.video import live_source
from arsketch.video.ffmpeg import load_av
from arsketch.video.live_source import LiveSource, Outage
from arsketch.video.source import believable_fps

STALL_TIMEOUT_S = 7.0
_OPTIONS = {"rtsp_flags": "prefer_tcp", "analyzeduration": "500000"}  # in microseconds; FFmpeg would take 5 s
_NOT_VIDEO = "That address is not a video. Give the stream's own address, and not that of a page that shows it."


class Stream(LiveSource):
    advice = "Check its address, user name and password, and that the camera is on and on this network."

    def __init__(self, url: str, booth: bool = False) -> None:
        self._url, self._av = url, load_av()
        self.name = f"the stream {url_host(url) or ''}".strip()
        self._options = dict(_OPTIONS)
        if url.lower().startswith(("https:", "rtsps:", "rtmps:")):
            # PyAV's FFmpeg would hand the password to anyone who answers.
            authorities = ssl.get_default_verify_paths().cafile
            self._options |= {"tls_verify": "1"} | ({"ca_file": authorities} if authorities else {})
            self.advice += " If it has a certificate of its own, set SSL_CERT_FILE to a copy of that."
        super().__init__(booth)

    def _pictures(self) -> Generator[np.ndarray, None, None]:
        av, timeouts = self._av, (live_source.OPEN_TIMEOUT_S, STALL_TIMEOUT_S)
        try:
            connection = av.open(self._url, container_options=self._options, timeout=timeouts, metadata_errors="ignore")
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise Outage("It refuses the user name or password. Check both.", lasting=True) from None
        except av.ProtocolNotFoundError:
            raise Outage("Check how its address starts: rtsp:// and http:// are usual.", lasting=True) from None
        except av.HTTPNotFoundError:
            raise Outage("It answers, but has nothing at that path. Check the rest of the address.") from None
        except av.InvalidDataError:
            raise Outage(_NOT_VIDEO) from None
        except av.HTTPError:
            raise Outage("It answers, but may be busy. Close other viewers, and check the address.") from None
        except av.FFmpegError:
            raise Outage(self.advice) from None

        with connection:
            if not connection.streams.video:
                raise Outage(_NOT_VIDEO)
            video = connection.streams.video[0]
            # A URL may name a film, which arrives faster than it plays, and ends.
            fps = believable_fps(float(video.average_rate or 0))
            is_film = max(video.frames, (connection.duration or 0) / av.time_base * fps) > 1.5
            due = self._clock()
            with suppress(av.FFmpegError):
                for picture in self._decode(connection, video):
                    yield picture
                    if is_film:
                        due += 1 / fps
                        self._closing.wait(due - self._clock())
        if is_film and self._worked:
            raise EOFError

    def _decode(self, connection: Any, video: Any) -> Iterator[np.ndarray]:
        video.codec_context.thread_count = 1  # each further thread holds a frame back
        colors = self._av.video.reformatter.VideoReformatter()
        for packet in connection.demux(video):
            if self._closing.is_set():
                return
            with suppress(self._av.FFmpegError):  # a damaged picture is passed over
                for frame in packet.decode():
                    picture = colors.reformat(frame, format="bgr24", threads=1).to_ndarray()
                    yield np.ascontiguousarray(np.rot90(picture, frame.rotation // 90))
