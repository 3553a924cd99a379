"""A session, with scripted stages."""

import random

import numpy as np
import pytest

from arsketch.labels.translation import Phrase
from arsketch.live.controls.actions import Command
from arsketch.live.events import ModelAppeared, NextCameraRequested, SaveRequested
from arsketch.live.modes import Viewing
from arsketch.scene import OWN_DRAWING, Result
from arsketch.ui.hud import draw_screen
from arsketch.ui.inputs import Click, Key, Text
from tests.live.scripted import BLANK, CAT, PEAR, PERSON, SCRIBBLE, SIDEWAYS_PERSON, TROUBLE, Named, Player, drawing


@pytest.fixture(params=["batch", "paced"])
def player(request):
    player = Player(request.param)
    yield player
    player.engine.close()


def test_it_says_what_to_do_next(player):
    assert player.show(None).prompt.title == "Show your drawing and press"
    assert player.show(BLANK).prompt.key == "space"
    assert player.show(None).prompt.key == "space"  # a missed frame or two does not make the words flicker
    assert player.show(None, frames=16).prompt.title == "Show the sheet"


def test_space_is_answered_before_the_next_frame_and_c_clears(player):
    assert player.show(CAT, "space", frames=1).prompt.title == "Looking…"
    screen = player.show(CAT, frames=1)
    assert player.label == "cat" and screen.prompt is None
    assert screen.result.guesses[:2] == (("Cat", 0.5), ("Dog", 0.25)) and not screen.result.unsure
    assert player.show(CAT, "c", frames=1).result is None and player.label is None


def test_a_blank_sheet_shows_nothing(player):
    player.show(CAT, "space")
    assert "blank" in player.show(BLANK, "space").notice.text and player.label is None
    assert player.show(BLANK, frames=130).notice is None


def test_when_unsure_the_drawing_itself_stands_up_and_the_guesses_are_offered(player):
    card = player.show(SCRIBBLE, "space").result
    assert (player.label, player.selected.model) == (OWN_DRAWING, "inflated, 0 turns")
    assert card.unsure and card.name == "Your drawing" and card.choice is None and card.guesses[0][0] == "Cloud"
    assert player.show(SCRIBBLE, "1").result.heading == Phrase.UNSURE and player.selected.model == "toy cloud"


@pytest.mark.parametrize(
    ("shown", "name", "turns", "size_mm"),
    [(PERSON, "Person", 0, (50, 30)), (SIDEWAYS_PERSON, "Person walking", 3, (30, 50))],
)
def test_a_person_is_named_but_the_child_s_own_figure_stands_up(player, shown, name, turns, size_mm):
    assert player.show(shown, "space").result.name == name and player.label == OWN_DRAWING
    assert (player.selected.model, player.selected.placement.size_mm) == (f"inflated, {turns} turns", size_mm)
    player.show(shown, "1")
    assert player.label == name.lower()


@pytest.mark.parametrize(("shown", "label"), [(SCRIBBLE, "cloud"), (PERSON, "person")])
def test_the_thesis_s_recogniser_always_shows_its_top_guess(player, shown, label):
    player.engine.always_names = True
    assert player.show(shown, "space").result.unsure == (shown == SCRIBBLE)
    assert player.selected.model == f"toy {label}"


@pytest.mark.parametrize("always_names", [False, True])
def test_a_setting_always_prefers_the_drawing(always_names):
    player = Player(prefer_drawing=True)
    player.engine.always_names = always_names
    assert player.show(CAT, "space").result.name == "Cat" and player.label == OWN_DRAWING


@pytest.mark.parametrize("shown", [CAT, SCRIBBLE, PERSON])
def test_a_drawing_is_recognised_once_whatever_is_then_shown(shown):
    player = Player(running_guess=False)
    for key in ("space", "2", "d", "1"):
        player.show(shown, key)
    assert player.engine.recognitions == ["full"]


def test_space_with_no_sheet_waits_for_one_that_holds_still(player):
    assert player.show(None, "space", frames=200).prompt.title == "Now show your drawing"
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
    assert player.show(PEAR, "2").result.choice == 1 and player.label == "apple"
    player.show(PEAR, "3")
    assert player.label == "apple"


def test_a_label_with_no_model_says_so(player):
    player.show(CAT, "space")
    result = player.show(CAT, "2").result
    assert result.name == "Dog" and "no model" in result.footnote


def test_d_inflates_the_drawing_in_view_and_offers_its_guesses(player):
    player.show(CAT, "space")
    assert player.show(CAT, "d").result.guesses[0][0] == "Cat" and player.label == OWN_DRAWING
    assert player.show(PEAR, "d").result.guesses[0][0] == "Pear"


def test_a_failure_is_reported_and_the_session_goes_on(player, capsys):
    assert player.show(TROUBLE, "space").notice.is_error
    player.show(CAT, "space")
    assert player.show(CAT, "4").notice == ("The lion's file is damaged.", True) and player.label == "lion"
    assert capsys.readouterr().err.count("damaged") == 1


