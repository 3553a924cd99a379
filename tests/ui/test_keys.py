import pytest

from arsketch.ui.keys import key_name, parse_presses


def test_codes_get_the_same_names_on_every_system():
    assert [key_name(code) for code in (32, 9, 27, 13, 81, 0xC9)] == [
        "space",
        "tab",
        "esc",
        "enter",
        "q",
        "é",
    ]
    assert {key_name(code) for code in (65361, 2424832, 63234)} == {"left"}
    assert {key_name(code) for code in (-1, 0, 3, 65505)} == {None}  # no key, and Shift


def test_presses_keep_their_order():
    presses = parse_presses(["8:Space", "8:2", "0:escape", "9::"])
    assert presses == {8: ["space", "2"], 0: ["esc"], 9: [":"]}


@pytest.mark.parametrize("press", ["space", "8", "8:", "-1:c", "1.5:c", "8:spacebar", "²:c"])
def test_a_wrong_press_shows_a_right_one(press):
    with pytest.raises(ValueError, match="such as 8:space"):
        parse_presses([press])
