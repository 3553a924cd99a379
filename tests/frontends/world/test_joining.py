"""A drawing joins once, and every child's drawing joins."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import skimage.data

from arsketch.drawing import read_photo
from arsketch.errors import ArsketchError
from arsketch.frontends.world.store import WorldFolder, WorldJoiner
from arsketch.frontends.world.store.cutout import cut_out
from arsketch.frontends.world.store.joiner import REMEMBER_S
from arsketch.frontends.world.store.matching import Probe, Relation, find_matches
from arsketch.frontends.world.store.photographs import is_photograph
from arsketch.frontends.world.store.submission import Submission
from arsketch.live.events import ModelAppeared
from arsketch.scene import Scene, SceneObject
from arsketch.simulation.demo.doodles import CAT
from arsketch.simulation.photos import snapshot
from tests.figures import FIGURES, draw, ellipse, fill, line, white
from tests.frontends.world.drawings import figure, labels, result_of
from tests.live.support import wait_until

WALL, ROOF = line(12, 45, 13, 98, 87, 97, 88, 45), line(2, 46, 50, 2, 98, 45)
RED, BLUE = (220, 40, 40), (50, 90, 220)


def probe(page):
    return Probe(cut_out(result_of(page).drawing, 0))


def matches(new, *earlier):
    return find_matches(new, {number: one.signature for number, one in enumerate(earlier)}, earlier.__getitem__)


def test_a_sheet_is_known_again_from_any_angle_and_in_any_light(drawn_on):
    rng, page, views = np.random.default_rng(0), drawn_on(CAT, colored=True), []
    for turns in range(3):
        views.append(Probe(cut_out(read_photo(snapshot(page, rng)[0][..., ::-1].copy())[0], turns)))
    assert [list(matches(view, views[0])) for view in views[1:]] == [[0], [0]]


def test_a_photo_is_known_again_slanted_turned_and_smaller():
    page = draw(white(), FIGURES["snowman"])
    slant = np.array([[0.6, -0.45, 220], [0.35, 0.6, 30], [0.0002, 0.0001, 1]])
    again = cv2.warpPerspective(page, slant, (480, 480), borderValue=(255, 255, 255))
    assert matches(probe(again), probe(draw(white(), FIGURES["sun"])), probe(page)) == {1: Relation.SAME}


def test_suns_whose_strokes_differ_by_two_hundredths_of_their_size_are_all_new():
    rng = np.random.default_rng(0)
    suns = [probe(draw(white(), [stroke + rng.normal(0, 2, 2) for stroke in FIGURES["sun"]])) for _ in range(6)]
    assert not any(matches(sun, *suns[:number]) for number, sun in enumerate(suns))


def test_a_ring_is_not_taken_for_a_part_of_a_sun_elsewhere():
    ring, sun = probe(draw(white(), [ellipse(50, 50, 30, 30)])), probe(draw(white(), FIGURES["sun"], size=300))
    assert not matches(ring, sun) and not matches(sun, ring)


def test_one_outline_is_replaced_when_coloured_in_but_two_children_s_colourings_both_join():
    def colored(*areas):
        page = white()
        for area, rgb in areas:
            page = fill(page, area, rgb)
        return probe(draw(page, FIGURES["house"]))

    red = colored((WALL, RED))
    assert matches(red, colored()) == matches(colored((WALL, RED), (ROOF, BLUE)), red) == {0: Relation.MORE}
    assert not matches(colored((WALL, BLUE)), red) and not matches(colored((ROOF, RED)), red)


class Visitor:
    """Shows results to a joiner, as a session would."""

    def __init__(self, folder):
        self.joiner, self.scene, self.outcomes = WorldJoiner(folder), Scene(), []

    def show(self, results, time, appear=True):
        self.scene.objects = tuple(SceneObject(n, one, one.placement(0), None) for n, one in enumerate(results))
        events = [ModelAppeared(one) for one in self.scene.objects if appear]
        self.outcomes += self.joiner.update(events, self.scene, time)

    def wait_for(self, count):
        wait_until(lambda: self.outcomes.extend(self.joiner.update([], Scene(), 0)) or len(self.outcomes) >= count)


def test_a_person_before_a_plain_wall_stays_out_and_a_coloured_drawing_does_not(tmp_path):
    wall, portrait = np.full((600, 800, 3), 245, np.uint8), skimage.data.astronaut()[20:230, 130:320]
    head = cv2.ellipse(np.zeros(portrait.shape[:2], np.uint8), (95, 95), (68, 92), 0, 0, 360, 1, -1) > 0
    wall[200:410, 300:490][head] = portrait[head]
    results = [result_of(wall[..., ::-1], "face"), result_of(draw(fill(white(), WALL, RED), [WALL, ROOF]))]
    assert is_photograph(wall, results[0].drawing)
    visitor = Visitor(WorldFolder(tmp_path))
    visitor.show([replace(one, drawing=replace(one.drawing, on_plain_page=True)) for one in results], 0)
    assert [entry.label for entry in visitor.outcomes + visitor.joiner.close()] == ["house"]


def test_a_removed_drawing_stays_out_until_its_sheet_has_long_been_away(tmp_path):
    visitor, teacher, house = Visitor(WorldFolder(tmp_path)), WorldFolder(tmp_path), figure("house", 4)
    visitor.show([house, figure("sun")], 0)
    visitor.wait_for(2)
    teacher.remove(visitor.outcomes[0].id)
    visitor.show([house], 2 * REMEMBER_S, appear=False)
    visitor.show([replace(house, corrected=True), figure("house"), figure("ladder")], 2 * REMEMBER_S + 5)
    visitor.wait_for(3)
    assert labels(teacher) == ["sun", "ladder"]
    visitor.show([replace(house)], 4 * REMEMBER_S)
    visitor.joiner.close()
    assert labels(teacher) == ["sun", "ladder", "house"]


def test_what_was_added_to_a_drawing_and_turned_down_stays_out_too(tmp_path):
    visitor = Visitor(folder := WorldFolder(tmp_path, hold=True))
    for count, strokes, decide in ((1, 2, folder.approve), (2, None, folder.remove)):
        visitor.show([figure("house", strokes)], 0)
        visitor.wait_for(count)
        decide(visitor.outcomes[-1].id)
    visitor.show([figure("house")], 1)
    visitor.joiner.close()
    assert labels(folder) == ["house"]


@pytest.mark.parametrize("box", [np.s_[50, 50], np.s_[50, 5:1900], np.s_[:, :], np.s_[40:46, 40:46]])
def test_a_dot_a_hairline_and_a_solid_page_join_once(tmp_path, box):
    page, ink = white(100, 2000), np.zeros((100, 2000), bool)
    page[box], ink[box] = 0, True
    submission = Submission(
        Probe(cut_out(replace(figure("sun").drawing, page=page, ink=ink), 1)), None, None, False, False
    )
    folder = WorldFolder(tmp_path)
    folder.add(figure("sun"))
    assert folder.load(folder.submit(submission).id) and folder.submit(submission) is None


def test_a_drawing_that_cannot_be_stored_is_reported_and_joins_when_shown_again(tmp_path):
    visitor = Visitor(folder := WorldFolder(tmp_path))
    (tmp_path / "drawings").write_text("in the way")
    visitor.show([figure("house")], 0)
    visitor.wait_for(1)
    with pytest.raises(ArsketchError, match=r"did not join the world\. Cannot write"):
        raise visitor.outcomes[0]
    (tmp_path / "drawings").unlink()
    visitor.show([figure("house")], 1)
    visitor.joiner.close()
    assert labels(folder) == ["house"]
