import json
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from PIL import Image

from arsketch.models import ModelLibrary
from arsketch.recognition import taught_models
from arsketch.simulation import printed_page
from arsketch.simulation.photos import snapshot
from tests.figures import FIGURES, clean, draw, svg, white, wobbly


def arsketch(*arguments):
    command = [sys.executable, "-m", "arsketch", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done


def save(picture, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(path)
    return path


def test_recognize_goes_on_past_bad_files(tmp_path):
    photo = snapshot(draw(printed_page(), FIGURES["snowman"], medium="ballpoint"), np.random.default_rng(1))[0]
    (tmp_path / "[red]notes.png").write_text("not a picture")
    paths = [
        save(clean("house"), tmp_path / "a" / "same.png"),
        tmp_path / "[red]notes.png",
        save(photo[..., ::-1], tmp_path / "b" / "same.jpg"),
        tmp_path / "missing.png",
        save(white(), tmp_path / "blank.png"),
    ]
    done = arsketch("recognize", *paths, "--json", "--top", 2, "--show", tmp_path / "seen")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [answer["path"] for answer in answers] == list(map(str, paths))
    assert [answer["status"] for answer in answers] == ["ok", "error", "ok", "error", "blank"]
    assert [answer["sheet"] for answer in answers] == [False, False, True, False, False]
    assert [len(answer["guesses"]) for answer in answers] == [2, 0, 2, 0, 0]
    assert [answers[index]["guesses"][0]["label"] for index in (0, 2)] == ["house", "snowman"]
    assert "[red]notes.png is not a picture" in done.stderr
    assert sorted(path.name for path in (tmp_path / "seen").iterdir()) == ["blank.png", "same-2.png", "same.png"]


def test_recognize_reads_a_folder_and_a_list_of_categories(tmp_path):
    save(clean("sun"), tmp_path / "SUN.PNG")
    done = arsketch("recognize", tmp_path, "--only", "sun, moon", "--only", "cloud")
    assert done.returncode == 0
    assert done.stdout.startswith(f"{tmp_path / 'SUN.PNG'}: sun ")
    assert done.stdout.count("%") == 3


def test_train_then_evaluate(tmp_path):
    for name in ("house", "ladder"):
        for seed in range(8):
            split = "train" if seed < 5 else "test"
            save(draw(white(), wobbly(FIGURES[name], seed)), tmp_path / split / f"my {name}" / f"{seed}.png")
    (tmp_path / "train" / "my house" / "broken.png").write_text("?")
    trained = arsketch("train", tmp_path / "train", "--pipeline", "full", "-o", tmp_path / "mine")
    assert (trained.returncode, trained.stdout) == (1, "")
    assert "Skipped" in trained.stderr
    save(white(), tmp_path / "test" / "my house" / "blank.png")
    result = json.loads(arsketch("evaluate", tmp_path / "test", "--recognizer", tmp_path / "mine", "--json").stdout)
    assert (result["count"], result["top1"]) == (7, 6 / 7)


def test_a_failed_training_keeps_the_old_file(tmp_path):
    save(clean("sun"), tmp_path / "data" / "sun" / "1.png")
    (tmp_path / "mine").write_text("precious")
    done = arsketch("train", tmp_path / "data", "-o", tmp_path / "mine")
    assert (done.returncode, (tmp_path / "mine").read_text()) == (1, "precious")
    assert "two categories" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "mine"]


def test_teach_with_a_model_list_and_remove(tmp_path):
    pictures = [save(draw(white(), wobbly(FIGURES["ladder"], seed)), tmp_path / f"{seed}.png") for seed in range(3)]
    trimesh.creation.box().export(tmp_path / "box.stl")
    assert arsketch("teach", "rail way", *pictures, "--model", tmp_path / "box.stl").returncode == 0
    assert ModelLibrary([taught_models()]).find("rail way") is not None
    assert arsketch("teach", "--list").stdout == "rail way\t3 drawings\n"
    assert arsketch("teach", "--remove", "Railway").returncode == 0
    assert ModelLibrary([taught_models()]).find("rail way") is None
    assert arsketch("teach", "--remove", "Railway").returncode == 1


@pytest.mark.parametrize("call", [["recognize"], ["recognize", "a.png", "--top", "0"], ["teach"]])
def test_a_wrong_call_exits_with_2(call):
    assert arsketch(*call).returncode == 2


def test_evaluate_writes_a_report(tmp_path):
    save(clean("sun"), tmp_path / "data" / "sun" / "1.png")
    (tmp_path / "data" / "sun" / "2.svg").write_text(svg(FIGURES["house"]))
    done = arsketch("evaluate", tmp_path / "data", "--report", tmp_path / "report", "--json")
    assert (done.returncode, json.loads(done.stdout)["category_mean"]) == (0, 0.5)
    assert "sun,house,1" in (tmp_path / "report" / "confusions.csv").read_text(encoding="utf-8")
    assert "Evaluation of the default recogniser" in (tmp_path / "report" / "report.html").read_text(encoding="utf-8")
