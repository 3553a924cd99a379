"""The booth's keyboard and words, with scripted stages."""

import random
import string
from types import SimpleNamespace

import pytest

from tests.live.scripted import CAT, PEAR, TROUBLE, Player

EVERY_KEY = [*string.ascii_lowercase, *string.digits, *string.punctuation, "space", "esc", "tab", "enter", "backspace"]


@pytest.fixture
def booth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    players = []

    def booth(**options):
        players.append(Player(booth=True, auto=False, **options))
        return players[-1]

    yield booth
    for player in players:
        player.jobs.close()


def test_no_stray_key_ends_it_starts_a_lesson_or_saves_anything(booth, tmp_path):
    player, rng = booth(), random.Random(0)
    for _ in range(600):
        player.show(rng.choice([None, CAT, PEAR, TROUBLE]), *rng.choices(EVERY_KEY, k=8))
        state = player.state
        assert not (state.quitting or state.lesson or state.wish or state.keeper.clip_seconds(0) is not None)
    assert player.label and not player.script.saved and not list(tmp_path.iterdir())


def test_the_way_out_is_told_at_the_start_and_works_after_other_keys(booth):
    player = booth()
    assert "type quit and press Enter" in player.show(None).notice[0]
    assert player.show(None, *"quit", "space", "enter", "esc", frames=250).notice is None and not player.state.quitting
    player.show(CAT, *"qquit", "enter")
    assert player.state.quitting


def test_help_goes_by_itself_and_names_only_keys_that_work(booth):
    player = booth()
    assert [key for key, _ in player.show(None, "h").help] == ["space", "1–5", "D", "← →", "↑ ↓"]
    assert not player.show(None, frames=250).help


def test_a_key_that_is_held_down_lets_the_model_stand(booth):
    player, births = booth(), 0
    for _ in range(90):
        player.show(CAT, "space", frames=1)
        births += player.state.stand.appeared_at(player.state.time)
    assert births == 3


def test_saving_needs_a_folder_a_model_and_room_on_the_disk(booth, monkeypatch):
    disk = SimpleNamespace(free=2 * 10**9)
    monkeypatch.setattr("shutil.disk_usage", lambda path: disk)
    player = booth(save_dir="not/made/yet")
    assert "no model" in player.show(CAT, "p", frames=40).notice[0]
    player.show(CAT, "space", frames=40)
    player.show(CAT, "s", "s", "s", frames=40)
    disk.free = 10**8
    assert "nearly full" in player.show(CAT, "s").notice[0]
    assert player.script.saved == ["cat"]
