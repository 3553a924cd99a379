"""The quick picture operations give what the usual library calls give."""

import cv2
import numpy as np
import pytest
from skimage.morphology import reconstruction

from arsketch.drawing import imageops, read_plain


def random_mask(seed):
    rng = np.random.default_rng(seed)
    return rng.random(rng.integers(1, 90, 2)) < rng.choice([0, 0.002, 0.3, 0.6, 1])


@pytest.mark.parametrize("seed", range(20))
def test_components_are_measured_as_opencv_measures_them(seed):
    mask = random_mask(seed)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    our_labels, our_stats = imageops.connected_components(mask)
    assert np.array_equal(our_labels, labels)
    assert np.array_equal(our_stats[1:], stats[1:])


@pytest.mark.parametrize("radius", [4.2, 5, 6.4, 11, 16, 16.5])
def test_a_mask_is_dilated_to_all_that_is_within_the_radius(radius):
    for mask in map(random_mask, range(20)):
        distances = cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3)
        assert np.array_equal(imageops.dilate(mask, radius), distances <= radius)


@pytest.mark.parametrize("count", [1, 2, 7, 1000])
def test_percentiles_are_numpys(count):
    levels = np.random.default_rng(count).integers(0, 256, count, np.uint8)
    for rank in (0, 30, 50, 85, 100):
        assert imageops.percentile(levels, rank) == pytest.approx(np.percentile(levels, rank))


def test_a_basin_fills_to_its_rim_and_one_with_a_narrow_outlet_drains():
    floor = np.full((150, 131), 200, np.uint8)
    floor[20:60, 20:110], floor[80:120, 20:110], floor[120:, 65] = 50, 50, 90
    seed = floor.copy()
    seed[1:-1, 1:-1] = 255
    filled = imageops.reconstruct_by_erosion(seed, floor)
    assert np.array_equal(filled, reconstruction(seed, floor, "erosion"))
    assert (filled[40, 60], filled[100, 30]) == (200, 90)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(8, 8), (9, 700), (3000, 10), (31, 33)])
def test_a_tiny_or_narrow_photo_of_bare_paper_is_blank(shape):
    paper = np.random.default_rng(0).normal(200, 2, (*shape, 3)).astype(np.uint8)
    assert read_plain(paper) is None
