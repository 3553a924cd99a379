"""The app on paper with no markers, with every real stage, on a simulated camera."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch import App, Settings
from arsketch.drawing import read_sheet
from arsketch.drawing.reframing import reframed, turned
from arsketch.geometry import Camera, Sighting
from arsketch.labels.phrases import Phrase
from arsketch.live.auto_capture.change_detection import take_snapshot
from arsketch.live.auto_capture.trigger import AutoTrigger, Cue, TriggerEvent
from arsketch.scene import Result, Scene
from arsketch.simulation import Hand, Webcam, sheet_pose
from arsketch.simulation.demo.doodles import CAT, HOUSE, TEAPOT, Doodle, pen
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.simulation.pens import USUAL_RGB
from arsketch.simulation.plain_pages import plain_page
from tests.live.scripted import Named

CAMERA = Camera.typical((800, 600))
DESK = sheet_pose(25, distance_mm=400)
A4, PLACE = (297, 210), (60, 30)


def drawn(doodle, page=None, size_mm=100, center_mm=PLACE):
    doodle = Doodle(doodle.lines, pen("marker", USUAL_RGB["marker"]), ())
    animation = DrawingAnimation(plain_page() if page is None else page, 4, doodle.layers(size_mm, center_mm))
    animation.draw_until(1)
    return animation.page


def shot(page, *hands, pose=DESK):
    return Webcam(CAMERA).capture(page, pose, hands=hands, px_per_mm=4)


def read(page, *hands, pose=DESK):
    page_mm = (page.shape[1] / 4, page.shape[0] / 4)
    return read_sheet([(shot(page, *hands, pose=pose), Sighting(pose, CAMERA, page_mm=page_mm))])


@pytest.fixture
def start():
    """Makes an app. What it returns shows a frame for some tenths of a second, and returns the last step."""
    apps, ticks = [], itertools.count(1)

    def start(**settings):
        apps.append(app := App(Settings(recognizer="net", **settings), timing="batch", running_guess=False))

        def show(frame, count, *keys):
            steps = [app.step(frame, 0.1 * next(ticks), () if n else keys) for n in range(count)]
            show.appeared = [step.label for step in steps if step.appeared]
            return steps[-1]

        return show

    yield start
    for app in apps:
        app.close()


@pytest.mark.parametrize(
    "page",
    [plain_page((210, 297)), plain_page(rgb=(255, 200, 215)), plain_page(lined=True), plain_page(spiral=True)],
    ids=["portrait", "tinted", "lined", "bound"],
)
def test_only_the_drawing_is_ink_with_fingers_on_the_edge_and_a_corner_out_of_view(page):
    place, pose = (30, 45), sheet_pose(20, 25, 380, offset_mm=(-70, 30))
    fingers = Hand((25 - page.shape[1] / 8, -30), arm_deg=180)
    expected, drawing = (
        read(drawn(HOUSE, center_mm=place)),
        read(drawn(HOUSE, page, center_mm=place), fingers, pose=pose),
    )
    assert drawing.center_mm == pytest.approx(place, abs=2) and drawing.size_mm == pytest.approx(
        expected.size_mm, abs=3
    )
    assert read(page, fingers, pose=pose) is None


def test_a_drawing_is_carried_over_to_a_turned_or_stretched_frame():
    page = drawn(HOUSE)
    drawing = read(page)
    carried, direct = turned(drawing, 1), read(np.rot90(page).copy(), pose=sheet_pose(25, 0, 400, turn_deg=-90))
    assert carried.center_mm == pytest.approx(direct.center_mm, abs=1) and carried.camera_turns == direct.camera_turns
    assert (carried.ink & direct.ink).sum() > 0.8 * direct.ink.sum()
    letter = Sighting(DESK, CAMERA, page_mm=(279, 216))
    carried, direct = reframed(drawing, letter), read(cv2.resize(page, (4 * 279, 4 * 216)))
    assert carried.center_mm == pytest.approx(direct.center_mm, abs=1) and carried.ink.shape == direct.ink.shape
    assert reframed(drawing, Sighting(DESK, CAMERA, page_mm=A4)) is drawing

    scene = Scene()
    before = scene.add(Result(drawing, None, "house", Named()), 0)
    scene.reframe(letter)
    assert scene.objects[0].center_mm == carried.center_mm and scene.objects[0].animator is before.animator


@pytest.mark.parametrize("turn_deg", [90, 180])
def test_space_gives_a_model_and_the_frame_s_y_is_the_drawing_s_up(start, turn_deg):
    show, pose = start(), sheet_pose(25, 0, 450, turn_deg=turn_deg)
    frame = shot(drawn(HOUSE), pose=pose)
    assert show(frame, 3).screen.prompt.title == Phrase.SHOW_ANY_AND_PRESS
    step = show(frame, 2, "space")
    assert step.appeared and step.label == "house"
    assert step.record(0)["objects"][0]["center_mm"] == pytest.approx(PLACE, abs=4)
    assert np.abs(step.sighting.pose.rotation - pose.rotation).max() < 0.05
    assert show(frame, 3, "space").objects == step.objects


@pytest.mark.parametrize(("turn_deg", "auto"), [(180, False), (0, True)])
def test_a_model_stays_on_its_drawing_when_a_hidden_end_of_the_page_comes_into_view(start, turn_deg, auto):
    show, pose, page = start(auto=auto), sheet_pose(25, 0, 450, turn_deg=turn_deg), drawn(HOUSE)
    before = show(shot(page, Hand((-135, 290)), pose=pose), 2, "space")
    after = show(shot(page, pose=pose), 14)
    assert before.objects[0].center_mm != pytest.approx(PLACE, abs=8) and not show.appeared
    assert after.sighting.page_id == before.sighting.page_id
    assert after.objects[0].center_mm == pytest.approx(PLACE, abs=4)
    assert after.objects[0].drawing.size_mm == pytest.approx(read(drawn(HOUSE)).size_mm, abs=3)
    ink = after.objects[0].drawing.ink
    assert (ink & read(drawn(HOUSE)).ink).sum() > 0.7 * ink.sum()


def test_models_stand_only_on_their_own_page(start, drawn_on):
    show, house, desk = start(), shot(drawn(HOUSE)), shot(None)
    assert show(desk, 8, "space").screen.prompt.title == Phrase.SHOW_ANY_NOW
    assert show(house, 12).label == "house"
    assert show(desk, 6).sighting is None
    assert show(house, 3).sighting.page_mm == A4 and not show.appeared
    step = show(shot(drawn_on(CAT)), 5)
    assert step.sighting.page_mm is None and step.label is None
    assert show(house, 6).label == "house"
    teapot = shot(drawn(TEAPOT, center_mm=(-40, -20)))
    assert show(teapot, 14).sighting is None
    assert [one.label for one in show(teapot, 3, "space").objects] == ["teapot"]


def test_hands_free_a_turned_page_fires_once_and_a_blank_one_never(start):
    show, pose = start(auto=True), sheet_pose(25, 0, 450, turn_deg=90)
    assert show(shot(plain_page(), pose=pose), 12).sighting is None
    step = show(shot(drawn(HOUSE), pose=pose), 40)
    assert show.appeared == ["house"] and step.label == "house"
    assert show(shot(None), 22).label is None


def test_the_trigger_waits_for_a_hand_but_not_for_fingers_that_hold_the_page():
    page, sighting = drawn(HOUSE), Sighting(DESK, CAMERA, page_mm=A4)

    def watch(*hands):
        trigger, frame = AutoTrigger(), shot(page, *hands)
        events = [trigger.watch(frame, replace(sighting), 0.2 * tick) for tick in range(9)]
        return TriggerEvent.FINISHED in events, trigger.cue

    assert watch(Hand((20, 0))) == (False, Cue.LIFT_HAND)
    assert watch(Hand((-118, -20), arm_deg=180), Hand((118, -50), arm_deg=0))[0]


@pytest.mark.parametrize("skin_rgb", [(226, 172, 142), (120, 80, 55)])
def test_a_hand_on_yellow_paper_is_no_ink_and_colouring_at_the_edge_is_no_hand(skin_rgb):
    page = drawn(HOUSE, plain_page(rgb=(255, 240, 140)), center_mm=(-40, 0))
    assert not read(page, Hand((50, 0), -40, skin_rgb)).marks.ink[:, 550:].any()
    page[:260, :300] = (30, 45, 80)  # brown felt pen
    assert not take_snapshot(shot(page), Sighting(DESK, CAMERA, page_mm=A4)).hidden[:100].any()


def test_a_press_that_took_something_else_for_a_page_still_counts_for_the_marker_sheet(start, drawn_on):
    show = start(only=("house",))
    assert show(shot(drawn(CAT)), 3, "space").label == "drawing"
    assert show(shot(drawn_on(HOUSE)), 12).label == "house"


def test_a_hand_hides_a_model_on_a_tall_page_and_the_desk_does_not(start):
    show, pose = start(stay=True), sheet_pose(35, distance_mm=450)
    page = drawn(HOUSE, plain_page((210, 297), rgb=(255, 240, 170)), center_mm=(20, 70))
    bare, covered = shot(page, pose=pose), shot(page, Hand((20, 110)), pose=pose)
    standing = show(bare, 15, "space")
    top = standing.objects[0].animator.posed.box(standing.sighting).astype(int)[1]
    x, y = CAMERA.project(np.array([(20, 70, 0)]), pose)[0].astype(int)

    def model_share(step, frame, rows, columns):
        return (cv2.absdiff(step.picture, frame)[rows, columns].max(axis=2) > 25).mean()

    middle, upper = np.s_[y - 8 : y + 8, x - 15 : x + 15], np.s_[top + 25 : top + 45, x - 10 : x + 10]
    assert model_share(standing, bare, *middle) > 0.6
    assert model_share(standing, bare, *upper) > 0.6
    assert model_share(show(covered, 3), covered, *middle) < 0.1
