import numpy as np
import pytest
from PIL import Image

from arsketch.errors import ArsketchError
from arsketch.retrieval import draw_map, draw_matches, results_image
from arsketch.retrieval.map_layout import grid_places
from arsketch.simulation import printed_page
from arsketch.simulation.photos import snapshot
from tests.figures import FIGURES, draw, white
from tests.retrieval.support import answers, arsketch, collect, drawing, picture, save


def test_index_lists_bad_files_and_indexes_the_rest(tmp_path):
    folder = collect(tmp_path / "all", ["house", "sun"], [0])
    (folder / "[red]notes.png").write_text("not a picture")
    save(white(), folder / "sun" / "empty.png")
    done = arsketch("index", folder, "-o", tmp_path / "index")
    assert (done.returncode, done.stdout) == (1, "")
    assert "[red]notes.png is not a picture" in done.stderr and "empty.png is blank" in done.stderr
    assert "holds 2 sketches" in done.stderr

    query = save(picture("sun", 9), tmp_path / "query.png")
    lines = arsketch("search", tmp_path / "index", query).stdout.splitlines()
    assert lines[0] == f"{query}:" and [line.split()[2] for line in lines[1:]] == ["sun", "house"]


def test_search_takes_a_photo_of_the_sheet_and_goes_on_past_bad_files(index, tmp_path):
    photo = snapshot(draw(printed_page(), FIGURES["snowman"], medium="ballpoint"), np.random.default_rng(1))[0]
    paths = [
        tmp_path / "gone.png",
        save(photo[..., ::-1], tmp_path / "photo.jpg"),
        save(white(), tmp_path / "blank.png"),
    ]
    done = arsketch("search", index.path, *paths, "--json", "--top", 3, "-o", tmp_path / "results.png")
    gone, found, blank = answers(done)
    assert done.returncode == 1 and [gone["status"], found["status"], blank["status"]] == ["error", "ok", "blank"]
    assert found["path"] == str(paths[1]) and gone["results"] == blank["results"] == []
    assert [list(result) for result in found["results"]] == [["path", "page", "sheet_number", "label", "distance"]] * 3
    assert {result["path"] for result in found["results"]} == set(map(str, (index.folder / "snowman").iterdir()))
    assert Image.open(tmp_path / "results.png").height > 4 * results_image.ROW


def test_results_never_replace_a_query(index, tmp_path):
    before = (query := save(picture("sun", 9), tmp_path / "query.png")).read_bytes()
    assert arsketch("search", index.path, query, "-o", query).returncode == 1 and query.read_bytes() == before


def test_the_picture_shows_each_match_in_its_place(index):
    matches = index.search(drawing("sun", 9), 7)
    shown, side = draw_matches(index, drawing("sun", 9), matches), results_image.CARD - 20
    wanted = [np.asarray(Image.fromarray(index.thumbnail(match)).resize((side, side))).ravel() for match in matches]
    for place in range(7):
        left = results_image.MATCHES_LEFT + place % 5 * (results_image.CARD + results_image.GAP) + 10
        top = results_image.MARGIN + place // 5 * results_image.ROW + 10
        assert np.corrcoef(shown[top : top + side, left : left + side].ravel(), wanted)[0, 1:].argmax() == place


def test_on_the_map_no_sketch_hides_another_and_like_ones_lie_together():
    truth = np.repeat(np.arange(4), 20)
    places = grid_places(10 * np.eye(8)[truth] + np.random.default_rng(0).normal(size=(80, 8)))
    apart = np.linalg.norm(places[:, None] - places, axis=2) + 99 * np.eye(80)
    assert apart.min() >= 1 and np.mean(truth[apart.argmin(axis=1)] == truth) > 0.9


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_a_few_sketches_have_a_map_even_if_they_are_the_same(index, count):
    assert len(np.unique(grid_places(np.ones((count, 8))), axis=0)) == count
    assert draw_map(index, most=count).shape[2] == 3


def test_a_map_of_some_labels_leaves_out_the_rest(index):
    assert draw_map(index, only=["Sun"]).size < draw_map(index).size
    with pytest.raises(ArsketchError, match="labelled 'moon'"):
        draw_map(index, only=["sun", "moon"])


def test_map_takes_a_folder_and_leaves_only_the_picture(tmp_path):
    done = arsketch("map", collect(tmp_path / "all", hands=[0], labelled=False), "-o", tmp_path / "map.jpg")
    assert done.returncode == 0 and sorted(path.name for path in tmp_path.iterdir()) == ["all", "map.jpg"]
    assert np.asarray(Image.open(tmp_path / "map.jpg")).std() > 30
