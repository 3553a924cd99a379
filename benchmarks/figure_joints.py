"""How far an inflated drawing's joints are from annotated ones: `python -m benchmarks.figure_joints DIR`

DIR has a folder for each figure, as in Meta's Animated Drawings: `image.png`, `mask.png`, and `joints.json`, which
gives each joint's name its `xy` in pixels. No category is given. Errors are shares of the figure's longer side.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from arsketch.drawing import read_picture
from arsketch.models import inflate

OUR_NAMES = {
    "shoulder": r"arm\d+_0",
    "elbow": r"arm\d+_1",
    "hip": r"leg\d+_0",
    "knee": r"leg\d+_1",
    "foot": r"leg\d+_2",
}


def joint_errors(folder: Path) -> dict[str, list[float]]:
    """For each kind of joint, the error of each annotated one, which is infinite if it was not found."""
    drawing = read_picture(folder / "image.png")
    assert drawing, f"{folder} is blank"
    model = inflate(drawing)
    assert model.rig
    skeleton = model.rig.skeleton
    left, top, width, height = cv2.boundingRect(cv2.imread(str(folder / "mask.png"), cv2.IMREAD_GRAYSCALE))
    pixels = (left + width / 2, top + height) + skeleton.pivots[:, :2] / model.extent[:2] * (width, -height)
    annotated = json.loads((folder / "joints.json").read_text())
    errors = {}
    for kind, pattern in OUR_NAMES.items():
        truth = np.reshape([joint["xy"] for name, joint in annotated.items() if f"_{kind}" in name], (-1, 2))
        distances = cdist(truth, pixels[[bool(re.fullmatch(pattern, name)) for name in skeleton.names]])
        matched = distances[linear_sum_assignment(distances)] / max(width, height)
        errors[kind] = [*matched, *[np.inf] * (len(truth) - len(matched))]
    return errors


def summary(errors: list[float]) -> str:
    found = [error for error in errors if error < np.inf]
    return f"{len(found)} of {len(errors)} found" + (f", median error {np.median(found):.1%}" if found else "")


def main() -> None:
    by_kind = defaultdict(list)
    for path in sorted(Path(sys.argv[1]).glob("*/joints.json")):
        errors = joint_errors(path.parent)
        print(f"{path.parent.name}: {summary([error for some in errors.values() for error in some])}")
        for kind, some in errors.items():
            by_kind[kind] += some
            by_kind["all"] += some
    for kind in (*OUR_NAMES, "all"):
        print(f"{kind}: {summary(by_kind[kind])}")


if __name__ == "__main__":
    main()
