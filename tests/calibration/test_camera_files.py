from pathlib import Path

import cv2
import numpy as np
import pytest

from arsketch.calibration import read_camera
from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, fit_camera
from arsketch.simulation import sheet_pose

MATRIX = np.array([[535.9, 0, 342.3], [0, 537.1, 235.6], [0, 0, 1]])
TERMS = np.array([-0.27, -0.04, 1.8e-3, -2.8e-5, 0.24])
ROS = f"""image_width: 640
image_height: 480
camera_name: café
camera_matrix: {{rows: 3, cols: 3, data: {MATRIX.ravel().tolist()}}}
distortion_model: plumb_bob
distortion_coefficients: {{rows: 1, cols: 5, data: {TERMS.tolist()}}}
projection_matrix: {{rows: 3, cols: 4, data: [393, 0, 322, 0, 0, 393, 241, 0, 0, 0, 1, 0]}}
"""


def write_opencv(path, **entries):
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
    for key, value in entries.items():
        storage.write(key, value)
    storage.release()
    return path


def written(tmp_path, content):
    path = tmp_path / "cámara.yml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def assert_is_the_camera(camera, size=(640, 480)):
    np.testing.assert_allclose(camera.matrix, MATRIX)
    np.testing.assert_allclose(camera.distortion, TERMS)
    assert camera.size == size


@pytest.mark.parametrize("suffix", ["yml", "xml", "json"])
@pytest.mark.parametrize("case", [str.lower, str.title])
def test_opencv_files(tmp_path, suffix, case):
    entries = {"image_width": 640, "image_height": 480, "camera_matrix": MATRIX}
    entries["distortion_coefficients"] = TERMS[:, None]
    path = write_opencv(tmp_path / f"c.{suffix}", **{case(key): value for key, value in entries.items()})
    assert_is_the_camera(read_camera(path))


def test_ros_plain_and_numpy_files(tmp_path):
    assert_is_the_camera(read_camera(written(tmp_path, "\ufeff" + ROS.replace("\n", "\r\n"))))
    plain = f"camera_matrix: {MATRIX.tolist()}\ndist_coefs: {[TERMS.tolist()]}\n"
    assert_is_the_camera(read_camera(written(tmp_path, plain)), (0, 0))
    np.savez(tmp_path / "c.npz", mtx=MATRIX, dist=TERMS[None], rvecs=np.array([None, 1], dtype=object))
    assert_is_the_camera(read_camera(tmp_path / "c.npz"), (0, 0))


