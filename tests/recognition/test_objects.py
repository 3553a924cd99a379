import cv2
import numpy as np
import pytest

from arsketch.drawing import read_photo, read_plain
from arsketch.recognition import find_objects, load_recognizer
from arsketch.simulation import printed_page
from arsketch.simulation.photos import snapshot
from tests.figures import FIGURES, clean, draw, line


@pytest.fixture(scope="module")
def net():
    return load_recognizer("net")


def test_a_blank_page_has_no_things(net):
    assert list(find_objects(net, None)) == []


def test_only_a_thing_whose_ink_has_changed_is_recognised_again(net):
    first, second, *_ = FIGURES
    [known] = find_objects(net, read_plain(clean(first)))
    [again], [other] = (find_objects(net, read_plain(clean(name)), [known]) for name in (first, second))
    assert again is known and [pair[1].guesses[0].label for pair in (known, other)] == [first, second]


def picture(places, size=200):
    page = np.full((500, 900, 3), 255, np.uint8)
    for name, center in places.items():
        page = draw(page, FIGURES[name], size, center)
    return page


def boxes(found):
    return {recognition.guesses[0].label: drawing.box for drawing, recognition in found}


@pytest.mark.parametrize("name", FIGURES)
def test_a_thing_in_several_pieces_stays_the_very_drawing(net, name):
    drawing = read_plain(clean(name))
    assert [thing for thing, _ in find_objects(net, drawing)] == [drawing]


def test_things_apart_have_their_names_and_their_boxes_in_a_large_picture(net):
    page = cv2.resize(picture({"house": (150, 350), "sun": (450, 130), "envelope": (750, 350)}), None, fx=2, fy=2)
    found = boxes(find_objects(net, read_plain(page)))
    assert set(found) == {"house", "sun", "envelope"}
    assert found["sun"] == pytest.approx((700, 60, 1100, 460), abs=12)


def test_a_ground_line_neither_joins_things_nor_is_one(net):
    page = draw(picture({"house": (250, 304), "snowman": (650, 300)}), [line(0, 50, 100, 50)], 860, (450, 399))
    found = boxes(find_objects(net, read_plain(page)))
    assert set(found) == {"house", "snowman"} and found["house"] == pytest.approx((154, 208, 346, 402), abs=10)


def test_the_thesis_recogniser_gets_one_drawing():
    drawing = read_plain(picture({"house": (150, 350), "sun": (700, 130)}))
    assert [thing for thing, _ in find_objects(load_recognizer("fast"), drawing)] == [drawing]


def test_an_added_thing_leaves_the_others_as_they_were(net):
    [house] = find_objects(net, read_plain(picture({"house": (150, 350)}, 280)))
    both = list(find_objects(net, read_plain(picture({"house": (150, 350), "sun": (700, 200)}, 280)), [house]))
    assert house in both and set(boxes(both)) == {"house", "sun"}


def test_boxes_on_the_sheet_are_in_the_pixels_of_the_photo(net):
    page, places_mm = printed_page(), {"house": (-50, -10), "envelope": (45, 20)}
    for name, (x, y) in places_mm.items():
        page = draw(page, FIGURES[name], 240, (page.shape[1] / 2 + 4 * x, page.shape[0] / 2 - 4 * y))
    frame, camera, pose = snapshot(page, np.random.default_rng(1))
    found = boxes(find_objects(net, read_photo(frame[..., ::-1].copy())[0]))
    for name, place in places_mm.items():
        center = np.reshape(found[name], (2, 2)).mean(axis=0)
        assert center == pytest.approx(camera.project(np.array([(*place, 0.0)]), pose)[0], abs=20)


def test_sky_meadow_and_mountains_are_no_things(net):
    page = np.full((500, 900, 3), 255, np.uint8)
    page[:70], page[400:] = (0, 255, 255), (0, 255, 0)
    ridge = np.c_[np.linspace(0, 900, 9), np.resize([190, 100], 9)].astype(np.int32)
    cv2.polylines(page, [ridge], False, (150, 90, 40), 4)
    for name, x in (("house", 230), ("snowman", 650)):
        page = draw(page, FIGURES[name], 200, (x, 302))
    assert sorted(answer.guesses[0].label for _, answer in find_objects(net, read_plain(page))) == ["house", "snowman"]


def test_things_on_a_page_that_is_painted_all_over_are_found_where_they_are(net):
    page = np.full((500, 900, 3), (0, 90, 255), np.uint8)
    page[330:] = (0, 255, 0)
    for name, x in (("house", 230), ("snowman", 650)):
        page = draw(page, FIGURES[name], 280, (x, 270))
    found = sorted(drawing.box for drawing, _ in find_objects(net, read_plain(page)))
    assert [(left + right) / 2 for left, _, right, _ in found] == pytest.approx([230, 650], abs=25)


def test_the_things_of_a_turned_picture_share_its_way_up(net):
    page = np.rot90(picture({"house": (170, 300), "snowman": (450, 300), "sun": (740, 160)}, 240), -1).copy()
    found = {answer.guesses[0].label: answer.quarter_turns for _, answer in find_objects(net, read_plain(page))}
    assert found == {"house": 1, "snowman": 1, "sun": 1}


def test_a_row_of_the_same_thing_is_as_many_things(net):
    page = np.full((500, 900, 3), 255, np.uint8)
    for x in (240, 450, 660):
        page = draw(page, FIGURES["house"], 200, (x, 250))
    assert [answer.guesses[0].label for _, answer in find_objects(net, read_plain(page))] == ["house"] * 3


@pytest.mark.parametrize("seed", range(8))
def test_any_marks_give_at_most_twelve_things_that_share_no_ink(net, seed):
    rng = np.random.default_rng(seed)
    page = np.full((*rng.integers(20, 400, 2), 3), 255, np.uint8)
    for _ in range(2**seed):
        points = rng.random(2) * page.shape[1::-1] + rng.normal(0, 30 / (seed + 1), (seed + 2, 2))
        cv2.polylines(page, [points.astype(np.int32)], False, rng.integers(0, 200, 3).tolist(), 2)
    inks = [drawing.ink for drawing, _ in find_objects(net, read_plain(page))]
    assert 1 <= len(inks) <= 12 and np.sum(inks, axis=0).max() == 1
