"""The folder that is a world."""

import io
import json
import multiprocessing
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store import Entry, WorldFolder
from arsketch.frontends.world.store.drawing_file import VERSION
from arsketch.models import inflate
from benchmarks.world_store import PRELOADED, STROKES, UNFINISHED, faults, killed_rounds, scribble
from tests.figures import FIGURES, draw, likeness, line, white
from tests.frontends.world.drawings import figure, files, labels, result_of
from tests.live.support import largest_file

MARKER = "arsketch-world.json"
SWORD = [line(46, 70, 46, 8, 50, 0, 54, 8, 54, 70), line(34, 70, 66, 70, 66, 75, 34, 75, 34, 70)]
SWORD += [line(47, 75, 47, 98, 53, 98, 53, 75)]


@pytest.fixture
def folder(tmp_path):
    return WorldFolder(tmp_path / "world")


def test_a_drawing_is_kept_upright_with_its_label_and_nothing_else_of_its_page(folder):
    sideways = result_of(np.rot90(draw(white(700, 700), FIGURES["house"]), -1), turns=1)
    sideways.drawing.page[~sideways.drawing.ink] = (9, 99, 9)
    entry = folder.add(sideways)
    reopened = WorldFolder(folder.path)
    assert reopened.entries() == [entry] and entry.label == "house"
    drawing, turns, hint = reopened.load(entry.id)
    assert likeness(drawing, "house") > 0.95 and (turns, hint) == (0, "house")
    (path,) = files(folder.path)
    pixels = np.array(picture := Image.open(path))
    assert set(picture.info) == {"arsketch"} and max(picture.size) < 400
    assert (pixels[..., 3] == 0).mean() > 0.8 and (pixels[pixels[..., 3] == 0] == (255, 255, 255, 0)).all()


def test_a_world_of_version_1_opens_and_knows_its_drawings(tmp_path):
    folder = WorldFolder(shutil.copytree(Path(__file__).parents[2] / "stored/world-1", tmp_path / "world"))
    assert labels(folder) == ["house", "étoile", "sun (held)"]
    assert likeness(folder.load(folder.entries()[0].id)[0], "house") > 0.95
    assert inflate(*folder.load(folder.entries()[1].id)).rig
    assert folder.add(figure("house")) is None and folder.add(figure("ladder"))


def test_removing_erases_at_once_and_undo_brings_it_back(folder):
    house, sun = folder.add(figure("house")), folder.add(figure("sun"), held=True)
    other = WorldFolder(folder.path)
    assert other.entries() == [house, sun] and not other.changed()
    removed = [folder.remove(house.id), folder.remove(sun.id), folder.remove(sun.id)]
    assert other.changed() and other.entries() == []
    assert sum(path.stat().st_size for path in folder.path.rglob("*") if path.is_file()) < 100
    with pytest.raises(ArsketchError, match="removed"):
        other.load(house.id)
    for token in removed * 2:
        folder.restore(token)
    assert other.entries() == [house, sun]


def test_a_drawing_that_is_added_to_or_corrected_replaces_its_entry(folder):
    folder.add(figure("house", 2, "envelope"))
    assert folder.add(figure("house", 4, "tent")) and labels(folder) == ["tent"]
    assert folder.add(figure("house", 4, "church")) is None  # another guess is no correction
    assert folder.add(figure("house", 4, "barn", corrected=True)) and labels(folder) == ["barn"]
    assert folder.add(figure("house")) and labels(folder) == ["barn"]
    assert folder.add(figure("house", 4)) is None  # a hand hides a part
    entry = folder.add(figure("house", 4, "castle", corrected=True))
    assert labels(folder) == ["castle"] and likeness(folder.load(entry.id)[0], "house") > 0.95
    assert len(files(folder.path)) == 1


def test_an_approved_drawing_stays_while_what_was_added_to_it_waits(tmp_path):
    folder = WorldFolder(tmp_path, hold=True)
    first = folder.add(figure("house", 2))
    assert first.held and WorldFolder(tmp_path).add(figure("house", 2)) is None
    folder.approve(first.id)
    folder.add(figure("house", 4))
    last = WorldFolder(tmp_path).add(figure("house"))
    assert folder.entries() == [replace(first, held=False), last] and last.held
    folder.approve(last.id)
    assert folder.entries() == [Entry(last.id, "house", last.added, False)] and len(files(tmp_path)) == 1


def test_a_projector_holds_what_another_process_lets_in(folder):
    folder.add(figure("house"))
    projector = WorldFolder(folder.path, hold=True)
    sun = folder.add(figure("sun"))
    assert labels(projector) == labels(folder) == ["house", "sun (held)"]
    folder.approve(sun.id)
    assert labels(projector) == ["house", "sun"]


@pytest.mark.parametrize("adds_for_kids", [True, False])
def test_a_weapon_is_held_for_kids_whatever_it_was_called(tmp_path, adds_for_kids):
    folder = WorldFolder(tmp_path, kids=adds_for_kids)
    sword = folder.add(result_of(draw(white(), SWORD), "pen"))
    folder.add(figure("house"))
    folder.add(figure("sun", label="my gun", corrected=True))
    assert sword.held == adds_for_kids
    shown = WorldFolder(tmp_path, kids=True)
    assert labels(shown) == ["pen (held)", "house", "my gun (held)"]
    shown.approve(sword.id)
    assert labels(shown)[0] == "pen"


