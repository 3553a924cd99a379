"""The default recogniser."""

import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from arsketch.drawing import read_plain
from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS
from arsketch.labels import LABELS
from arsketch.recognition import load_recognizer, taught_categories, teach
from arsketch.recognition.large.encoder import ImageEncoder
from arsketch.recognition.large.vocabulary import stored_embedding
from arsketch.recognition.net import Net
from arsketch.recognition.orientation import Orientation
from tests.figures import FIGURES, STAR, clean, draw, ellipse, line, white, wobbly
from tests.recognition.test_taught import store_as_0_2_0

ANGLES = np.linspace(0, 2 * np.pi, 80)
HEART = [np.c_[50 + 48 * np.sin(ANGLES) ** 3, 42 - 3 * np.cos(np.outer(ANGLES, [1, 2, 3, 4])) @ [13, -5, -2, -1]]]
PERSON = [ellipse(50, 14, 13, 14), line(50, 28, 50, 66), line(22, 48, 50, 38, 78, 48), line(30, 100, 50, 66, 70, 100)]
ANCHOR = [
    ellipse(50, 8, 8, 8),
    line(50, 16, 50, 100),
    line(30, 28, 70, 28),
    np.c_[50 + 40 * np.cos(ANGLES / 2), 65 + 35 * np.sin(ANGLES / 2)],
    line(2, 74, 10, 62, 22, 72),
    line(78, 72, 90, 62, 98, 74),
]


@pytest.fixture(scope="module")
def default():
    return load_recognizer()


def drawn(strokes, seed=0):
    return read_plain(draw(white(), wobbly(strokes, seed)))


def verdict(recognizer, drawing):
    answer = recognizer.recognize(drawing)
    return answer.status, answer.guesses[0].label


def test_it_knows_every_label_and_its_files_are_small_enough(default):
    sizes = [path.stat().st_size for path in ASSETS.glob("*.*") if path.stem not in ("net", "full", "fast")]
    assert default.labels == LABELS and len(LABELS) >= 330
    assert max(sizes) < 50e6 and sum(sizes) <= 100e6


@pytest.mark.parametrize(("strokes", "label"), [(HEART, "heart"), (STAR, "star"), (PERSON, "person")])
def test_it_names_what_children_draw(default, strokes, label):
    assert verdict(default, drawn(strokes)) == ("ok", label)


@pytest.mark.parametrize("seed", range(3))
def test_scribbles_and_writing_are_not_named(default, seed):
    scribble = [
        cv2.resize(np.random.default_rng(seed).uniform(0, 100, (30, 2)), (2, 300), interpolation=cv2.INTER_CUBIC)
    ]
    writing = cv2.putText(white(), ["Emma", "LEON 6", "my cat"][seed], (40, 200), cv2.FONT_HERSHEY_SIMPLEX, 2.5, 0, 3)
    assert {verdict(default, read_plain(page))[0] for page in (draw(white(), scribble), writing)} == {"unsure"}


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_drawing_is_named_and_stood_upright_whichever_way_it_lies(default, turns):
    answer = default.recognize(read_plain(np.rot90(clean("house"), -turns).copy()))
    assert (answer.status, answer.guesses[0].label, answer.quarter_turns) == ("ok", "house", turns)


def test_the_cameras_up_counts_as_evidence():

    orientation, sun = Orientation(Net()), read_plain(clean("sun"))
    before, after = (orientation.log_probabilities(replace(sun, camera_turns=turns)) for turns in (0, 2))
    assert after[2] > before[2] and after[0] < before[0]


def test_common_nouns_work_as_words_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    answer = load_recognizer(words=["walrus", "anchors", "Anchors", "fire truck"]).recognize(drawn(ANCHOR))
    assert (answer.status, answer.guesses[0].label, len(answer.guesses)) == ("ok", "Anchors", 3)
    with pytest.raises(ArsketchError, match=r"'zorblax'.*\[large\]"):
        load_recognizer(words=["walrus", "zorblax"])


def test_any_other_word_goes_through_the_text_model():
    pytest.importorskip("transformers", reason="needs the extra [large], and downloads its model")
    assert stored_embedding("ship's anchor") is None
    assert verdict(load_recognizer(words=["walrus", "ship's anchor"]), drawn(ANCHOR))[1] == "ship's anchor"


def test_a_name_alone_teaches_and_drawings_can_follow(default):
    assert default.knows_word("anchor") and not default.knows_word("zorblax")
    assert teach("anchor", []).count == 0
    taught = load_recognizer()
    assert verdict(taught, drawn(ANCHOR))[1] == "anchor"
    assert [verdict(taught, read_plain(clean(name)))[1] for name in FIGURES] == list(FIGURES)
    assert "anchor" not in load_recognizer("net").labels
    category = teach("anchor", [drawn(ANCHOR, 1)])
    assert category.count == 1 and category.text is not None
    assert verdict(load_recognizer(), drawn(ANCHOR, 2)) == ("ok", "anchor")


def test_an_unknown_name_alone_stores_nothing(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ArsketchError, match="zorblax"):
        teach("zorblax", [])
    assert taught_categories() == []


def test_a_category_from_an_earlier_network_is_embedded_once(monkeypatch):
    store_as_0_2_0("zorblax", [drawn(ANCHOR, seed) for seed in range(2)])
    assert verdict(load_recognizer(), drawn(ANCHOR, 5)) == ("ok", "zorblax")
    monkeypatch.delattr(ImageEncoder, "encode")
    assert "zorblax" in load_recognizer().labels and len(taught_categories()[0].sketches) == 2
