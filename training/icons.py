"""Openly licensed icons and emoji as pictures of the categories, from Iconify's `@iconify-json` packages."""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from arsketch.labels import LABELS, short_label

SETS = [
    "emojione", "emojione-monotone", "fluent-emoji-flat", "fluent-emoji-high-contrast", "fxemoji", "game-icons",
    "hugeicons", "icon-park-outline", "lucide", "lucide-lab", "noto", "noto-v1", "streamline-emojis", "tabler",
    "twemoji",
]  # fmt: skip
_SIDES = ("width", "height")
# Where the icons' names are not the label. Model-labelled.
_NAMES = {
    "alien": "alien",
    "astronaut": "astronaut astronaut-helmet",
    "ball": "soccer-ball ball-football volleyball",
    "balloon": "balloon balloons",
    "bat": "bat evil-bat",
    "bottle": "bottle water-bottle bottle-plastic",
    "bow": "bow-tie bow-tie-ribbon",
    "candy cane": "candy-cane candy-canes",
    "cheese": "cheese cheese-wedge",
    "cherry": "cherries cherry",
    "magic wand": "magic-wand fairy-wand",
    "clover": "clover four-leaf-clover shamrock",
    "clown": "clown clown-face",
    "corn": "corn ear-of-corn",
    "dice": "game-die dice",
    "dinosaur": "sauropod t-rex dinosaur-rex diplodocus velociraptor parasaurolophus triceratops-head",
    "earth": "earth globe-showing-americas globe-showing-europe-africa",
    "egg": "egg easter-egg",
    "face": "slightly-smiling-face frowning-face",
    "fairy": "fairy woman-fairy",
    "fire truck": "fire-truck fire-engine",
    "flag": "flag triangular-flag white-flag",
    "fox": "fox fox-face",
    "game controller": "video-game game-controller gamepad",
    "heart": "red-heart heart",
    "hippo": "hippopotamus",
    "ladybug": "ladybug lady-beetle",
    "lightning": "high-voltage lightning",
    "monster": "monster alien-monster",
    "music note": "musical-note music-note",
    "person": "person-standing man-standing woman-standing",
    "pirate": "pirate-captain",
    "planet": "planet ringed-planet",
    "pyramid": "egyptian-pyramids great-pyramid pyramid",
    "rain cloud": "cloud-with-rain cloud-rain",
    "ring": "ring diamond-ring",
    "scooter": "kick-scooter",
    "seashell": "spiral-shell scallop",
    "slide": "playground-slide kid-slide",
    "treasure chest": "treasure-chest chest",
    "unicorn": "unicorn unicorn-face",
    "whale": "whale spouting-whale",
    "witch": "witch-flight witch-face",
    **dict.fromkeys(["crane (machine)", "head", "table", "mouse (animal)", "moon", "fan", "pipe (for smoking)"], ""),
}


@cache
def icons(folder: Path) -> dict[str, list[bytes]]:
    """Each label's SVG files. `folder` holds a folder for each set."""
    found = defaultdict(list)
    for name in SETS:
        pack = json.loads((folder / name / "icons.json").read_text(encoding="utf-8"))
        for label in LABELS:
            for wanted in _NAMES.get(label, short_label(label).replace(" ", "-")).split():
                if icon := pack["icons"].get(wanted):
                    found[label].append(_svg(icon["body"], max((pack | icon).get(key, 16) for key in _SIDES)))
    return dict(found)


def _svg(body: str, side: float) -> bytes:
    """With a margin, and thin strokes: a thick one would be traced as two lines. White parts turn grey, to show."""
    body = re.sub(r'stroke-width="[^"]*"', f'stroke-width="{side / 80}"', body).replace('fill="#fff"', 'fill="#bbb"')
    box = f"{-0.1 * side} {-0.1 * side} {1.2 * side} {1.2 * side}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'.encode()
