"""Accuracy lost to what surrounds a drawing: `python -m benchmarks.surroundings DATA`.

DATA holds `tu-berlin/validation`. Each sketch is redrawn on the sheet and on notebook paper, alone and with each kind
of surroundings, and is shown to the simulated 720p webcam in the same light and pose.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from arsketch.drawing import read_photo
from arsketch.drawing.imageops import bounding_box, darkness, dilate, stroke_coverage
from arsketch.geometry import Camera
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.lab.evaluation import accuracy
from arsketch.lab.examples import list_examples
from arsketch.recognition import load_recognizer
from arsketch.sheet import DRAWING_MM
from arsketch.simulation import Conditions, Webcam, printed_page, sheet_pose
from arsketch.simulation.pens import lay_ink
from arsketch.simulation.photos import PX_PER_MM, drawn_page, snapshot

MEDIA = ("pencil", "ballpoint", "marker")
NAMES = ("Mia", "LEO 5", "Sophie", "Ahmed 2b", "EMMA", "by Noah", "Yuki, age 6", "TOM")
SKY_RGB = ((110, 175, 235), (70, 130, 220), (150, 205, 240))
MEADOW_RGB = ((60, 170, 60), (120, 190, 70), (40, 140, 75))

Addition = Callable[[np.ndarray, np.ndarray, np.random.Generator], np.ndarray]
"""From the (h, w, 3) uint8 BGR page and the (h, w) bool subject on it, to a new page."""


def sky_and_meadow(page: np.ndarray, subject: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Strips, or a filled background that goes round the subject or over it; with a sun and clouds or without."""
    height, width = subject.shape
    half = np.multiply(DRAWING_MM, PX_PER_MM) / 2 * rng.uniform(0.92, 1.06, 2)
    if height > width:
        half = half[::-1]
    (left, top), (right, bottom) = (width / 2, height / 2) - half, (width / 2, height / 2) + half
    meadow = bottom - (bottom - top) * rng.uniform(0.1, 0.35)
    sky = meadow if rng.random() < 0.35 else top + (bottom - top) * rng.uniform(0.12, 0.4)
    free = ~_silhouette(subject, rng.uniform(0, 10)) if rng.random() < 0.6 else np.ones_like(subject)
    spots = rng.permutation([left + 70, right - 70])
    if rng.random() < 0.6:
        sun = cv2.circle(np.zeros(subject.shape, np.float32), (int(spots[0]), int(top + 65)), 36, 1, -1)
        rays = [(spots[0], top + 65) + np.outer((40, 62), (np.cos(a), np.sin(a))) for a in np.arange(0, 6.2, 0.63)]
        sun = np.maximum(sun, stroke_coverage(rays, subject.shape, 6))
        page, free = lay_ink(page, sun * free, "crayon", (250, 205, 30), rng), free & (sun < 0.5)
    if rng.random() < 0.4:
        angles = np.linspace(0, 2 * np.pi, 80)
        puffs = (1 + 0.2 * np.abs(np.sin(3.5 * angles)))[:, None] * np.c_[np.cos(angles), np.sin(angles)]
        cloud = puffs * (50, 24) + (spots[1], top + 55)
        rgb = (90, 90, 100) if rng.random() < 0.5 else SKY_RGB[1]
        page = lay_ink(page, stroke_coverage([cloud], subject.shape, 5) * free, "crayon", rgb, rng)
        free = free & ~cv2.fillPoly(np.zeros(subject.shape, np.uint8), [cloud.astype(np.int32)], 1).view(bool)
    for box, colors in (((left, top, right, sky), SKY_RGB), ((left, meadow, right, bottom), MEADOW_RGB)):
        coverage = stroke_coverage([_zigzag(box, rng)], subject.shape, rng.uniform(6, 13)) * free
        page = lay_ink(page, coverage * rng.uniform(0.6, 1), "crayon", colors[rng.integers(len(colors))], rng)
    return page


