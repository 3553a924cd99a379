"""An index may be the only copy: it loses a sketch only when the user plainly means it to."""

import shutil
import sys

import pytest

from arsketch.retrieval import open_index, update_index
from tests.retrieval.support import collect, drawing, picture, save


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my.index"


def held(path):
    """Each sketch's file name and label."""
    index = open_index(path)
    return sorted((match.path.name, match.label) for match in map(index.match, range(len(index))))


def nearest(path, name):
    return open_index(path).search(drawing(name, 0), 1)[0]


def test_a_second_folder_joins_the_first_and_each_can_be_updated(tmp_path, path):
    first, second = collect(tmp_path / "A", ["house"], [0, 1]), collect(tmp_path / "B", ["sun"], [0])
    update_index(first, path, "hausdorff")
    update = update_index(second, path)
    assert (update.sketches, update.elsewhere, update.removed) == (3, 2, 0)
    assert nearest(path, "house").path == first / "house/house-0.png"

    (first / "house/house-1.png").unlink()
    assert (update_index(second, path).removed, update_index(first, path).removed) == (0, 1)
    shutil.rmtree(second)
    update_index(first, path, "shape-context")
    assert held(path) == [("house-0.png", "house"), ("sun-0.png", "sun")] and nearest(path, "sun").label == "sun"
    assert update_index(first, path, prune=True).removed == 1 and b"sun-0" not in path.read_bytes()


def test_a_folder_that_moved_or_is_indexed_in_part_is_not_doubled(tmp_path, path):
    update_index(collect(tmp_path / "A", ["house", "sun"], [0]), path, "hausdorff")
    before = held(path)
    moved = (tmp_path / "A").rename(tmp_path / "B")
    for folder in (moved, moved / "sun", moved):
        assert update_index(folder, path).read == 0 and held(path) == before
    assert nearest(path, "house").path.is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("outage", ["broken link", "empty mount point", "damaged file"])
def test_pictures_that_cannot_be_reached_stay(tmp_path, path, outage):
    folder, drive = collect(tmp_path / "all", ["house"]), collect(tmp_path / "drive", ["sun"], [0]) / "sun"
    (folder / "sun").symlink_to(drive)
    update_index(folder, path, "hausdorff")
    before = held(path)
    shutil.move(drive, tmp_path / "away")
    if outage != "broken link":
        drive.mkdir()
    if outage == "damaged file":
        (drive / "sun-0.png").touch()
    update = update_index(folder, path)
    assert (update.missing, update.removed, held(path)) == (1, 0, before)

    shutil.rmtree(drive, ignore_errors=True)
    shutil.move(tmp_path / "away", drive)
    update = update_index(folder, path)
    assert (update.missing, update.read, held(path)) == (0, 0, before)


@pytest.mark.parametrize("names", [("1", "2"), ("3", "4")])
def test_a_folder_that_is_refilled_keeps_the_last_class_until_it_is_pruned(tmp_path, path, names):
    folder = tmp_path / "scans"
    for hand in (0, 1):
        save(picture("house", hand), folder / f"{hand + 1}.png")
    update_index(folder, path, "hausdorff")
    shutil.rmtree(folder)
    for hand, name in enumerate(names):
        save(picture("sun", hand), folder / f"{name}.png")
    for _ in range(2):
        update = update_index(folder, path)
        assert (update.sketches, update.missing, nearest(path, "house").distance) == (4, 2, 0)
    update = update_index(folder, path, prune=True)
    assert (update.sketches, update.removed) == (2, 2)
