import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from arsketch.geometry import Camera
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from benchmarks.web_clients import ON_LOOPBACK, running_server


@pytest.fixture(scope="session")
def start_server():
    """With the small recogniser. It runs in `folder`, where its files and its messages go."""

    @contextmanager
    def start(folder, *options, port=0):
        env = os.environ | {"ARSKETCH_DATA": str(folder), "PYTHONPATH": str(Path(__file__).parents[3])}
        program = ("-c", ON_LOOPBACK) if "--lan" in options else ("-m", "arsketch")
        with (
            (folder / "messages.txt").open("a") as stderr,
            running_server(
                "--recognizer", "net", *options, port=port, program=program, env=env, cwd=folder, stderr=stderr
            ) as server,
        ):
            yield server
        assert server.process.returncode == 0
        assert "Traceback" not in (folder / "messages.txt").read_text()

    return start


@pytest.fixture(scope="session")
def server(start_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with start_server(folder, "--max-live", "2") as started:
        yield started
    assert [path.name for path in folder.rglob("*")] == ["messages.txt"]  # nothing is stored


@pytest.fixture(scope="session")
def class_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "labels.txt").write_text("house = <b>Ours</b>\nCome alive! = <i>Go</i>\n")
    return folder


@pytest.fixture(scope="session")
def class_server(start_server, class_folder):
    options = "--lan", "--world", "world", "--no-auto", "--labels", "labels.txt", "--language", "de"
    with start_server(class_folder, *options) as started:
        yield started
    assert started.url.partition("token=")[2] not in (class_folder / "messages.txt").read_text()


@pytest.fixture(scope="session")
def sheet_frame(drawn_on):
    return Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=360))
