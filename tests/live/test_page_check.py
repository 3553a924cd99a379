"""The second opinion on a plain page, with the real tracker and network, on a simulated camera."""

import cv2
import numpy as np
import pytest

from arsketch.live.controls.actions import Command
from arsketch.live.engine import Engine
from arsketch.live.session import Session
from arsketch.live.settings import Settings
from arsketch.simulation import Webcam, desk_objects, sheet_pose
from arsketch.simulation.demo.doodles import CAT, HOUSE, TEAPOT
from arsketch.simulation.plain_pages import plain_page
from arsketch.simulation.scenery import smooth_noise
from arsketch.tracking import Tracker
from tests.live.test_plain_paper import CAMERA, drawn, shot


class Visit:
    """Counts the network's answers. With `log_odds`, those are its answers."""

    def __init__(self, log_odds=None, auto=True):
        engine, self.answers, self.time = Engine(Settings(auto=auto)), [], 0.0
        judge = engine.drawing_log_odds

        def answer(picture):
            self.answers.append(judge(picture) if log_odds is None else log_odds.pop(0))
            return self.answers[-1]

        engine.drawing_log_odds = answer
        self.session = Session(engine, Tracker(), "batch", running_guess=False)

    def finds(self, frame, seconds, *actions):
        for _ in range(round(4 * seconds)):
            self.time += 0.25
            if self.session.update(frame, self.time, actions).sighting:
                return True
            actions = ()
        return False


def test_a_row_of_things_on_lined_paper_is_found_unasked():
    page = plain_page(lined=True)
    for doodle, x in ((CAT, -85), (HOUSE, 0), (TEAPOT, 85)):
        page = drawn(doodle, page, 70, (x, 0))
    assert Visit().finds(shot(page), 1)


def test_a_tablet_that_shows_a_drawing_is_not_taken_unasked():
    tablet = cv2.copyMakeBorder(drawn(HOUSE), *[40] * 4, cv2.BORDER_CONSTANT, value=(25, 25, 25))
    assert not Visit().finds(shot(tablet, pose=sheet_pose(20, 0, 520)), 1.5)


def test_print_is_refused_and_not_asked_about_again_and_again_but_the_next_page_is():
    printout = cv2.resize(desk_objects.printout(np.random.default_rng(1))[..., :3], None, fx=8 / 3, fy=8 / 3)
    visit = Visit()
    assert not visit.finds(shot(printout, pose=sheet_pose(20, 0, 600)), 9)
    assert len(visit.answers) == 2
    assert visit.finds(shot(drawn(HOUSE)), 1.25)


def test_a_clear_drawing_waits_for_the_answer_and_gets_a_second_chance():
    visit, frame = Visit([-5, 5]), shot(drawn(HOUSE))
    assert not visit.finds(frame, 2)
    assert visit.finds(frame, 1.5)


def test_what_is_seen_only_once_is_not_judged():
    visit = Visit()
    for doodle, place in ((CAT, (-70, 30)), (HOUSE, (70, -30)), (TEAPOT, (0, 0))):
        assert not visit.finds(shot(drawn(doodle, center_mm=place)), 0.25)
    assert not visit.answers


@pytest.mark.parametrize("bgr", [(150, 182, 208), (200, 215, 225)])
def test_space_does_not_take_a_pale_bare_desk(bgr):
    grain = 1 + 0.06 * smooth_noise(np.random.default_rng(0), (6, 90), CAMERA.size)
    frame = Webcam(CAMERA, background=cv2.convertScaleAbs(grain[..., None] * bgr)).capture(None, sheet_pose(20))
    visit = Visit(auto=False)
    assert not visit.finds(frame, 1, Command.CAPTURE)
    assert visit.answers
