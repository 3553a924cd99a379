import cv2
import numpy as np
import pytest

from arsketch.drawing import read_plain
from arsketch.drawing.imageops import bounding_box
from tests.figures import FIGURES, STAR, clean, draw, ellipse, fill, likeness, line, white


def photograph(page, desk=None, seed=0):
    """RGB, of a BGR page: dim, warm, unevenly lit and noisy; askew if it lies on a desk."""
    rng = np.random.default_rng(seed)
    height, width = page.shape[:2]
    if desk:
        corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
        placed = np.float32([(0.16, 0.1), (0.87, 0.13), (0.93, 0.92), (0.07, 0.88)]) * np.float32([width, height])
        grain = cv2.resize(rng.normal(0, 14, (150, 6)), (width, height))[..., None]
        wood = np.uint8(np.clip(np.array(desk) + grain, 0, 255))
        transform = cv2.getPerspectiveTransform(corners, placed)
        page = cv2.warpPerspective(page, transform, (width, height), wood, borderMode=cv2.BORDER_TRANSPARENT)
    light = np.linspace(0.55, 0.85, width)[:, None] * (1, 0.95, 0.86)
    lit = cv2.GaussianBlur(page, (0, 0), 0.7)[..., ::-1] * light + rng.normal(0, 2, page.shape)
    return np.uint8(lit.clip(0, 255))


def ruled(squared):
    page = white(1200, 900)
    page[20::34] = page[21::34] = (225, 190, 170)
    if squared:
        page[:, 10::34] = page[:, 11::34] = (225, 190, 170)
    else:
        page[:, 100:102] = (160, 160, 240)
    return page


@pytest.mark.parametrize("name", FIGURES)
def test_the_sketch_is_normalised_as_in_the_thesis(name):
    x, y, width, height = bounding_box(read_plain(clean(name)).sketch.lines > 60)
    assert max(width, height) == pytest.approx(202, abs=3)
    assert (x + width / 2, y + height / 2) == pytest.approx((128, 128), abs=1.5)


def test_the_clean_lines_are_the_lines_drawn():
    lines = read_plain(clean("ladder")).sketch.lines > 100
    assert np.count_nonzero(np.diff(lines[:, 128].astype(int)) == 1) == 6  # rungs
    assert np.count_nonzero(np.diff(lines[32].astype(int)) == 1) == 2  # rails


@pytest.mark.parametrize("width", [1, 6, 14])
def test_the_pens_width_does_not_matter(width):
    assert likeness(read_plain(draw(white(), FIGURES["house"], width=width)), "house") > 0.9


@pytest.mark.parametrize("desk", [None, (60, 100, 150), (45, 45, 45), (170, 170, 170), (150, 90, 30)])
def test_paper_on_a_desk(desk):
    page = draw(white(1200, 900), FIGURES["house"], size=500, medium="pencil")
    assert likeness(read_plain(photograph(page, desk)), "house") > 0.8


@pytest.mark.parametrize("squared", [False, True])
@pytest.mark.parametrize("medium", ["pencil", "ballpoint"])
@pytest.mark.parametrize("desk", [None, (60, 100, 150)])
def test_lined_and_squared_paper(squared, medium, desk):
    page = draw(ruled(squared), FIGURES["snowman"], size=600, medium=medium)
    assert likeness(read_plain(photograph(page, desk)), "snowman") > 0.8


@pytest.mark.parametrize("page", [white(), ruled(False), ruled(True)], ids=["plain", "lined", "squared"])
def test_empty_paper_is_blank(page):
    assert read_plain(page) is None
    assert read_plain(photograph(page)) is None
    assert read_plain(photograph(page, (60, 100, 150))) is None


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (9, 9), (2000, 12), (40, 40)])
def test_odd_sizes_do_not_fail(shape):
    assert read_plain(white(*shape)) is None
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    drawing = read_plain(noise)
    assert drawing is None or drawing.sketch.lines.shape == (256, 256)


def test_a_drawing_cropped_to_its_own_edges_is_whole():
    for name in ("house", "envelope", "ladder"):
        picture = clean(name)
        x, y, width, height = bounding_box(picture[..., 0] < 200)
        assert likeness(read_plain(picture[y : y + height, x : x + width].copy()), name) > 0.95


@pytest.mark.parametrize("rgb", [(250, 215, 20), (60, 40, 150)])
def test_broad_felt_pen_out_of_focus_is_ink(rgb):
    page = cv2.GaussianBlur(draw(white(640, 640), STAR, size=480, width=45, rgb=rgb), (0, 0), 6)
    assert read_plain(photograph(page)).size_mm[0] > 120


def test_chalk_on_a_board():
    board = 255 - np.uint8(draw(white(700, 900), FIGURES["house"], width=6) * 0.75)
    assert likeness(read_plain(photograph(board)), "house") > 0.9


@pytest.mark.parametrize("scanned", [False, True])
def test_a_small_drawing_in_the_corner_of_a_large_scan(scanned):
    page = white(3500, 2480)
    page[60:360, 60:360] = draw(white(300, 300), FIGURES["house"], size=230, width=2)
    if scanned:
        page = cv2.subtract(page, np.random.default_rng(0).integers(8, 15, page.shape, np.uint8))
    assert likeness(read_plain(page), "house") > 0.95


def test_faint_thin_legs_stay_on_a_coloured_in_body():
    page = fill(white(900, 900), ellipse(50, 35, 35, 35), (50, 110, 220), size=800)
    page = draw(page, [line(40, 68, 35, 100), line(60, 68, 65, 100)], size=800, width=1.5, medium="pencil")
    legs = read_plain(photograph(page)).sketch.lines[185:212] > 100
    assert legs[:, :128].any(axis=1).all() and legs[:, 128:].any(axis=1).all()
