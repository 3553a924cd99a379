"""The API at work. Each function prepares from a count and its inputs, and returns what is to be timed.

Each imports only what it needs, so that the memory measured is its own.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp

import cv2
import numpy as np
import psutil

import arsketch
from arsketch.geometry import Camera
from benchmarks.everything.measure import process_tree

Work = Callable[[], object]
FPS = 30


def first_second(video: list[str]) -> list[np.ndarray]:
    """The video's first second, which the rest repeats."""
    capture = cv2.VideoCapture(video[0])
    return [capture.read()[1] for _ in range(FPS)]


def _files(folder: list[str]) -> list[str]:
    return sorted(map(str, Path(folder[0]).iterdir()))


def app(count: int, video: list[str]) -> Work:
    frames = first_second(video)

    def work() -> None:
        with arsketch.App(arsketch.Settings(), timing="batch") as running:
            for number in range(count):
                step = running.step(frames[number % FPS], number / FPS, "space" if number == 2 else None)
        assert step.label

    return work


def key_name(count: int) -> Work:
    return lambda: [arsketch.key_name(number % 128) for number in range(count)]


def track(count: int, video: list[str]) -> Work:
    frames, tracker = first_second(video), arsketch.Tracker()
    return lambda: [tracker.update(frames[number % FPS], number / FPS) for number in range(count)]


def track_page(count: int, plain_video: list[str]) -> Work:
    frames, tracker = first_second(plain_video), arsketch.Tracker()

    def work() -> None:
        assert tracker.find_page(frames[0], 0.0, asked=True)
        assert all(tracker.update(frames[number % FPS], number / FPS) for number in range(1, count))

    return work


def find_sheet(count: int, photos: list[str]) -> Work:
    from arsketch import tracking

    frames = [cv2.imread(path) for path in _files(photos)]
    return lambda: [tracking.find_sheet(frame) for frame in frames]


def read_camera(count: int) -> Work:
    sample = Path(__file__).parents[2] / "calibration/sample-camera.yml"
    return lambda: [arsketch.read_camera(sample) for _ in range(count)]


def project(count: int) -> Work:
    from arsketch.simulation import sheet_pose

    points = np.random.default_rng(0).uniform(-100, 100, (count, 3))
    return lambda: Camera.typical((1280, 720)).project(points, sheet_pose())


def read_picture(count: int, photos: list[str]) -> Work:
    return lambda: [bool(arsketch.read_picture(path)) for path in _files(photos)]


def read_image(count: int, photos: list[str]) -> Work:
    frames = list(map(cv2.imread, _files(photos)))
    return lambda: [bool(arsketch.read_image(frame)) for frame in frames]


def inflate(count: int, photo: list[str]) -> Work:
    drawing = arsketch.read_picture(photo[0])
    return lambda: [arsketch.save_glb(arsketch.inflate(drawing), Path("drawing.glb")) for _ in range(count)]


def read_sheet(count: int, photos: list[str]) -> Work:
    views = [(frame, arsketch.Tracker().update(frame, 0.0)) for frame in map(cv2.imread, _files(photos))]
    return lambda: [bool(arsketch.read_sheet([view])) for view in views]


def load_recognizer(count: int) -> Work:
    return lambda: [arsketch.load_recognizer().labels for _ in range(count)]


def recognize(count: int, photo: list[str]) -> Work:
    recognizer, drawing = arsketch.load_recognizer(), arsketch.read_picture(photo[0])
    return lambda: [recognizer.recognize(drawing) for _ in range(count)]


def embed(count: int, photo: list[str]) -> Work:
    recognizer, drawing = arsketch.load_recognizer(), arsketch.read_picture(photo[0])
    return lambda: [recognizer.embed(drawing) for _ in range(count)]


def find_objects(count: int, scene: list[str]) -> Work:
    from arsketch import recognition

    recognizer, drawing = arsketch.load_recognizer(), arsketch.read_picture(_files(scene)[0])
    return lambda: list(recognition.find_objects(recognizer, drawing))


