"""Contact sheets of inflated drawings in motion: `python -m benchmarks.figure_strips PICTURE... -o PREFIX`

Each row is one drawing: its ink, four frames of `move`, two of `idle` and two of `react`, from a fixed camera.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.rotations import SHEET_FROM_UPRIGHT, rotation_about
from arsketch.drawing import Drawing, read_picture
from arsketch.geometry import Camera
from arsketch.models import Model, inflate
from arsketch.models.inflation import category_hint
from arsketch.recognition import load_recognizer
from arsketch.rendering.layer import start_layer
from arsketch.rendering.lens import Lens
from arsketch.rendering.thumbnails import BACKGROUND, DISTANCE, MAX_SAMPLES, THREE_QUARTER_DEG

CELL_PX, ROWS = 160, 7
FRAMES = (
    *(("move", phase) for phase in (0.05, 0.3, 0.55, 0.8)),
    ("idle", 0.21),
    ("idle", 0.25),
    ("react", 0.12),
    ("react", 0.44),
)


def frames(model: Model, moments: tuple[tuple[str, float], ...] = FRAMES, size: int = CELL_PX) -> list[np.ndarray]:
    """A (size, size, 3) uint8 BGR picture for each clip's name and phase."""
    assert model.rig
    ground_from_model, camera_from_ground = np.eye(4), np.eye(4)
    ground_from_model[:3, :3] = SHEET_FROM_UPRIGHT @ rotation_about("y", model.oblique_turn_deg(THREE_QUARTER_DEG))
    camera_from_ground[:3, :3] = rotation_about("x", 102)
    camera_from_ground[:3, 3] = (0, 0, DISTANCE) - camera_from_ground[:3, 2] * (model.extent[1] / 2 + 0.14)
    focal = DISTANCE * size / 1.45
    lens = Lens(Camera(np.array([[focal, 0, size / 2], [0, focal, size / 2], [0, 0, 1]]), (size, size)))
    pictures = []
    for name, phase in moments:
        clip = model.rig.clips.get(name)
        joints = model.rig.skeleton.joint_matrices(clip.pose(phase * clip.duration_s)) if clip else None
        posed = PosedModel(model, ground_from_model, ground_from_model[:3, :3], 1, joints)
        picture = np.full((size, size, 3), BACKGROUND, np.uint8)
        picture[round(size / 2 + (model.extent[1] / 2 + 0.14) * size / 1.45) :] -= 22  # the ground under its middle
        if finish := start_layer([posed], camera_from_ground, lens, 2, MAX_SAMPLES):
            finish().composite(picture)
        pictures.append(cv2.putText(picture, name, (2, 10), cv2.FONT_HERSHEY_SIMPLEX, 0.35, (130, 130, 130)))
    return pictures


def strip(name: str, drawing: Drawing, model: Model) -> np.ndarray:
    x, y, width, height = cv2.boundingRect(drawing.ink.view(np.uint8))
    scale = (CELL_PX - 16) / max(width, height)
    ink = cv2.resize(
        drawing.page[y : y + height, x : x + width], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    )
    cell = np.full((CELL_PX, CELL_PX, 3), 255, np.uint8)
    cell[15 : 15 + ink.shape[0], : ink.shape[1]] = ink[..., ::-1]
    cv2.putText(cell, f"{name[-18:]}: {model.locomotion}", (2, 10), cv2.FONT_HERSHEY_SIMPLEX, 0.35, (0, 0, 180))
    return np.hstack([cell, *frames(model)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="such as DIR/people, for DIR/people-1.png")
    arguments = parser.parse_args()
    recognizer, strips, seconds = load_recognizer(), [], []
    for path in arguments.pictures:
        if drawing := read_picture(path):
            seen = recognizer.recognize(drawing)
            hint = category_hint(seen.guesses, seen.status == "ok")
            started = time.process_time()
            model = inflate(drawing, seen.quarter_turns, hint)
            seconds.append(time.process_time() - started)
            print(f"{path.name}: {seen.guesses[0].label} ({seen.status}), {model.locomotion}")
            strips.append(strip(path.stem, drawing, model))
    for number, start in enumerate(range(0, len(strips), ROWS), 1):
        cv2.imwrite(f"{arguments.output}-{number}.png", np.vstack(strips[start : start + ROWS]))
    print(f"Processor time to inflate and rig: median {np.median(seconds):.3f} s, longest {max(seconds):.3f} s")


if __name__ == "__main__":
    main()