def test_the_running_guess_follows_the_drawing_and_shows_no_model(player):
    assert player.show(BLANK, frames=30).running_guess is None
    assert player.show(PEAR, frames=40).running_guess[1] == "Pear"
    assert player.show(CAT, frames=40).running_guess[1] == "Cat"
    assert player.label is None and set(player.engine.recognitions) == {"quick"}
    assert player.show(None, frames=16).running_guess is None


def test_arrows_turn_and_resize_within_bounds_and_another_guess_keeps_that(player):
    player.show(CAT, "space")
    player.show(CAT, "right", "up", *["down"] * 99, "3")
    placement = player.selected.placement
    assert (player.label, placement.turn_deg, placement.zoom) == ("tiger", 30, pytest.approx(1.2**-6))


@pytest.mark.parametrize(("mirror", "label"), [(False, "pear"), (True, "cat")])
def test_a_click_chooses_the_object_that_keys_act_on(mirror, label):
    player = Player(mirror=mirror)
    things = [Result(drawing(shown), None, name, Named()) for shown, name in ((CAT, "cat"), (PERSON, "pear"))]
    player.session.scene.update(things, 0)
    assert player.show(CAT, Click(430, 240)).result.name.lower() == label


def test_saving_is_only_asked_for(player):
    player.show(CAT, "space")
    player.show(CAT, "s")
    assert player.events == [ModelAppeared(player.selected), SaveRequested(Command.SAVE_MODEL, player.selected)]


def test_teaching_takes_a_typed_name_and_three_drawings(player):
    assert player.show(None, "t", "enter", "space", *"sqx", "backspace", *"uid", "space").prompt.typed == "squid "
    assert not player.quitting
    player.show(None, "enter")
    for shown in (CAT, BLANK, PEAR):
        player.show(shown, "space")
    assert player.show(PEAR, "enter").prompt.progress[0] == 2 and not player.engine.taught
    player.show(SCRIBBLE, "space")
    assert "Now I know “squid”" in player.show(SCRIBBLE, "enter").notice.text
    assert player.engine.taught == {"squid": [CAT, PEAR, SCRIBBLE]} and player.label == "squid"


def test_keys_are_commands_on_any_layout_and_only_their_text_is_typed(player):
    russian = [Key("t"), Text("е"), Key("t"), Text("Е"), Key("space"), Text(" "), Key("q"), Text("й"), Text("猫犬")]
    assert player.show(None, *russian, Key("backspace")).prompt.typed == "Е й猫"
    player.show(None, Key("esc"), Text("q"))
    assert not player.quitting


def test_tab_asks_the_frontend_for_the_next_camera(player):
    player.show(None, "tab", frames=1)
    assert player.events == [NextCameraRequested()]


def test_teaching_ends_by_itself_at_five_and_esc_only_cancels_it(player):
    player.show(CAT, "t", "x", "enter", "space", "esc")
    assert player.session.mode == Viewing() and not player.quitting
    player.show(CAT, "t", "y", "enter")
    for _ in range(5):
        player.show(CAT, "space")
    assert player.engine.taught == {"y": [CAT] * 5}


def test_a_word_that_the_recogniser_knows_is_taught_with_no_drawing(player):
    assert player.show(None, "t", *"elf", "enter", "enter").prompt.progress == (0, 3, 5)
    screen = player.show(None, "esc", "t", *"yak", "enter")
    assert ("enter", "finish") in screen.hints and not player.engine.taught
    assert "Now I know “yak”" in player.show(None, "enter").notice.text and player.engine.taught == {"yak": []}


def test_a_recogniser_that_cannot_learn_says_so(player):
    player.engine.can_learn = False
    assert "cannot be taught" in player.show(CAT, "t").notice.text and player.session.mode == Viewing()


@pytest.mark.parametrize(("keys", "quits"), [("q", True), ("esc", True), ("h esc", False), ("h q", True)])
def test_quitting(player, keys, quits):
    player.show(None, *keys.split())
    assert player.quitting == quits


def test_a_live_source_never_waits_and_a_late_answer_to_a_cleared_key_is_dropped():
    player = Player("live")
    player.engine.allowed.clear()
    assert player.show(CAT, "space", frames=50).prompt.title == "Looking…"
    player.show(CAT, "c")
    player.engine.allowed.set()
    player.engine.close()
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
def test_a_key_straight_after_teaching_does_not_lose_it(player, key):
    player.show(CAT, "t", "y", "enter")
    for _ in range(3):
        player.show(CAT, "space")
    player.show(CAT, "enter", key)
    assert player.engine.taught == {"y": [CAT] * 3} and player.label != "y" and not player.session.task.running


def test_the_user_is_told_once_why_a_sheet_in_view_gives_no_pose(player, capsys):
    player.update = lambda shown, time: setattr(player, "problem", "The sheet looks stretched.")
    player.show(None, frames=3)
    assert player.session.notices.current == ("The sheet looks stretched.", True)
    assert capsys.readouterr().err.count("stretched") == 1
