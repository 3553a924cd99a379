"""From space to the models, in the live app on a simulated 720p camera: `python -m benchmarks.latency`."""

from itertools import cycle
from time import perf_counter, sleep

import numpy as np
import typer

from arsketch import App, Settings
from arsketch.simulation.demo import doodles
from benchmarks.frame_loop import drawn_page
from benchmarks.scenes import FPS, make_scene

TIMEOUT_S = 5.0


def time_space(seed: int, whole_picture: bool, recognizer: str | None) -> tuple[float, float, float, int]:
    """Seconds to the first model and to the last, the longest that a frame took meanwhile, and the count."""
    frames = list(make_scene("desk", seed).frames(4, drawn_page(seed, whole_picture)))
    wanted, press = len(doodles.PICTURE) if whole_picture else 1, round(FPS * np.random.default_rng(seed).uniform(1, 2))
    shown: list[float] = []
    with App(Settings(recognizer)) as app:
        app.finish_loading()
        start, longest = perf_counter(), 0.0
        for number, frame in enumerate(cycle(frames)):
            sleep(max(start + number / FPS - perf_counter(), 0))
            step = app.step(frame, keys="space" if number == press else None)
            waited = perf_counter() - start - press / FPS
            shown += [waited] * (len(step.objects) - len(shown))
            longest = max(longest, step.ms["total"] / 1000) if number >= press else 0
            if len(shown) >= wanted or waited > TIMEOUT_S:
                break
    return shown[0], shown[-1], longest, len(shown)


def main(runs: int = 7, first_seed: int = 200, recognizer: str | None = None) -> None:
    for title, whole_picture in (("One thing", False), ("Six things", True)):
        times = [time_space(seed, whole_picture, recognizer) for seed in range(first_seed, first_seed + runs)]
        *columns, counts = np.transpose(times)
        print(f"{title}, models shown: {counts.astype(int).tolist()}")
        for what, seconds in zip(("first model", "last model", "slowest frame"), columns, strict=True):
            print(f"{title}, {what}: median {np.median(seconds):.2f} s, longest {seconds.max():.2f} s")


if __name__ == "__main__":
    typer.run(main)
