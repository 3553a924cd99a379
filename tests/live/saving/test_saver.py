from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
import trimesh

from arsketch.labels.translation import Translation
from arsketch.live.controls.actions import Command
from arsketch.live.events import SaveRequested
from arsketch.live.jobs import JobQueue, Worker
from arsketch.live.notices import Notices
from arsketch.live.saving.saver import Saver
from arsketch.live.settings import Settings
from arsketch.models import ModelLibrary, load_model
from arsketch.scene import Result, Scene

PEAR = SimpleNamespace(label="pear", model=ModelLibrary().find("pear"))


def ask(command, shown, scene=None, **options):
    """Returns what the user is told."""
    jobs, notices = JobQueue(worker := Worker(), "batch"), Notices(kids=options.get("kids", False))
    with closing(Saver(Settings(**options), Translation({"pear": "poire"}), jobs, notices)) as saver:
        picture = np.zeros((8, 8, 3), np.uint8)
        saver.update(
            [SaveRequested(command, shown)],
            scene or SimpleNamespace(objects=[shown] if shown else []),
            lambda: picture,
            0,
        )
        jobs.end_frame(0)
        jobs.deliver(0)
    worker.close(None)
    return notices.current.text


def test_the_model_on_screen_is_saved_under_its_shown_name(tmp_path):
    assert "no model" in ask(Command.SAVE_MODEL, None, save_dir=tmp_path)
    assert ask(Command.SAVE_MODEL, PEAR, save_dir=tmp_path) == f"Saved {tmp_path / 'arsketch-poire.glb'}"
    assert load_model(tmp_path / "arsketch-poire.glb").triangle_count == PEAR.model.triangle_count


def test_children_see_no_path_but_the_terminal_has_it(tmp_path, capsys):
    assert ask(Command.SAVE_PHOTO, PEAR, save_dir=tmp_path, kids=True) == "Saved!"
    assert f"Saved {tmp_path / 'arsketch-poire.jpg'}" in capsys.readouterr().err
    (tmp_path / "file").touch()
    for command in (Command.SAVE_PHOTO, Command.SAVE_MODEL):
        assert (
            ask(command, PEAR, save_dir=tmp_path / "file", kids=True) == "That did not work. Ask a grown-up for help."
        )
        assert str(tmp_path / "file") in capsys.readouterr().err


@pytest.mark.parametrize("command", [Command.SAVE_PHOTO, Command.TOGGLE_CLIP, Command.SAVE_MODEL])
def test_a_booth_needs_a_model_and_room_on_the_disk(command, tmp_path, monkeypatch):
    booth = {"booth": True, "save_dir": tmp_path / "not/made/yet"}
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=10**8))
    assert "no model" in ask(command, None, **booth)
    assert "nearly full" in ask(command, PEAR, **booth)
    assert not list(tmp_path.iterdir())


def test_a_whole_picture_is_saved_as_one_file_with_each_thing_in_its_place(tmp_path):
    def thing(name, center_mm, size_mm, flipped=None):
        drawing = SimpleNamespace(center_mm=center_mm, size_mm=size_mm, on_plain_page=False)
        return Result(drawing, None, name, ModelLibrary().find(name), flipped=flipped)

    scene = Scene()
    scene.update(
        [thing("pear", (-50, -30), (30, 50)), thing("mug", (40, -35), (40, 40), True), thing("sun", (0, 40), (30, 30))],
        0,
    )
    assert ask(Command.SAVE_MODEL, scene.selected, scene, save_dir=tmp_path).endswith("arsketch-scene.glb")
    meshes = sorted(trimesh.load(tmp_path / "arsketch-scene.glb").dump(), key=lambda mesh: mesh.centroid[0])
    pear, sun, mug = (1000 * mesh.bounds for mesh in meshes)
    assert [one.mean(axis=0)[0] for one in (pear, sun, mug)] == pytest.approx([-50, 0, 40], abs=3)
    assert pear[:, 1] == pytest.approx([0, 47], abs=4) and mug[0, 1] == pytest.approx(0, abs=0.1) and sun[0, 1] > 30
    assert pear[1, 2] == pytest.approx(57, abs=3) and sun.mean(axis=0)[2] == pytest.approx(-40, abs=3)
    assert all(mesh.volume > 0 for mesh in meshes)  # the mirrored one is not inside out
    assert load_model(tmp_path / "arsketch-scene.glb").triangle_count == sum(len(mesh.faces) for mesh in meshes)
