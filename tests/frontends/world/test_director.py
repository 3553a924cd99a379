"""Who is on the stage, and who gets a close-up."""

import pytest

from arsketch.frontends.world.stage.director import GUESTS, MAX_IN_FILM, RESIDENTS, TURN_S, film_length_s
from tests.frontends.world.stage_fixtures import Stage, entries_of


def close_ups(stage, seconds):
    """The ids in the order of their close-ups."""
    shown = (stage.director.close_up for _ in stage.steps(seconds))
    return [close_up.actor.id for close_up in dict.fromkeys(filter(None, shown))]


def test_newcomers_arrive_one_by_one_in_close_up_and_the_rest_get_none():
    stage = Stage(["house"] * 3)
    assert close_ups(stage, 2) == []
    newcomers = entries_of(["dog", "fish", "sun"], 3)
    stage.show(stage.entries + newcomers)
    assert len(stage.run(2).actors) == 4
    assert close_ups(stage, 20) == [entry.id for entry in newcomers]
    assert len(stage.actors) == 6


def test_one_that_is_removed_in_its_close_up_ends_it_and_comes_back_without_another():
    stage = Stage([])
    stage.show(everyone := entries_of(["dog"]))
    assert stage.run(2).director.close_up
    stage.show([])
    assert close_ups(stage, 1) == []
    assert not list(stage.director.population)
    stage.show(everyone)
    assert close_ups(stage, 2) == []
    assert len(stage.actors) == 1


def test_the_newest_stay_while_each_older_one_gets_a_turn():
    stage = Stage(["house", "sun"] * 26).run(5)
    ids, seen = [entry.id for entry in stage.entries], set()
    for _ in stage.steps(8 * TURN_S, 0.25):
        assert set(ids[-RESIDENTS:]) <= stage.actors.keys()
        assert len(stage.actors) == RESIDENTS + GUESTS
        seen |= stage.actors.keys()
    assert seen == set(ids)


def test_an_old_drawing_that_is_approved_late_still_gets_its_close_up():
    stage = Stage(["house", "sun"] * 25).run(5)
    stage.show([*(late := entries_of(["dog"], 99)), *stage.entries])
    assert close_ups(stage, 8) == [late[0].id]


def test_a_drawing_that_fails_is_named_once_and_holds_up_no_other(capsys):
    stage = Stage(["house", "broken"])
    stage.show(stage.entries + entries_of(["broken", "dog"], 2))
    assert [actor.label for actor in stage.run(3).actors.values()] == ["house", "dog"]
    assert capsys.readouterr().err.count("no ink") == 2


def test_a_film_opens_on_the_residents_at_full_size():
    stage = Stage(["house", "broken", "fish", "dog", "sun"], tour=True)
    stage.director.fill_stage()
    stage.director.update(0, 0)
    assert [actor.presence(0) for actor in stage.actors.values()] == pytest.approx([1] * 4)


def test_a_film_of_a_very_large_world_is_short_and_shows_the_newest():
    stage = Stage(["house", "sun"] * 1000, tour=True).run(6)
    assert min(stage.actors) >= stage.entries[-MAX_IN_FILM].id
    assert film_length_s(2000) < 180


@pytest.mark.parametrize("count", [0, 3, 60])
def test_a_film_is_long_enough_for_every_drawing_and_ends_on_the_whole_world(count):
    stage = Stage(["house", "sun", "fish"] * (count // 3), tour=True)
    ids, seen, visited = [entry.id for entry in stage.entries], set(), set()
    for _ in stage.steps(film_length_s(count) - 3):
        seen |= stage.actors.keys()
        visited |= {stage.director.close_up.actor.id} if stage.director.close_up else set()
    assert (seen, visited) == (set(ids), set(ids[-RESIDENTS:]))
    assert stage.director.close_up is None
