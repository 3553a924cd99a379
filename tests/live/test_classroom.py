"""`--kids`, `--labels`, `--font`, `--index` and the keys that save, with every real stage."""

from pathlib import Path

import cv2
import numpy as np
import pytest
import reportlab

from arsketch import App, ArsketchError, Settings
from arsketch.drawing import read_plain
from arsketch.drawing.imageops import stroke_coverage
from arsketch.geometry import Camera
from arsketch.labels.kids import NOT_FOR_KIDS, suits_kids
from arsketch.live.engine import Engine
from arsketch.live.similar import SimilarSearch
from arsketch.recognition import teach
from arsketch.retrieval import open_index, update_index
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from arsketch.simulation.demo.paths import parse_strokes
from arsketch.ui.paint import TextMetrics
from tests.live.support import read_video

SWORD = """M 46 68 L 46 10 L 50 2 L 54 10 L 54 68  M 36 68 L 64 68 L 64 73 L 36 73 Z
    M 47 73 L 47 90  M 53 73 L 53 90  O 50 93 4.5 4  M 50 12 L 50 64"""


def picture(path, stretch=1.0):
    ink = stroke_coverage([20 + stroke * (2.4 * stretch, 2.4) for stroke in parse_strokes(path)], (280, 320), 2.5)
    return cv2.cvtColor(np.uint8(255 - 255 * ink), cv2.COLOR_GRAY2RGB)


def guesses(drawing, **options):
    engine = Engine(Settings(**options))
    engine.load()
    return [guess.label for guess in engine.recognize(drawing).guesses]


@pytest.fixture
def house(drawn_on):
    return Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=380))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Three houses, and swords that are labelled, labelled in German, and not labelled."""
    folder = tmp_path_factory.mktemp("collection")
    names = ("house/1", "house/2", "house/3", "sword/1", "Schwert/1", "loose")
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(exist_ok=True)
        cv2.imwrite(str(folder / f"{name}.png"), picture(HOUSE.lines if "house" in name else SWORD, 1 + number / 30))
    update_index(folder, path := tmp_path_factory.mktemp("index") / "all.index")
    return path


def test_what_is_left_out_for_children():
    assert (
        *("ashtray", "axe", "beer-mug", "cannon", "cigarette", "grenade", "knife", "lighter", "pipe (for smoking)"),
        *("revolver", "rifle", "sword", "syringe", "wine-bottle", "wineglass"),
    ) == NOT_FOR_KIDS
    assert not any(map(suits_kids, ["Wine Glass", "pipe_for_smoking", "machine gun", "GUNS", "rifle2"]))
    assert all(map(suits_kids, ["swordfish", "penguin", "bagpipe", "étoile"]))


def test_a_recogniser_that_would_ignore_teaching_refuses_it():
    engine = Engine(Settings("fast"))
    engine.load()
    assert engine.always_names and not engine.can_learn
    with pytest.raises(ArsketchError, match="cannot be taught"):
        engine.teach("sword", [read_plain(picture(SWORD))])


def test_kids_never_names_a_weapon_even_one_that_was_taught():
    sword = read_plain(picture(SWORD))
    assert guesses(sword)[0] == guesses(sword, booth=True, kids=False)[0] == "sword"
    teach("laser sword", [sword])
    assert all(map(suits_kids, guesses(sword, booth=True)))
    assert guesses(sword, kids=True, only=["sword", "cat"]) == ["cat"]
    with pytest.raises(ArsketchError, match="--no-kids"):
        guesses(sword, kids=True, only="sword")


def test_children_are_shown_no_weapon_from_an_index_however_it_is_labelled(index):
    sword = read_plain(picture(SWORD))
    assert len(SimilarSearch(index, kids=False).find(sword, "pen").pictures) == 6
    others = SimilarSearch(index, kids=True).find(sword, "pen")
    assert [guesses(read_plain(one))[0] for one in others.pictures] == ["house"] * 3 and not others.same_label
    assert SimilarSearch(index, kids=True, exclude=["House"]).find(sword, "pen") is None


def test_a_label_that_the_index_only_guessed_lets_no_weapon_through(index, monkeypatch):
    opened = open_index(index)
    given = opened.catalog.targets
    opened.searcher.targets = np.where(given < 0, opened.catalog.labels.index("house"), given)
    monkeypatch.setattr("arsketch.retrieval.open_index", lambda path: opened)
    sword = read_plain(picture(SWORD))
    assert len(SimilarSearch(index, kids=False).find(sword, "house").pictures) == 4
    assert len(SimilarSearch(index, kids=True).find(sword, "house").pictures) == 3


def test_the_window_speaks_the_class_s_language_and_shows_how_others_drew_it(house, index, tmp_path, capsys):
    labels = tmp_path / "labels.txt"
    labels.write_text("house = école\nI see = Je vois\nhuose = x\ncat = 猫\n", encoding="utf-8")
    with App(Settings(labels=labels, index=index), timing="batch") as app:
        steps = [app.step(house, n / 5, None if n else "space") for n in range(5)]
        screen = steps[-1].screen
    assert steps[-1].label == "house" and (screen.result.heading, screen.result.name) == ("Je vois", "École")
    assert screen.similar[0] == "How others drew it" and len(screen.similar[1].pictures) == 3
    assert (steps[-1].picture[:120, 500:].min(axis=2) > 240).mean() > 0.3
    messages = capsys.readouterr().err
    assert "spelling: huose" in messages and "cannot draw 猫" in messages


def test_another_font_sets_only_what_ours_cannot_and_a_bad_one_is_refused(tmp_path):
    font = Path(reportlab.__file__).parent / "fonts/Vera.ttf"
    assert TextMetrics(1, font).font_for("猫", True) == font != TextMetrics(1, font).font_for("théière", True)
    for name, content in (("empty", b""), ("short", font.read_bytes()[:200]), ("text", b"cat = chat")):
        (tmp_path / name).write_bytes(content)
        with pytest.raises(ArsketchError, match="as a font"):
            App(Settings(font=tmp_path / name))


def test_p_saves_a_photo_and_v_a_clip_with_the_name_but_no_hints(house, tmp_path):
    presses = {0: "space", 5: "p", 6: "v", 12: "v"}
    with App(Settings(save_dir=tmp_path), timing="batch") as app:
        steps = [app.step(house, n / 5, presses.get(n)) for n in range(13)]
    assert [step.screen.clip_seconds for step in steps[5:]] == [None, 0, 0, 0, 0, 0, 1, None]
    assert steps[5].picture[:200, 400:].mean() > steps[4].picture[:200, 400:].mean() + 50  # the flash
    clip = read_video(tmp_path / "arsketch-house.mp4")
    assert len(clip) >= 6
    for kept in (cv2.imread(str(tmp_path / "arsketch-house.jpg")), clip[-1]):
        change = cv2.absdiff(kept, house).max(axis=2) > 60
        assert change[15:70, 15:150].mean() > 0.7 and change[150:300, 250:400].mean() > 0.2
        assert change[430:].mean() < 0.01
