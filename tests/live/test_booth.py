"""The booth's keyboard and words, with scripted stages."""

import random
import string

import pytest

from arsketch.live.controls.actions import Command
from arsketch.live.events import ModelAppeared
from arsketch.live.modes import Help, Viewing
from tests.live.scripted import CAT, PEAR, TROUBLE, Player

EVERY_KEY = [*string.ascii_lowercase, *string.digits, *string.punctuation, "space", "esc", "tab", "enter", "backspace"]


@pytest.fixture
def booth():
    players = []

    def booth(**options):
        players.append(Player(booth=True, auto=False, **options))
        return players[-1]

    yield booth
    for player in players:
        player.engine.close()


def test_no_stray_key_ends_it_starts_teaching_or_saves_anything(booth):
    player, rng = booth(), random.Random(0)
    for _ in range(600):
        player.show(rng.choice([None, CAT, PEAR, TROUBLE]), *rng.choices(EVERY_KEY, k=8))
        assert isinstance(player.session.mode, Viewing | Help) and not player.session.pending_capture
    assert player.label and {type(event) for event in player.events} == {ModelAppeared}


def test_the_way_out_is_told_at_the_start_and_works_after_other_keys(booth):
    player = booth()
    assert "type quit and press Enter" in player.show(None).notice.text
    assert player.show(None, *"quit", "space", "enter", "esc", frames=250).notice is None and not player.quitting
    player.show(CAT, *"qquit", "enter")
    assert player.quitting


def test_help_goes_by_itself_and_names_only_keys_that_work(booth):
    player = booth()
    assert [key for key, _ in player.show(None, "h").help] == ["space", "1–5", "D", "← →", "↑ ↓", "N"]
    assert not player.show(None, frames=250).help


def test_a_key_that_is_held_down_lets_the_model_stand(booth):
    player = booth()
    for _ in range(90):
        player.show(CAT, "space", frames=1)
    assert [type(event) for event in player.events] == [ModelAppeared]


def test_saving_needs_a_folder_and_is_rate_limited(booth):
    player = booth(save_dir="photos")
    player.show(CAT, "s", "s", "p", frames=40)
    player.show(CAT, "v")
    assert [event.command for event in player.events] == [Command.SAVE_MODEL, Command.TOGGLE_CLIP]
    assert [key for key, _ in player.show(None, "h").help][-3:] == ["P", "V", "S"]