def test_damaged_and_foreign_files_are_passed_over_and_left_alone(folder, capsys):
    house, sun = folder.add(figure("house")), folder.add(figure("sun"))
    drawings = folder.path / "drawings"
    whole = (drawings / f"{sun.id}.png").read_bytes()
    Image.new("RGB", (9, 9)).save(foreign := io.BytesIO(), "PNG")
    bad = [b"", whole[:40], whole[:-500], whole.replace(b'"sun"', b'"son"'), foreign.getvalue()]
    for number, content in enumerate(bad):
        (drawings / f"{number:08x}.png").write_bytes(content)
    (drawings / f"{sun.id}.png").write_bytes(whole[:-900] + bytes(800) + whole[-100:])
    (drawings / "abcdef12.png").mkdir()
    (drawings / "notes.txt").write_text("mine")
    (folder.path / MARKER).write_bytes(b"\xff{")
    before = set(drawings.iterdir())
    reopened = WorldFolder(folder.path)
    assert reopened.entries() == reopened.entries() == [house, sun]
    assert capsys.readouterr().err.count("is damaged") == len(bad) + 1
    with pytest.raises(ArsketchError, match="damaged"):
        reopened.load(sun.id)
    assert reopened.changed() and reopened.entries() == [house]
    assert reopened.add(figure("sun")) and before < set(drawings.iterdir())
    (folder.path / MARKER).unlink()
    assert house in WorldFolder(folder.path).entries()


def test_only_a_new_or_empty_folder_becomes_a_world(tmp_path):
    (tmp_path / "drawings").mkdir()
    (letter := tmp_path / "drawings/letter.png").write_text("mine")
    for path, cause in ((tmp_path, "holds other things"), (letter, "not a folder"), (letter / "a", "not a folder")):
        with pytest.raises(ArsketchError, match=cause):
            WorldFolder(path)
    with pytest.raises(ArsketchError, match="no world"):
        WorldFolder(tmp_path / "typo", create=False)
    assert sorted(tmp_path.rglob("*")) == [letter.parent, letter]
    letter.rename(letter.with_name(".DS_Store"))
    assert WorldFolder(letter.parent).entries() == []


def test_a_world_that_was_unzipped_one_folder_deeper_is_pointed_to(tmp_path):
    WorldFolder(tmp_path / "class" / "class")
    with pytest.raises(ArsketchError, match=r"but .*class.class is\."):
        WorldFolder(tmp_path / "class")


def test_a_drawing_that_was_still_being_copied_is_noticed_once_it_is_whole(folder):
    entry = folder.add(figure("house"))
    (file,) = folder.path.rglob("*.png")
    content, projector = file.read_bytes(), WorldFolder(folder.path)
    file.write_bytes(content[:-100])
    assert projector.entries() == [] and not projector.changed()
    file.write_bytes(content)
    assert projector.changed()
    assert projector.entries() == [entry] and not projector.changed()


def test_removing_erases_the_copies_that_syncing_made(folder):
    entry = folder.add(figure("house"))
    (file,) = folder.path.rglob("*.png")
    file.with_stem(f"{entry.id} (conflicted copy)").write_bytes(file.read_bytes())
    assert folder.entries() == [entry]
    folder.remove(entry.id)
    assert not list(folder.path.rglob("*.png"))


def test_a_newer_world_is_refused(folder):
    (folder.path / MARKER).write_text(json.dumps({"version": VERSION + 1}))
    with pytest.raises(ArsketchError, match=r"newer arsketch\. Upgrade"):
        WorldFolder(folder.path)


def test_a_full_disk_is_an_error_and_loses_nothing(folder):
    first = folder.add(figure("house", 2))
    with largest_file(2000), pytest.raises(ArsketchError, match="Cannot write"):
        folder.add(figure("house"))
    assert folder.entries() == [first] and len(files(folder.path)) == 1


def test_writers_that_race_to_start_a_world_and_add_one_drawing_store_it_once(tmp_path):
    submission = scribble(0)
    with ThreadPoolExecutor(4) as pool:
        entries = list(pool.map(lambda _: WorldFolder(tmp_path / "new").submit(submission), range(4)))
    assert entries.count(None) == 3 and len(files(tmp_path)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_two_writers_that_are_killed_at_random_lose_nothing_that_they_confirmed(tmp_path):
    for confirmed in killed_rounds(tmp_path, rounds=4):
        assert faults(tmp_path, confirmed) == []
    assert len(confirmed) >= 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_writer_may_die_at_any_step_of_replacing_a_drawing(tmp_path):
    context, outcomes = multiprocessing.get_context("forkserver"), set()
    context.set_forkserver_preload(PRELOADED)
    unfinished = scribble(0, UNFINISHED)
    for step in range(99):
        folder = WorldFolder(tmp_path / str(step))
        folder.submit(unfinished)
        (writer := context.Process(target=exec, args=(DYING_WRITER, {"path": folder.path, "left": step}))).start()
        writer.join()
        assert faults(folder.path, {0: UNFINISHED}) == [] and writer.exitcode in (0, 9)
        (entry,) = folder.entries()
        outcomes.add((entry.label, len(files(folder.path))))
        folder.remove(entry.id)
        assert files(folder.path) == []  # nor is anything half written left
        if writer.exitcode == 0:
            break
    assert outcomes == {(f"0 {strokes}", count) for strokes in (UNFINISHED, STROKES) for count in (1, 2)}


DYING_WRITER = """
import os, sys
from benchmarks.world_store import WorldFolder, scribble

def die_in_turn(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and ".partial" in str(arguments[0])):
        if (left := left - 1) < 0:
            os._exit(9)

folder, finished = WorldFolder(path), scribble(0)
sys.addaudithook(die_in_turn)
folder.submit(finished)
"""
