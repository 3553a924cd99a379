"""What a world's pictures show, and what the teacher can do with them."""

import itertools
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from arsketch.frontends.world import loop
from arsketch.frontends.world.moderation import Moderation
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.figures import make_figure
from arsketch.frontends.world.stage.habitats import Habitat
from arsketch.frontends.world.store import WorldFolder
from arsketch.frontends.world.view import WorldView
from arsketch.labels.translation import Translation
from arsketch.ui import panels
from arsketch.ui.inputs import Click, Key, Text
from arsketch.ui.paint import TextMetrics
from tests.figures import FIGURES, draw, fill, line, white
from tests.frontends.world.drawings import figure, files, labels, result_of

SIZE = (320, 180)
MAGENTA = (230, 20, 220)


def magenta_house():
    walls = line(10, 40, 50, 0, 90, 40, 90, 100, 10, 100, 10, 40)
    return result_of(draw(fill(white(), walls, MAGENTA), [walls]))


def magenta(picture):
    """The (n, 2) columns and rows of that colour, which the landscape has nowhere above the sea."""
    blue, green, red = cv2.split(picture[: round(0.8 * len(picture))].astype(np.int16))
    return np.argwhere((red - green > 110) & (blue - green > 110))[:, ::-1]


class Player:
    def __init__(self, folder, **options):
        self.view, self.time = WorldView(folder, **{"film": True, "controls": True} | options), 0.0

    def play(self, seconds=0.25, *inputs):
        for step in range(round(seconds * 4)):
            self.time += 0.25
            picture = self.view.frame(self.time, SIZE, () if step else inputs)
        return picture

    def close(self):
        self.view.close()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    ids = itertools.count()  # a drawing's id seeds its place
    monkeypatch.setattr("secrets.token_hex", lambda length: f"{next(ids):0{2 * length}x}")
    return WorldFolder(tmp_path / "world")


def test_an_empty_world_has_sky_land_and_sea_and_no_holes(folder):
    picture = WorldView(folder, film=True, captions=False).frame(0, (320, 240))
    sky, land, sea = (np.median(picture[row], axis=0) for row in (10, 115, 178))
    assert (sky.argmax(), land.argmax(), sea.argmax()) == (0, 1, 0)
    assert picture.max(axis=2).min() > 50


def test_a_drawing_is_painted_where_it_stands_and_a_film_is_the_same_each_time(folder):
    folder.add(magenta_house())
    player = Player(folder)
    picture = player.play(1)
    (actor,) = player.view.director.population
    assert magenta(picture)[:, 0].mean() == pytest.approx(actor.framing()[0] * SIZE[0] / geo.PANORAMA[0], abs=4)
    assert (Player(folder).play(1) == picture).all()


def test_a_newcomer_from_another_process_comes_in_close_up(folder):
    with closing(Player(folder, film=False)) as player:
        player.play()
        WorldFolder(folder.path).add(magenta_house())
        deadline = time.monotonic() + 120
        while not player.view.director.close_up and time.monotonic() < deadline:
            player.play()
            time.sleep(0.05)
        close = magenta(player.play(4.5))
        assert player.view.caption(Translation()) == ("Welcome!", "House")
        assert close[:, 0].mean() == pytest.approx(SIZE[0] / 2, abs=SIZE[0] / 6)
        assert len(close) > 1.15 * len(magenta(player.play(5)))


def test_a_click_erases_a_drawing_and_undo_brings_it_back_however_late(folder):
    folder.add(magenta_house())
    player = Player(folder)
    where = Click(*magenta(player.play(1)).mean(axis=0))
    (before,) = (file.read_bytes() for file in files(folder.path))
    player.play(0.25, Click(2, 178), Key("n"), Text("y"))
    assert labels(folder) == ["house"]
    assert len(magenta(player.play(1, where))) == 0
    assert files(folder.path) == []
    picture = player.play(25)
    assert (picture != player.view.plain_picture).any(), "the undo key is still on show"
    assert len(magenta(player.play(1, Key("u"), Text("u")))) > 100
    assert [file.read_bytes() for file in files(folder.path)] == [before]


def test_without_controls_nothing_is_erased_and_nothing_held_is_shown(folder):
    folder.add(figure("sun"))
    folder.add(magenta_house(), held=True)
    player = Player(folder, controls=False)
    player.play(1)
    clicks = [Click(x, y) for x in range(0, 320, 5) for y in range(0, 180, 5)]
    assert len(magenta(player.play(1, *clicks, Key("r"), Key("y")))) == 0
    assert labels(folder) == ["sun", "house (held)"]


def test_a_held_drawing_shows_only_on_the_review_key_and_is_never_recorded(folder):
    folder.add(magenta_house(), held=True)
    folder.add(figure("sun"), held=True)
    player = Player(folder)
    assert len(magenta(player.play(1, Key("y"), Key("n")))) == 0
    assert len(magenta(player.play(0.25, Key("r")))) > 100
    assert len(magenta(player.view.plain_picture)) == 0
    player.play(0.25, Key("tab"), Key("n"))
    assert labels(folder) == ["house (held)"]
    player.play(0.25, Key("y"))
    assert not player.view.reviewing
    assert len(magenta(player.play(3, Key("u")))) > 100
    assert labels(folder) == ["house", "sun (held)"]


def test_the_review_names_its_keys_as_they_are_on_the_language_s_keyboard(folder, monkeypatch):
    rows, key_row = [], panels.key_row
    monkeypatch.setattr(panels, "key_row", lambda keys, *rest: rows.append(keys) or key_row(keys, *rest))
    folder.add(figure("sun"), held=True)
    moderation = Moderation(folder, Translation(language="fr"), pick=lambda click: None)
    moderation.follow(folder.entries())
    moderation.handle(Key("r"), 0)
    moderation.overlays((1280, 720), TextMetrics(1), 0)
    assert [key for key, _ in rows[0]] == ["y", "n", "échap"]


def test_the_window_records_and_esc_closes_the_review_before_it_quits(folder, tmp_path, monkeypatch):
    shown = []

    class Window:
        closed, keys = False, ("x", "r", "esc", "esc")

        def __init__(self, display):
            self.read = 0

        def inputs(self, wait_s=0):
            is_new, self.read = self.read < len(shown), len(shown)
            return [Key(self.keys[len(shown) - 1])] * is_new

        def show(self, picture):
            shown.append(len(magenta(picture)) > 100)

        def close(self):
            pass

    folder.add(magenta_house(), held=True)
    monkeypatch.setattr(loop, "Window", Window)
    monkeypatch.setattr(loop, "SIZE", SIZE)
    assert loop.show_world(folder, output=tmp_path / "film.mp4", frames=10) == 4
    assert shown == [False, False, True, False]
    is_read, first = cv2.VideoCapture(str(tmp_path / "film.mp4")).read()
    assert is_read
    assert first.shape[1::-1] == SIZE


def test_a_thing_with_no_name_lives_where_its_hint_does():
    assert make_figure(magenta_house().drawing, 0, "cloud", None).habitat is Habitat.SKY


@pytest.mark.parametrize(("pen", "strongest"), [((210, 30, 30), 0), ((30, 60, 210), 2), ((30, 30, 30), None)])
def test_an_outline_is_washed_with_the_colour_of_its_pen(pen, strongest):
    drawing = result_of(draw(white(), FIGURES["envelope"], width=6, rgb=pen)).drawing
    paper = np.median(make_figure(drawing, 0, None, None).model.parts[0].texture[170:200, 110:146, :3], axis=(0, 1))
    assert (paper.argmax() if np.ptp(paper) > 25 else None) == strongest
