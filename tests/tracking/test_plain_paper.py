"""Plain pages, against the simulator's truth. Errors are at the corners of the middle two thirds of the page."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch.geometry import Camera, Sighting
from arsketch.simulation import Conditions, Hand, Webcam, plain_page, printed_page, sheet_pose
from arsketch.simulation import desk_objects as things
from arsketch.simulation.clutter import cluttered_desk
from arsketch.tracking import Tracker
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.page import Page
from arsketch.tracking.prior import StatePrior
from benchmarks.plain_paper import area_of
from benchmarks.scenes import make_scene
from tests.figures import FIGURES, draw

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

CAMERA = Camera.pinhole((640, 480), 640)
A4, LETTER = (297.0, 210.0), (279.4, 215.9)
STEADY = Conditions(focus_hunt_px=0)
WHITE_DESK = np.full((4, 4, 3), 255, np.uint8)


def drawn(name="house", size_mm=A4, **paper):
    return draw(plain_page(size_mm, 2, **paper), FIGURES[name], size=1.3 * min(size_mm))


HOUSE, SNOWMAN = drawn(), drawn("snowman")


class Desk:
    """A webcam and a tracker, a frame at a time."""

    def __init__(self, camera_file=None, conditions=STEADY):
        self.tracker, self.webcam, self.time = Tracker(camera_file), Webcam(CAMERA, conditions, seed=1), 0.0

    def show(self, page, pose, seconds=1 / 30, **more):
        self.time += seconds
        self.frame = self.webcam.capture(page, pose, self.time, px_per_mm=2, **more)
        return self.tracker.update(self.frame, self.time)

    def lock(self, page, pose, asked=True, **more):
        assert self.show(page, pose, **more) is None
        return self.tracker.find_page(self.frame, self.time, asked)

    def whiten(self):
        self.webcam = Webcam(CAMERA, STEADY, 1, WHITE_DESK)


def error(seen, pose, size_mm=A4):
    return np.linalg.norm(area_of(seen) - area_of(Sighting(pose, CAMERA, page_mm=size_mm)), axis=1).max()


@pytest.mark.parametrize("camera_file", [None, CAMERA])
@pytest.mark.parametrize(
    ("size_mm", "paper", "distance", "expected_mm"),
    [
        (A4, {}, 480, A4),
        (LETTER[::-1], {"lined": True, "rgb": (255, 248, 225)}, 560, LETTER[::-1]),
        ((148, 210), {"spiral": True}, 420, A4[::-1]),
        ((76, 76), {"rgb": (255, 240, 130)}, 220, (249.7, 249.7)),
        ((240, 150), {}, 420, (315.9, 197.4)),
    ],
)
def test_each_kind_of_page_is_found_unasked_with_its_proportions(size_mm, paper, distance, expected_mm, camera_file):
    pose = sheet_pose(35, 5, distance, turn_deg=20)
    seen = Desk(camera_file).lock(drawn("house", size_mm, **paper), pose, asked=False)
    assert seen.page_mm == pytest.approx(expected_mm, rel=0.015)
    assert error(seen, pose, size_mm) < 2
    assert seen.pose.rotation[:, 2] @ pose.rotation[:, 2] > np.cos(np.radians(4))


def test_of_an_open_sketchbook_the_page_with_the_drawing_is_taken():
    spread = np.hstack([plain_page((148, 210), 2, spiral=True)[:, ::-1], drawn("house", (148, 210), spiral=True)])
    pose = sheet_pose(25, 0, 480, turn_deg=10)
    seen = Desk().lock(spread, pose, asked=False)
    center = seen.camera.project(np.zeros((1, 3)), seen.pose)
    assert np.linalg.norm(center - CAMERA.project(np.array([[78.0, 0, 0]]), pose)) < 6


def test_it_is_followed_with_fingers_on_its_edges_and_a_corner_out_of_view():
    def motion(time):
        return sheet_pose(15 + 25 * time, 0, 460, turn_deg=40 * time, offset_mm=(170 * time, 90 * time))

    desk, hands = Desk(), [Hand((-125, -20), -150), Hand((125, -20), -30)]
    desk.lock(HOUSE, motion, hands=hands)
    assert max(error(desk.show(HOUSE, motion, hands=hands), motion(desk.time)) for _ in range(20)) < 2
    assert CAMERA.project(np.array([[148.0, -105, 0]]), motion(desk.time))[0, 0] > 640


@pytest.mark.parametrize("curl_mm", [-7, 0, 7])
def test_the_pose_of_a_curled_page_is_that_of_its_middle(curl_mm):
    desk, pose = Desk(conditions=replace(STEADY, curl_mm=curl_mm)), sheet_pose(35, 5, 480, turn_deg=20)
    desk.lock(HOUSE, pose)
    assert max(error(desk.show(HOUSE, pose), pose) for _ in range(2)) < 1.2


@pytest.mark.parametrize("seed", [21, 54, 62, 301])
def test_two_flat_hands_that_hide_a_whole_side_do_not_tilt_the_page(seed):
    scene = make_scene("hand", seed)
    seen = Tracker().find_page(next(scene.frames(1, draw(plain_page(), FIGURES["house"], size=500))), 0)
    assert seen.pose.rotation[:, 2] @ scene.motion(0).rotation[:, 2] > np.cos(np.radians(12))


def test_it_does_not_tremble_at_rest():
    desk, pose = Desk(), sheet_pose(40, 0, 480, turn_deg=10)
    desk.lock(HOUSE, pose)
    corners = np.array([area_of(desk.show(HOUSE, pose)) for _ in range(24)])[8:]
    assert np.sqrt(np.square(np.diff(corners, axis=0)).sum(axis=2).mean()) < 0.05


def test_on_a_white_desk_the_drawing_alone_is_followed_and_new_strokes_cause_no_drift():
    def motion(time):
        return sheet_pose(25 + 8 * np.sin(time), 0, 460, turn_deg=8 * time, offset_mm=(25 * np.sin(time), 0))

    desk, page = Desk(), HOUSE
    desk.lock(page, motion)
    desk.whiten()
    errors = []
    for number in range(36):
        if number % 6 == 5:
            page = draw(page, FIGURES["sun"], size=110, center=(60 + 14 * number, 110 + 6 * number))
        errors.append(error(desk.show(page, motion, seconds=0.1), motion(desk.time)))
    assert max(errors) < 2.5


@pytest.mark.parametrize(("turn", "white_desk"), [(10, False), (100, False), (200, False), (60, True)])
def test_a_page_that_returns_has_its_old_frame_and_another_is_not_taken_for_it(turn, white_desk):
    desk, pose = Desk(), sheet_pose(20, 0, 560, turn_deg=turn, offset_mm=(30, 0))
    first = desk.lock(HOUSE, sheet_pose(30, 0, 480))
    if white_desk:
        desk.whiten()
    assert [desk.show(None, pose, seconds=0.2) for _ in range(3)][-1] is None
    assert not any(desk.show(SNOWMAN, pose, seconds=0.5) for _ in range(2))
    again = desk.show(HOUSE, pose, seconds=0.5)
    assert error(again, pose) < 3
    assert again.page_id == first.page_id


@pytest.mark.parametrize("lined", [False, True])
def test_a_page_that_is_swapped_on_the_spot_is_let_go(lined):
    desk, pose = Desk(), sheet_pose(30, 0, 480)
    first, other = desk.lock(drawn(lined=lined), pose), drawn("snowman", lined=lined)
    assert [desk.show(other, pose, seconds=0.15) for _ in range(9)][-1] is None
    assert desk.tracker.find_page(desk.frame, desk.time).page_id != first.page_id


def test_proportions_that_one_view_leaves_open_are_learned_as_the_page_turns():
    def motion(time):
        return sheet_pose(45, 0, 520, turn_deg=25 * max(time - 0.1, 0))

    desk, page = Desk(), drawn("house", (270, 220))
    desk.lock(page, motion)
    seen = [desk.show(page, motion, seconds=0.08) for _ in range(26)][-1]
    assert seen.page_mm[0] / seen.page_mm[1] == pytest.approx(270 / 220, rel=0.015)
    assert seen.camera.matrix[0, 0] == pytest.approx(640, rel=0.05)


def test_turning_the_page_turns_its_frame_as_rot90_turns_its_picture():
    desk, pose = Desk(), sheet_pose(30, 0, 480)
    before = desk.lock(HOUSE, pose)
    desk.tracker.turn_page(1)
    after = desk.show(HOUSE, pose)
    assert after.page_mm == A4[::-1]
    assert np.abs(area_of(after) - np.roll(area_of(before), -1, axis=0)).max() < 1


def test_a_page_that_overflows_the_picture_faces_the_camera_but_only_when_asked():
    desk, page, pose = Desk(), draw(plain_page(A4, 2), FIGURES["house"], size=200), sheet_pose(0, 0, 220)
    assert desk.lock(page, pose, asked=False) is None
    seen = desk.lock(page, pose)
    assert seen.pose.rotation[2, 2] < -0.999
    assert np.abs(seen.camera.project(np.zeros((1, 3)), seen.pose) - (320, 240)).max() < 8


def test_the_marker_sheet_wins_when_it_appears():
    desk, pose, beside = Desk(), sheet_pose(0, 0, 720, offset_mm=(-170, 0)), sheet_pose(0, 0, 720, offset_mm=(170, 0))
    assert desk.lock(HOUSE, pose).page_mm
    others = [(printed_page(px_per_mm=2), beside)]
    seen = [desk.show(HOUSE, pose, seconds=0.1, others=others) for _ in range(5)]
    assert all(one.page_mm is None and one.pose.tvec[0] > 0 for one in seen[2:])
    assert desk.tracker.find_page(desk.frame, desk.time) is None


@pytest.mark.parametrize("blur_px", [0.8, 3.5])
@pytest.mark.parametrize("hidden", [np.s_[:, :330], np.s_[:250], np.s_[:, 90:]])
def test_a_half_hidden_marker_sheet_is_not_plain_paper(hidden, blur_px):
    sheet = draw(printed_page(px_per_mm=2), FIGURES["house"], size=220)
    sheet[hidden] = HOUSE[hidden]
    desk = Desk(conditions=replace(STEADY, blur_px=blur_px))
    desk.show(sheet, sheet_pose(25, 0, 480))
    assert desk.tracker.find_page(desk.frame, desk.time) is None


@pytest.mark.parametrize("page", [None, plain_page(A4, 2), plain_page(A4, 2, lined=True, spiral=True)])
def test_a_bare_desk_or_a_blank_page_is_not_taken_even_when_asked(page):
    assert Desk().lock(page, sheet_pose(25, 0, 480)) is None


@pytest.mark.parametrize("thing", [things.screen, things.book, things.window, things.blank_page, things.printout])
def test_nothing_else_that_is_square_is_taken_unasked(thing):
    for seed in range(6):
        picture = cv2.resize(thing(np.random.default_rng(seed))[..., :3], None, fx=4 / 3, fy=4 / 3)
        assert Desk().lock(picture, sheet_pose(20, 0, 560, turn_deg=5), asked=False) is None


def test_a_drawing_is_found_among_clutter():
    desk, pose = Desk(), sheet_pose(20, 0, 520, turn_deg=-10)
    desk.webcam = Webcam(CAMERA, STEADY, 1, cluttered_desk(CAMERA, np.random.default_rng(3), in_front=False)[0])
    assert desk.lock(None, pose, asked=False) is None
    assert error(desk.lock(HOUSE, pose, asked=False), pose) < 2


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 40), (240, 320)])
def test_odd_frames_hold_no_page(shape):
    noise = np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)
    for frame in (noise * 0, noise * 0 + 255):
        assert Tracker().find_page(frame, 0) is None
    assert Tracker().find_page(noise, 0, asked=False) is None


def test_the_pages_jacobian_matches_finite_differences():
    page, pose = Page(np.array(A4), np.ones(4, bool)), sheet_pose(35, 20)
    state = np.concatenate([pose.rvec, pose.tvec, np.zeros(6), [0.2, 0.01, -0.02, -0.05, 0.02, 0.02, 1, -1, 2, 0.1]])
    context = FrameContext(WHITE_DESK, False, CAMERA, StatePrior(lens_is_known=False).anywhere())
    projection = page.project(context, state)
    for part, step in enumerate(1e-6 * np.eye(len(state))):
        slope = (page.project(context, state + step).pixels - projection.pixels) / 1e-6
        expected = (projection.jacobian[:, None, :, part] @ projection.axes)[:, 0]
        assert np.abs(slope - expected).max() <= 0.02 * np.abs(slope).max() + 1e-6
