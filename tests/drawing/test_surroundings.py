"""What is on the paper beside the subject is left out, and what only resembles it stays."""

import cv2
import numpy as np
import pytest

from arsketch.drawing import read_plain, read_sheet
from arsketch.drawing.imageops import darkness
from arsketch.geometry import Sighting
from arsketch.simulation import Conditions, Webcam, printed_page, sheet_pose
from benchmarks import surroundings
from tests.drawing.test_on_sheet import CAMERA, HOUSE, MIDDLE, view
from tests.drawing.test_plain import photograph, ruled
from tests.figures import FIGURES, draw, ellipse, fill, likeness, line, white

BLUE, GREEN, BROWN = (70, 130, 220), (60, 160, 60), (130, 80, 45)


def surrounded(page, add, seed):
    return add(page, darkness(page) > 30, np.random.default_rng(seed))


def on_sheet(page):
    return cv2.multiply(np.ascontiguousarray(page), printed_page(), scale=1 / 255)


def share_of(drawing, rgb):
    """Of the subject's pixels, those of about this hue."""
    hue, saturation, _ = cv2.cvtColor(drawing.page[drawing.ink][None], cv2.COLOR_RGB2HSV)[0].T.astype(int)
    wanted = cv2.cvtColor(np.uint8([[rgb]]), cv2.COLOR_RGB2HSV)[0, 0, 0]
    return np.mean((np.abs((hue - wanted + 90) % 180 - 90) < 10) & (saturation > 25))


@pytest.mark.parametrize("seed", range(8))
def test_a_sky_and_meadow_are_left_out_whichever_way_up(seed):
    turns = seed % 4
    house = np.rot90(draw(white(840, 1188), HOUSE, width=5), turns)
    page = np.rot90(surrounded(house.copy(), surroundings.sky_and_meadow, seed), -turns)
    assert likeness(read_sheet([view(on_sheet(page))]), "house") > 0.88


@pytest.mark.parametrize("digital", [False, True])
def test_a_sky_and_meadow_are_left_out_on_plain_paper(digital):
    page = surrounded(draw(white(560, 800), HOUSE, size=330, width=5), surroundings.sky_and_meadow, 1)
    picture = (
        np.pad(page[..., ::-1], ((30, 30), (30, 30), (0, 0)), constant_values=255) if digital else photograph(page)
    )
    assert likeness(read_plain(picture), "house") > 0.88


def test_a_tree_in_a_meadow_keeps_its_green_crown():
    page = fill(printed_page(), line(-50, 100, 150, 100, 150, 119, -50, 119), GREEN)
    page = fill(fill(page, line(44, 45, 56, 45, 56, 104, 44, 104), BROWN), ellipse(50, 25, 32, 28), GREEN)
    drawing = read_sheet([view(page)])
    assert drawing.size_mm == pytest.approx((61, 101), abs=6)
    assert share_of(drawing, GREEN) > 0.6


@pytest.mark.parametrize(
    ("outline", "rgb"),
    [
        (line(0, 40, 50, 0, 100, 40), BLUE),
        (ellipse(50, 22, 49, 21), GREEN),
        (line(2, 45, 98, 45, 98, 98, 2, 98), GREEN),
    ],
    ids=["roof", "crown", "wall"],
)
def test_blue_or_green_that_belongs_to_the_subject_stays(outline, rgb):
    page = fill(draw(white(640, 640), HOUSE, size=590, width=5), outline, rgb, size=590)
    assert share_of(read_plain(photograph(page)), rgb) > 0.5


@pytest.mark.parametrize("seed", range(4))
def test_a_name_is_left_out_wherever_it_stands(seed):
    page = surrounded(draw(white(840, 1188), HOUSE, width=5), surroundings.name, seed)
    assert likeness(read_sheet([view(on_sheet(page))]), "house") > 0.95


def test_rain_is_no_writing():
    rain = [line(x, 62, x - 3, 76) for x in range(20, 90, 7)]
    drawing = read_sheet([view(draw(printed_page(), [ellipse(50, 30, 45, 25), *rain], width=5))])
    assert drawing.size_mm[1] == pytest.approx(68, abs=3)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("add", [surroundings.binding, surroundings.margin])
def test_a_binding_or_a_margin_line_is_left_out(add, seed):
    page = surrounded(draw(white(600, 800), HOUSE, medium="pencil"), add, seed)
    assert likeness(read_plain(photograph(page)), "house") > 0.9


def test_a_binding_is_left_out_of_a_clean_scan():
    page = draw(white(600, 800), HOUSE)
    for y in range(15, 600, 30):
        cv2.circle(page, (150, y), 8, (30, 30, 30), cv2.FILLED)
    assert likeness(read_plain(page), "house") > 0.95


def test_a_red_margin_leaves_no_dots_where_it_crosses_the_ruling():
    page = ruled(squared=False)
    page[:, 200:202] = (110, 100, 225)
    assert likeness(read_plain(photograph(draw(page, HOUSE, size=420, medium="pencil"))), "house") > 0.9


@pytest.mark.parametrize(("medium", "width"), [("marker", 6), ("pencil", 3), ("crayon", 8)])
@pytest.mark.parametrize("curl_mm", [0, 3])
def test_ink_past_the_frame_is_read_and_the_print_is_not(medium, width, curl_mm):
    page = draw(printed_page(), HOUSE, size=660, center=MIDDLE - (0, 30), width=width, medium=medium)
    pose = sheet_pose(25, 10, 340)
    frame = Webcam(CAMERA, Conditions(curl_mm=curl_mm)).capture(page, pose)
    drawing = read_sheet([(frame, Sighting(pose, CAMERA))])
    assert drawing.size_mm == pytest.approx((159, 159), abs=8)
    assert likeness(drawing, "house") > 0.85


def test_readings_inside_and_past_the_frame_share_their_pixels():
    small = draw(printed_page(), FIGURES["envelope"], width=5)
    inside, past = (read_sheet([view(page)]) for page in (small, draw(small, [line(99, 50, 165, 50)], width=5)))
    assert past.size_mm[0] > 147 and past.ink[inside.ink].mean() > 0.9


@pytest.mark.parametrize("rgb", [(250, 200, 215), (205, 235, 190), (200, 220, 245)])
def test_pale_colouring_that_runs_off_the_picture_stays(rgb):
    page = draw(white(640, 640), [line(5, 35, 50, 2, 95, 35, 5, 35)], size=560, width=6)
    wall = cv2.rectangle(white(640, 640), (150, 240), (490, 640), rgb[::-1], cv2.FILLED)
    assert share_of(read_plain(photograph(np.minimum(page, wall))), rgb) > 0.7


def test_a_streaky_brown_trunk_that_runs_off_the_picture_is_no_arm():
    page = draw(white(640, 640), [ellipse(50, 25, 35, 25)], size=560, width=7, rgb=GREEN)
    for x in np.linspace(42, 58, 9):
        page = draw(page, [line(x, 40, x, 110)], size=560, width=16, rgb=(190, 150, 125))
    assert share_of(read_plain(photograph(page)), BROWN) > 0.5
