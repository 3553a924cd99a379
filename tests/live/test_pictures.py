"""A session with several things on the sheet, with scripted stages."""

import threading

import pytest

from arsketch.live.events import ModelAppeared
from tests.live.scripted import CAT, CAT_S_PLACE, COLORED_CAT, PEAR, PERSON, SCRIBBLE, Player
from tests.live.support import wait_until


@pytest.fixture
def player():
    player = Player(running_guess=False)
    yield player
    player.engine.close()


def labels(player):
    return {one.id: one.label for one in player.session.scene.objects}


def test_in_a_file_every_thing_is_there_on_the_next_frame_with_the_main_one_selected(player):
    screen = player.show((PEAR, CAT, SCRIBBLE), "space")
    assert labels(player) == {1: "pear", 2: "cat", 3: "drawing"} and player.label == "pear"
    assert [(tag.name, tag.selected) for tag in screen.names] == [("Pear", True), ("Cat", False)]
    assert player.show(PEAR, "space").names == ()


def test_a_new_thing_is_selected_while_the_others_carry_on_and_one_that_is_rubbed_out_goes(player):
    player.show((CAT, PEAR), "space")
    cat, _ = player.session.scene.objects
    player.show((CAT, PERSON), "space")
    assert player.session.scene.objects == (cat, player.selected) and player.selected.id == 3
    assert len(player.engine.recognitions) == len(player.events) == 3


@pytest.mark.parametrize(("key", "label"), [("3", "tiger"), ("d", "drawing")])
def test_a_correction_stays_with_its_thing_until_another_is_drawn_in_its_place(player, key, label):
    player.show((CAT, PERSON), "space")
    player.show((CAT, PERSON), key, "up")
    for page in ((CAT, PERSON), (PERSON, CAT, PEAR), (PERSON, COLORED_CAT)):
        player.show(page, "space")
        cat = player.session.scene.find(1)
        assert (cat.label, cat.placement.zoom) == (label, 1.2)
    player.show((PERSON, CAT_S_PLACE), "space")
    assert (player.label, player.selected.placement.zoom) == ("fish", 1)


def test_n_goes_round_the_things_and_keys_act_on_the_selected_one_alone(player):
    page = (PEAR, CAT, SCRIBBLE)
    player.show(page, "space")
    assert [player.show(page, "n").result.name for _ in range(4)] == ["Your drawing", "Cat", "Pear", "Your drawing"]
    player.show(page, "2")
    player.show(page, "n", "d")
    assert labels(player) == {1: "pear", 2: "drawing", 3: "bush"}


def test_d_on_a_new_picture_inflates_all_of_it_and_space_undoes_d_on_a_lone_thing(player):
    player.show((CAT, PEAR), "d")
    assert set(labels(player).values()) == {"drawing"} and len(labels(player)) == 2
    for key, label in (("c", None), ("d", "drawing"), ("space", "cat")):
        player.show(CAT, key)
        assert player.label == label


def test_the_thesis_s_recogniser_looks_afresh_at_every_press(player):
    player.engine.always_names = True
    for key in ("space", "3", "space"):
        player.show(CAT, key)
    assert player.label == "cat" and len(player.engine.recognitions) == 2


def test_live_each_thing_appears_as_it_is_recognised_and_can_be_chosen_meanwhile():
    player, page = Player("live", running_guess=False), (CAT, PEAR, PERSON)
    player.engine.next_thing = threading.Semaphore(1)
    player.show(page, "space")
    wait_until(lambda: player.show(page) and labels(player))
    assert player.show(page, "3").prompt.title == "Looking…" and labels(player) == {1: "cat"}
    player.engine.next_thing.release(2)
    wait_until(lambda: player.show(page) and labels(player) == {1: "tiger", 2: "pear", 3: "drawing"})
    assert sum(isinstance(event, ModelAppeared) for event in player.events) == 4
    player.engine.close()


def test_clearing_ends_a_reading_that_is_under_way():
    player, page = Player("live", running_guess=False), (CAT, PEAR, PERSON, SCRIBBLE)
    player.engine.next_thing = threading.Semaphore(1)
    player.show(page, "space")
    wait_until(lambda: player.show(page) and labels(player))
    player.show(page, "c")
    player.engine.next_thing.release(9)
    player.engine.close()
    player.show(page)
    assert labels(player) == {} and len(player.engine.recognitions) == 2