def _silhouette(subject: np.ndarray, margin: float) -> np.ndarray:
    outlines, _ = cv2.findContours(dilate(subject, 4).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = cv2.drawContours(np.zeros(subject.shape, np.uint8), outlines, -1, 1, cv2.FILLED).view(bool)
    return dilate(filled, margin)


def _zigzag(box: tuple[float, float, float, float], rng: np.random.Generator) -> np.ndarray:
    """(n, 2) float: one stroke that colours the box in, from side to side or up and down."""
    low, high = np.array(box[:2]), np.array(box[2:])
    along = int(rng.integers(2))
    steps = np.arange(low[along], high[along], rng.uniform(4, 12))
    points = np.empty((len(steps), 2))
    points[:, along], points[:, 1 - along] = steps, np.resize([low[1 - along], high[1 - along]], len(steps))
    return points + rng.normal(0, 1, points.shape) * np.roll((2, 7), along)


def name(page: np.ndarray, subject: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """In letters 6 to 14 mm tall, anywhere in the frame that is 4 mm clear of the subject."""
    font = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX)[rng.integers(2)]
    word = cv2.putText(np.zeros((90, 500), np.uint8), rng.choice(NAMES), (5, 65), font, rng.uniform(1.1, 2.4), 255, 1)
    x, y, width, height = bounding_box(word > 0)
    word = word[y : y + height, x : x + width].astype(np.float32) / 255
    room = np.multiply(DRAWING_MM, PX_PER_MM)[:: 1 if subject.shape[1] > subject.shape[0] else -1]
    taken, letters = _silhouette(subject, 4 * PX_PER_MM), np.zeros(subject.shape, np.float32)
    for _ in range(200):
        spare = room - (width, height)
        x, y = ((subject.shape[::-1] - room) / 2 + rng.random(2) * spare).astype(int)
        if not taken[y : y + height, x : x + width].any():
            letters[y : y + height, x : x + width] = word
            break
    return lay_ink(page, letters, MEDIA[rng.integers(3)], None, rng)


def binding(page: np.ndarray, subject: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Holes and coils along one of the four edges."""
    turns = int(rng.integers(4))
    page = np.rot90(page, turns).copy()
    pitch, reach, shade = int(rng.uniform(24, 50)), int(rng.uniform(35, 60)), (int(rng.uniform(20, 130)),) * 3
    for y in range(pitch, len(page) - pitch // 2, pitch):
        cv2.circle(page, (reach, y), pitch // 5, (45, 45, 50), -1, cv2.LINE_AA)
        cv2.ellipse(page, ((reach / 2 - 5, y - 4), (reach + 14, pitch / 2), 12), shade, 3, cv2.LINE_AA)
    return np.rot90(page, -turns).copy()


def margin(page: np.ndarray, subject: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A red line 20 to 60 mm from one of the four edges, on lined paper or plain."""
    printed = np.full_like(page, 255)
    turned = np.rot90(printed, int(rng.integers(4)))
    if rng.random() < 0.6:
        turned[80::32] = turned[81::32] = (235, 205, 185)
    x = int(rng.uniform(20, 60) * PX_PER_MM)
    turned[:, x : x + 2] = (120, 110, 230)
    return cv2.multiply(page, printed, scale=1 / 255)


def nothing(page: np.ndarray, subject: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return page


ON_SHEET: dict[str, Addition] = {"alone": nothing, "in a sky and meadow": sky_and_meadow, "with a name": name}
IN_NOTEBOOK: dict[str, Addition] = {"alone": nothing, "beside a binding": binding, "with a margin line": margin}


def photos(sketch: np.ndarray, seed: tuple[int, int]) -> Iterator[tuple[str, np.ndarray]]:
    """Each case's title and its (h, w, 3) uint8 RGB photo. One sheet in four is drawn on upside down."""
    rng = np.random.default_rng(seed)
    drawn = drawn_page(sketch, MEDIA[seed[1] % len(MEDIA)], rng, share=rng.uniform(0.5, 0.8))
    plain = cv2.divide(drawn, np.maximum(printed_page(), 1), scale=255)
    plain[printed_page() < 250] = 255
    subject = darkness(plain) > 30
    sheet = np.rot90(printed_page(), 2 * (seed[1] % 4 == 3))
    for title, add in ON_SHEET.items():
        page = cv2.multiply(add(plain, subject, np.random.default_rng([*seed, 1])), sheet.copy(), scale=1 / 255)
        page = np.rot90(page, 2 * (seed[1] % 4 == 3)).copy()
        yield f"On the sheet, {title}", snapshot(page, np.random.default_rng([*seed, 2]))[0][..., ::-1].copy()
    pose = sheet_pose(rng.uniform(0, 12), rng.uniform(-6, 6), rng.uniform(225, 290))
    conditions = Conditions.random(rng)
    for title, add in IN_NOTEBOOK.items():
        page = add(plain, subject, np.random.default_rng([*seed, 1]))
        frame = Webcam(Camera.typical((1024, 720)), conditions, seed[1]).capture(page, pose)
        yield f"In a notebook, {title}", frame[..., ::-1].copy()


def main(
    data: Path,
    recognizer: str = "net",
    count: Annotated[int, typer.Option(help="How many sketches to use.")] = 250,
    seed: int = 2027,
) -> None:
    everything = list_examples(data / "tu-berlin" / "validation").examples
    chosen = np.random.default_rng(seed).permutation(len(everything))[:count]
    loaded = load_recognizer(recognizer)
    answers: dict[str, list] = {}
    for index in progress(chosen.tolist(), "Sketches"):
        example = everything[index]
        for title, photo in photos(load_picture(example.file.path), (seed, index)):
            answers.setdefault(title, []).append((loaded.recognize(read_photo(photo)[0]), example.label))
    alone = 0.0
    for title, pairs in answers.items():
        top1 = 100 * accuracy(pairs).top1
        alone = top1 if title.endswith("alone") else alone
        print(f"{title}: {top1:.1f}% of {len(pairs)}, {alone - top1:.1f} points lost")


if __name__ == "__main__":
    typer.run(main)
