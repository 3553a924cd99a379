import numpy as np
import pytest
from scipy.spatial.distance import cdist, directed_hausdorff

from arsketch.cli.index import MethodName
from arsketch.recognition.net import Net
from arsketch.retrieval import open_index, update_index
from arsketch.retrieval.methods import METHODS, baselines, load_method, neighbors
from arsketch.retrieval.methods.descriptors import root_normalize, sample_points
from arsketch.retrieval.methods.network import SCALE, SIZE, ZERO, NetworkSearcher, signature
from tests.figures import FIGURES
from tests.retrieval.support import collect, drawing, figures


def clusters(count, kinds, spread, seed=0):
    """Signatures round a few centres, and the centre of each."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(kinds, size=count)
    points = rng.normal(size=(kinds, SIZE))[truth] + spread * rng.normal(size=(count, SIZE))
    points *= SCALE / np.linalg.norm(points, axis=1, keepdims=True)
    return np.clip(points.round() + ZERO, 0, 255).astype(np.uint8), truth


def test_the_command_offers_every_method():
    assert [load_method(name).name for name in MethodName] == list(METHODS)


def test_the_default_finds_the_same_figure_from_other_hands(index):
    for name in FIGURES:
        matches = index.search(drawing(name, 9), top=100)
        assert figures(matches)[:3] == [match.label for match in matches[:3]] == [name] * 3
        distances = [match.distance for match in matches]
        assert len(matches) == 15 and distances == sorted(distances) and distances[0] > 0
        assert index.search(drawing(name, 9), top=2) == matches[:2]
    assert index.search(None) == []


@pytest.mark.parametrize("method", ["net", "hausdorff", "shape-context", "sift"])
def test_three_unlabelled_pictures_are_enough(tmp_path, method):
    names = ["house", "ladder", "sun"]
    update_index(collect(tmp_path / "all", names, [0], labelled=False), tmp_path / "index", method)
    opened = open_index(tmp_path / "index")
    for name in names:
        itself = opened.search(drawing(name, 0))
        assert (len(itself), figures(itself)[0], itself[0].label) == (3, name, None)
        assert itself[0].distance == pytest.approx(0, abs=1e-5)
        assert figures(opened.search(drawing(name, 9)))[0] == name


def test_each_label_helps_where_looks_alone_leave_doubt():
    signatures, truth = clusters(900, kinds=20, spread=3.6)
    lots, precisions = np.random.default_rng(1).random(800), []
    for share in (0, 0.5, 1):
        targets = np.where(lots < share, truth[:800], -1)
        searcher = NetworkSearcher(None, neighbors.ExactNeighbors(signatures[:800]), targets)
        precisions.append(
            np.mean([truth[searcher.look_up(signatures[row], 10)[0]] == truth[row] for row in range(800, 900)])
        )
    assert precisions[0] < precisions[1] < precisions[2] and precisions[2] > precisions[0] + 0.1


def test_exact_neighbours_are_exact():
    vectors = clusters(300, kinds=5, spread=1)[0]
    rows, squares = neighbors.ExactNeighbors(vectors).nearest(vectors[7], 20)
    truth = cdist(vectors[7:8], vectors, "sqeuclidean")[0]
    assert rows[0] == 7 and squares.tolist() == truth[rows].tolist() == np.sort(truth)[:20].tolist()


def test_faiss_finds_the_exact_neighbours_in_a_part_of_the_cells(monkeypatch):
    monkeypatch.setattr(neighbors, "MAX_FOR_EXACT", 100)
    monkeypatch.setattr(neighbors, "MAX_SCANNED", 400)
    vectors = clusters(2050, kinds=30, spread=1)[0]
    cells = neighbors.open_neighbors(neighbors.build_neighbors(vectors[50:]).__getitem__, 2000, SIZE)
    assert isinstance(cells, neighbors.InvertedFile)
    exact = neighbors.ExactNeighbors(vectors[50:])
    assert np.mean([np.isin(exact.nearest(query, 10)[0], cells.nearest(query, 10)[0]) for query in vectors[:50]]) > 0.95
    rows, squares = cells.nearest(vectors[60], 2000)
    assert (rows[0], squares[0], len(set(rows))) == (10, 0, 2000)
    assert np.array_equal(cells.vectors(rows[:5]), vectors[50:][rows[:5]])


def test_a_large_collection_goes_through_the_file_with_faiss(index, tmp_path, monkeypatch):
    monkeypatch.setattr(neighbors, "MAX_FOR_EXACT", 5)
    update_index(index.folder, tmp_path / "index")
    assert open_index(tmp_path / "index").search(drawing("sun", 9)) == index.search(drawing("sun", 9))


def test_hausdorff_agrees_with_scipy_whether_or_not_pairs_are_ruled_out():
    sketch, rng = drawing("house", 0).sketch, np.random.default_rng(0)
    query = sample_points(sketch.lines)
    points = np.clip(query + rng.normal(size=(200, 100, 2)) * rng.uniform(2, 9, (200, 1, 1)), 0, 255).astype(np.uint8)
    truth = [max(directed_hausdorff(query, each)[0], directed_hausdorff(each, query)[0]) for each in points]
    searcher = baselines.Hausdorff(points, np.zeros(200))
    assert searcher.distances(sketch) == pytest.approx(truth, abs=1e-4)
    assert searcher.nearest(sketch, 10)[1] == pytest.approx(np.sort(truth)[:10], abs=1e-4)


def test_best_matches_agree_with_comparing_each_pair():
    rng = np.random.default_rng(0)
    query, *sets = (rng.integers(1, 30, (size, 60), np.uint8) for size in rng.integers(1, 9, 70))
    bounds = np.cumsum([0, *map(len, sets)])
    searcher = baselines.BestMatches(lambda lines: query, np.concatenate(sets), bounds, np.zeros(69))
    costs = [cdist(root_normalize(query), root_normalize(each), "sqeuclidean") / 2 for each in sets]
    truth = [(cost.min(axis=0).mean() + cost.min(axis=1).mean()) / 2 for cost in costs]
    assert searcher.distances(drawing("sun", 0).sketch) == pytest.approx(truth, abs=1e-5)


def test_signatures_from_two_views_as_older_indexes_hold_still_find_each_drawing_first():
    net, sketches = Net(), [drawing(name, hand).sketch for name in FIGURES for hand in range(2)]
    stored = np.array([signature(*net.look(sketch)) for sketch in sketches])
    nearby = neighbors.open_neighbors(neighbors.build_neighbors(stored).__getitem__, len(stored), SIZE)
    searcher = NetworkSearcher(net, nearby, np.arange(len(stored)) // 2)
    assert [searcher.nearest(sketch, 1)[0][0] for sketch in sketches] == list(range(len(stored)))
