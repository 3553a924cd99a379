"""Quick, Draw! as extra training data and as a stand-in for other people's styles."""

import json
from pathlib import Path
from typing import Literal

import numpy as np

from arsketch.labels import LABELS, TU_BERLIN_LABELS, canonical_label

TRAINING = slice(0, 60)  # of each category's 200 drawings
TUNING = slice(180, 190)
HELD_OUT = slice(190, 200)

OTHER_NAMES = {
    "bear": "bear (animal)",
    "birthday cake": "cake",
    "car": "car (sedan)",
    "computer": "computer monitor",
    "cruise ship": "ship",
    "flower": "flower with stem",
    "house plant": "potted plant",
    "ice cream": "ice-cream-cone",
    "mouse": "mouse (animal)",
    "pants": "trousers",
    "rollerskates": "rollerblades",
    "school bus": "bus",
    "sock": "socks",
    "television": "tv",
    "tennis racquet": "tennis-racket",
}
# These are kinds of a TU Berlin category, or several at once, and so neither shared nor new.
NEARLY_SHARED = {
    "aircraft carrier", "ambulance", "bird", "ceiling fan", "cello", "clock", "coffee cup", "dresser", "firetruck",
    "pencil", "police car", "smiley face", "stereo",
}  # fmt: skip

# Kinds of a category. The default recogniser learns from these too.
KINDS = {
    "baseball": "ball", "basketball": "ball", "soccer ball": "ball", "bird": "standing bird", "bowtie": "bow",
    "clock": "alarm clock", "coffee cup": "mug", "dresser": "cabinet", "drums": "drum", "pencil": "pen",
    "smiley face": "face", "rain": "rain cloud", "swing set": "swing", "cello": "violin", "yoga": "person",
    "ceiling fan": "fan", "stereo": "radio", "aircraft carrier": "ship", "waterslide": "slide",
}  # fmt: skip
SHAPES = {"circle", "hexagon", "line", "octagon", "square", "squiggle", "triangle", "zigzag", "grass", "ocean"}
# Too near to a category to stand for "something else", or no thing that a model could show.
UNUSED = {
    "animal migration", "beach", "blackberry", "blueberry", "camouflage", "garden", "hurricane", "hospital", "goatee",
    "moustache", "beard", "elbow", "knee", "finger", "toe", "leg", "The Mona Lisa", "The Great Wall of China", "pond",
    "potato", "peanut", "hockey puck", "steak", "pillow", "bottlecap", "bracelet", "sleeping bag", "pool", "hot tub",
}  # fmt: skip


def categories(folder: Path) -> dict[Path, str]:
    """Every file with its label, which is in brackets if it is none of the categories."""
    names = {path: (OTHER_NAMES | KINDS).get(path.stem, path.stem) for path in sorted(folder.glob("*.ndjson"))}
    labels = {path: canonical_label(name) for path, name in names.items() if name not in UNUSED}
    return {path: label if label in LABELS else f"({label})" for path, label in labels.items()}


def shared_categories(folder: Path) -> dict[Path, str]:
    """The files whose category TU Berlin has too, with its label."""
    labels = {path: canonical_label(OTHER_NAMES.get(path.stem, path.stem)) for path in sorted(folder.glob("*.ndjson"))}
    return {path: label for path, label in labels.items() if label in TU_BERLIN_LABELS}


def new_categories(folder: Path, tuning: bool) -> list[Path]:
    """Twenty categories that TU Berlin lacks, drawn at random: one set to tune teaching on, another to report."""
    lacking = sorted(set(folder.glob("*.ndjson")) - set(shared_categories(folder)))
    shuffled = np.random.default_rng(0).permutation([path for path in lacking if path.stem not in NEARLY_SHARED])
    return list(shuffled[:20] if tuning else shuffled[20:40])


def drawings(path: Path, which: slice) -> list[list[np.ndarray]]:
    """Each a list of (n, 2) float strokes."""
    lines = path.read_text(encoding="utf-8").splitlines()[which]
    return [[np.array(stroke[:2], float).T for stroke in json.loads(line)["drawing"]] for line in lines]


def taught_for(folder: Path, purpose: Literal["tuning", "reporting"]) -> list[Path]:
    """Things that are none of the categories, drawn at random, which the default recogniser is never trained on."""
    others = [path for path, label in categories(folder).items() if label not in LABELS and path.stem not in SHAPES]
    shuffled = list(np.random.default_rng(0).permutation(others))
    return shuffled[:10] if purpose == "reporting" else shuffled[10:24]
