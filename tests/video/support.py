"""Videos with chosen timestamps and pixel shapes, and a process that dies without warning."""

import subprocess
import sys
import textwrap
from contextlib import closing, suppress
from fractions import Fraction

import cv2
import numpy as np

from arsketch.video import open_source
from arsketch.video.ffmpeg import load_av


def disc():
    return cv2.circle(np.zeros((72, 128, 3), np.uint8), (50, 36), 25, (255, 255, 255), -1, cv2.LINE_AA)


def encode(path, pictures, codec="libx264", fps=30, times=None, aspect=None):
    av, time_base = load_av(), Fraction(1, fps if times is None else 1000)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, fps)
        encoder = stream.codec_context
        (encoder.height, encoder.width), encoder.time_base = pictures[0].shape[:2], time_base
        if aspect:
            encoder.sample_aspect_ratio = aspect
        for count, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts, frame.time_base = count if times is None else round(1000 * times[count]), time_base
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def frame_times(path):
    times = []
    with closing(open_source(str(path))) as source, suppress(EOFError):
        while True:
            times.append(source.read().time)
    return times


def killed_after(program):
    """Run the program, which may use `Path` and `np`, and kill its process at the last line."""
    whole = f"from pathlib import Path\nimport numpy as np\n{textwrap.dedent(program)}\nprint(flush=True)\ninput()"
    with subprocess.Popen([sys.executable, "-c", whole], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.kill()
