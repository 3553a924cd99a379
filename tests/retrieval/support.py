import json
import subprocess
import sys
from functools import cache

from PIL import Image

from arsketch.drawing import read_plain
from tests.figures import FIGURES, draw, white, wobbly


@cache
def picture(name, hand):
    return draw(white(256, 256), wobbly(FIGURES[name], hand), size=200, width=2, rgb=(0, 0, 0))


@cache
def drawing(name, hand):
    return read_plain(picture(name, hand))


def save(pixels, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    return path


def collect(folder, names=tuple(FIGURES), hands=range(3), labelled=True):
    """Each file is named after its figure, so that a test knows the truth whatever the label."""
    for name in names:
        for hand in hands:
            save(picture(name, hand), folder / (name if labelled else "") / f"{name}-{hand}.png")
    return folder


def figures(matches):
    return [match.path.stem.split("-")[0] for match in matches]


def arsketch(*arguments):
    command = [sys.executable, "-m", "arsketch", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
