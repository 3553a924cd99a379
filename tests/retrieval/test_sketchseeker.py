import numpy as np
import pytest
from scipy.special import expit, xlogy

from arsketch.retrieval import draw_map, open_index, update_index
from arsketch.retrieval.methods import autoencoder
from arsketch.retrieval.methods.sketchseeker import majority_labels, rank
from arsketch.retrieval.store import open_store
from tests.figures import FIGURES, draw, line, white
from tests.retrieval.support import collect, drawing, figures, picture, save


def cross_entropy(layers, data):
    half = len(layers) // 2
    made = expit(autoencoder.encode(layers[half:], autoencoder.encode(layers[:half], data)))
    return -(xlogy(data, made) + xlogy(1 - data, 1 - made)).sum(axis=1).mean()


def stored(path, name):
    with open_store(path) as store:
        return store.array(name)


@pytest.fixture
def narrow(monkeypatch):
    monkeypatch.setattr(autoencoder, "HIDDEN", (200, 100, 50))


def test_the_gradients_are_those_of_the_cross_entropy():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=(inputs + 1, outputs)) for inputs, outputs in [(6, 4), (4, 2), (2, 4), (4, 6)]]
    data, nudges = rng.random((5, 6)), [1e-6 * rng.normal(size=layer.shape) for layer in layers]
    for depth, slope in enumerate(autoencoder.gradients(layers, data)):
        moved = [layer + nudges[depth] if place == depth else layer for place, layer in enumerate(layers)]
        change = cross_entropy(moved, data) - cross_entropy(layers, data)
        assert change == pytest.approx((slope * nudges[depth]).sum(), rel=1e-3)


def test_pretraining_finds_the_patterns_and_fine_tuning_improves_on_it(narrow):
    rng = np.random.default_rng(0)
    truth = rng.integers(6, size=1000)
    data = ((rng.random((6, 80)) < 0.3)[truth] ^ (rng.random((1000, 80)) < 0.05)).astype(np.float32)
    usual = data.mean(axis=0)
    pretrained = autoencoder.pretrain(data, 4, "patterns")
    tuned = autoencoder.fine_tune(pretrained, data, "patterns")
    knowing_nothing = -(xlogy(usual, usual) + xlogy(1 - usual, 1 - usual)).sum()
    assert cross_entropy(pretrained, data) < 0.9 * knowing_nothing and cross_entropy(tuned, data) < knowing_nothing / 2
    codes = autoencoder.encode(tuned[:4], data)
    nearest = np.linalg.norm(codes[:100, None] - codes[100:], axis=2).argmin(axis=1)
    assert codes.shape == (1000, 4) and np.array_equal(truth[100:][nearest], truth[:100])


def test_the_ranker_filters_by_category_then_by_median_and_unites():
    targets = np.array([0, 0, 0, 1, 1, 9, 9, 0])
    shape = np.array([1.0, 2, 4, 6, 10]), np.array([5, 0, 1, 3, 2])
    sift = np.array([10.0, 30, 60, 90, 100]), np.array([1, 7, 4, 0, 6])
    rows, distances = rank([shape, sift], targets, np.array([0, 1, 2]))
    assert rows.tolist() == [1, 0, 7] and distances == pytest.approx([0.1, 0.2, 0.3])
    assert rank([shape], targets, None)[0].tolist() == [5, 0, 1]
    assert len(rank([shape, sift], targets, np.array([4, 5, 6]))[0]) == 0


def test_a_missing_label_is_the_neighbours_majority_and_not_the_nearest_ones():
    places = np.array([[0.0], [0.1], [1], [1.1], [1.2], [9], [9.1], [9.2]])
    targets = np.array([-1, 1, 0, 0, 0, 1, 1, -1])
    assert majority_labels([places], targets).tolist() == [0, 1, 0, 0, 0, 1, 1, 1]


def test_sketchseeker_as_published_on_a_partly_labelled_folder_that_then_grows(tmp_path):
    folder, path = collect(tmp_path / "all", hands=range(7)), tmp_path / "index"
    save(picture("sun", 8), folder / "sun-8.png")
    update_index(folder, path, "sketchseeker")
    layers = [stored(path, f"shape layer {depth}") for depth in range(4)]
    assert [layer[:-1].shape for layer in layers] == [(600, 780), (780, 450), (450, 200), (200, 10)]
    opened = open_index(path)
    for name in FIGURES:
        assert figures(opened.search(drawing(name, 9), 3)) == [name] * 3
    itself = opened.search(drawing("sun", 8))[0]
    assert (itself.path.name, itself.label) == ("sun-8.png", "sun") and itself.distance < 1e-3

    save(picture("house", 9), folder / "house" / "house-9.png")
    assert update_index(folder, path).read == 1 and np.array_equal(stored(path, "shape layer 0"), layers[0])
    opened = open_index(path)
    assert opened.search(drawing("house", 9))[0].path.name == "house-9.png"
    assert opened.search(drawing("sun", 8))[0].path.name == "sun-8.png"
    assert draw_map(opened).ndim == 3


def test_sketchseeker_starts_from_one_bare_stroke_and_learns_again_when_most_is_new(tmp_path, narrow):
    folder, path = tmp_path / "all", tmp_path / "index"
    save(draw(white(), [line(0, 50, 100, 50)], rgb=(0, 0, 0)), folder / "stroke.png")
    update_index(folder, path, "sketchseeker-16")
    assert figures(open_index(path).search(drawing("sun", 0))) == ["stroke"]
    update_index(collect(folder, ["house", "sun"], [0], labelled=False), path)
    assert stored(path, "learned from").all() and stored(path, "SIFT signatures").shape == (3, 16)
    assert [figures(open_index(path).search(drawing(name, 9)))[0] for name in ("house", "sun")] == ["house", "sun"]
