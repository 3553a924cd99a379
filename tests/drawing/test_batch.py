"""The quick ways give what the plain ones do."""

import subprocess
import sys

import cv2
import numpy as np
import pytest
from skimage.morphology import reconstruction

from arsketch.drawing import read_picture, read_pictures
from arsketch.drawing.imageops import connected_components, reconstruct_by_erosion
from arsketch.io.threads import MAX_THREADS
from arsketch.simulation.photos import drawn_page, snapshot
from tests.figures import FIGURES, clean, white


def test_a_batch_keeps_its_order_and_goes_on_past_a_bad_file(tmp_path):
    rng = np.random.default_rng(0)
    photos = [snapshot(drawn_page(clean(name), "marker", rng), rng)[0] for name in ("house", "sun")]
    pictures = [*photos, *map(clean, FIGURES), white()]
    paths = [tmp_path / f"{number}.png" for number in range(len(pictures))]
    for path, picture in zip(paths, pictures, strict=True):
        cv2.imwrite(str(path), picture)
    given = [*paths[:3], tmp_path / "gone.png", *paths[3:]]

    readings = {reading.path: reading for reading in read_pictures(given)}
    assert list(readings) == given
    assert "gone.png" in str(readings[given[3]].error)
    assert [readings[path].on_sheet for path in paths] == [True] * 2 + [False] * 6
    assert readings[paths[-1]].drawing is None
    for path in paths[:-1]:
        assert np.array_equal(readings[path].drawing.sketch.lines, read_picture(path).sketch.lines)


def test_a_batch_holds_only_a_few_pictures(tmp_path):
    cv2.imwrite(str(path := tmp_path / "blank.png"), white(32, 32))
    paths = iter([path] * 100)
    next(read_pictures(paths))
    assert len(list(paths)) >= 100 - MAX_THREADS - 1


@pytest.mark.parametrize("shape", [(1, 1), (4, 1), (2, 9), (40, 55)])
def test_draining_is_scikit_images_reconstruction(shape):
    ground = np.random.default_rng(1).integers(256, size=(*shape, 3), dtype=np.uint8)
    water = ground.copy()
    water[1:-1, 1:-1] = 255
    assert np.array_equal(
        reconstruct_by_erosion(water, ground), reconstruction(water, ground, "erosion", np.ones((3, 3, 1)))
    )


def test_pieces_are_opencvs_wherever_they_lie():
    rng = np.random.default_rng(2)
    for _ in range(200):
        mask, (top, left, height, width) = np.zeros((31, 40), bool), rng.integers(30, size=4)
        part = mask[top : top + height, left : left + width]
        part[:] = rng.random(part.shape) < rng.choice([0.3, 1])
        (labels, stats), expected = connected_components(mask), cv2.connectedComponentsWithStats(mask.view(np.uint8))
        assert np.array_equal(labels, expected[1]) and np.array_equal(stats[1:], expected[2][1:])


STAGGERED_THREADS = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from arsketch.drawing import read_picture
with ThreadPoolExecutor(2) as pool:
    first = pool.submit(read_picture, sys.argv[1])
    while not first.done() and "morphology" not in getattr(sys.modules.get("skimage"), "__dict__", ()):
        time.sleep(0.001)
    assert pool.submit(read_picture, sys.argv[1]).result() and first.result()
"""


def test_a_second_thread_waits_for_a_library_that_the_first_is_importing(tmp_path):
    cv2.imwrite(str(path := tmp_path / "house.png"), cv2.resize(clean("house"), (100, 100)))
    assert subprocess.run([sys.executable, "-c", STAGGERED_THREADS, path], capture_output=True, text=True).stderr == ""
