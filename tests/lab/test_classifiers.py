import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC

from arsketch.geometry import unit_rows
from arsketch.recognition.bovw.classifiers import Forest, LinearSvms, RbfSvms
from arsketch.recognition.temperature import fit_sharpness


@pytest.fixture(scope="module")
def digits():
    pixels, targets = load_digits(return_X_y=True)
    vectors = unit_rows(pixels.astype(np.float32))
    return vectors[:900], targets[:900], vectors[900:], targets[900:]


@pytest.mark.parametrize("c", [0.01, 1, 100])
def test_linear_svms_agree_with_liblinear(digits, c):
    vectors, targets, tested, _ = digits
    expected = LinearSVC(C=c, tol=1e-6).fit(vectors, targets).decision_function(tested)
    scores = LinearSvms(c).score(LinearSvms(c).learn(vectors, targets), tested)
    assert np.abs(scores - expected).mean() < 0.02 * np.abs(expected).mean()
    assert (scores.argmax(axis=1) == expected.argmax(axis=1)).mean() > 0.98


def test_rbf_svms_agree_with_libsvm_s_own_kernel(digits):
    vectors, targets, tested, _ = digits
    expected = OneVsRestClassifier(SVC(C=3, gamma=2)).fit(vectors, targets).decision_function(tested)
    svms = RbfSvms(3, 2)
    np.testing.assert_allclose(svms.score(svms.learn(vectors, targets), tested), expected, atol=0.03)


def test_the_forest_is_as_good_and_as_large_as_scikit_learn_s(digits):
    vectors, targets, tested, truth = digits
    theirs = RandomForestClassifier(100, criterion="entropy", max_features=10, random_state=0).fit(vectors, targets)
    forest = Forest(100, 10)
    learned = forest.learn(vectors, targets)
    assert (forest.score(learned, tested).argmax(axis=1) == truth).mean() == pytest.approx(
        theirs.score(tested, truth), abs=0.015
    )
    assert len(learned["child"]) == pytest.approx(sum(tree.tree_.node_count for tree in theirs.estimators_), rel=0.1)
    assert (forest.score(learned, vectors).argmax(axis=1) == targets).all()


def test_a_tree_splits_midway_on_the_telling_feature():
    vectors = np.c_[np.random.default_rng(0).random(200), np.repeat([0.2, 0.8], 100)].astype(np.float32)
    learned = Forest(1, 2).learn(vectors, np.repeat([1, 0], 100))
    assert (learned["feature"].tolist(), learned["child"].tolist()) == ([1, -1, -1], [1, 1, 0])
    assert learned["threshold"][0] == pytest.approx(0.5)


@pytest.mark.parametrize("classifier", [LinearSvms(), RbfSvms(), Forest(5)])
def test_equal_sketches_in_different_categories_do_no_harm(classifier):
    vectors = unit_rows(np.ones((6, 4), np.float32))
    scores = classifier.score(classifier.learn(vectors, np.array([0, 0, 0, 0, 0, 1])), vectors[:1])
    assert scores.argmax() == 0


def test_sharpness_recovers_a_known_temperature():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(4000, 10))
    targets = (3 * scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    assert fit_sharpness([scores, rng.normal(size=scores.shape)], targets) == pytest.approx([3, 0], abs=0.15)
