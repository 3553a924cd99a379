"""Against the simulator's truth. Errors are at the corners of a box that stands on the sheet."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera
from arsketch.sheet import MARKERS
from arsketch.simulation import PRESETS, Conditions, Webcam, page_from_sheet, printed_page, sheet_pose
from arsketch.tracking import Tracker, find_sheet
from arsketch.tracking import state as state_vector
from benchmarks.peer import PeerTracker
from benchmarks.scenes import BOX, FPS, make_scene

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SIZE = (640, 480)
CAMERA = Camera.pinhole(SIZE, 640)
PAGE = printed_page(px_per_mm=2)
DRAWING_AREA = np.array([(x, y, 0.0) for x in (-96, 96) for y in (-66, 66)])


def offsets(sighting, pose, camera=CAMERA, points=BOX):
    if sighting is None:
        return np.full((len(points), 2), 1e4)
    return sighting.camera.project(points, sighting.pose) - camera.project(points, pose)


def error(*arguments):
    return np.linalg.norm(offsets(*arguments), axis=1).mean()


def follow(tracker, scene, frames):
    """(frames, 8, 2) offsets"""
    seen = [tracker.update(frame, number / FPS) for number, frame in enumerate(frames)]
    return np.array([offsets(one, scene.motion(n / FPS), scene.camera) for n, one in enumerate(seen)])


def errors(all_offsets):
    return np.linalg.norm(all_offsets, axis=2).mean(axis=1)


def simulated(kind, seed, count):
    scene = make_scene(kind, seed, SIZE)
    return scene, list(scene.frames(count, PAGE))


def page_with(kept):
    page = PAGE.copy()
    for marker, corners in MARKERS.items():
        if marker not in kept:
            pixels = cv2.transform(corners[None], page_from_sheet(page.shape, 2)[:2])[0].astype(int)
            cv2.rectangle(page, pixels[0] - 2, pixels[2] + 2, (255, 255, 255), -1)
    return page


@pytest.mark.parametrize("seed", range(12))
def test_a_photo_gives_the_pose_at_any_roll_and_in_a_mirror(seed):
    rng = np.random.default_rng(seed)
    pose = sheet_pose(rng.uniform(0, 55), rng.uniform(0, 360), rng.uniform(400, 700), turn_deg=rng.uniform(0, 360))
    conditions = replace(Conditions.random(rng), mirrored=seed % 3 == 0, curl_mm=0)
    frame = Webcam(CAMERA, conditions, seed).capture(PAGE, pose)
    sighting = find_sheet(frame, CAMERA)
    assert sighting.mirrored == conditions.mirrored
    assert error(sighting, pose) < 0.7
    assert error(find_sheet(frame), pose, CAMERA, DRAWING_AREA) < 1


@pytest.mark.parametrize(
    ("size", "focal", "k1", "distance", "crop"),
    [
        ((320, 240), 280, 0, 420, (0, 0)),
        ((1500, 2001), 1600, 0, 400, (0, 0)),  # a phone, upright
        ((1280, 720), 450, 0, 230, (0, 0)),
        ((1280, 720), 600, -0.25, 290, (0, 0)),
        ((640, 480), 3000, 0, 2400, (0, 0)),
        ((1280, 720), 900, 0, 1600, (0, 0)),
        ((1280, 720), 900, 0, 700, (420, 200)),
    ],
)
def test_photos_from_odd_lenses_are_rectified_to_a_millimetre(size, focal, k1, distance, crop):
    camera = Camera(Camera.pinhole(size, focal).matrix, size, np.array([k1, -k1 / 3, 0, 0, 0]))
    pose = sheet_pose(35, 10, distance)
    photo = Webcam(camera).capture(PAGE, pose)[crop[1] :, crop[0] :]
    off = offsets(find_sheet(photo), pose, camera, DRAWING_AREA) + crop
    assert np.abs(off).max() * distance / focal < 1


@pytest.mark.parametrize(("kind", "seed"), [("desk", 1), ("head-on", 1), ("head-on", 101), ("head-on", 103)])
def test_at_rest_it_jitters_a_tenth_as_much_as_the_peer(kind, seed):
    scene, frames = simulated(kind, seed, 40)
    trackers = PeerTracker(scene.camera), Tracker(scene.camera), Tracker()
    peer, *ours = (np.diff(follow(tracker, scene, frames)[10:], axis=0).std() for tracker in trackers)
    assert max(ours) < peer / 10


@pytest.mark.parametrize("kind", ["moving", "hand", "cheap", "dim", "glare", "curl", "second sheet"])
def test_it_stays_in_register(kind):
    scene, frames = simulated(kind, 1, 30)
    off = errors(follow(Tracker(scene.camera), scene, frames))
    assert np.median(off) < 0.4
    assert off.max() < 2


@pytest.mark.parametrize("mirrored", [False, True])
def test_shaking_does_not_lose_it(mirrored):
    scene, frames = simulated("shaking", 1 + mirrored, 45)
    tracker = Tracker(scene.camera)
    assert errors(follow(tracker, scene, [cv2.flip(f, 1) for f in frames] if mirrored else frames)).max() < 5


def test_a_slow_drift_leaves_no_lag():
    webcam, tracker = Webcam(CAMERA), Tracker(CAMERA)
    for number in range(45):
        pose = sheet_pose(40, offset_mm=(0.03 * max(number - 15, 0), 0))
        assert error(tracker.update(webcam.capture(PAGE, pose, number / FPS), number / FPS), pose) < 0.35


@pytest.mark.parametrize("kept", [(12, 13), (29, 30, 33), (27,)])
@pytest.mark.parametrize("tilt", [2, 25])
def test_few_markers_do_not_flip_it(kept, tilt):
    webcam, tracker, few = Webcam(CAMERA), Tracker(CAMERA), page_with(kept)
    for number in range(20):
        pose = sheet_pose(tilt, 0, 480, turn_deg=0.4 * number, offset_mm=(number, 0))
        sighting = tracker.update(webcam.capture(PAGE if number < 3 else few, pose, number / FPS), number / FPS)
        assert np.degrees(np.arccos(min(sighting.pose.rotation[:, 2] @ pose.rotation[:, 2], 1))) < 4


def test_it_is_gone_within_five_frames_and_back_on_the_first():
    webcam, tracker, time = Webcam(CAMERA), Tracker(CAMERA), 0
    for pose in (sheet_pose(30), sheet_pose(10, 150, 520, offset_mm=(40, 10)), sheet_pose(45, 0, 800)):
        for _ in range(2):
            time += 1 / FPS
            assert error(tracker.update(webcam.capture(PAGE, pose, time), time), pose) < 1
        desk = webcam.capture(np.full_like(PAGE, 255), pose)
        gone = [tracker.update(desk, time := time + 1 / FPS) is None for _ in range(8)]
        assert all(gone[4:])


@pytest.mark.parametrize("change", [lambda frame: frame[::-1, ::-1], lambda frame: frame[:, ::-1]])
def test_markers_in_each_others_places_do_not_keep_a_wrong_lock(change):
    frame = Webcam(CAMERA, PRESETS["cheap"]).capture(PAGE, sheet_pose())
    tracker = Tracker(CAMERA)
    tracker.update(frame, 0)
    expected = find_sheet(change(frame), CAMERA)
    sighting = tracker.update(change(frame), 1 / FPS)
    assert sighting.mirrored == expected.mirrored
    assert error(sighting, expected.pose) < 2


def test_blotches_and_a_lone_marker_are_not_a_sheet():
    rng, webcam = np.random.default_rng(0), Webcam(CAMERA)
    sheet = webcam.capture(PAGE, sheet_pose(20))
    pictures = [webcam.capture(page_with([20]), sheet_pose(20, 70))]
    for cells in range(8, 48, 2):
        blotches = cv2.resize(
            rng.integers(0, 256, (cells * 3 // 4, cells), np.uint8), SIZE, interpolation=cv2.INTER_CUBIC
        )
        pictures.append(cv2.cvtColor(blotches, cv2.COLOR_GRAY2BGR))
    for picture in pictures:
        tracker = Tracker()
        tracker.update(sheet, 0)
        assert [tracker.update(picture, number / FPS) for number in range(1, 6)][-1] is None


def test_a_stray_marker_with_one_of_our_ids_does_not_pull():
    pose, stray = sheet_pose(20, 0, 650, offset_mm=(-120, 0)), sheet_pose(0, 30, 500, offset_mm=(90, 20))
    frame = Webcam(CAMERA).capture(page_with(set(MARKERS) - {20}), pose, others=[(page_with([20]), stray)])
    assert error(Tracker(CAMERA).update(frame, 0), pose) < 0.5


def test_a_second_sheet_does_not_take_over_from_a_covered_one():
    webcam, tracker = Webcam(CAMERA), Tracker(CAMERA)
    pose, other = (sheet_pose(15, 90, 600, offset_mm=(x, 0)) for x in (-130, 130))
    tracker.update(webcam.capture(PAGE, pose), 0)
    frame = webcam.capture(page_with([12, 19]), pose, others=[(PAGE, other)])
    for number in range(1, 6):
        assert error(tracker.update(frame, number / FPS), pose) < 2


@pytest.mark.parametrize("focal", [400, 850])
def test_the_focal_length_is_learned_without_a_jump(focal):
    camera = Camera.pinhole(SIZE, focal)
    webcam, tracker, seen = Webcam(camera), Tracker(), []

    def motion(time):
        return sheet_pose(30 * max(time - 0.2, 0) ** 2, 5 * time, 0.7 * focal, turn_deg=10 * time)

    for time in np.arange(42) / FPS:
        seen.append(offsets(tracker.update(webcam.capture(PAGE, motion, time), time), motion(time), camera))
    assert tracker.camera.matrix[0, 0] == pytest.approx(focal, rel=0.03)
    assert errors(np.array(seen))[-1] < 0.7
    assert errors(np.diff(seen, axis=0)).max() < 1.5


@pytest.mark.parametrize(("kind", "stretch"), [("desk", 0.75), ("head-on", 0.6), ("head-on", 0.75)])
@pytest.mark.parametrize("calibrated", [False, True])
def test_a_stretched_picture_gives_a_reason_and_no_pose(kind, stretch, calibrated):
    scene, frames = simulated(kind, 1, 2)
    squeezed = [cv2.resize(frame, None, fx=stretch, fy=1) for frame in frames]
    camera = Camera.pinhole(squeezed[0].shape[1::-1], scene.camera.matrix[0, 0])
    tracker = Tracker(camera if calibrated else None)
    assert not any(tracker.update(squeezed[number % 2], number / FPS) for number in range(20))
    assert ("calibration" if calibrated else "aspect ratio") in tracker.problem


def test_it_recovers_once_the_sheet_fits_again():
    pose, tracker = sheet_pose(2), Tracker(CAMERA)
    frame = Webcam(CAMERA).capture(PAGE, pose)
    squeezed = cv2.warpAffine(frame, np.array([[0.75, 0, 80], [0, 1, 0]]), SIZE)
    pictures = [frame] * 3 + [squeezed] * 14 + [frame] * 11
    seen = [tracker.update(picture, number / FPS) for number, picture in enumerate(pictures)]
    assert not any(seen[8:17])
    assert error(seen[-1], pose) < 1 and tracker.problem is None


def test_a_camera_is_fitted_to_the_frames_or_refused():
    frame, pose = Webcam(CAMERA).capture(PAGE, sheet_pose(30)), sheet_pose(30)
    tracker = Tracker(Camera.pinhole((1280, 960), 1280))
    assert error(tracker.update(frame, 0), pose) < 0.3
    assert tracker.camera.size == SIZE
    with pytest.raises(ArsketchError, match="aspect ratio"):
        tracker.update(frame[:360], 1)


def test_odd_clocks_and_sizes_are_survived():
    frame, tracker = Webcam(CAMERA).capture(PAGE, sheet_pose(30)), Tracker()
    for time in (0, 0, 1e-9, 5, 2, 2.001, 2.2, 1e9, 1e9 + 0.03, 1e9 + 0.06):
        assert error(tracker.update(frame, time), sheet_pose(30)) < 1
    for shape in ((1, 1), (2, 3000), (17, 40)):
        assert tracker.update(np.zeros((*shape, 3), np.uint8), 0) is None
        assert find_sheet(np.zeros((*shape, 3), np.uint8)) is None


def test_the_jacobian_matches_finite_differences():
    pose, rng = sheet_pose(35, 20), np.random.default_rng(0)
    state = np.concatenate([pose.rvec, pose.tvec, np.zeros(6), [0.2, 0.01, -0.02, -0.05, 0.02, 0.02, 1, -1, 2, 0]])
    velocity = state_vector.Velocity(30, -30 * state[:6] + rng.normal(0, 0.1, 6))
    projection = state_vector.project(state, CAMERA, velocity)
    for part, step in enumerate(1e-6 * np.eye(state_vector.STATE_SIZE)):
        moved = state_vector.project(state + step, CAMERA, velocity).nodes - projection.nodes
        slope = projection.displacement(moved[:, :4]) / 1e-6
        assert np.abs(slope - projection.jacobian[..., part]).max() <= 0.01 * np.abs(slope).max()


@pytest.mark.parametrize(("turn", "mirrored"), [(0, False), (180, False), (75, True), (260, True)])
def test_a_sheet_too_blurred_for_aruco_is_found_the_right_way_up(turn, mirrored):
    def motion(time):
        return sheet_pose(20, 0, 480, turn_deg=turn, offset_mm=(600 * time, 200 * time))

    frame = Webcam(CAMERA, Conditions(shutter_s=0.02, focus_hunt_px=0)).capture(PAGE, motion)
    assert error(PeerTracker(CAMERA).update(frame, 0), motion(0)) > 5
    sighting = Tracker(CAMERA).update(cv2.flip(frame, 1) if mirrored else frame, 0)
    assert sighting.mirrored == mirrored
    assert error(sighting, motion(0)) < 3


@pytest.mark.parametrize("side", [-1, 1])
def test_of_two_sheets_it_starts_with_the_nearer(side):
    near, far = sheet_pose(15, 90, 560, offset_mm=(side * 130, 0)), sheet_pose(15, 90, 760, offset_mm=(side * -190, 0))
    assert error(Tracker(CAMERA).update(Webcam(CAMERA).capture(PAGE, near, others=[(PAGE, far)]), 0), near) < 1
