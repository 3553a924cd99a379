"""`--auto` and `--booth` with every real stage, on a simulated camera."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch import App, Settings
from arsketch.geometry import Camera, Sighting
from arsketch.labels.translation import Phrase
from arsketch.live.auto_capture.trigger import AutoTrigger, TriggerEvent
from arsketch.simulation import Conditions, Hand, Webcam, sheet_pose
from arsketch.simulation.demo.doodles import AIRPLANE, CAT, HOUSE, MONSTER, TEAPOT, pen
from arsketch.simulation.demo.drawing_animation import draw_pen
from arsketch.simulation.demo.paths import parse_strokes
from arsketch.simulation.pens import lay_ink
from benchmarks.booth import serve
from benchmarks.visitors import Queue

CAMERA = Camera.typical((640, 480))
DESK = sheet_pose(30, distance_mm=380)


def shot(page, *hands, pose=DESK, **conditions):
    return Webcam(CAMERA, replace(Conditions(), **conditions)).capture(page, pose, hands=hands)


@pytest.fixture
def booth():
    """Shows a frame for some seconds, and returns the labels that appeared meanwhile."""
    with App(Settings(booth=True), timing="batch", running_guess=False) as app:
        ticks = itertools.count(1)

        def show(frame, seconds, keys=()):
            steps = [app.step(frame, 0.2 * next(ticks), () if n else keys) for n in range(round(5 * seconds))]
            show.screen, show.label = steps[-1].screen, steps[-1].label
            return [step.label for step in steps if step.appeared]

        yield show


def test_in_a_small_queue_each_drawing_triggers_once_and_no_empty_sheet_does():
    pictures = [parse_strokes(doodle.lines) for doodle in (CAT, TEAPOT, MONSTER, AIRPLANE, HOUSE)]
    tally = serve(Queue(pictures, empty_sheets=2, seed=7, size=(640, 360)))
    assert not any(tally.faults.values()), tally.faults
    assert list(tally.triggers.values()) == [1] * 6 and max(tally.waits_s) < 2.5


def test_a_visit_from_the_invitation_to_the_next(booth, drawn_on):
    desk, house = shot(None), shot(drawn_on(HOUSE))
    assert booth(desk, 1) == [] and booth.screen.invitation.title == Phrase.INVITE
    assert booth(shot(drawn_on(None)), 2) == [] and booth.screen.prompt.title == Phrase.DRAW_PICTURE
    assert booth(shot(drawn_on(HOUSE), Hand((20, 0))), 4) == [] and booth.screen.prompt.title == Phrase.LIFT_HAND
    assert booth(house, 0.6) == [] and booth.screen.prompt.title == Phrase.HOLD
    assert booth(house, 1) == ["house"]
    assert booth(desk, 1) + booth(house, 2) == [] and booth.label == "house"  # someone was in the way
    assert booth(desk, 2.6) == [] and booth.label is None and booth.screen.invitation.title == Phrase.INVITE_NEXT
    assert booth(house, 2) == ["house"]


def test_a_name_in_the_corner_is_no_new_drawing_and_a_swapped_sheet_drops_the_model(booth, drawn_on):
    signed = cv2.putText(drawn_on(HOUSE, size_mm=70).copy(), "Ann", (840, 665), 0, 1.5, (30, 30, 30), 4)
    assert booth(shot(drawn_on(HOUSE, size_mm=70)), 2) + booth(shot(signed), 2) == ["house"]
    assert booth(shot(drawn_on(None)), 0.6) == [] and booth.label is None


@pytest.mark.parametrize("inside_mm", [8, 16, 24, 40])
def test_a_pen_that_reaches_in_and_is_taken_away_is_no_change(drawn_on, inside_mm):
    bare = shot(drawn_on(HOUSE, size_mm=60))
    draw_pen(with_pen := bare.copy(), CAMERA, DESK, pen("crayon", (50, 160, 70)), np.array([55, inside_mm - 64, 0]))
    trigger, frames = AutoTrigger(), [bare] * 10 + [with_pen] * 10 + [bare] * 10
    events = [trigger.watch(frame, Sighting(DESK, CAMERA), 0.2 * number) for number, frame in enumerate(frames)]
    assert list(filter(None, events)) == [TriggerEvent.FINISHED]


def test_rubbing_out_one_thing_asks_for_another_look_and_the_others_do_not_go(drawn_on):
    places = {HOUSE: (-55, -25), CAT: (55, -25), AIRPLANE: (0, 35)}
    house, cat, airplane = (drawn_on(doodle, size_mm=55, center_mm=place) for doodle, place in places.items())
    trigger, ticks = AutoTrigger(), itertools.count(1)

    def events(*pages):
        frame = shot(np.min(pages, axis=0))
        return [event for _ in range(12) if (event := trigger.watch(frame, Sighting(DESK, CAMERA), 0.2 * next(ticks)))]

    assert events(house, cat, airplane) == events(house, airplane) == events(airplane) == [TriggerEvent.FINISHED]
    assert events(cat) == [TriggerEvent.GONE, TriggerEvent.FINISHED]


def test_a_visitor_who_touches_the_model_makes_it_react_and_the_help_stays(booth, drawn_on, monkeypatch):
    reactions = []
    monkeypatch.setattr("arsketch.animation.Animator.react", lambda self, time: reactions.append(time))
    assert booth(shot(drawn_on(HOUSE)), 3) == ["house"] and not reactions
    booth(shot(drawn_on(HOUSE), Hand((0, 50))), 1, ["h"])
    assert len(reactions) == 1 and booth.screen.help


def test_a_drawing_that_space_has_named_does_not_trigger_again(booth, drawn_on):
    assert booth(shot(drawn_on(TEAPOT)), 3, ["space"]) == ["teapot"]


def test_what_only_looks_like_a_hand_is_waited_out(booth, drawn_on):
    page = drawn_on(HOUSE).copy()
    page[300:460, :330] = (60, 90, 200)  # a sticker across the markers
    assert booth(shot(page), 7) == [] and booth(shot(page), 2) == ["house"]


@pytest.mark.parametrize("gray", [245, 150])
def test_a_glove_is_a_hand_and_no_drawing(booth, drawn_on, gray):
    glove = Hand((10, 10), -70, (gray,) * 3)
    assert booth(shot(drawn_on(None), glove), 10) == []
    assert booth(shot(drawn_on(HOUSE), Hand((55, -20), -40, (gray,) * 3)), 3) == []
    assert booth(shot(drawn_on(HOUSE)), 2) == ["house"]


def test_an_eraser_on_an_empty_sheet_is_no_drawing(booth, drawn_on):
    page = cv2.rectangle(drawn_on(None).copy(), (480, 380), (700, 470), (170, 150, 240), cv2.FILLED)
    assert booth(shot(page), 3) == [] and booth.screen.prompt.title == Phrase.DRAW_PICTURE
    assert len(booth(shot(page), 1, ["space"])) == 1  # so it is a ruled block after all


def test_a_sky_and_meadow_that_reach_the_markers_are_no_hand(booth, drawn_on):
    page = drawn_on(HOUSE, size_mm=80)
    for rows, rgb in ((np.s_[60:240], (90, 150, 230)), (np.s_[620:780], (60, 170, 60))):
        band = np.zeros(page.shape[:2], np.float32)
        band[rows, 170:1020] = 0.8
        page = lay_ink(page, band, "crayon", rgb)
    assert booth(shot(page), 2) == ["house"]


def test_of_two_sheets_it_takes_the_drawn_one_and_returns_once_the_blank_is_drawn_on(booth, drawn_on):
    webcam = Webcam(Camera.typical((960, 540)))
    near, far = sheet_pose(15, 0, 520, offset_mm=(-155, 0)), sheet_pose(15, 0, 560, offset_mm=(165, 0))
    assert booth(webcam.capture(drawn_on(None), near), 1) == []
    assert booth(webcam.capture(drawn_on(None), near, others=[(drawn_on(HOUSE), far)]), 4) == ["house"]
    assert booth(webcam.capture(drawn_on(TEAPOT), near, others=[(drawn_on(HOUSE), far)]), 6) == ["teapot"]


def test_it_asks_for_the_whole_drawing_and_reads_a_mirrored_camera(booth, drawn_on):
    aside = sheet_pose(0, distance_mm=380, offset_mm=(190, 0))
    assert booth(shot(drawn_on(HOUSE), pose=aside, mirrored=True), 2) == []
    assert booth.screen.prompt.title == Phrase.SHOW_ALL
    assert booth(shot(drawn_on(HOUSE), mirrored=True), 2) == ["house"]


@pytest.mark.parametrize(
    ("broken", "words", "label"),
    [
        ("arsketch.recognition.Recognizer.recognize", "did not work", None),
        ("arsketch.models.ModelLibrary.find", "would not load", "house"),
        ("arsketch.rendering.compositor.start_models", "cannot be drawn", None),
    ],
)
def test_a_failure_is_told_once_and_the_next_visitor_is_served(booth, drawn_on, capsys, broken, words, label):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(broken, lambda *arguments, **options: np.zeros(0)[1])
        booth(shot(drawn_on(HOUSE)), 4)
    assert booth.screen.notice == ("That did not work. Ask a grown-up for help.", True) and booth.label == label
    assert capsys.readouterr().err.count(words) == 1
    assert booth(shot(drawn_on(TEAPOT)), 2) == ["teapot"]
