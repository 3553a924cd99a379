"""Tracking on plain paper, beside ORB and a homography: `python -m benchmarks.plain_paper DATA`.

DATA holds `children-paper`, `tu-berlin/validation` and `paper-photos`. Videos of seeds below 400 were used for tuning.

The videos are those of benchmarks.tracking, simulated at 720p, with a real drawing on a plain page in place of the
marker sheet. Even seeds have a child's drawing, and odd seeds an adult's sketch in pencil, ballpoint or felt pen. There
is no camera file. Space is pressed on the first frame, and again on each frame until a page is found. The error is
that of the worst corner of the drawing's area, the middle 65% of the page each way (192 × 132 mm on the marker sheet).
Nothing is fitted to the truth but which way is up, once. A frame with no pose counts as wrong. A flip is a frame whose
normal is over 20° from the true one. ORB is given the page's true outline in the first frame. The usual loop is
timed on the same scenes with the marker sheet. Times are wall times, since OpenCV uses several cores. As on the marker
sheet, the truth for a curled page is the plane that touches its middle, where a model stands.

Finding goes through a new session for each still scene, which lasts for the three looks that a start takes, half a
second apart. So a hands-free hour is 2,400 simulated desks (arsketch.simulation.clutter), each in new light: a screen,
book, window, printout or blank page in the middle, two to seven other things round it, and a hand on one desk in five.
Any page that the session takes is a false start, even if no model would follow. The same desks then get a drawn page
of one of six kinds instead, to count how many are found. The real photos, most of which overflow the picture, are
played as still scenes, and also laid on a simulated page, as are children's pictures of several things. Both were
looked at during tuning, as were desks and pages of seeds below 32,000.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

import cv2
import numpy as np
import typer

from arsketch.drawing.imageops import resize
from arsketch.drawing.lighting import even_light
from arsketch.geometry import Camera, Sighting
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.live.controls.actions import Command
from arsketch.live.engine import Engine
from arsketch.live.session import Session
from arsketch.live.settings import Settings
from arsketch.sheet import PAPERS_MM
from arsketch.simulation import Conditions, Hand, Webcam, plain_page, sheet_pose
from arsketch.simulation.clutter import cluttered_desk
from arsketch.simulation.photos import redrawn
from arsketch.simulation.plain_pages import with_drawing
from arsketch.tracking import Tracker
from arsketch.video import Photo
from benchmarks.peer import PeerTracker
from benchmarks.scenes import FPS, KINDS, Scene, make_scene
from benchmarks.tracking import LOST_PX, MAIN_KINDS, SETTLING_FRAMES, Row, print_table

CORNERS = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) / 2
AREA_SHARE = 0.65
FLIP_DEG = 20
MEDIA = ("pencil", "ballpoint", "marker")
TINTS_RGB = ((255, 255, 255), (255, 255, 255), (255, 250, 232), (215, 232, 250))
CAMERA = Camera.typical((1280, 720))
LOOK_TIMES = (0, 0.5, 1)
DESKS_PER_HOUR = 2400
# Size, options of `plain_page`, distance as a share of the usual, and whether two hands hold it.
PAGES: tuple[tuple[tuple[float, float], dict, float, bool], ...] = (
    ((297, 210), {}, 1, False),
    ((216, 279), {"rgb": (255, 250, 232), "lined": True}, 1.15, False),
    ((148, 210), {"spiral": True}, 0.85, False),
    ((76, 76), {"rgb": (255, 240, 130)}, 0.5, False),
    ((297, 210), {"rgb": (215, 232, 250)}, 1, True),
    ((297, 210), {}, 0.85, True),
)


@dataclass(frozen=True)
class Run:
    offsets: np.ndarray  # (frames, 4, 2) float pixels from each true corner of the drawing's area
    ms: np.ndarray  # (frames,) float
    flips: int = 0

    @property
    def errors(self) -> np.ndarray:
        return np.linalg.norm(self.offsets, axis=2).max(axis=1)

    @property
    def tremble(self) -> float:
        """The root mean square step of a corner from frame to frame."""
        found = self.offsets[SETTLING_FRAMES:][self.errors[SETTLING_FRAMES:] < LOST_PX]
        return float(np.sqrt(np.square(np.diff(found, axis=0)).sum(axis=2).mean())) if len(found) > 1 else LOST_PX


def real_drawing(data: Path, rng: np.random.Generator, is_childs: bool) -> np.ndarray:
    """(h, w, 3) uint8 BGR on white."""
    files = sorted(data.glob("children-paper/*/*.jpg" if is_childs else "tu-berlin/validation/*/*.png"))
    picture = load_picture(files[rng.integers(len(files))])
    if is_childs:
        return on_white(picture)
    return redrawn(picture, plain_page((150, 150)), (146, 146), MEDIA[rng.integers(len(MEDIA))], rng, share=0.95)


def on_white(photo: np.ndarray) -> np.ndarray:
    """An RGB photo of a drawing as BGR, with its paper made white."""
    return even_light(resize(photo, 560 / max(photo.shape))).page[..., ::-1].copy()


def drawn_paper(data: Path, kind: str, seed: int) -> tuple[np.ndarray, tuple[float, float]]:
    """The page's picture and size: A4 or Letter, one in two tinted, and one in four lined."""
    rng = np.random.default_rng([seed, KINDS.index(kind), 1])
    size = PAPERS_MM["a4" if rng.random() < 0.6 else "letter"]
    page = plain_page(size, rgb=TINTS_RGB[rng.integers(len(TINTS_RGB))], lined=rng.random() < 0.25)
    place = rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)
    return with_drawing(page, real_drawing(data, rng, seed % 2 == 0), rng.uniform(0.55, 0.85), place), size


