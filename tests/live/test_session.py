"""The state machine, with scripted stages."""

import random

import numpy as np
import pytest

from arsketch.live.engine import OWN_DRAWING, Engine, Settings
from arsketch.live.events import NextCameraRequested
from arsketch.ui.hud import draw_screen
from arsketch.ui.inputs import Key, Text
from tests.live.scripted import BLANK, CAT, PEAR, SCRIBBLE, TROUBLE, Player


@pytest.fixture(params=["batch", "paced"])
def player(request):
    player = Player(request.param)
    yield player
    player.jobs.close()


def test_it_says_what_to_do_next(player):
    assert player.show(None).prompt.title == "Show the sheet"
    assert player.show(BLANK).prompt.key == "space"
    assert player.show(None).prompt.key == "space"  # a missed frame or two does not make the words flicker
    assert player.show(None, frames=16).prompt.title == "Show the sheet"


def test_space_is_answered_before_the_next_frame_and_c_clears(player):
    assert player.show(CAT, "space", frames=1).prompt.title == "Looking…"
    screen = player.show(CAT, frames=1)
    assert player.label == "cat" and screen.prompt is None
    assert screen.verdict.guesses[:2] == (("cat", 0.5), ("dog", 0.25)) and not screen.verdict.unsure
    assert player.show(CAT, "c", frames=1).verdict is None and player.label is None


def test_an_unsure_guess_is_shown_as_such_and_a_blank_sheet_shows_nothing(player):
    assert player.show(SCRIBBLE, "space").verdict.unsure and player.label == "cloud"
    assert "blank" in player.show(BLANK, "space").notice[0] and player.label is None
    assert player.show(BLANK, frames=130).notice is None


def test_space_with_no_sheet_waits_for_one_that_holds_still(player):
    assert player.show(None, "space", frames=200).prompt.title == "Now show the sheet"
    assert player.show(PEAR, frames=30, shake_mm=20).prompt.title == "Hold it still"
    assert player.label is None
    player.show(CAT, frames=16, shake_mm=1)
    assert player.label == "cat"


def test_a_sheet_that_never_holds_still_is_read_in_the_end(player):
    player.show(None, "space")
    player.show(CAT, frames=95, shake_mm=20)
    assert player.label == "cat"


def test_a_sheet_that_was_still_before_space_must_hold_still_again(player):
    player.show(PEAR, frames=100)
    player.show(None, "space")
    player.show(CAT, frames=30, shake_mm=20)
    assert player.label is None


def test_c_calls_off_the_wait(player):
    player.show(None, "space", "c")
    player.show(CAT, frames=30)
    assert player.label is None


def test_the_model_is_kept_while_the_sheet_is_away(player):
    player.show(CAT, "space")
    assert player.show(None, frames=60).prompt.title == "Show the sheet"
    assert player.label == "cat"


def test_digits_choose_among_the_guesses(player):
    player.show(PEAR, "2")
    assert player.label is None
    player.show(PEAR, "space")
    assert player.show(PEAR, "2").verdict.choice == 1 and player.label == "apple"
    player.show(PEAR, "3")
    assert player.label == "apple"


def test_a_label_with_no_model_says_so(player):
    player.show(CAT, "space")
    verdict = player.show(CAT, "2").verdict
    assert verdict.name == "Dog" and "no model" in verdict.footnote


def test_d_keeps_the_guesses_only_for_the_same_drawing(player):
    player.show(CAT, "space")
    assert player.show(CAT, "d").verdict.guesses and player.label == OWN_DRAWING
    assert not player.show(PEAR, "d").verdict.guesses


def test_a_failure_is_reported_and_the_show_goes_on(player, capsys):
    assert player.show(TROUBLE, "space").notice[1]
    player.show(CAT, "space")
    assert player.show(CAT, "4").notice == ("The lion is out.", True) and player.label == "cat"
    assert "The lion is out." in capsys.readouterr().err


def test_the_running_guess_follows_the_drawing_and_shows_no_model(player):
    assert player.show(BLANK, frames=30).hunch is None
    assert player.show(PEAR, frames=40).hunch[1] == "pear"
    assert player.show(CAT, frames=40).hunch[1] == "cat"
    assert player.label is None
    assert player.show(None, frames=16).hunch is None


