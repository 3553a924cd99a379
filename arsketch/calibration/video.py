"""Views from a video, each with its motion, so that the fit can undo the shear of a rolling shutter."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np

from arsketch.calibration.boards import Finder
from arsketch.calibration.boards.corners import downscaled
from arsketch.calibration.collect import Collection
from arsketch.calibration.views import BoardObservation
from arsketch.io.console import progress
from arsketch.video import Source, VideoFile

MAX_FRAMES = 120  # the most frames of one video in which the board is looked for

FrameTriple = tuple[np.ndarray, np.ndarray, np.ndarray]  # a frame between its neighbours, each (h, w) uint8


def from_video(path: Path, find: Finder) -> Collection:
    collection = Collection([], (0, 0), 0)
    with closing(VideoFile(path)) as video:
        count = video.stated_frames
        stretch = -(-count // MAX_FRAMES) or max(round(video.fps / 4), 1)
        numbered = enumerate(_triples(progress(_frames(video), "Finding the board", count or None)))
        for first in numbered:
            number, triple = max(chain([first], islice(numbered, stretch - 1)), key=lambda one: _sharpness(one[1][1]))
            collection.size, collection.searched = triple[1].shape[::-1], collection.searched + 1
            if view := find(triple[1]):
                collection.views.append(replace(view, name=f"frame {number}", motion=motion_of(view, triple)))
    return collection.of_one_board()


def motion_of(view: BoardObservation, triple: FrameTriple) -> np.ndarray | None:
    """(n, 2) float pixels a frame. None where optical flow fails, as at a cut."""
    before, now, after = (cv2.flip(gray, 1) if view.mirrored else gray for gray in triple)
    start = view.pixels.astype(np.float32)
    (came, found_before, _), (goes, found_after, _) = (
        cv2.calcOpticalFlowPyrLK(now, other, start, None) for other in (before, after)
    )
    motion, change = (goes - came) / 2, np.linalg.norm(goes + came - 2 * start, axis=1)
    steady = (found_before & found_after).ravel().astype(bool) & (change < 1 + 0.5 * np.linalg.norm(motion, axis=1))
    if steady.mean() < 0.7:
        return None
    # A flat board's motion is close to a quadratic in the picture. Fitting one fills in for lost points.
    x, y = ((view.pixels - view.pixels.mean(axis=0)) / max(now.shape)).T
    shapes = np.c_[np.ones_like(x), x, y, x * x, x * y, y * y]
    for _ in range(2):
        smooth = shapes @ np.linalg.lstsq(shapes[steady], motion[steady])[0]
        misses = np.linalg.norm(smooth - motion, axis=1)
        steady &= misses <= 3 * np.median(misses[steady])
    return smooth


def _frames(video: Source) -> Iterator[np.ndarray]:
    with suppress(EOFError):
        while frame := video.read():
            yield cv2.cvtColor(frame.picture, cv2.COLOR_BGR2GRAY)


def _triples(frames: Iterable[np.ndarray]) -> Iterator[FrameTriple]:
    """The first and the last frame stand in for their own missing neighbour."""
    window: list[np.ndarray] = []
    for frame in frames:
        window = [*window[-2:], frame] if window else [frame, frame]
        if len(window) == 3:
            yield window[0], window[1], window[2]
    if window:
        yield window[-2], window[-1], window[-1]


def _sharpness(gray: np.ndarray) -> float:
    return cv2.norm(cv2.Laplacian(downscaled(gray, max(max(gray.shape) // 640, 1)), cv2.CV_16S))