def area_of(sighting: Sighting) -> np.ndarray:
    """(4, 2) float pixels"""
    assert sighting.page_mm
    return sighting.camera.project(CORNERS * AREA_SHARE * (*sighting.page_mm, 0), sighting.pose)


def each_way_up(seen: Sighting, true: Sighting) -> np.ndarray:
    """(4, 4, 2) float offsets of the corners, for each quarter turn of the page's frame."""
    return np.array([np.roll(area_of(seen), quarter, axis=0) for quarter in range(4)]) - area_of(true)


def follow(frames: list[np.ndarray], scene: Scene, size_mm: tuple[float, float]) -> Run:
    tracker, turns, flips = Tracker(), None, 0
    offsets, ms = np.full((len(frames), 4, 2), LOST_PX), []
    for number, frame in enumerate(frames):
        frame, time = frame.copy(), number / FPS
        began = perf_counter()
        seen = tracker.update(frame, time) or (tracker.find_page(frame, time) if turns is None else None)
        ms.append(1000 * (perf_counter() - began))
        if seen and seen.page_mm:
            true = Sighting(scene.motion(time), scene.camera, page_mm=size_mm)
            each_way = each_way_up(seen, true)
            turns = int(np.abs(each_way).max(axis=(1, 2)).argmin()) if turns is None else turns
            offsets[number] = each_way[turns]
            flips += seen.pose.rotation[:, 2] @ true.pose.rotation[:, 2] < np.cos(np.radians(FLIP_DEG))
    return Run(offsets, np.array(ms), int(flips))


