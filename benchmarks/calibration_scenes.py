"""Simulated cameras and views with known truth, for the calibration's benchmark and tests."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from arsketch.calibration.boards import write_board
from arsketch.calibration.views import BoardObservation
from arsketch.geometry import Camera, Pose
from arsketch.simulation import printed_page

SIZE = (1280, 720)
CORNERS_MM = (np.indices((6, 9))[::-1].reshape(2, -1).T - (4, 2.5)) * 24.0


def random_camera(field_deg, rng, size=SIZE):
    """`field_deg` wide as a pinhole would be; the wider, the more distorted. Its centre is up to 3% off."""
    matrix = Camera.pinhole(size, size[0] / 2 / np.tan(np.radians(field_deg) / 2)).matrix
    matrix[:2, 2] += rng.uniform(-0.03, 0.03, 2) * size
    matrix[1, 1] *= 1 + rng.normal(0, 0.001)
    corner = np.hypot(*size) / 2 / matrix[0, 0]
    barrel = np.interp(field_deg, (50, 110), (0.03, 0.2)) * rng.uniform(0.5, 1)
    k1, k2 = -barrel / corner**2, rng.uniform(0.6, 1) * barrel**2 / corner**4
    return Camera(matrix, size, np.array([k1, k2, *rng.normal(0, 5e-4, 2), 0]))


def pose_at(camera, place, width=0.5, tilt_deg=(0, 0), turn_deg=0):
    """The page's middle at this (x, y) fraction of the picture and `width` of it wide, tilted from facing the lens."""
    pixel = np.multiply(place, camera.size).reshape(1, 1, 2).astype(float)
    ray = np.append(cv2.undistortPoints(pixel, camera.matrix, camera.distortion), 1)
    toward = np.cross((0, 0, 1), ray)
    turns = (
        0.6 * toward / np.linalg.norm(ray),
        np.radians([*tilt_deg, 0]),
        np.radians([0, 0, turn_deg]),
        (np.pi, 0, 0),
    )
    rotation = np.linalg.multi_dot([cv2.Rodrigues(np.array(turn, float))[0] for turn in turns])
    distance = 250 * camera.matrix[0, 0] / (width * camera.size[0])
    return Pose(cv2.Rodrigues(rotation)[0], distance * ray / np.linalg.norm(ray))


def random_poses(camera, count, rng, tilt_deg=35):
    """All over the picture, and tilted every way."""
    places = [(0.2, 0.25), (0.8, 0.25), (0.8, 0.75), (0.2, 0.75), (0.5, 0.5)]
    poses = []
    for index in range(count):
        place, way = places[index % 5] + rng.uniform(-0.06, 0.06, 2), rng.uniform(0, 2 * np.pi)
        tilt = tilt_deg * rng.uniform(0.5, 1) * np.array([np.cos(way), np.sin(way)])
        poses.append(pose_at(camera, place, rng.uniform(0.3, 0.48), tilt, rng.uniform(-25, 25)))
    return poses


def projected_views(camera, poses, rng, noise_px=0.2, bend_mm=0.0, stretch=0.0):
    """A 9 × 6 chessboard's corners with noise. It bends anew in each view, by about `bend_mm` at its edge."""
    views = []
    x, y = CORNERS_MM.T / 110
    for pose in poses:
        rise = rng.normal(0, bend_mm, 3) @ [x * x, x * y, y * y]
        pixels = camera.project(np.c_[CORNERS_MM * (1 + stretch, 1), rise], pose) + rng.normal(0, noise_px, (54, 2))
        inside = ((pixels > 0) & (pixels < camera.size)).all(axis=1)
        if inside.sum() >= 20:
            views.append(BoardObservation(CORNERS_MM[inside], pixels[inside]))
    return views


def on_a4(pattern, px_per_mm=4):
    page = np.full((210 * px_per_mm, 297 * px_per_mm), 255, np.uint8)
    top, left = np.subtract(page.shape, pattern.shape) // 2
    page[top : top + pattern.shape[0], left : left + pattern.shape[1]] = pattern
    return cv2.cvtColor(page, cv2.COLOR_GRAY2BGR)


@cache
def page(kind):
    """(h, w, 3) uint8 BGR: "sheet", "chessboard", or "board", which is the real PDF."""
    if kind == "sheet":
        return printed_page()
    if kind == "chessboard":
        return on_a4(np.kron(np.indices((7, 10)).sum(axis=0) % 2 * 255, np.ones((96, 96))))
    import pypdfium2

    with TemporaryDirectory() as folder:
        write_board(path := Path(folder) / "board.pdf")
        fine = pypdfium2.PdfDocument(path.read_bytes())[0].render(scale=12 * 25.4 / 72).to_numpy()[:2520, :3564, :3]
    return cv2.resize(fine, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)


def register_error_px(truth, camera):
    """The worst miss of a 60 mm box on a small sheet near each corner of the picture, posed with `camera`."""
    box = np.array([(x, y, z) for x in (-30, 30) for y in (-30, 30) for z in (0, 60)], float)
    flat, misses = np.c_[CORNERS_MM, np.zeros(54)], []
    for place in [(0.14, 0.2), (0.86, 0.2), (0.86, 0.8), (0.14, 0.8)]:
        pose = pose_at(truth, place, 0.25, (-30, 0))
        seen = truth.project(flat, pose)
        inside = ((seen > 0) & (seen < truth.size)).all(axis=1)
        found = Pose(*cv2.solvePnP(flat[inside], seen[inside], camera.matrix, camera.distortion)[1:])
        misses.append(np.linalg.norm(camera.project(box, found) - truth.project(box, pose), axis=1).max())
    return max(misses)
