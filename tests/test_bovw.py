import json
import zipfile

import cv2
import numpy as np
import pytest
from scipy import sparse

from arsketch.drawing import read_plain
from arsketch.errors import ArsketchError
from arsketch.files import ASSETS
from arsketch.labels import LABELS
from arsketch.recognition.bovw import PRESETS, load_pipeline, save_pipeline
from arsketch.recognition.bovw.descriptors import DenseRootSift
from arsketch.recognition.bovw.encodings import Lasso
from arsketch.recognition.bovw.pooling import SumPyramid
from arsketch.recognition.calibration import fit_sharpness
from tests.figures import clean


@pytest.fixture(scope="module")
def full():
    return load_pipeline(ASSETS / "full.npz")


@pytest.fixture(scope="module")
def smooth_house():
    return PRESETS["full"].format.transform(read_plain(clean("house")).sketch.lines)


def plain_root_sift(picture, x, y):
    """One descriptor, pixel by pixel, from the definition."""
    dy, dx = np.gradient(picture.astype(float))
    histogram = np.zeros((4, 4, 8))
    centers = np.arange(4) * 16 - 24.5
    for row, column in zip(*np.nonzero(np.hypot(dx, dy)), strict=True):
        if abs(row - y) < 42 and abs(column - x) < 42:
            down, across = (np.maximum(0, 1 - np.abs(offset - centers) / 16) for offset in (row - y, column - x))
            turn = np.arctan2(dy[row, column], dx[row, column]) / (np.pi / 4)
            share = np.maximum(0, 1 - np.abs((turn - np.arange(8) + 4) % 8 - 4))
            histogram += np.hypot(dx[row, column], dy[row, column]) * np.einsum("i,j,k", down, across, share)
    window = np.exp(-((np.arange(4) - 1.5) ** 2) / 8)
    sift = (histogram * np.outer(window, window)[..., None]).ravel()
    sift = np.minimum(sift / np.linalg.norm(sift), 0.2)
    return np.sqrt(sift / sift.sum())


def test_dense_descriptors_follow_the_definition(smooth_house):
    descriptors, centers = DenseRootSift().transform(smooth_house)
    for index in np.random.default_rng(0).integers(len(centers), size=3):
        expected = plain_root_sift(smooth_house, *(centers[index] * 256))
        np.testing.assert_allclose(descriptors[index], expected, atol=2e-3)


def test_patches_without_a_line_are_rejected():
    dot = cv2.circle(np.zeros((256, 256), np.float32), (60, 200), 3, 1.0)
    _, centers = DenseRootSift().transform(dot)
    assert len(centers) > 50
    assert np.abs(centers * 256 - (60, 200)).max() < 45


def test_codes_solve_the_positive_lasso(full, smooth_house):
    descriptors = DenseRootSift().transform(smooth_house)[0][::40]
    codes = Lasso().transform(descriptors, full.words).toarray()
    pull = (descriptors - codes @ full.words) @ full.words.T
    assert codes.min() == 0
    np.testing.assert_allclose(pull[codes > 0], 0.2, atol=2e-3)
    assert pull.max() < 0.202


def test_the_pyramid_sums_each_region():
    codes = sparse.csr_array(np.float32([[4, 0], [5, 0], [0, 1]]))
    pooled = SumPyramid().transform(codes, np.array([(0.1, 0.1), (0.3, 0.1), (0.9, 0.6)])).reshape(21, 2)
    expected = np.zeros((21, 2))
    expected[[0, 1, 5, 6], 0] = 9, 9, 4, 5
    expected[[0, 4, 5 + 11], 1] = 1
    np.testing.assert_allclose(pooled**2 * 30, expected, atol=1e-5)


def test_the_shipped_pipeline_is_the_thesis_s(full):
    assert full.steps == PRESETS["full"]
    assert sorted(full.labels) == sorted(LABELS)
    assert full.words.shape == (500, 128)
    assert full.words.min() >= 0
    assert full.weights.shape == (250, 10_500 + 1)


def test_sharpness_recovers_a_known_temperature():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(4000, 10))
    targets = (3 * scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    assert fit_sharpness([scores, rng.normal(size=scores.shape)], targets) == pytest.approx([3, 0], abs=0.15)


def test_a_saved_pipeline_comes_back_the_same_under_any_name(full, tmp_path):
    save_pipeline(full, tmp_path / "mine.model")
    again = load_pipeline(tmp_path / "mine.model")
    assert (again.steps, again.labels) == (full.steps, full.labels)
    np.testing.assert_array_equal(again.weights, full.weights)


def altered(path, change):
    with np.load(ASSETS / "full.npz") as arrays:
        content = {"header": json.loads(str(arrays["header"])), "words": arrays["words"], "weights": arrays["weights"]}
    change(content)
    np.savez(path, **content | {"header": json.dumps(content["header"])})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not an arsketch recogniser"),
        (lambda path: path.write_bytes((ASSETS / "full.npz").read_bytes()[:100_000]), "damaged"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not an arsketch recogniser"),
        (lambda path: np.savez(path, header=np.array([print], object)), "not an arsketch recogniser"),
        (lambda path: altered(path, lambda content: content["header"].update(version=2)), "newer arsketch"),
        (lambda path: altered(path, lambda content: content["header"]["labels"].pop()), "damaged"),
        (lambda path: altered(path, lambda content: content["words"].fill(np.nan)), "damaged"),
        (lambda path: path.mkdir(), "Cannot open"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(make, cause, tmp_path):
    make(tmp_path / "wrong.npz")
    with pytest.raises(ArsketchError, match=cause):
        load_pipeline(tmp_path / "wrong.npz")
