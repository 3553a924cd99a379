"""Calibration, side by side with OpenCV's tutorial recipe: `python -m benchmarks.calibration DATA`.

DATA holds `calibration-photos/`. Name parts after it (real, speed, points, pictures) to run only those.
"""

import argparse
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from arsketch.calibration.boards import Charuco, Chessboard, Sheet, own_board
from arsketch.calibration.collect import from_folder
from arsketch.calibration.quality import assess
from arsketch.geometry import Camera, Pose
from arsketch.io.console import console
from arsketch.simulation import Conditions, Webcam
from benchmarks import calibration_scenes as scenes

KNOWN_FOCAL = {"opencv_left": 535.9, "opencv_right": 537.5, "udacity_chessboard": 1157, "opencv_charuco": 452.5}
CHESSBOARD_SETS = list(KNOWN_FOCAL)[:3]
FIELDS_DEG = (50, 70, 90, 110)
GRID = np.c_[np.mgrid[:9, :6].T.reshape(-1, 2), np.zeros(54)].astype(np.float32)


def tutorial_corners(folder):
    """The loop of OpenCV's "Camera Calibration" Python tutorial, without its drawing."""
    found = {}
    for path in sorted(folder.glob("*.jpg")):
        gray = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2GRAY)
        whole, corners = cv2.findChessboardCorners(gray, (9, 6), None)
        if whole:
            criteria = (cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_MAX_ITER, 30, 0.001)
            found[path.name] = cv2.cornerSubPix(gray, corners, (11, 11), (-1, -1), criteria).reshape(-1, 2)
    return found, gray.shape[::-1]


def tutorial_camera(found, size):
    _, matrix, distortion, _, _ = cv2.calibrateCamera([GRID] * len(found), list(found.values()), size, None, None)
    return Camera(matrix, size, distortion)


def our_calibration(folder):
    find = Charuco((5, 7), "DICT_6X6_250", 0.5) if "charuco" in folder.name else Chessboard((9, 6))
    collection = from_folder(folder, find)
    return assess(collection.views, collection.size), collection


def squared_errors(camera, points, pixels):
    """With only a flat board's pose fitted, the same for either method."""
    points, pixels = np.c_[points[:, :2], np.zeros(len(points))], pixels.astype(float)
    pose = Pose(*cv2.solvePnP(points, pixels, camera.matrix, camera.distortion)[1:])
    return np.square(camera.project(points, pose) - pixels).sum(axis=1)


def real(photos):
    print("Real photos: focal length in px")
    for name, known in KNOWN_FOCAL.items():
        verdict, collection = our_calibration(photos / name)
        focal, margin = verdict.estimate.camera.matrix[0, 0], verdict.estimate.focal_margin
        print(
            f"  {name:19} {focal:7.1f} ± {margin:.1%}, {focal / known - 1:+.2%} from {known}; {verdict.grade}; "
            f"{len(verdict.estimate.views)} of {collection.searched} photos"
        )
    print("Error in px on each photo, left out in turn: tutorial / arsketch")
    for name in CHESSBOARD_SETS:
        (theirs, size), ours = tutorial_corners(photos / name), our_calibration(photos / name)[1]
        errors = []
        for view in (view for view in ours.views if view.name in theirs):
            cameras = (
                tutorial_camera({key: value for key, value in theirs.items() if key != view.name}, size),
                assess([other for other in ours.views if other is not view], ours.size).estimate.camera,
            )
            corner_sets = ((GRID, theirs[view.name]), (view.points, view.pixels))
            errors.append([[squared_errors(camera, *corners).mean() for camera in cameras] for corners in corner_sets])
        (a, b), (c, d) = np.sqrt(np.mean(errors, axis=0))
        print(
            f"  {name:19} each on its own corners {a:.3f} / {d:.3f}; both on the tutorial's {a:.3f} / {b:.3f}; "
            f"both on arsketch's {c:.3f} / {d:.3f}"
        )


def timed(work, *arguments, repeats=5):
    """The least wall time and CPU time, in ms."""
    times = []
    for _ in range(repeats):
        start = np.array([time.perf_counter(), time.process_time()])
        work(*arguments)
        times.append((time.perf_counter(), time.process_time()) - start)
    return 1000 * np.min(times, axis=0)