def test_arrows_turn_and_resize_smoothly_and_within_bounds(player):
    player.show(CAT, "space")
    player.show(CAT, "right", "up", frames=1)
    assert 0 < player.state.stand.placement.turn_deg < 30
    player.show(CAT, *["down"] * 99, frames=30)
    placement = player.state.stand.placement
    assert (placement.turn_deg, placement.zoom) == pytest.approx((30, 1.2**-6), rel=0.01)


def test_s_saves_the_model_on_screen_and_says_where(player):
    assert "no model" in player.show(CAT, "s").notice[0]
    player.show(CAT, "space")
    assert player.show(CAT, "s").notice[0] == "Saved cat.glb" and player.script.saved == ["cat"]


def test_teaching_takes_a_typed_name_and_three_drawings(player):
    assert player.show(None, "t", "enter", "space", *"sqx", "backspace", *"uid", "space").prompt.typed == "squid "
    assert not player.state.quitting
    player.show(None, "enter")
    for shown in (CAT, BLANK, PEAR):
        player.show(shown, "space")
    assert player.show(PEAR, "enter").prompt.progress[0] == 2 and not player.script.taught
    player.show(SCRIBBLE, "space")
    assert "Now I know “squid”" in player.show(SCRIBBLE, "enter").notice[0]
    assert player.script.taught == {"squid": [CAT, PEAR, SCRIBBLE]} and player.label == "squid"


def test_keys_are_commands_on_any_layout_and_only_their_text_is_typed(player):
    russian = [Key("t"), Text("е"), Key("t"), Text("Е"), Key("space"), Text(" "), Key("q"), Text("й"), Text("猫犬")]
    assert player.show(None, *russian, Key("backspace")).prompt.typed == "е й猫"
    player.show(None, Key("esc"), Text("q"))
    assert not player.state.quitting


def test_tab_asks_the_frontend_for_the_next_camera(player):
    player.show(None, "tab", frames=1)
    assert player.state.events == [NextCameraRequested()]


def test_teaching_ends_by_itself_at_five_and_esc_only_cancels_it(player):
    player.show(CAT, "t", "x", "enter", "space", "esc")
    assert player.state.lesson is None and not player.state.quitting
    player.show(CAT, "t", "y", "enter")
    for _ in range(5):
        player.show(CAT, "space")
    assert player.script.taught == {"y": [CAT] * 5}


@pytest.mark.parametrize("settings", [Settings("full"), Settings("mine.npz"), Settings(words=("yeti", "elf"))])
def test_a_recogniser_that_would_ignore_a_lesson_refuses_it(player, settings):
    player.script.can_learn = Engine(settings).can_learn
    assert "cannot be taught" in player.show(CAT, "t").notice[0] and player.state.lesson is None


@pytest.mark.parametrize(("keys", "quits"), [("q", True), ("esc", True), ("h esc", False), ("h q", True)])
def test_quitting(player, keys, quits):
    player.show(None, *keys.split())
    assert player.state.quitting == quits


def test_a_live_source_never_waits_and_a_late_answer_to_a_cleared_key_is_dropped():
    player = Player("live")
    player.script.allowed.clear()
    assert player.show(CAT, "space", frames=50).prompt.title == "Looking…"
    player.show(CAT, "c")
    player.script.allowed.set()
    player.jobs.close()
    player.show(CAT)
    assert player.label is None


def test_any_keys_in_any_order_give_the_same_screens_however_work_is_timed():
    keys = ["space", "space", "enter", "esc", "backspace", "left", "up", *"dct12345shé"]
    players, rng = [Player("batch"), Player("paced")], random.Random(1)
    for _ in range(300):
        shown, pressed = rng.choice([None, BLANK, CAT, PEAR, TROUBLE]), rng.choices(keys, k=rng.randrange(3))
        frames = rng.choice([1, 1, 2, 14])
        one, other = (player.show(shown, *pressed, frames=frames) for player in players)
        assert one == other
        draw_screen(np.zeros((90, 160, 3), np.uint8), one)


@pytest.mark.parametrize("key", ["c", "space", "d", "t"])
def test_a_key_straight_after_a_lesson_does_not_lose_it(player, key):
    player.show(CAT, "t", "y", "enter")
    for _ in range(3):
        player.show(CAT, "space")
    player.show(CAT, "enter", key)
    assert player.script.taught == {"y": [CAT] * 3} and player.label != "y" and not player.state.errand.running
