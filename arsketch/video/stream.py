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
from arsketch.video.decoding import PictureConverter, Timeline, main_video, stated_fps
from arsketch.video.ffmpeg import load_av, open_container
from arsketch.video.live_source import LiveSource, Outage

STALL_TIMEOUT_S = 7.0
# FFmpeg's defaults would read for 5 s before the first picture, and 1 MB before it gives up on an unknown format.
_OPTIONS = {"analyzeduration": "500000", "formatprobesize": "32768"}
_NOT_VIDEO = "That address is not a video. Give the stream's own address, and not that of a page that shows it."


class Stream(LiveSource):
    advice = "Check its address, user name and password, and that the camera is on and on this network."

    def __init__(self, url: str, booth: bool = False) -> None:
        self._url, self._av = url, load_av()
        self.name = f"the stream {url_host(url) or ''}".strip()
        self._options = _OPTIONS | ({"rtsp_flags": "prefer_tcp"} if url.lower().startswith("rtsp") else {})
        self._raw_mjpeg = False
        if url.lower().startswith(("https:", "rtsps:", "rtmps:")):
            # By default PyAV's FFmpeg checks no certificate, and would send the password to anyone who answers.
            authorities = ssl.get_default_verify_paths().cafile
            self._options |= {"tls_verify": "1"} | ({"ca_file": authorities} if authorities else {})
            self.advice += " If it has a certificate of its own, set SSL_CERT_FILE to a copy of that."
        super().__init__(booth)

    def _pictures(self) -> Generator[np.ndarray, None, None]:
        got_picture = is_recording = False
        with suppress(self._av.InvalidDataError), self._connect() as connection:
            if video := main_video(connection):
                is_recording = _is_recording(video)
                timeline, began = Timeline(video, stated_fps(video)), self._clock()
                for frame, picture in self._decode(video):
                    if is_recording:  # it arrives faster than it plays
                        self._closing.wait(began + timeline.advance(frame) - self._clock())
                    got_picture = True
                    yield picture
        if is_recording and got_picture:
            raise EOFError
        if got_picture:
            return
        if not self._url.lower().startswith("http"):
            raise Outage("It answers, but sends no pictures that can be read. Check the rest of the address.")
        # Some cameras, such as the ESP32, put no boundary before their first JPEG, or none at all.
        # FFmpeg then detects no format or a wrong one, but can still pick the JPEGs out of the bytes.
        self._raw_mjpeg = not self._raw_mjpeg
        if not self._raw_mjpeg:
            raise Outage(_NOT_VIDEO)

    def _connect(self) -> Any:
        av, timeouts = self._av, (live_source.OPEN_TIMEOUT_S, STALL_TIMEOUT_S)
        # Raw MJPEG has no timestamps to end the analysis, so a number of bytes must.
        options = self._options | ({"probesize": "32"} if self._raw_mjpeg else {})
        try:
            forced_format = "mjpeg" if self._raw_mjpeg else None
            return open_container(self._url, format=forced_format, container_options=options, timeout=timeouts)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise Outage("It refuses the user name or password. Check both.", permanent=True) from None
        except av.ProtocolNotFoundError:
            raise Outage("Check how its address starts: rtsp:// and http:// are usual.", permanent=True) from None
        except av.HTTPNotFoundError:
            raise Outage("It answers, but has nothing at that path. Check the rest of the address.") from None
        except av.InvalidDataError:
            raise
        except av.HTTPError:
            raise Outage("It answers, but may be busy. Close other viewers, and check the address.") from None
        except av.FFmpegError:
            raise Outage(self.advice) from None

    def _decode(self, video: Any) -> Iterator[tuple[Any, np.ndarray]]:
        """Each frame and its picture, until the connection ends or breaks."""
        video.codec_context.thread_count = 1  # each further thread delays the picture by a frame
        converter = PictureConverter(video)
        with suppress(self._av.FFmpegError):
            for packet in video.container.demux(video):
                if self._closing.is_set():
                    return
                with suppress(self._av.FFmpegError):  # a damaged picture is skipped
                    for frame in video.codec_context.decode(packet):
                        yield frame, converter.convert(frame)


def _is_recording(video: Any) -> bool:
    """Whether the URL names a video file, which ends, and not a camera or its latest snapshot."""
    container = video.container
    seconds = (container.duration or 0) / load_av().time_base
    states_no_length = "matroska" in container.format.name and container.size > 0  # as a browser records it
    return states_no_length or max(video.frames, seconds * stated_fps(video)) > 1.5