def follow_with_orb(frames: list[np.ndarray], scene: Scene, size_mm: tuple[float, float]) -> Run:
    """As OpenCV's tutorial on planar tracking does it: the first frame's features, a ratio test and RANSAC."""
    orb, matcher = cv2.ORB.create(1000), cv2.BFMatcher(cv2.NORM_HAMMING)
    areas = [area_of(Sighting(scene.motion(n / FPS), scene.camera, page_mm=size_mm)) for n in range(len(frames))]
    outline = scene.camera.project(CORNERS * 1.03 * (*size_mm, 0), scene.motion(0))
    mask = cv2.fillConvexPoly(np.zeros(frames[0].shape[:2], np.uint8), outline.astype(np.int32), 255)
    known, known_codes = orb.detectAndCompute(frames[0], mask)
    offsets, ms = np.full((len(frames), 4, 2), LOST_PX), []
    for number, frame in enumerate(frames):
        began = perf_counter()
        seen, codes = orb.detectAndCompute(frame, None)
        pairs = matcher.knnMatch(known_codes, codes, k=2) if known and len(seen) > 1 else []
        good = [(known[a.queryIdx].pt, seen[a.trainIdx].pt) for a, b in pairs if a.distance < 0.8 * b.distance]
        homography = cv2.findHomography(*np.swapaxes(good, 0, 1), cv2.RANSAC, 2.5)[0] if len(good) >= 4 else None
        ms.append(1000 * (perf_counter() - began))
        if homography is not None:
            offsets[number] = cv2.perspectiveTransform(areas[0][None], homography)[0] - areas[number]
    return Run(offsets, np.array(ms))


def usual_loop_ms(scene: Scene) -> list[float]:
    peer, ms = PeerTracker(scene.camera), []
    for frame in scene.frames(4):
        began = perf_counter()
        peer.update(frame, 0)
        ms.append(1000 * (perf_counter() - began))
    return ms


def report_tracking(data: Path, seeds: range, count: int) -> None:
    ours: dict[str, list[Run]] = defaultdict(list)
    orb: dict[str, list[Run]] = defaultdict(list)
    usual_ms = []
    for kind, seed in progress([(kind, seed) for kind in KINDS for seed in seeds], "Tracking"):
        scene, (page, size_mm) = make_scene(kind, seed), drawn_paper(data, kind, seed)
        usual_ms += usual_loop_ms(scene) if kind in MAIN_KINDS else []
        if kind == "second sheet":  # a marker sheet there would rightly win
            scene.others[0] = drawn_paper(data, kind, seed + 1)[0], scene.others[0][1]
        frames = list(scene.frames(count, page))
        ours[kind].append(follow(frames, scene, size_mm))
        orb[kind].append(follow_with_orb(frames, scene, size_mm))

    def cells(runs: list[Run]) -> Row:
        errors, ms = np.concatenate([run.errors for run in runs]), np.concatenate([run.ms for run in runs])
        median = "lost" if np.median(errors) > LOST_PX / 2 else f"{np.median(errors):.2f} px"
        return median, f"{np.mean(errors <= 3):.1%}", f"{np.median(ms):.1f} ms"

    rows = []
    for name, kinds in {**{kind: (kind,) for kind in KINDS}, "the first five": MAIN_KINDS, "all": KINDS}.items():
        mine, theirs = ([run for kind in kinds for run in runs[kind]] for runs in (ours, orb))
        rows.append((name, *cells(mine), str(sum(run.flips for run in mine)), *cells(theirs)))
    print_table(("Scene", "Median error", "Within 3 px", "Time", "Flips", "ORB's error", "Within 3 px", "Time"), rows)
    for name, runs in (("arsketch", ours), ("ORB", orb)):
        trembles = [run.tremble for kind in ("desk", "head-on") for run in runs[kind]]
        print(f"Tremble at rest, {name}: median {np.median(trembles):.3f} px, worst {max(trembles):.3f} px")
    print(f"The usual loop's marker tracking: {np.median(usual_ms):.1f} ms\n")


def start(engine: Engine, frame: np.ndarray, *actions: Command) -> Sighting | None:
    """The page that a new session finds in a still scene, before which it shows and announces nothing."""
    session = Session(engine, Tracker(), "batch", running_guess=False)
    updates = (session.update(frame, time, () if time else actions) for time in LOOK_TIMES)
    return next((update.sighting for update in updates if update.sighting), None)


def desk_without_drawing(seed: int) -> tuple[np.ndarray, str]:
    rng = np.random.default_rng([seed, 2])
    desk, kind = cluttered_desk(CAMERA, rng)
    hands = [Hand((rng.uniform(-90, 90), rng.uniform(-90, 90)), rng.uniform(-160, -20))] * (rng.random() < 0.2)
    return Webcam(CAMERA, Conditions.random(rng), seed, desk).capture(None, sheet_pose(20), hands=hands), kind