def speed(photos):
    print("Folder to camera, without Python's start: wall ms (CPU ms), best of five")
    for name in CHESSBOARD_SETS:
        theirs = timed(lambda folder: tutorial_camera(*tutorial_corners(folder)), photos / name)
        ours = timed(our_calibration, photos / name)
        with TemporaryDirectory() as folder:
            for copy in range(10):
                shutil.copytree(photos / name, Path(folder) / str(copy))
            tenfold = timed(our_calibration, Path(folder), repeats=2)
        print(
            "  {:19} tutorial {:.0f} ({:.0f}), arsketch {:.0f} ({:.0f}): {:.1f}× ({:.1f}×) as fast; "
            "ten copies of each photo take {:.1f}× ({:.1f}×) as long".format(
                name, *theirs, *ours, *theirs / ours, *tenfold / ours
            )
        )
    # Copies are dropped before the fit, so it is timed apart, on views that all differ.
    rng = np.random.default_rng(0)
    camera = scenes.random_camera(70, rng)
    views = scenes.projected_views(camera, scenes.random_poses(camera, 200, rng), rng)
    few, many = (timed(assess, views[:count], camera.size) for count in (20, 200))
    print("  the fit alone, simulated: 20 views {:.0f} ({:.0f}), 200 views {:.0f} ({:.0f})".format(*few, *many))


def points(_, cameras=100):
    print(f"Simulated corners, 0.2 px noise, print stretched by 0.1%, {cameras} cameras a row")
    rows = [(field, 20, bend) for bend in (0, 1) for field in FIELDS_DEG] + [(70, 6, 0)]
    for field, count, bend in rows:
        rng, results = np.random.default_rng([2, field, count, bend]), []
        for _ in range(cameras):
            truth = scenes.random_camera(field, rng)
            poses = scenes.random_poses(truth, count, rng)
            fit = assess(
                scenes.projected_views(truth, poses, rng, 0.2, bend, rng.normal(0, 0.001)), truth.size
            ).estimate
            miss = abs(fit.camera.matrix[0, 0] / truth.matrix[0, 0] - 1)
            results.append((miss, fit.focal_margin, scenes.register_error_px(truth, fit.camera)))
        miss, margin, register = np.transpose(results)
        print(
            f"  {field:3}°, {count:2} views, bent {bend} mm: focal length off by {np.median(miss):.2%} (median), "
            f"{miss.max():.2%} (worst); within 0.5% {np.mean(miss < 0.005):.0%}; stated ± {np.median(margin):.2%}, "
            f"true {np.mean(miss < margin):.0%}; register at the corners {np.median(register):.2f} px (median), "
            f"{register.max():.2f} (worst)"
        )


def pictures(_, count=20):
    print(f"Simulated webcam, {count} pictures of a page that curls by 1 mm")
    for field in (50, 80, 110):
        for number, (kind, find) in enumerate(
            {"sheet": Sheet(), "board": own_board(), "chessboard": Chessboard()}.items()
        ):
            rng = np.random.default_rng([2, field, number])
            truth = scenes.random_camera(field, rng)
            webcam = Webcam(truth, Conditions(curl_mm=1), seed=field)
            frames = (webcam.capture(scenes.page(kind), pose) for pose in scenes.random_poses(truth, count, rng))
            views = [view for frame in frames if (view := find(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)))]
            verdict = assess(views, truth.size)
            fit = verdict.estimate
            register = [scenes.register_error_px(truth, camera) for camera in (fit.camera, Camera.typical(truth.size))]
            print(
                f"  {field:3}° {kind:10} {len(views)} found, {verdict.grade}; focal length off by "
                f"{fit.camera.matrix[0, 0] / truth.matrix[0, 0] - 1:+.2%}, stated ± {fit.focal_margin:.2%}; "
                f"error {fit.left_out_px:.2f} px; register {register[0]:.2f} px, uncalibrated {register[1]:.1f}"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, speed, points, pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    console.quiet = True
    for part in arguments.parts:
        parts[part](arguments.data / "calibration-photos")