def test_the_sample_file_is_what_opencv_reads():
    path = Path(__file__).parents[2] / "calibration" / "sample-camera.yml"
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_READ)
    np.testing.assert_allclose(read_camera(path).matrix, storage.getNode("camera_matrix").mat())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not readable"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not readable"),
        (b"PK\x03\x04 cut short", "not readable"),
        ("<opencv_storage><a>", "not readable"),
        ("[" * 5000, "not readable"),
        ("x" * 2_000_001, "larger than 2 MB"),
        ("# oST version 5.0 parameters\r\n\r\n[image]\r\n\r\nwidth\r\n640\r\n", "ost.yaml"),
        (b"\x1f\x8b\x08\x00", "ost.yaml"),
        ("adaptiveThreshConstant: 7", "no camera_matrix"),
        (ROS + "M2: 1", "ambiguous"),
        (ROS.replace("plumb_bob", "equidistant"), "fisheye"),
        (ROS + "fisheye_model: 1", "fisheye"),
        (ROS.replace("535.9", ".nan"), "not a number"),
        (ROS.replace("535.9", "-535.9"), "camera_matrix is not"),
        (f"camera_matrix: {MATRIX.T.tolist()}", "camera_matrix is not"),
        (f"camera_matrix: {MATRIX.tolist()}", "no distortion_coefficients"),
        (ROS.replace("0.24]", "0.24, 1]"), "4, 5, 8, 12 or 14"),
        (ROS.replace("640", "320"), "outside its 320 × 480"),
        (ROS.replace("640", "0"), "picture size"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_unusable_files_are_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(ArsketchError, match=cause):
        read_camera(written(tmp_path, content))


PLAIN = f"image_width: 640\nimage_height: 480\nK: {MATRIX.tolist()}\nD: [-0.27, 0.04, 0.001, -0.002]\n"


@pytest.mark.parametrize(
    ("line", "model"),
    [
        ("xi: 0.9", "omnidirectional"),
        ("Xi: !!opencv-matrix {rows: 1, cols: 1, dt: d, data: [1.2]}", "omnidirectional"),
        ("xi: [[0.9]]", "omnidirectional"),
        ("mirror_parameters: {xi: 1.9}", "omnidirectional"),
        ("model_type: MEI", "omnidirectional"),
        ("camera_model: omni", "omnidirectional"),
        ("camera_model: ds", "double sphere"),
        ("model: OPENCV_FISHEYE", "fisheye"),
        ("Camera.type: KannalaBrandt8", "fisheye"),
        ("distortion_type: equi", "fisheye"),
        ("is_fisheye: true", "fisheye"),
        ("cam0: {camera_model: pinhole, distortion_model: equidistant}", "fisheye"),
        ("distortion_model: fov", "field-of-view"),
        ("distortion_model: inverse_brown_conrady", "'inverse_brown_conrady'"),
    ],
)
def test_another_lens_model_is_refused_by_name(tmp_path, line, model):
    with pytest.raises(ArsketchError, match=f"lens model is {model}"):
        read_camera(written(tmp_path, PLAIN + line))


@pytest.mark.parametrize(
    ("model", "entries"), [("omnidirectional", {"xi": np.array([[0.9]])}), ("fisheye", {"model": "fisheye"})]
)
@pytest.mark.parametrize("suffix", ["xml", "json", "npz"])
def test_another_lens_model_is_noticed_in_every_format(tmp_path, suffix, model, entries):
    path = tmp_path / f"c.{suffix}"
    (np.savez if suffix == "npz" else write_opencv)(path, K=MATRIX, D=TERMS[None], **entries)
    with pytest.raises(ArsketchError, match=f"lens model is {model}"):
        read_camera(path)


@pytest.mark.parametrize(
    "line",
    ["", "xi: 0.", "fisheye: false", "camera_model: Logitech C920", "model: pinhole", "distortion_model: radtan"],
)
def test_an_ordinary_lens_is_accepted_however_it_is_described(tmp_path, line):
    assert read_camera(written(tmp_path, PLAIN + line)).distortion.tolist() == [-0.27, 0.04, 0.001, -0.002, 0]


@pytest.mark.parametrize("content", [PLAIN.replace("0.001", "0.1"), PLAIN.replace("535.9", "240")])
def test_four_coefficients_like_a_fisheyes_need_the_model_to_be_stated(tmp_path, content):
    with pytest.raises(ArsketchError, match=r"fisheye.*distortion_model: plumb_bob"):
        read_camera(written(tmp_path, content))
    assert len(read_camera(written(tmp_path, content + "distortion_model: plumb_bob")).distortion) == 5


def test_missing_files_folders_and_pickles_are_refused(tmp_path):
    np.savez(tmp_path / "c.npz", camera_matrix=MATRIX.astype(object), dist=TERMS)
    for path in (tmp_path / "absent.yml", tmp_path, tmp_path / "c.npz"):
        with pytest.raises(ArsketchError, match="Cannot use"):
            read_camera(path)


def test_damaged_files_never_give_a_traceback(tmp_path):
    rng = np.random.default_rng(0)
    np.savez_compressed(tmp_path / "c.npz", mtx=MATRIX, dist=TERMS)
    np.savez(tmp_path / "d.npz", mtx=MATRIX, dist=TERMS)
    write_opencv(tmp_path / "c.xml", camera_matrix=MATRIX, distortion_coefficients=TERMS[None])
    for whole in (ROS.encode(), *((tmp_path / name).read_bytes() for name in ("c.npz", "d.npz", "c.xml"))):
        for _ in range(150):
            damaged = bytearray(whole)
            damaged[rng.integers(len(whole))] = rng.integers(256)
            try:
                assert read_camera(written(tmp_path, bytes(damaged))).matrix.shape == (3, 3)
            except ArsketchError as error:
                assert "--camera" in str(error)


def test_another_resolution_sees_the_same_points():
    camera = Camera(MATRIX, (640, 480), TERMS)
    points, pose = np.array([[90.0, -60, 0], [0, 0, 80]]), sheet_pose(30)
    larger = fit_camera(camera, (1600, 1200))
    np.testing.assert_allclose(larger.project(points, pose) + 0.5, (camera.project(points, pose) + 0.5) * 2.5)


def test_a_size_that_would_be_a_guess_is_refused():
    with pytest.raises(ArsketchError, match=r"640 × 480.*1280 × 720.*aspect ratio"):
        fit_camera(Camera(MATRIX, (640, 480)), (1280, 720))
    with pytest.raises(ArsketchError, match="image_width"):
        fit_camera(Camera(MATRIX, (0, 0)), (1280, 720))
    assert fit_camera(Camera(MATRIX, (0, 0)), (640, 480)).size == (640, 480)
