"""What is written reads back, here and in the tool that it is meant for."""

import cv2
import numpy as np
import pytest
import yaml

from arsketch.calibration import read_camera, write_camera
from arsketch.errors import ArsketchError
from arsketch.geometry import Camera

MATRIX = np.array([[910.5, 0, 642.25], [0, 911.5, 355.75], [0, 0, 1]])
TERMS = np.array([-0.25, 0.125, 1e-5, -0.002, 0])
CAMERA = Camera(MATRIX, (1280, 720), TERMS)


def assert_same(camera, other=CAMERA):
    assert camera.size == other.size
    assert camera.matrix == pytest.approx(other.matrix) and camera.distortion == pytest.approx(other.distortion)


@pytest.mark.parametrize("ros", [False, True])
@pytest.mark.parametrize("terms", [TERMS, np.append(TERMS, (0.5, 0, 0))])
def test_a_written_file_reads_back(ros, terms, tmp_path):
    camera, path = Camera(MATRIX, (1280, 720), terms), tmp_path / "камера.yml"
    write_camera(path, camera, ros, {"verdict": "good"})
    assert_same(read_camera(path), camera)
    if ros:
        entries = yaml.safe_load(path.read_text())
        assert entries["distortion_model"] == ("plumb_bob" if len(terms) == 5 else "rational_polynomial")
        assert entries["distortion_coefficients"]["data"] == terms.tolist()
        assert entries["projection_matrix"]["data"][:4] == [910.5, 0, 642.25, 0]
    else:
        storage = cv2.FileStorage(path.read_text(), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        assert storage.getNode("camera_matrix").mat() == pytest.approx(MATRIX)
        assert storage.getNode("distortion_coefficients").mat().ravel() == pytest.approx(terms)
        assert storage.getNode("image_width").real() == 1280


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "# Камера 2\n\n" + text,
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(": ", ":\xa0"),
    ],
)
def test_a_file_still_reads_after_an_editor_has_had_it(retyped, tmp_path):
    write_camera(path := tmp_path / "camera.yml", CAMERA)
    path.write_bytes(retyped(path.read_text()).encode())
    assert_same(read_camera(path))


def test_broken_yaml_is_refused_with_its_line(tmp_path):
    write_camera(path := tmp_path / "camera.yml", CAMERA)
    path.write_text(path.read_text().replace("  rows", "\trows"))
    with pytest.raises(ArsketchError, match="at line 6"):
        read_camera(path)


def test_a_newer_version_is_refused(tmp_path):
    write_camera(path := tmp_path / "camera.yml", CAMERA)
    path.write_text(path.read_text().replace("arsketch_version: 1", "arsketch_version: 2"))
    with pytest.raises(ArsketchError, match="newer"):
        read_camera(path)
