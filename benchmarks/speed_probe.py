"""Times whichever release is first on the path, for `benchmarks.speed`. It uses only what every release offers.

`python speed_probe.py WORK PATH...` prints one number, in milliseconds.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import cv2


def track(video: Path) -> float:
    """The median wall time for a frame."""
    from arsketch.tracking import Tracker

    capture, tracker, seconds = cv2.VideoCapture(str(video)), Tracker(), []
    while (frame := capture.read()[1]) is not None:
        time, began = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, perf_counter()
        tracker.update(frame, time)
        seconds.append(perf_counter() - began)
    return 1000 * median(seconds)


def read(*photos: Path) -> float:
    """The mean processor time for a photo. The first is read once before, to load the libraries."""
    from arsketch.drawing import read_picture

    read_picture(photos[0])
    began = process_time()
    for photo in photos:
        read_picture(photo)
    return 1000 * (process_time() - began) / len(photos)


def index(few: Path, many: Path) -> float:
    """The wall time for each sketch in a folder. A folder with a few is indexed before, to load the libraries."""
    from arsketch.retrieval import update_index

    with tempfile.TemporaryDirectory() as folder:
        update_index(few, Path(folder, "few.index"))
        began = perf_counter()
        count = update_index(many, Path(folder, "many.index")).sketches
        return 1000 * (perf_counter() - began) / count


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(Path, sys.argv[2:])))