def desk_with_drawing(drawing: np.ndarray, seed: int) -> tuple[np.ndarray, Sighting]:
    rng = np.random.default_rng([seed, 3])
    size, options, distance, is_held = PAGES[seed // 2 % len(PAGES)]
    page = with_drawing(plain_page(size, **options), drawing, rng.uniform(0.5, 0.85))
    pose = sheet_pose(
        rng.uniform(0, 45), rng.normal(0, 8), distance * rng.uniform(420, 540), turn_deg=rng.normal(0, 15)
    )
    hands = [
        Hand((side * (size[0] / 2 - rng.uniform(12, 30)), rng.uniform(-60, 20)), side * rng.uniform(40, 90) - 90)
        for side in (-1, 1) * is_held
    ]
    webcam = Webcam(CAMERA, Conditions.random(rng), seed, cluttered_desk(CAMERA, rng, in_front=False)[0])
    return webcam.capture(page, pose, hands=hands, px_per_mm=4), Sighting(pose, CAMERA, page_mm=size)


def finding_rows(data: Path, first_seed: int, desks: int, pages: int) -> Iterator[Row]:
    false_starts: Counter[str] = Counter()
    hands_free, by_key = Engine(Settings(auto=True)), Engine(Settings(recognizer="net"))
    by_key.load()
    ways = {"hands-free": partial(start, hands_free), "on space": lambda frame: start(by_key, frame, Command.CAPTURE)}
    for seed in progress(range(first_seed, first_seed + desks), "Desks"):
        frame, kind = desk_without_drawing(seed)
        false_starts[kind] += start(hands_free, frame) is not None
    if desks:
        yield "False starts", f"{false_starts.total()} in {desks} desks {dict(+false_starts) or ''}"

    photos, several = (sorted(data.glob(files)) for files in ("paper-photos/*", "children-paper/_s*/**/*.jpg"))
    seeds = range(first_seed, first_seed + pages)
    drawings = {
        "Drawn pages among clutter": [real_drawing(data, np.random.default_rng(s), s % 2 == 0) for s in seeds],
        "The real photos' drawings among clutter": [on_white(load_picture(path)) for path in photos],
        "Pictures of several things among clutter": [on_white(load_picture(path)) for path in several],
    }
    for name, pictures in drawings.items():
        scenes = [desk_with_drawing(drawing, seed) for seed, drawing in enumerate(pictures, first_seed)]
        for how, find in ways.items():
            pairs = [(find(frame), true) for frame, true in scenes]
            errors = [np.abs(each_way_up(seen, true)).max(axis=(1, 2)).min() for seen, true in pairs if seen]
            yield f"{name}, {how}", f"{len(errors)} of {len(scenes)} found, {np.sum(np.less(errors, 10))} within 10 px"
    frames = [Photo(path).read().picture for path in photos]
    for how, find in ways.items():
        found_count = sum(find(frame) is not None for frame in frames)
        yield f"The real photos as they are, {how}", f"{found_count} of {len(frames)} found"


def main(
    data: Path,
    videos: Annotated[int, typer.Option(min=0, help="Of each kind of scene.")] = 4,
    frames: Annotated[int, typer.Option(min=20, help="In each video.")] = 36,
    desks: Annotated[int, typer.Option(min=0, help="With no drawing.")] = DESKS_PER_HOUR,
    pages: Annotated[int, typer.Option(min=0, help="Drawn on, and shown among clutter.")] = 120,
    first_seed: Annotated[int, typer.Option(help="Of the videos.")] = 400,
    first_desk_seed: int = 40_000,
) -> None:
    if videos:
        report_tracking(data, range(first_seed, first_seed + videos), frames)
    if desks or pages:
        print_table(("Finding the page", ""), list(finding_rows(data, first_desk_seed, desks, pages)))


if __name__ == "__main__":
    typer.run(main)
