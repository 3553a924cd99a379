import pygame
import pytest

from arsketch.ui.inputs import Key, Text
from arsketch.ui.keyboard import Keyboard, name_of_key

Q, T, M, ONE, SIX = pygame.KSCAN_Q, pygame.KSCAN_T, pygame.KSCAN_M, pygame.KSCAN_1, pygame.KSCAN_6


@pytest.mark.parametrize(
    ("layout", "scancode", "typed", "name"),
    [
        ("US with Caps Lock", Q, "Q", "q"),
        ("Russian", T, "е", "t"),
        ("Greek", T, "Τ", "t"),
        ("Greek", Q, ";", "q"),
        ("Hebrew", Q, "/", "q"),
        ("Hindi, a vowel sign", T, "ू", "t"),
        ("AZERTY", Q, "a", "a"),
        ("AZERTY", M, "?", "?"),
        ("AZERTY", ONE, "&", "1"),
        ("AZERTY", SIX, "-", "-"),
        ("Dvorak", Q, "'", "'"),
        ("BÉPO", T, "è", "è"),
        ("number pad", pygame.KSCAN_KP_2, "2", "2"),
    ],
)
def test_a_key_has_the_name_that_is_printed_on_it(layout, scancode, typed, name):
    assert name_of_key(ord(typed), scancode, typed) == name


def event(kind, key, modifiers=0):
    return pygame.Event(kind, key=key, scancode=key % 200, mod=modifiers)


def test_a_key_is_followed_by_its_text_and_ctrl_s_is_no_key():
    keyboard, text = Keyboard(), pygame.Event(pygame.TEXTINPUT, text="S")
    assert keyboard.read(event(pygame.KEYDOWN, pygame.K_s), text) + keyboard.read(text, None) == [Key("s"), Text("S")]
    assert keyboard.read(event(pygame.KEYDOWN, pygame.K_s, pygame.KMOD_LCTRL), None) == []


@pytest.mark.parametrize(("key", "repeats"), [(pygame.K_LEFT, [Key("left")]), (pygame.K_SPACE, [])])
def test_only_an_adjusting_key_repeats_and_only_while_it_is_held(key, repeats):
    keyboard = Keyboard()
    keyboard.read(event(pygame.KEYDOWN, key), None)
    assert [keyboard.repeats(time) for time in (5, 5.3, 5.5, 5.51, 9)] == [[], [], repeats, [], repeats]
    keyboard.read(event(pygame.KEYUP, key), None)
    assert keyboard.repeats(20) == []
