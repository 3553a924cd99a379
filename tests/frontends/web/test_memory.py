"""Python seldom collects cycles in a large program, so what a visitor leaves behind must go without that."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from arsketch.frontends.web.visitor import Visitor
from arsketch.geometry import Camera
from arsketch.live.controls.actions import Command
from arsketch.live.engine import Engine
from arsketch.live.session import Session
from arsketch.live.settings import Settings
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from arsketch.tracking import Tracker


@pytest.fixture
def no_cycle_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("waits_for_the_model", [True, False])
def test_a_visitor_who_has_left_is_freed_at_once(drawn_on, no_cycle_collector, waits_for_the_model):
    engine = Engine(Settings(recognizer="net"))
    engine.load()
    frame = Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(30, distance_mm=380))
    visitor = Visitor(
        Session(engine, Tracker(), "batch", running_guess=False), None, SimpleNamespace(call=lambda _: [])
    )
    visitor.act(Command.CAPTURE)
    visitor.step(frame, 0)
    left_behind = [weakref.ref(visitor.session)]
    if waits_for_the_model:
        visitor.step(frame, 0.1)
        left_behind.append(weakref.ref(visitor.session.scene.selected.drawing.marks))
    visitor.leave()
    del visitor
    engine.close()
    assert not any(reference() for reference in left_behind)
