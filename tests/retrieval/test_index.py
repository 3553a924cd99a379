"""An index lasts: through changes to its folder, interruptions, damage, other weights and later releases."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.retrieval import open_index, scanning, store, update_index
from arsketch.retrieval.methods import network
from arsketch.retrieval.thumbnails import thumbnail_of
from tests.figures import white
from tests.retrieval.support import collect, drawing, figures, picture, save

STORED = Path(__file__).parents[1] / "stored"


def found(path, name="house", hand=9):
    return [(match.path.name, match.label, match.distance) for match in open_index(path).search(drawing(name, hand))]


def interrupt(monkeypatch, after):
    real, calls = scanning.pack_thumbnail, iter(range(after))

    def pack(sketch):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return real(sketch)

    monkeypatch.setattr(scanning, "pack_thumbnail", pack)


def test_an_update_reads_only_what_changed_and_equals_a_fresh_index(tmp_path):
    folder, path = collect(tmp_path / "all", ["house", "sun"], range(2)), tmp_path / "kept"
    assert update_index(folder, path).read == 4
    assert update_index(folder, path).read == 0

    (folder / "sun" / "sun-0.png").unlink()
    (folder / "house" / "house-1.png").rename(folder / "loose.png")
    shutil.copy(folder / "loose.png", folder / "house" / "copy.png")
    save(picture("ladder", 0), folder / "sun" / "sun-1.png")
    update = update_index(folder, path)
    assert (update.sketches, update.labelled, update.read, update.removed) == (4, 3, 1, 2)
    update_index(folder, tmp_path / "fresh")
    assert found(path) == found(tmp_path / "fresh")


def test_a_change_that_keeps_the_size_and_the_date_is_seen(tmp_path):
    file = save(picture("house", 0), tmp_path / "all" / "one.bmp")
    update_index(file.parent, tmp_path / "index", "hausdorff")
    before = file.stat()
    os.utime(save(picture("sun", 0), file), ns=(before.st_atime_ns, before.st_mtime_ns))
    update_index(file.parent, tmp_path / "index")
    assert found(tmp_path / "index", "sun", 0) == [("one.bmp", None, 0)]


def test_a_removed_picture_leaves_no_trace_and_an_open_index_goes_on(tmp_path):
    folder, path = collect(tmp_path / "all", ["house", "sun"], [0]), tmp_path / "index"
    update_index(folder, path, "hausdorff")
    opened = open_index(path)
    [sun] = opened.search(drawing("sun", 0), 1)
    shutil.rmtree(folder / "sun")
    assert np.abs(opened.thumbnail(sun) - thumbnail_of(drawing("sun", 0).sketch).astype(int)).mean() < 2
    update_index(folder, path)
    assert b"sun-0" not in path.read_bytes() and path.read_bytes().count(b"WEBP") == 1
    assert opened.search(drawing("sun", 0), 1) == [sun] and opened.thumbnail(sun).min() == 255


def test_an_interrupted_index_goes_on_with_its_method_and_until_then_answers_as_before(tmp_path, monkeypatch):
    folder, path = collect(tmp_path / "all", ["house", "sun"]), tmp_path / "index"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt(patch, after=5)
        update_index(folder, path, "hausdorff")
    with pytest.raises(ArsketchError, match="not finished"):
        open_index(path)
    assert update_index(folder, path).read <= 3 and open_index(path).method == "hausdorff"

    before = found(path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt(patch, after=5)
        update_index(collect(folder, ["ladder"]), path, "shape-context")
    assert found(path) == before


def test_a_writer_that_is_killed_halfway_through_a_transaction_does_no_harm(index, tmp_path):
    path = shutil.copy(index.path, tmp_path / "index")
    script = (
        "import os, sqlite3, sys; base = sqlite3.connect(sys.argv[1]); base.execute('PRAGMA cache_size = 1');"
        "base.execute('UPDATE arrays SET npy = zeroblob(200000)'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", script, path], timeout=60)
    assert (tmp_path / "index-journal").exists()
    assert found(path) == found(index.path)


@pytest.fixture
def other_network(tmp_path, monkeypatch):
    """From here on, the shipped network has other weights, and signatures that share nothing with the old ones."""
    (tmp_path / "net.onnx").write_bytes(b"retrained")
    signature = network.signature
    monkeypatch.setattr(network, "ASSETS", tmp_path)
    monkeypatch.setattr(network, "signature", lambda *seen: signature(*seen)[..., ::-1].copy())


@pytest.mark.parametrize("locked", [False, True])
def test_after_the_network_changes_an_index_opens_whole_without_its_pictures(
    other_network, tmp_path, monkeypatch, locked
):
    path = shutil.copy(STORED / "net-1.index", tmp_path / "index")
    monkeypatch.setattr(store, "BUSY_TIMEOUT_S", 0)
    with closing(sqlite3.connect(path)) as other:
        [count] = other.execute("SELECT count(*) FROM sketches").fetchone()
        other.execute("BEGIN IMMEDIATE" if locked else "SELECT 1")
        opened = open_index(path)
    matches = opened.search(drawing("sun", 9))
    assert len(opened) == count and matches[0].label == "sun" and opened.thumbnail(matches[0]).min() < 100
    assert (path.read_bytes() == (STORED / "net-1.index").read_bytes()) == locked


def test_a_renewed_index_is_kept_and_reads_its_pictures_again_at_the_next_update(index, other_network, tmp_path):
    path = shutil.copy(index.path, tmp_path / "index")
    assert 0 < found(path, "sun", 0)[0][2] < 0.02
    renewed = path.read_bytes()
    assert found(path, "sun", 0)[0][0] == "sun-0.png" and path.read_bytes() == renewed
    assert update_index(index.folder, path).read == len(index) and found(path, "sun", 0)[0][2] == 0


def test_an_index_is_opened_by_its_path_as_one_on_a_network_share_must_be(index, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server{path}")  # which SQLite refuses
    assert len(open_index(index.path)) == len(index)


def test_an_index_finds_its_folder_when_either_or_both_have_moved(tmp_path):
    update_index(collect(tmp_path / "a" / "all", ["sun"], [0]), tmp_path / "a" / "index", "hausdorff")
    shutil.copy(tmp_path / "a" / "index", tmp_path / "alone")
    assert open_index(tmp_path / "alone").search(drawing("sun", 0))[0].path.is_file()
    (tmp_path / "a").rename(tmp_path / "b")
    assert open_index(tmp_path / "b" / "index").search(drawing("sun", 0))[0].path.is_file()


def test_labels_are_the_category_folders_and_any_name_will_do(tmp_path):
    folder, path = tmp_path / "dessins été", tmp_path / "a b?c#d%20" / "é.index"
    save(picture("house", 0), folder / "png" / "Alarm_Clock" / "old" / "A.PNG")
    save(picture("sun", 0), folder / "png" / "e\u0301toile" / "b.png")
    save(picture("ladder", 0), folder / "c.png")
    update_index(folder, path, "hausdorff")
    assert {(name, label) for name, label, _ in found(path)} == {
        ("A.PNG", "alarm clock"),
        ("b.png", "étoile"),
        ("c.png", None),
    }


@pytest.mark.parametrize("harm", ["empty", "text", "cut", "flipped", "foreign"])
def test_what_is_no_whole_index_is_refused(index, tmp_path, harm):
    whole, path = index.path.read_bytes(), tmp_path / "index"
    at = whole.index(b"house/house-0.png\0house")
    contents = {"text": b"my notes", "cut": whole[: len(whole) // 2], "flipped": whole[:at] + b"m" + whole[at + 1 :]}
    path.write_bytes(contents.get(harm, b""))
    if harm == "foreign":
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE recipes (name)")
    with pytest.raises(ArsketchError, match="not an arsketch index, or is damaged"):
        open_index(path)
    if harm in ("text", "foreign"):
        before = path.read_bytes()
        with pytest.raises(ArsketchError, match="not an arsketch index"):
            update_index(index.folder, path, "hausdorff")
        assert path.read_bytes() == before


def test_a_newer_index_asks_for_an_upgrade(index, tmp_path):
    with closing(sqlite3.connect(path := shutil.copy(index.path, tmp_path / "index"))) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ArsketchError, match="newer arsketch"):
        open_index(path)


def test_a_folder_with_no_drawing_neither_makes_an_index_nor_empties_one(index, tmp_path):
    folder = save(white(), tmp_path / "all" / "blank.png").parent
    for path in (tmp_path / "new", shutil.copy(index.path, tmp_path / "old")):
        with pytest.raises(ArsketchError, match="No picture"):
            update_index(folder, path)
    assert not (tmp_path / "new").exists() and found(tmp_path / "old") == found(index.path)


def test_an_index_of_version_2_opens_with_its_pages_and_folders():
    index = open_index(STORED / "hausdorff-2.index")
    [sun], [ladder] = (index.search(drawing(name, 0), 1) for name in ("sun", "ladder"))
    assert (len(index), sun.path.parts[-2:], sun.page, ladder.label) == (3, ("first", "scan.tif"), 2, "ladder")


@pytest.mark.parametrize("method", ["net", "hausdorff"])
def test_an_index_of_version_1_opens_and_can_be_updated(tmp_path, method):
    """These files are never made again."""
    path = shutil.copy(STORED / f"{method}-1.index", tmp_path / "index")
    opened = open_index(path)
    matches = opened.search(drawing("sun", 9))
    assert figures(matches)[0] == matches[0].label == "sun" and opened.thumbnail(matches[0]).min() < 100
    update_index(collect(tmp_path / "all", ["snowman"], [0]), path)
    assert (open_index(path).method, found(path, "snowman")[0][1]) == (method, "snowman")
    assert len(open_index(path)) == len(opened) + 1 and found(path, "sun")[0][1] == "sun"
