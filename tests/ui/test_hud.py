import numpy as np
import pytest

from arsketch.labels.translation import Translation
from arsketch.live.controls.keymap import BINDING_OF_ACTION, help_lines
from arsketch.ui import paint
from arsketch.ui.hud import draw_screen, with_recording_sign
from arsketch.ui.paint import Panel, TextMetrics
from arsketch.ui.screen import Prompt, ResultCard, Screen

ALL_KEYS = help_lines(Translation(), list(BINDING_OF_ACTION))
LONG = "a very long name " * 30
CROWDED = Screen(
    Prompt(LONG, LONG, typed=LONG),
    ResultCard("I see", LONG, ((LONG, 0.999), ("cat", 0.0)) * 2, 0, footnote=LONG),
    notice=("/no/spaces" * 99, True),
    hints=ALL_KEYS[:3],
)


def drawn(screen, size, level=128):
    picture = np.full((size[1], size[0], 3), level, np.uint8)
    draw_screen(picture, screen)
    return picture


@pytest.mark.parametrize("size", [(320, 240), (640, 480), (1280, 720), (720, 1280), (1920, 1080)])
@pytest.mark.parametrize("screen", [CROWDED, Screen(help=ALL_KEYS)])
def test_nothing_runs_off_the_picture(size, screen):
    picture = drawn(screen, size)
    assert picture.max() > 200 and picture.min() < 60
    assert all((edge == 128).all() for edge in (picture[0], picture[-1], picture[:, 0], picture[:, -1]))


@pytest.mark.parametrize("size", [(1, 1), (16, 9), (900, 2)])
def test_a_tiny_picture_is_no_trouble(size):
    assert drawn(CROWDED, size).shape == (size[1], size[0], 3)


@pytest.mark.parametrize("size", [(320, 240), (1920, 1080)])
def test_the_recording_sign_is_over_everything_and_only_on_the_copy(size):
    picture = drawn(CROWDED, size)
    red = [(one == (40, 40, 214)).all(axis=2).mean() for one in (with_recording_sign(picture, "Recording"), picture)]
    assert red[0] > 0.004 and red[1] == 0


def test_text_keeps_its_share_of_the_picture():
    small, large = ((drawn(Screen(Prompt("Show the sheet")), (16 * n, 9 * n)) != 128).mean() for n in (48, 240))
    assert large == pytest.approx(small, rel=0.05)


def test_a_panel_is_translucent_with_round_corners():
    picture = np.full((40, 40, 3), 200, np.uint8)
    Panel(TextMetrics(1), 40, 40, 12, (100, 0, 0, 51)).finished().composite(picture, 0, 0)
    assert picture[20, 20].tolist() == [160, 160, 180] and picture[0, 0].tolist() == [200] * 3


def test_latin_greek_and_cyrillic_letters_have_shapes_of_their_own():
    letters = "éñőłßωάЖї←↑\U0010ffff"  # the last is what a missing letter looks like
    assert len({drawn(Screen(Prompt(letter)), (640, 360)).tobytes() for letter in letters}) == len(letters)


def test_an_unchanged_screen_is_not_painted_again(monkeypatch):
    first = drawn(CROWDED, (640, 480))
    monkeypatch.setattr(paint.Panel, "__init__", None)
    assert (drawn(CROWDED, (640, 480)) == first).all()
