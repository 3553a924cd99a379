import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.decomposition import sparse_encode
from sklearn.mixture import GaussianMixture

from arsketch.geometry import unit_rows
from arsketch.recognition.bovw import PRESETS, dictionaries, encodings, pooling
from arsketch.recognition.bovw.vectors import describe


@pytest.fixture(scope="module")
def descriptors(house):
    return describe(PRESETS["full"], house)[0][300:500]


@pytest.fixture(scope="module")
def words(dataset):
    found = np.concatenate([describe(PRESETS["fast"], lines)[0] for lines in dataset.lines[::5]])
    return dictionaries.KMeans(60).learn(np.random.default_rng(0).permutation(found))


@pytest.mark.parametrize("positive", [True, False])
@pytest.mark.parametrize("sparsity", [0.02, 0.2])
def test_lasso_agrees_with_spams(descriptors, words, positive, sparsity):
    import spams

    signals, atoms = np.asfortranarray(descriptors.T), np.asfortranarray(unit_rows(words).T)
    expected = spams.lasso(signals, D=atoms, lambda1=sparsity, pos=positive).T.toarray()
    np.testing.assert_allclose(
        encodings.Lasso(sparsity, positive).transform(descriptors, words).toarray(), expected, atol=0.02
    )


def test_lasso_is_optimal_with_repeated_words_and_any_order(descriptors, words):
    atoms, shuffled = unit_rows(np.r_[words, words[:30]]), np.random.default_rng(0).permutation(descriptors)
    codes = encodings.Lasso().transform(shuffled, atoms).toarray()
    pull = (shuffled - codes @ atoms) @ atoms.T
    assert codes.min() == 0
    np.testing.assert_allclose(pull[codes > 0], 0.2, atol=1e-3)
    assert pull.max() < 0.201


def test_omp_rebuilds_as_well_as_scikit_learn(descriptors, words):
    atoms = unit_rows(words)
    ours, theirs = (
        encodings.Omp(4).transform(descriptors, words),
        sparse_encode(descriptors, atoms, algorithm="omp", n_nonzero_coefs=4),
    )
    assert np.diff(ours.indptr).max() == 4
    assert np.linalg.norm(descriptors - ours @ atoms) <= 1.01 * np.linalg.norm(descriptors - theirs @ atoms)


def test_hard_takes_the_nearest_word_and_the_k_d_trees_mostly_do(descriptors, words):
    expected = np.eye(len(words))[cdist(descriptors, words).argmin(axis=1)]
    np.testing.assert_array_equal(encodings.Hard().transform(descriptors, words).toarray(), expected)
    assert (encodings.ApproximateHard().transform(descriptors, words).toarray() * expected).sum() > 0.8 * len(expected)


def test_soft_and_llc_follow_their_formulas(descriptors, words):
    soft, llc = (each.transform(descriptors, words).toarray() for each in (encodings.Soft(), encodings.Llc()))
    for row, descriptor in enumerate(descriptors):
        near = np.argsort(np.linalg.norm(words - descriptor, axis=1))[:5]
        covariance = (words[near] - descriptor) @ (words[near] - descriptor).T
        gaussian = np.exp(-covariance.diagonal() / (2 * 0.25**2))
        local = np.linalg.solve(covariance + 0.1 * np.trace(covariance) * np.eye(5), np.ones(5))
        for codes, expected in ((soft, gaussian), (llc, local)):
            np.testing.assert_allclose(codes[row, near], expected / expected.sum(), atol=1e-4)
            assert np.count_nonzero(codes[row]) == 5


def test_vlad_sums_the_differences_from_each_word(descriptors, words):
    nearest = cdist(descriptors, words).argmin(axis=1)
    expected = [(descriptors[nearest == index] - word).sum(axis=0) for index, word in enumerate(words)]
    np.testing.assert_allclose(
        encodings.Vlad().transform(descriptors, words).sum(axis=0), np.ravel(expected), atol=1e-4
    )


def test_the_improved_fisher_vector_agrees_with_scikit_image(descriptors):
    from skimage.feature import fisher_vector

    mixture = GaussianMixture(3, covariance_type="diag", reg_covar=1e-3, random_state=0).fit(descriptors[::2])
    words = np.c_[mixture.weights_, mixture.means_, np.sqrt(mixture.covariances_)].astype(np.float32)
    codes = encodings.Fisher().transform(descriptors, words)
    ours = pooling.Average(1).transform(codes, np.zeros((len(descriptors), 2))).reshape(3, 2, -1)
    means, deviations = fisher_vector(descriptors, mixture)[3:].reshape(2, 3, -1)
    expected = np.stack([means, -deviations], axis=1)  # it gives the second part the opposite sign
    np.testing.assert_allclose(ours * np.abs(ours), expected / np.abs(expected).sum(), atol=2e-5)


@pytest.mark.parametrize(
    "kind", [dictionaries.KMeans, dictionaries.KMeansPlusPlus, dictionaries.ApproximateKMeans, dictionaries.Gmm]
)
def test_clustering_finds_planted_centres(kind):
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(8, 16))
    points = (np.tile(centers, (200, 1)) + rng.normal(0, 0.2, (1600, 16))).astype(np.float32)
    words = kind(8).learn(points)
    assert cdist(centers, words[:, 1:17] if kind is dictionaries.Gmm else words).min(axis=1).max() < 0.12


@pytest.mark.parametrize(
    "dictionary",
    [dictionaries.KSvd(12, iterations=25, nonzeros=2), dictionaries.Odl(12, iterations=60, positive=False)],
)
def test_sparse_dictionaries_find_planted_atoms(dictionary):
    rng = np.random.default_rng(0)
    atoms = unit_rows(rng.normal(size=(12, 40)))
    signals = unit_rows(
        np.array([rng.normal(size=2) @ atoms[rng.choice(12, 2, False)] for _ in range(1500)], np.float32)
    )
    assert (np.abs(atoms @ dictionary.learn(signals).T).max(axis=1) > 0.98).sum() >= 10
    assert (np.abs(atoms @ dictionaries.Random(12).learn(signals).T).max(axis=1) > 0.98).sum() < 6


@pytest.mark.parametrize(
    ("kind", "whole", "quarter"),
    [(pooling.Sum, (9, -1), 9), (pooling.Average, (3, -1 / 3), 4.5), (pooling.Max, (5, 0), 5)],
)
@pytest.mark.parametrize("root", [False, True])
def test_the_pyramid_pools_each_region(kind, whole, quarter, root):
    codes = sparse.csr_array(np.float32([[4, 0], [5, 0], [0, -1]]))
    pooled = kind(3, root).transform(codes, np.array([(0.1, 0.1), (0.3, 0.1), (0.9, 0.6)]))
    expected = np.zeros((21, 2))
    expected[0], expected[[1, 5, 6], 0] = whole, (quarter, 4, 5)
    expected[[4, 5 + 11], 1] = 0 if kind is pooling.Max else -1
    expected = np.sign(expected) * np.abs(expected) ** (0.5 if root else 1)
    np.testing.assert_allclose(pooled, unit_rows(expected.ravel()), atol=1e-6)
