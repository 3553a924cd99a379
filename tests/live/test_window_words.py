"""What the window says in every state and language: it is translated, it suits children, and it fits."""

import ast
import itertools
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import arsketch
from arsketch.labels import LABELS
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import LANGUAGES, Translation, load_translation
from arsketch.live.modes import Viewing
from arsketch.live.presenter import Outage, present, with_clip_timer
from arsketch.ui import hud, panels
from arsketch.ui.paint import Panel, TextMetrics
from arsketch.ui.screen import Message, NameTag, Prompt, ResultCard, Screen, SimilarSketches
from tests.live.scripted import BLANK, CAT, PEAR, PERSON, SCRIBBLE, TROUBLE, Player

SIZES = [(640, 480), (1280, 720)]


def tour(translate, **options):
    """The screens of a visit that goes through the session's states."""
    player = Player(translation=translate, **options)
    show = player.show
    screens = [show(None), show(None, "space"), show(PEAR, shake_mm=20), show(BLANK, "c"), show(BLANK, "space")]
    screens += [show(PEAR, frames=40), show(CAT, "space", frames=1), show(CAT), show(CAT, "2"), show(CAT, "4")]
    screens += [show(CAT, "d", frames=1), show(SCRIBBLE, "c", "space"), show(SCRIBBLE, "1"), show(PERSON, "space")]
    screens += [show(TROUBLE, "space"), picture := show((CAT, PEAR, SCRIBBLE), "space"), show(CAT, "h")]
    screens += [with_clip_timer(picture, 5, Viewing(), translate), show(None, "t", *"yak"), show(None, "enter")]
    screens += [show(None, "enter", frames=1), show(None), show(None, "t", *"elf", "enter")]
    screens += [*(show(CAT, "space") for _ in range(3)), show(CAT, "enter")]
    screens.append(present(player.session, Outage("the stream", "Check /dev/video0.")))
    for same_label in (True, False):
        player.session.similar_lookup.sketches = SimilarSketches([np.full((64, 64, 3), 255, np.uint8)] * 6, same_label)
        screens.append(present(player.session, None))
    booth = Player(translation=translate, booth=True)
    booth.session.trigger = None  # it needs real pictures
    return [*screens, booth.show(None), booth.show(CAT, "space"), booth.show(None, "h")]


def other_phrases(translate, screens):
    """A screen for each phrase that `screens` lack, such as the hands-free prompts and the saver's notices."""
    seen = repr(screens).lower()
    for phrase in Phrase:
        words = translate(phrase, name="elf", number=1, seconds=60, path="/home/teacher/Pictures/arsketch-cat.jpg")
        if words.lower() not in seen:
            yield Screen(notice=Message(words)) if words.endswith((".", ")", "jpg")) else Screen(Prompt(words))


def longest_names(translate):
    names = sorted(map(translate.name, LABELS), key=lambda name: -TextMetrics(1).width(name, 20, True))[:5]
    card = ResultCard(translate(Phrase.UNSURE), names[0], tuple((name, 0.999) for name in names), 0)
    yield from (Screen(result=replace(card, name=name, choice=index)) for index, name in enumerate(names))
    yield Screen(running_guess=(translate(Phrase.RUNNING_GUESS), names[0]), names=(NameTag(1, names[0]),))


@pytest.fixture
def lay_out(monkeypatch):
    """A function that gives the lines of text on a screen, once it has checked that each is in full view."""
    lines = []

    def text(panel, words, x, y, size, color, bold=False, align=0):
        width, (across, down) = panel._metrics.width(words, size, bold), np.divide(panel._picture.size, panel._scale)
        assert 0 <= x - align * width <= across - width and size / 2 <= y <= down - size / 2, words
        lines.append(words)

    def lay_out(screen, size):
        lines.clear()
        placed = hud._arrange.__wrapped__(screen, *size, None)
        boxes = [(left, top, left + sprite.width, top + sprite.height) for sprite, left, top in placed]
        assert all(min(box) >= 0 and box[2] <= size[0] and box[3] <= size[1] for box in boxes), screen
        for one, other in itertools.combinations(boxes, 2):
            assert (np.minimum(one[2:], other[2:]) <= np.maximum(one[:2], other[:2])).any(), screen
        for tag in screen.names:
            panels.name_tag(tag.name, tag.selected, TextMetrics(hud.text_scale(*size)))
        return list(lines)

    monkeypatch.setattr(Panel, "text", text)
    for name, function in list(vars(panels).items()):
        if hasattr(function, "cache_clear") and not name.startswith("_"):
            monkeypatch.setattr(panels, name, function.__wrapped__)
    return lay_out


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_overflows_or_is_cut(language, lay_out):
    translate = load_translation(language)
    screens = tour(translate)
    screens += [*other_phrases(translate, screens), *longest_names(translate)]
    whole = {translate(phrase) for phrase in Phrase}
    for screen, size in itertools.product(screens, SIZES):
        lines = lay_out(screen, size)
        assert [line for line in lines if line.endswith("…") and line not in whole] == []
        assert [line for line in lines if line.startswith(("!", "?", ":", "»"))] == []
        if size == SIZES[-1]:  # a narrower window leaves some hints to the list of keys
            assert {does for _, does in screen.hints} <= set(lines)


def test_children_see_no_percentage_or_path_and_no_english_that_bypasses_the_phrases(lay_out):
    cyrillic = Translation(dict.fromkeys((*Phrase, *LABELS), "ж"))
    lines = {line for screen in tour(cyrillic, kids=True) for line in lay_out(screen, SIZES[-1])}
    assert {line for line in lines if re.search(r"[A-Za-z]{2}|[%/]", line)} == {"yak", "Elf"}  # these were typed


def test_adults_see_percentages_and_an_error_s_cause(lay_out):
    lines = {line for screen in tour(load_translation("de")) for line in lay_out(screen, SIZES[-1])}
    assert {"50%", "Das hat nicht geklappt. The lion's file is damaged.", "The stream: Check /dev/video0."} <= lines


def test_no_literal_words_are_sent_to_the_screen_except_as_an_error():
    sinks, found = {"Prompt", "ResultCard", "NameTag", "Message", "notify", "show", "show_and_print", "text"}, []
    for package in ("live", "ui", "frontends"):
        for path in (Path(arsketch.__file__).parent / package).rglob("*.py"):
            for call in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in sinks:
                    arguments = [*call.args, *(named.value for named in call.keywords if named.arg != "anchor")]
                    is_error = ast.unparse(call).endswith(("is_error=True)", ", True)"))
                    literals = [ast.unparse(one) for one in arguments if isinstance(one, ast.Constant | ast.JoinedStr)]
                    words = [one for one in literals if re.search(r"['\"].*[a-z]{2}", re.sub(r"\{.*?\}", "", one))]
                    found += [] if is_error else [f"{path.name}: {one}" for one in words]
    assert found == []


def test_visitors_who_share_an_engine_each_have_their_language():
    german = Player(language="de")
    french = Player(engine=german.engine, translation=load_translation("fr"))
    assert [player.show(CAT, "space").result.name for player in (german, french)] == ["Katze", "Chat"]
    assert german.label == french.label == "cat"
