import cv2
import numpy as np
import pytest
from skimage.feature import hog

from arsketch.recognition.bovw import PRESETS, configure
from arsketch.recognition.bovw.descriptors import Hog, RootSift, ShapeContext, Shog, Sift
from arsketch.recognition.bovw.preprocess import BinaryThick, BinaryThin, Grayscale
from arsketch.recognition.bovw.sampling import Grid, Points
from arsketch.recognition.bovw.self_similarity import polar_bins, self_similarities
from arsketch.recognition.bovw.shape_context import shape_contexts
from arsketch.recognition.bovw.vectors import describe


def unit(vector):
    return vector / np.linalg.norm(vector)


def plain_histogram(picture, x, y, patch, bins, period, weigh):
    """One patch's cells, pixel by pixel, from the definition."""
    dy, dx = np.gradient(picture.astype(float))
    weights = weigh(np.hypot(dx, dy))
    histogram, cell = np.zeros((4, 4, bins)), patch / 4
    middles = (np.arange(4) - 1.5) * cell - 0.5
    for row, column in zip(*np.nonzero(weights), strict=True):
        if max(abs(row - y), abs(column - x)) < patch:
            down, across = (np.maximum(0, 1 - np.abs(offset - middles) / cell) for offset in (row - y, column - x))
            turn = np.arctan2(dy[row, column], dx[row, column]) / period * bins
            share = np.maximum(0, 1 - np.abs((turn - np.arange(bins) + bins / 2) % bins - bins / 2))
            histogram += weights[row, column] * np.einsum("i,j,k", down, across, share)
    return histogram


def plain_sift(picture, x, y, patch):
    window = np.exp(-((np.arange(4) - 1.5) ** 2) / 8)
    histogram = plain_histogram(picture, x, y, patch, 8, 2 * np.pi, lambda magnitude: magnitude)
    return unit(np.minimum(unit((histogram * np.outer(window, window)[..., None]).ravel()), 0.2))


def plain_shog(picture, x, y, patch):
    return unit(plain_histogram(picture, x, y, patch, 4, np.pi, lambda size: size > size.max() / 10).ravel())


@pytest.mark.parametrize(
    ("descriptor", "sampling", "plain"),
    [
        (RootSift(64), Grid(), lambda *where: unit(np.sqrt(plain_sift(*where)))),
        (Sift(52), Grid(step=4), plain_sift),
        (Sift(27), Points(), plain_sift),
        (Shog(90), Grid(step=6), plain_shog),
    ],
)
def test_gradient_descriptors_follow_their_definitions(house, descriptor, sampling, plain):
    picture = Grayscale().transform(house)
    descriptors, centers = descriptor.transform(picture, sampling.centers(house, descriptor.patch))
    for index in np.random.default_rng(0).integers(len(centers), size=2):
        np.testing.assert_allclose(descriptors[index], plain(picture, *centers[index], descriptor.patch), atol=5e-3)


def test_sift_agrees_with_opencv(house):
    ours, centers = Sift().transform(Grayscale(1.6).transform(house), Points().centers(house, 64)[::150])
    theirs = cv2.SIFT_create().compute(house, [cv2.KeyPoint(x - 0.5, y - 0.5, 64 / 6, 0) for x, y in centers])[1]
    theirs = np.roll(theirs.reshape(-1, 16, 8)[..., ::-1], 1, axis=2).reshape(-1, 128)  # its angles run the other way
    assert min(one @ unit(other) for one, other in zip(ours, theirs, strict=True)) > 0.97


def test_hog_agrees_with_scikit_image(house):
    picture = Grayscale().transform(house)
    theirs = hog(picture, 9, (32, 32), (2, 2), feature_vector=False).transpose(1, 0, 3, 2, 4)
    ours = Hog().transform(picture).reshape(theirs.shape)
    # OpenCV shares a gradient between two bins and cells, and scikit-image does not.
    folded = [unit((each + np.roll(each, 1, -1) + np.roll(each, -1, -1)).ravel()) for each in (ours, theirs)]
    assert folded[0] @ folded[1] > 0.85
    assert ours.size == Hog().length


def test_shape_contexts_count_by_ring_and_angle():
    points = np.random.default_rng(0).uniform(0, 100, (200, 2)).astype(np.float32)
    for center, found in zip(points[:20], shape_contexts(points, points[:20], 4, 64), strict=True):
        dx, dy = (points - center)[(points != center).any(axis=1)].T
        edges = [0, 4, 8, 16, 32, 64], np.linspace(0, 2 * np.pi, 13)
        expected = np.histogram2d(np.hypot(dx, dy), np.arctan2(dy, dx) % (2 * np.pi), edges)[0]
        np.testing.assert_array_equal(found, expected.ravel())


def test_a_level_line_s_shape_context_points_left_and_right():
    picture = np.zeros((256, 256), np.float32)
    picture[100] = 1
    [found], _ = ShapeContext().transform(picture, np.array([(128, 100)]))
    assert np.flatnonzero(found.reshape(5, 12).sum(axis=0)).tolist() == [0, 6]


def test_self_similarity_follows_its_definition(house):
    picture, radius = Grayscale(0).transform(house), 26
    on_lines = Points().centers(house, 52)[500::700]
    centers = np.r_[on_lines, on_lines + 7]
    padded, bins = np.pad(picture, 40), polar_bins(radius)
    for (x, y), found in zip(centers + 40, self_similarities(picture, centers, radius), strict=True):
        region = padded[y - radius - 2 : y + radius + 3, x - radius - 2 : x + radius + 3]
        differences = cv2.matchTemplate(region, padded[y - 2 : y + 3, x - 2 : x + 3], cv2.TM_SQDIFF)
        likeness = np.exp(-differences / max(1, differences[radius - 1 : radius + 2, radius - 1 : radius + 2].max()))
        best = np.array([likeness[bins == each].max() for each in range(80)])
        np.testing.assert_allclose(found, (best - best.min()) / np.ptp(best), atol=1e-3)


def test_the_binary_formats(house):
    thick, thin = BinaryThick(0).transform(house), BinaryThin(0).transform(house)
    np.testing.assert_array_equal(thick, house > 0)
    assert (thin <= thick).all()
    assert cv2.connectedComponents(thin.astype(np.uint8))[0] == cv2.connectedComponents(thick.astype(np.uint8))[0]
    assert thin.sum() < 0.6 * thick.sum()


def test_patches_without_a_line_are_rejected():
    dot = cv2.circle(np.zeros((256, 256), np.uint8), (60, 200), 3, 255)
    _, centers = describe(PRESETS["full"], dot)
    assert len(centers) > 50
    assert np.abs(centers * 256 - (60, 200)).max() < 48


def test_points_lie_on_lines_and_a_cap_keeps_some_of_them(house):
    steps = configure(PRESETS["full"], {"sampling": "point"})
    everywhere, capped = (describe(each, house)[1] * 256 for each in (steps, configure(steps, {"cap": 100})))
    assert {(x, y) for y, x in np.argwhere(house)} == set(map(tuple, everywhere))
    assert len(set(map(tuple, capped)) & set(map(tuple, everywhere))) == 100
