from contextlib import closing

import numpy as np
import pytest

from arsketch.live.app import App
from arsketch.simulation import printed_page
from arsketch.simulation.demo import DemoSource
from arsketch.simulation.demo.doodles import TEAPOT
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.simulation.demo.paths import parse_strokes
from tests.live.support import arsketch, read_log, read_video


def test_paths_go_where_they_say():
    line, curve, ellipse = parse_strokes("M 0 0 L 10 0 10 10 Z  M 0 0 Q 10 20 20 0  O 5 5 4 2")
    assert line[[0, -1]].tolist() == [[0, 0]] * 2 and line.max(axis=0) == pytest.approx([10, 10], abs=0.3)
    assert curve.max(axis=0) == pytest.approx([20, 10], abs=0.1)
    assert np.hypot(*((ellipse - 5) / (4, 2)).T) == pytest.approx(1, abs=0.01)


def test_a_doodle_grows_stroke_by_stroke_into_the_whole():
    page = printed_page("a4", 2)
    slowly, at_once = (DrawingAnimation(page, 2, TEAPOT.layers(100, (0, 0))) for _ in range(2))
    at_once.draw_until(1)
    inked = []
    for share in np.linspace(0, 1, 9):
        slowly.draw_until(share)
        inked.append((slowly.page != page).any(axis=2).sum())
    assert inked[0] == 0 and (np.diff(inked) > 0).all()
    assert (slowly.page != at_once.page).any(axis=2).sum() < 0.01 * inked[-1]


def test_the_real_stages_name_each_drawing_of_the_film():
    labels = []
    with closing(DemoSource()) as film, closing(App(timing="batch", running_guess=False)) as app:
        for number, keys in film.presses.items():
            if keys != ["c"]:
                for offset in (-2, -1, 0, 1):
                    frame = film.shoot((number + offset) / film.fps)
                    step = app.step(frame.picture, frame.time, [] if offset else keys)
                labels.append({one.label for one in step.objects})
    picture = {"house", "tree", "sun", "cloud", "airplane"}
    assert labels == [{"cat"}, {"teapot"}, {"airplane"}, {"drawing"}, picture, picture | {"cat"}]
    assert step.label == "cat" and len(step.events) == 1  # the others carried on


def test_with_no_display_it_writes_a_video_and_says_where(tmp_path):
    (tmp_path / "arsketch-demo.mp4").write_text("an earlier one")
    result = arsketch("demo", "--frames", 4, "--log", "log.jsonl", cwd=tmp_path)
    video = tmp_path / "arsketch-demo-2.mp4"
    assert result.returncode == 0 and str(video) in result.stderr
    assert len(read_video(video)) == 4 and all(line["rvec"] for line in read_log(tmp_path / "log.jsonl"))
