"""`arsketch world` and `arsketch run --world`, from end to end."""

import base64
import io
import json
import re
from pathlib import Path

import cv2
import numpy as np
import pytest
import skimage.data
from PIL import Image
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.errors import ArsketchError
from arsketch.frontends.desktop.idle_world import ABANDONED_S, Presence
from arsketch.frontends.world.keepsake import page, pictures
from arsketch.frontends.world.store import WorldFolder
from arsketch.geometry import Camera
from arsketch.io.settings_file import read_settings
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from tests.figures import FIGURES, clean, draw, white
from tests.frontends.world.drawings import figure, files, labels
from tests.live.support import grey, read_video, write_video


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line, exit_code=0):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return command


def test_adding_takes_each_thing_on_each_page_once_and_goes_on_past_what_is_no_drawing(command):
    scene = draw(draw(white(480, 900), FIGURES["house"], 300, (680, 270)), FIGURES["house"], 300, (230, 270))
    Path("photos").mkdir()
    Path("photos/broken.jpg").write_bytes(b"\xff\xd8\xff")
    Image.fromarray(skimage.data.astronaut()).save("photos/class.jpg")
    cv2.imwrite("photos/Anna Smith.png", scene)
    Image.fromarray(white()).save("scan.pdf", save_all=True, append_images=[Image.fromarray(clean("ladder"))])

    result = command("world w --headless --recognizer net --json --add photos scan.pdf scan.pdf", exit_code=1)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["status"], len(line["added"]), line["there_already"]) for line in lines] == [
        *[("ok", 2, 0), ("error", 0, 0), ("error", 0, 0)],
        *[("blank", 0, 0), ("ok", 1, 0), ("blank", 0, 0), ("ok", 0, 1)],
    ]
    assert "class.jpg seems to be a photograph" in result.stderr
    assert sorted(labels(WorldFolder("w"))) == ["house", "house", "ladder"]
    assert not any(b"Anna" in path.read_bytes() for path in files(Path("w")))


def test_listing_approving_and_removing(command):
    folder = WorldFolder("w", hold=True)
    house, sun = folder.add(figure("house")), folder.add(figure("sun"))
    assert re.fullmatch(f"{house.id} .* house .held.\n{sun.id} .* sun .held.\n", command("world w --list").stdout)
    with pytest.raises(ArsketchError, match="no drawing 123"):
        command(f"world w --remove {house.id},123")
    with pytest.raises(ArsketchError, match="no world"):
        command("world typo --list")
    assert len(files(folder.path)) == 2 and not Path("typo").exists()
    listed = command(f"world w --approve all --remove {house.id} --list --json").stdout
    assert json.loads(listed) == {"id": sun.id, "label": "sun", "added": sun.added, "held": False}


def test_the_page_is_one_file_with_the_newest_drawings_that_are_not_held(command, monkeypatch):
    for module, name, value in ((page, "MAX_DRAWINGS", 2), (pictures, "MODEL_SIDE", 48), (pictures, "RESIDENTS", 0)):
        monkeypatch.setattr(module, name, value)
    folder = WorldFolder("<i>3b")
    for result in (figure("sun"), figure("house"), figure("ladder", label="<script>&", corrected=True)):
        folder.add(result)
    folder.add(figure("snowman"), held=True)
    command("world <i>3b --page page.html --language fr")

    html = Path("page.html").read_text("utf-8")
    assert re.findall("<figcaption>(.*)</figcaption>", html) == ["Maison", "&lt;script&gt;&amp;"]
    assert '<html lang="fr">' in html and "Voici les 2 plus récents." in html and "<i>" not in html
    assert set(re.findall(r'(?:src="|href="|url\()(.....)', html)) == {"data:"}
    shown = [Image.open(io.BytesIO(base64.b64decode(one))) for one in re.findall('webp;base64,(.*?)"', html)]
    assert [one.n_frames > 1 for one in shown] == [False, False, True, False, True]
    page.check_page_path(Path("page.html"))
    Path("mine.html").write_text("<p>mine")
    with pytest.raises(ArsketchError, match="did not write"):
        command("world <i>3b --page mine.html")


def test_a_booth_shows_the_world_between_visitors_and_never_remembers_it(command, drawn_on):
    webcam, pose = Webcam(Camera.typical((640, 360))), sheet_pose(20, distance_mm=380)
    desk, sheet = webcam.capture(None, pose), webcam.capture(drawn_on(HOUSE), pose)
    write_video("in.avi", [desk] * 3 + [sheet] * 12 + [desk] * 18 + [sheet] * 12, fps=5)
    result = command("run --headless --booth --recognizer net --source in.avi --world w -o out.avi --remember")

    is_sky_blue = [
        frame[:40, 400:520, 0].mean() > frame[:40, 400:520, 2].mean() + 40 for frame in read_video("out.avi")
    ]
    assert np.array(is_sky_blue)[[2, 14, 32, 44]].tolist() == [True, False, True, False]
    assert labels(WorldFolder("w")) == ["house"]
    assert "--world is not remembered" in result.stderr and "world" not in read_settings()


def test_a_sheet_that_was_left_lying_is_no_visitor():
    presence, still, moved = Presence(), grey(200, (360, 640)), grey(200, (360, 640))
    moved[:90, :90] = 60
    assert presence.update(still, False, [], 0) and presence.update(still, False, [], ABANDONED_S - 1)
    assert not presence.update(still // 2, False, [], ABANDONED_S + 2)
    assert presence.update(moved, False, [], ABANDONED_S + 3)
    assert not presence.update(still, True, [], 50) and presence.update(still, True, ["h"], 51)
