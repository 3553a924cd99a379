"""Every Python example in the README and docs/ runs as it is printed, among the files that it names."""

import re
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import arsketch
from arsketch.calibration import write_camera
from arsketch.geometry import Camera
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE, TEAPOT
from tests.live.support import write_video

ROOT = Path(__file__).parents[1]
CAMERA = Camera.typical((640, 480))
EXAMPLES = [
    pytest.param(page.name, code, id=f"{page.name}-{number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1)
]


@pytest.fixture
def frame(drawn_on):
    return Webcam(CAMERA).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=380))


@pytest.fixture
def printed(frame, drawn_on, tmp_path, monkeypatch):
    """Furnishes the current folder, and stands in for a webcam and a window. Q is pressed once something is printed."""
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("photo.jpg", frame)
    write_video("film.avi", [frame] * 5)
    write_camera(tmp_path / "camera.yml", CAMERA)
    for name, doodle in (("house", HOUSE), ("teapot", TEAPOT)):
        Path("drawings", name).mkdir(parents=True)
        for size in (80, 90, 100, 110):
            cv2.imwrite(f"drawings/{name}/{size}.png", drawn_on(doodle, size_mm=size)[170:670:2, 330:860:2])

    printed, deadline, open_video = [], time.monotonic() + 90, cv2.VideoCapture
    webcam = SimpleNamespace(read=lambda: time.sleep(0.1) or (True, frame if time.monotonic() < deadline else None))
    monkeypatch.setattr(cv2, "VideoCapture", lambda source: webcam if source == 0 else open_video(source))
    monkeypatch.setattr(cv2, "imshow", lambda title, picture: None)
    monkeypatch.setattr(cv2, "waitKeyEx", lambda ms: ord("q") if printed else -1)
    return printed


@pytest.mark.parametrize(("page", "code"), EXAMPLES)
def test_an_example_runs(page, code, frame, printed, tmp_path):
    # docs/tracking.md describes these variables in its comments.
    given = (
        {"frame": frame, "photo": frame, "seconds": 0.0, "points_mm": np.zeros((1, 3))} if "tracking" in page else {}
    )
    exec(compile(code, page, "exec"), given | {"print": lambda *words: printed.append(" ".join(map(str, words)))})
    assert printed or "print(" not in code
    if page == "api.md" and ".label" in code:
        assert "house" in str(printed) or (tmp_path / "house.jpg").exists()
    if page == "api.md" and "Renderer" in code:
        (drawn,) = {*tmp_path.glob("*.jpg")} - {tmp_path / "photo.jpg"}
        assert (cv2.absdiff(cv2.imread(str(drawn)), frame).max(axis=2) > 60).mean() > 0.01


def test_the_first_picture_does_not_wait_for_the_slow_libraries():
    slow = "{'scipy', 'sklearn', 'onnxruntime', 'trimesh', 'OpenGL', 'numba'}"
    code = f"import sys; from arsketch import App; sys.exit(' '.join({slow} & set(sys.modules)) or None)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stderr == ""


def test_importing_the_package_loads_nothing_heavy_and_every_name_is_there():
    code = "import sys, arsketch; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
    assert all(callable(getattr(arsketch, name)) for name in dir(arsketch)) and not hasattr(arsketch, "nothing")
