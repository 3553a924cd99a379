from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from arsketch.labels.translation import Translation
from arsketch.live.controls.actions import Command
from arsketch.live.events import SaveRequested
from arsketch.live.jobs import JobQueue, Worker
from arsketch.live.notices import Notices
from arsketch.live.saving.saver import Saver
from arsketch.live.settings import Settings
from arsketch.models import ModelLibrary, load_model

PEAR = SimpleNamespace(label="pear", model=ModelLibrary().find("pear"))


def ask(command, shown, **options):
    """Returns what the user is told."""
    jobs, notices = JobQueue(worker := Worker(), "batch"), Notices()
    with closing(Saver(Settings(**options), Translation({"pear": "poire"}), jobs, notices)) as saver:
        picture = np.zeros((8, 8, 3), np.uint8)
        saver.update(
            [SaveRequested(command, shown)], SimpleNamespace(objects=[shown] if shown else []), lambda: picture, 0
        )
        jobs.end_frame(0)
        jobs.deliver(0)
    worker.close(None)
    return notices.current.text


def test_the_model_on_screen_is_saved_under_its_shown_name(tmp_path):
    assert "no model" in ask(Command.SAVE_MODEL, None, save_dir=tmp_path)
    assert ask(Command.SAVE_MODEL, PEAR, save_dir=tmp_path) == f"Saved {tmp_path / 'arsketch-poire.glb'}"
    assert load_model(tmp_path / "arsketch-poire.glb").triangle_count == PEAR.model.triangle_count


@pytest.mark.parametrize("command", [Command.SAVE_PHOTO, Command.TOGGLE_CLIP, Command.SAVE_MODEL])
def test_a_booth_needs_a_model_and_room_on_the_disk(command, tmp_path, monkeypatch):
    booth = {"booth": True, "save_dir": tmp_path / "not/made/yet"}
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=10**8))
    assert "no model" in ask(command, None, **booth)
    assert "nearly full" in ask(command, PEAR, **booth)
    assert not list(tmp_path.iterdir())
