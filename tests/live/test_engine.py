"""One engine with every real stage, shared by two visitors."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest

from arsketch.geometry import Camera
from arsketch.live.engine import Engine
from arsketch.live.settings import Settings
from arsketch.recognition import Guess
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE, TEAPOT

TWO_VISITORS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import cv2
from arsketch.live.controls.actions import ChooseGuess, Command
from arsketch.live.engine import Engine
from arsketch.live.session import Session
from arsketch.live.settings import Settings
from arsketch.tracking import Tracker

def visit(name, last_action):
    session, frame = Session(engine, Tracker(), "paced"), cv2.imread(name + ".png")
    actions = {1: [Command.CAPTURE], 3: [last_action]}
    scenes = [session.update(frame, n / 30, actions.get(n, ())).scene for n in range(5)]
    return [scene.selected and scene.selected.label for scene in scenes]

engine = Engine(Settings())
engine.load()
with ThreadPoolExecutor(2) as visitors:
    house, teapot = visitors.map(visit, ["house", "teapot"], [Command.CLEAR, ChooseGuess(1)])
engine.close()
assert house == [None, None, "house", None, None], house
assert teapot[:4] == [None, None, "teapot", "teapot"] and teapot[4] not in (None, "teapot"), teapot
assert not {"OpenGL", "pyrender", "pyglet", "arsketch.ui.window"} & set(sys.modules)
"""


def test_two_sessions_share_an_engine_with_no_window_opengl_or_files(drawn_on, tmp_path, monkeypatch):
    for name, doodle in (("house", HOUSE), ("teapot", TEAPOT)):
        frame = Webcam(Camera.typical((640, 480))).capture(drawn_on(doodle), sheet_pose(35, distance_mm=380))
        cv2.imwrite(str(tmp_path / f"{name}.png"), frame)
    monkeypatch.setenv("ARSKETCH_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    result = subprocess.run([sys.executable, "-c", TWO_VISITORS], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["house.png", "teapot.png"]


@pytest.mark.parametrize(("probability", "shown"), [(0.002, None), (0.13, "rifle")])
def test_the_running_guess_keeps_quiet_while_nothing_is_likely(monkeypatch, probability, shown):
    monkeypatch.setattr(Engine, "recognize", lambda *_, quick: SimpleNamespace(guesses=[Guess("rifle", probability)]))
    assert Engine(Settings()).quick_guess(object()) == shown
