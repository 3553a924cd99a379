"""Makes the app's pictures in docs/images with the real app: `python scripts/pictures.py`."""

from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from arsketch import App, Settings
from arsketch.calibration.boards import Sheet
from arsketch.calibration.guide import Guide
from arsketch.calibration.overlay import draw_guide
from arsketch.geometry import Camera
from arsketch.simulation import Conditions, Hand, Webcam, printed_page, sheet_pose
from arsketch.simulation.demo import DemoSource
from arsketch.simulation.demo.doodles import TEAPOT
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.simulation.demo.source import FRAMES, SHOTS

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STILL_FRAME = 88


def demo_pictures() -> None:
    """A still of the demo's first sheet, and a film of its last, which is a whole picture."""
    last_shot = range(FRAMES - round(SHOTS[-1].seconds * DemoSource.fps), FRAMES)
    with closing(DemoSource()) as source, App(Settings(language="en"), timing="batch") as app:
        app.finish_loading()
        animation = []
        for number in (*range(STILL_FRAME + 1), *last_shot):
            frame = source.shoot(number / source.fps)
            picture = Image.fromarray(
                app.step(frame.picture, frame.time, source.presses.get(number)).picture[..., ::-1]
            )
            if number == STILL_FRAME:
                picture.save(IMAGES / "app.jpg", quality=88)
            if number in last_shot[10::2]:  # from when the sheet has slid in
                animation.append(picture.resize((768, 432), Image.Resampling.LANCZOS))
    first, *rest = animation
    first.save(IMAGES / "app.webp", save_all=True, append_images=rest, duration=round(2000 / source.fps), quality=55)


def booth_picture() -> None:
    animation = DrawingAnimation(printed_page(), 4, TEAPOT.layers(125, (0, 0)))
    animation.draw_until(1)
    webcam = Webcam(Camera.typical((1280, 720)), Conditions(exposure=0.95), seed=4)
    pose, pictures = sheet_pose(42, 0, 350, turn_deg=-5), []
    ticks = count(1)
    with App(Settings(booth=True, language="en"), timing="batch", running_guess=False) as app:
        for page, hands, seconds in (
            (None, [], 9),
            (animation.page, [Hand((45, -15), -35)], 1),
            (animation.page, [], 3),
        ):
            frame = webcam.capture(page, pose, hands=hands)
            steps = [app.step(frame, 0.25 * next(ticks)) for _ in range(4 * seconds)]
            pictures.append(steps[-1].picture[..., ::-1])
    Image.fromarray(np.hstack(pictures)).resize((1600, 300), Image.Resampling.LANCZOS).save(
        IMAGES / "booth.jpg", quality=88
    )


def calibration_picture() -> None:
    guide, webcam = Guide(Sheet()), Webcam(Camera.typical((1280, 720)), Conditions(curl_mm=2), seed=4)
    poses = [sheet_pose(20, 0, 520), *(sheet_pose(x / 9, 3, 480, offset_mm=(x, -55)) for x in (-140, 140))]
    for number, pose in enumerate(poses):
        frame = webcam.capture(printed_page(), pose)
        for pause in (0, 0.3):
            guide.step(frame, number + pause)
    draw_guide(frame, guide, guide.taken_at)
    Image.fromarray(frame[..., ::-1]).resize((960, 540), Image.Resampling.LANCZOS).save(
        IMAGES / "calibration-live.jpg", quality=88
    )


if __name__ == "__main__":
    demo_pictures()
    booth_picture()
    calibration_picture()