def find_models(count: int, models: list[str]) -> Work:
    return lambda: list(map(arsketch.ModelLibrary().find, models))


def draw(count: int, photo: list[str]) -> Work:
    frame = cv2.imread(photo[0])
    sighting, model = arsketch.Tracker().update(frame, 0.0), arsketch.ModelLibrary().find("teapot")

    def work() -> None:
        renderer, place = arsketch.Renderer(), arsketch.Placement((0, 0), (100, 100), born=0.0)
        for number in range(count):
            renderer.draw(frame, model, place, sighting, time=1 + number / FPS)

    return work


def animate(count: int, photo: list[str], models: list[str]) -> Work:
    """A second of them all on one sheet."""
    from arsketch.animation import Animator

    frame, library, renderer = cv2.imread(photo[0]), arsketch.ModelLibrary(), arsketch.Renderer()
    sighting, places = arsketch.Tracker().update(frame, 0.0), np.random.default_rng(0).uniform(-70, 70, (count, 2))
    animators = [
        Animator(library.find(name), arsketch.Placement((x, y), (40, 40), born=0.0))
        for name, (x, y) in zip(models, places.tolist(), strict=False)
    ]

    def work() -> None:
        for seconds in 1 + np.arange(FPS) / FPS:
            renderer.render(frame, [one.pose(seconds, sighting.pose) for one in animators], sighting)

    return work


def update_index(count: int, examples: list[str]) -> Work:
    import shutil

    from arsketch import retrieval

    folder = Path(mkdtemp(dir="."))
    for number, path in enumerate(examples):
        shutil.copy(path, folder / f"{number}.png")
    return lambda: retrieval.update_index(folder, folder / "new.index")


def search(count: int, index: list[str], photo: list[str]) -> Work:
    from arsketch import retrieval

    query = arsketch.read_picture(photo[0])

    def work() -> None:
        opened = retrieval.open_index(index[0])
        matches = opened.search(query)
        opened.thumbnail(matches[0])
        retrieval.draw_matches(opened, query, matches)

    return work


def draw_map(count: int, index: list[str]) -> Work:
    from arsketch import retrieval

    opened = retrieval.open_index(index[0])
    return lambda: retrieval.draw_map(opened)


def load_dataset(count: int, drawings: list[str]) -> Work:
    from arsketch.lab import datasets

    return lambda: datasets.load_dataset(drawings[0])


def bag_of_words(count: int, drawings: list[str]) -> Work:
    from arsketch.lab import datasets
    from arsketch.lab.estimator import BagOfWords

    data = datasets.load_dataset(drawings[0])

    def work() -> None:
        fitted = BagOfWords("fast", words=50, samples=10_000).fit(data.lines, data.labels)
        fitted.predict(data.lines)
        fitted.save("mine.npz")

    return work


def simulate(count: int) -> Work:
    from arsketch.simulation import Webcam, printed_page, sheet_pose

    webcam = Webcam(Camera.typical((1280, 720)))
    return lambda: [webcam.capture(printed_page(), sheet_pose(30), number / FPS).shape for number in range(count)]


def _processor_seconds() -> float:
    workers = process_tree(psutil.Process())[1:]
    return time.process_time() + sum(sum(worker.cpu_times()[:2]) for worker in workers)


def time_work(prepare: Callable[..., Work], arguments: str) -> None:
    """Prints wall and processor seconds for each list of arguments, after an untimed turn that loads the libraries."""
    small, *_ = sizes = json.loads(arguments)
    prepare(*small)()
    seconds = []
    for size in sizes:
        work = prepare(*size)
        processor, wall = _processor_seconds(), time.perf_counter()
        work()
        seconds.append((time.perf_counter() - wall, _processor_seconds() - processor))
    print(json.dumps(seconds))


if __name__ == "__main__":
    time_work(globals()[sys.argv[1]], sys.argv[2])
