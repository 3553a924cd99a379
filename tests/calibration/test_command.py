"""`arsketch calibrate` as its user calls it, and `run` with what it remembers."""

import itertools
import json
import shutil
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from arsketch import video as sources
from arsketch.calibration import read_camera, write_camera
from arsketch.calibration import store as memory
from arsketch.calibration.boards import Chessboard
from arsketch.calibration.collect import from_folder
from arsketch.cli import main
from arsketch.simulation import Conditions, Webcam
from benchmarks.calibration_scenes import page, pose_at, random_camera, random_poses
from tests.live.support import mjpeg, serving, write_video

TRUTH = random_camera(75, np.random.default_rng(1), (800, 450))
FOCAL = pytest.approx(TRUTH.matrix[0, 0], rel=0.005)


def pictures(kind, count=15):
    webcam = Webcam(TRUTH)
    return [webcam.capture(page(kind), pose) for pose in random_poses(TRUTH, count, np.random.default_rng(0))]


@pytest.fixture(scope="module")
def sheets():
    return pictures("sheet")


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("фото")
    for number, picture in enumerate(pictures("chessboard")):
        Image.fromarray(picture[..., ::-1]).save(folder / f"{number}.jpg", quality=95)
    return folder


@pytest.fixture
def arsketch(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, with no display. Gives its exit status, messages and output."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("ARSKETCH_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr("sys.argv", ["arsketch", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        output, messages = capsys.readouterr()
        return ending.value.code, messages, output

    return call


def save_turned(source, target, turn, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    with Image.open(source) as image:
        image.rotate(turn, expand=True).save(target, exif=exif.tobytes(), quality=95)


def test_an_untidy_folder_is_calibrated_and_its_oddities_are_listed(arsketch, photos, tmp_path):
    folder = shutil.copytree(photos, tmp_path / "photos")
    Image.new("RGB", TRUTH.size, "gray").save(folder / "wall.jpg")
    Image.open(folder / "4.jpg").resize((640, 480)).save(folder / "other.png")
    (folder / "broken.jpg").write_bytes((folder / "1.jpg").read_bytes()[:5000])
    save_turned(photos / "2.jpg", folder / "2.jpg", 0, 6)
    status, messages, output = arsketch("calibrate", folder, "--chessboard", "10x7", "--square", 24, "--json")
    assert status == 0 and "Good calibration" in messages
    for expected in (
        "No board found in: wall.jpg",
        "640 × 480 and not 800 × 450, so left out: other.png",
        "broken.jpg is damaged",
        "Rotated by EXIF, and used: 2.jpg",
        "Found the chessboard of 9x6 inner corners",
        "--chessboard counts inner corners",
    ):
        assert expected in messages
    camera = read_camera(tmp_path / "camera.yml")
    assert camera.size == TRUTH.size and camera.matrix[0, 0] == FOCAL
    assert json.loads(output)["camera_matrix"][0][0] == pytest.approx(camera.matrix[0, 0])
    assert Image.open(tmp_path / "camera.verdict.png").size == (1280, 720)
    assert arsketch("calibrate", photos)[0] == 0 and (tmp_path / "camera-2.yml").exists()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif", ".heic"])
@pytest.mark.parametrize(("turn", "orientation"), [(0, 3), (0, 6), (0, 8), (90, 6), (-90, 8)])
def test_a_turned_photo_gives_the_same_corners(photos, tmp_path, turn, orientation, suffix):
    for name in "ab":
        shutil.copy(photos / "4.jpg", tmp_path / f"{name}.jpg")
    save_turned(photos / "4.jpg", tmp_path / f"turned{suffix}", turn, orientation)
    plain, _, turned = from_folder(tmp_path, Chessboard()).views
    assert np.sort(turned.pixels, axis=0) == pytest.approx(np.sort(plain.pixels, axis=0), abs=0.3)


def test_photos_that_are_all_shown_upright_give_an_upright_camera(arsketch, photos, tmp_path):
    for path in photos.iterdir():
        save_turned(path, tmp_path / path.name, 0, 6)
    assert arsketch("calibrate", tmp_path, "-o", "upright.yaml", "--ros")[0] == 0
    camera, (cx, cy) = read_camera(tmp_path / "upright.yaml"), TRUTH.matrix[:2, 2]
    assert camera.size == (450, 800) and camera.matrix[:2, 2] == pytest.approx((449 - cy, cx), abs=2)


def test_a_video_of_the_sheet_needs_no_option(arsketch, sheets, tmp_path):
    blurred = [cv2.blur(picture, (15, 1)) for picture in sheets]
    frames = [frame for pair in zip(blurred, sheets, strict=True) for frame in (pair[0], pair[1]) * 5]
    status, messages, _ = arsketch("calibrate", write_video(tmp_path / "in.avi", frames), "-o", "out.yml")
    assert status == 0 and "Found the drawing sheet" in messages and "repeated views" in messages
    assert read_camera(tmp_path / "out.yml").matrix[0, 0] == FOCAL


def test_a_board_that_is_waved_before_a_rolling_shutter_does_not_bias_the_lens(arsketch, tmp_path):
    def waving(time):
        sway = np.sin(np.array([0.9, 1.3, 0.5, 1.1, 0.7, 0.4]) * time + (3.8, 1.6, 0.2, 0.1, 4.9, 5.5))
        return pose_at(TRUTH, 0.5 + 0.27 * sway[:2], 0.42 + 0.08 * sway[2], 30 * sway[3:5], 15 * sway[5])

    # At ten frames a second, and with a slow readout, a short film shows what a long one would.
    webcam = Webcam(TRUTH, Conditions(readout_s=0.03, focus_hunt_px=0))
    frames = [webcam.capture(page("sheet"), waving, time) for time in np.arange(0, 8, 0.1)]
    status, _, output = arsketch("calibrate", write_video(tmp_path / "in.avi", frames, 10), "--json")
    assert status == 0 and json.loads(output)["camera_matrix"][0][0] == pytest.approx(TRUTH.matrix[0, 0], rel=0.002)


def test_a_failed_run_leaves_a_good_file_alone(arsketch, photos, tmp_path):
    (tmp_path / "few").mkdir()
    for number in range(3):
        shutil.copy(photos / f"{number}.jpg", tmp_path / "few")
    (good := tmp_path / "good.yml").write_text("good")
    status, messages, output = arsketch("calibrate", "few", "-o", good, "--picture", "why.png", "--json")
    assert status == 1 and "Too few views: 3" in messages and good.read_text() == "good"
    assert json.loads(output)["camera_matrix"] is None and (tmp_path / "why.png").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("missing", 1, "no video or folder"),
        ("empty", 1, "no photos"),
        ("wall --charuco 8x8", 1, "Found no ChArUco board of 8x8"),
        ("wall/notes.txt", 1, "not a video"),
        ("", 1, "no display"),
        ("wall --chessboard 9", 2, "as in 9x6"),
        ("wall --chessboard 9x6 --charuco 8x8", 2, "not both"),
        ("wall --charuco 8x8 --marker 30 --square 20", 2, "swapped"),
        ("wall --charuco 8x8 --dictionary DICT_9X9", 2, "OpenCV's names"),
        ("wall --square nan", 2, "above zero"),
        ("wall -o wall/notes.txt", 2, ".yml"),
    ],
)
def test_bad_input_is_one_clear_message(arsketch, tmp_path, arguments, status, cause):
    for name in ("empty", "wall"):
        (tmp_path / name).mkdir()
    Image.new("L", (320, 240), 128).save(tmp_path / "wall" / "wall.png")
    (tmp_path / "wall" / "notes.txt").write_text("notes")
    result = arsketch("calibrate", *arguments.split())
    assert result[0] == status and cause in result[1] and not list(tmp_path.rglob("*.yml"))


class FakeCamera:
    """Stands in for a live source, and holds each picture for two frames."""

    def __init__(self, pictures):
        frames = (picture for picture in pictures for _ in range(2))
        self._frames = (sources.Frame(picture, 0.3 * index, 0) for index, picture in enumerate(frames))

    def read(self):
        if frame := next(self._frames, None):
            return frame
        raise EOFError


@pytest.fixture
def plug_in(monkeypatch):
    """Makes camera 0 one of this name, which shows these pictures and then ends."""

    def plug(name, pictures):
        def opened(webcam, number, booth):
            webcam.number, webcam.name = number, f"camera {number}"
            webcam.read, webcam.close = FakeCamera(pictures).read, lambda: None

        devices = [SimpleNamespace(index=0, name=name, vid=1, pid=2)] if name else []
        monkeypatch.setattr(sources.Webcam, "__init__", opened)
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: devices)

    return plug


def test_a_live_calibration_is_remembered_for_that_camera_alone(arsketch, plug_in, sheets, tmp_path, monkeypatch):
    played = []

    def play(source, settings, camera, recall, **options):
        played.append(camera or recall(source.read().size))

    monkeypatch.setattr("arsketch.frontends.desktop.play", play)

    def run(*options):
        status, messages, _ = arsketch("run", "--headless", *options)
        assert status == 0
        return messages, played[-1] and played[-1].matrix

    plug_in("Desk Cam", sheets)
    status, messages, _ = arsketch("calibrate", "--headless")
    assert status == 0 and "Remembered for Desk Cam" in messages and "Move it to the" in messages
    remembered = read_camera(next((tmp_path / "data").rglob("*.yml"))).matrix
    assert remembered[0, 0] == FOCAL

    plug_in("Desk Cam", sheets[:2])
    messages, matrix = run()
    assert "Using the calibration remembered for Desk Cam" in messages and np.allclose(matrix, remembered)
    write_camera(tmp_path / "given.yml", TRUTH)
    messages, matrix = run("--camera", "given.yml")
    assert "remembered" not in messages and np.allclose(matrix, TRUTH.matrix)

    plug_in("Desk Cam", [picture[:, :600].copy() for picture in sheets[:2]])
    messages, matrix = run()
    assert matrix is None and "Not using" in messages and "these are 600 × 450" in messages

    for other in ("Another Cam", None):
        plug_in(other, sheets[:2])
        messages, matrix = run()
        assert "Using" not in messages and matrix is None


@pytest.mark.parametrize("options", [(), ("-o", "lens.yml")])
def test_a_rough_calibration_replaces_only_a_rougher_one(arsketch, plug_in, sheets, tmp_path, monkeypatch, options):
    monkeypatch.setattr("arsketch.calibration.quality.GOOD_COVERAGE", 2)

    def calibrate():
        plug_in("Desk Cam", sheets)
        status, messages, output = arsketch("calibrate", "--headless", "--json", *options)
        assert status == 0 and json.loads(output)["verdict"] == "rough"
        return tmp_path / json.loads(output)["path"], messages

    path, _ = calibrate()
    for figures in ({"verdict": "good", "focal_uncertainty": 9}, {}, {"verdict": "rough", "focal_uncertainty": 0.01}):
        write_camera(path, TRUTH, extras=figures)
        earlier = path.read_bytes()
        beside, messages = calibrate()
        assert path.read_bytes() == earlier and "may be better" in messages and "Remembered" not in messages
        assert "-rough" in beside.name and read_camera(beside).matrix[0, 0] == FOCAL
    write_camera(path, TRUTH, extras={"verdict": "rough", "focal_uncertainty": 9})
    assert calibrate()[0] == path and "nframes" in path.read_text()


def test_a_stream_is_remembered_without_its_password(arsketch, sheets, capsys):
    with serving(mjpeg(lambda: itertools.repeat(sheets[0]))) as host:
        stream = sources.open_source(f"http://me:new@{host}/one")
        path = memory.identify(stream, f"http://me:secret@{host}/one").path
        write_camera(path, TRUTH)
        recalled = [memory.recall(stream, f"http://me:new@{host}/{name}", TRUTH.size) for name in ("one", "two")]
        stream.close()
    assert recalled[0].matrix == pytest.approx(TRUTH.matrix) and recalled[1] is None
    assert "secret" not in path.name and "new@" not in capsys.readouterr().err
