"""The sheet's layout against others that fit the same page: `python -m benchmarks.layout`.

Each is read from single simulated frames by stock ArUco, so that the comparison does not depend on our tracker.
A frame passes if a box on the sheet is within 5 px. With 40 frames, differences under 15 points may be chance.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import cv2
import numpy as np
import typer

from arsketch.geometry import Camera, Pose
from arsketch.io.console import progress
from arsketch.sheet import DICTIONARY, DRAWING_MM, MARKERS
from arsketch.simulation import Conditions, Hand, Webcam, page_from_sheet, printed_page, sheet_pose
from arsketch.tracking import find_sheet
from benchmarks.peer import PeerTracker
from benchmarks.scenes import BOX
from benchmarks.tracking import print_table

PX_PER_MM = 4
OUTER_MM = np.array([127, 97])  # the most that printers' margins leave on both A4 and Letter
GAP_MM = 7  # from the markers in to the drawing area
WITHIN_PX = 5
TRIALS = ("640 × 480", "out of focus", "motion blur", "hands", "mirrored")
CORNER_ORDER = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True)
class Layout:
    markers: dict[int, np.ndarray]
    dictionary: str = DICTIONARY

    @property
    def drawing_mm(self) -> np.ndarray:
        return 2 * (OUTER_MM - np.ptp(next(iter(self.markers.values()))[:, 0]) - GAP_MM)

    def page(self) -> np.ndarray:
        page = np.full_like(printed_page(px_per_mm=PX_PER_MM), 255)
        dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, self.dictionary))
        for marker, corners in self.markers.items():
            pixels = cv2.transform(corners[None], page_from_sheet(page.shape, PX_PER_MM)[:2])[0]
            (left, top), _, (right, bottom), _ = np.rint(pixels + 0.5).astype(int)
            page[top:bottom, left:right] = dictionary.generateImageMarker(marker, right - left)[..., None]
        return page


def ring(side_mm: float, across: int, down: int, dictionary: str = DICTIONARY) -> Layout:
    """Evenly spaced markers round the edge, with the first ids of the dictionary."""
    xs, ys = (np.linspace(-reach, reach, n) for reach, n in zip(OUTER_MM - side_mm / 2, (across, down), strict=True))
    centers = [(round(x), round(y)) for y in ys for x in xs if x in xs[[0, -1]] or y in ys[[0, -1]]]
    return Layout(dict(enumerate(np.add(center, CORNER_ORDER * side_mm / 2) for center in centers)), dictionary)


LAYOUTS = {
    "4 corners, 36 mm": ring(36, 2, 2),
    "10 of 30 mm": ring(30, 4, 3),
    "14 of 24 mm (the sheet)": Layout(MARKERS),
    "14 of 24 mm, 6 × 6 bits": Layout(MARKERS, "DICT_6X6_50"),
    "22 of 18 mm": ring(18, 7, 6),
}


def shoot(trial: str, seed: int, page: np.ndarray) -> tuple[np.ndarray, Camera, Pose]:
    rng = np.random.default_rng([seed, TRIALS.index(trial)])
    camera = Camera.typical((640, 480) if trial == "640 × 480" else (1280, 720))
    distance = rng.uniform(450, 900) if trial == "640 × 480" else rng.uniform(420, 650)
    pose = sheet_pose(rng.uniform(0, 45), rng.uniform(0, 360), distance, turn_deg=rng.uniform(0, 360))
    conditions = replace(Conditions.random(rng), curl_mm=0, mirrored=trial == "mirrored")
    if trial == "out of focus":
        conditions = replace(conditions, blur_px=rng.uniform(1.5, 3))
    elif trial == "motion blur":
        conditions = replace(conditions, drift_mm_s=rng.uniform(150, 350), shutter_s=0.02, readout_s=0)
    hands = []
    if trial == "hands":  # one holds each short side, and a third draws
        hands = [Hand((side * 95, rng.uniform(-80, 80)), 90 - side * rng.uniform(90, 130)) for side in (-1, 1)]
        hands.append(Hand(tuple(rng.uniform(-50, 50, 2)), rng.uniform(-140, -40)))
    return Webcam(camera, conditions, seed).capture(page, pose, hands=hands), camera, pose


def succeeds(trial: str, seed: int, layout: Layout | None) -> bool:
    """With no layout, the real sheet and `find_sheet`. Stock ArUco passes a mirrored frame by finding nothing."""
    frame, camera, pose = shoot(trial, seed, layout.page() if layout else printed_page())
    if layout is None:
        sighting = find_sheet(frame, camera)
    else:
        sighting = PeerTracker(camera, layout.markers, layout.dictionary).update(frame, 0)
        if trial == "mirrored":
            return sighting is None
    if sighting is None:
        return False
    error = np.linalg.norm(camera.project(BOX, sighting.pose) - camera.project(BOX, pose), axis=1).mean()
    return bool(error < WITHIN_PX)


def main(frames: Annotated[int, typer.Option(help="For each layout and trial.")] = 40) -> None:
    rows = []
    for name, layout in progress([*LAYOUTS.items(), ("The sheet, by `find_sheet`", None)], "Trying layouts"):
        shares = [np.mean([succeeds(trial, seed, layout) for seed in range(frames)]) for trial in TRIALS]
        width, height = layout.drawing_mm if layout else DRAWING_MM
        rows.append([name, f"{width:.0f} × {height:.0f}", *(f"{share:.0%}" for share in shares)])
    print_table(["Layout", "Drawing area, mm", *TRIALS], rows)


if __name__ == "__main__":
    typer.run(main)
