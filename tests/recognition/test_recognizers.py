from dataclasses import replace

import numpy as np
import pytest

from arsketch.drawing import read_plain
from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS, user_data
from arsketch.lab.evaluation import accuracy
from arsketch.labels import LABELS
from arsketch.recognition import Guess, Recognition, forget, load_recognizer, taught_categories, teach
from tests.figures import FIGURES, STAR, clean, draw, ellipse, fill, line, white, wobbly

BOW_TIE = [
    line(0, 25, 42, 46, 42, 54, 0, 75, 0, 25),
    line(100, 25, 58, 46, 58, 54, 100, 75, 100, 25),
    ellipse(50, 50, 8, 8),
]


@pytest.fixture(scope="module")
def net():
    return load_recognizer("net")


def drawn(strokes, seed):
    return read_plain(draw(white(), wobbly(strokes, seed)))


def best(recognizer, drawing):
    return recognizer.recognize(drawing).guesses[0].label


@pytest.mark.parametrize("recognizer", [None, "net", "full"])
def test_plain_drawings_are_named(recognizer):
    loaded = load_recognizer(recognizer)
    for name in FIGURES:
        answer = loaded.recognize(read_plain(clean(name)), top=len(loaded.labels))
        probabilities = [guess.probability for guess in answer.guesses]
        assert (answer.status, answer.guesses[0].label, answer.quarter_turns) == ("ok", name, 0)
        assert probabilities == sorted(probabilities, reverse=True)
        assert 0.8 < sum(probabilities) < 1.0001  # the rest is the chance that it is none of them
    assert loaded.recognize(None) == Recognition("blank", [])


def test_the_network_is_small_enough_to_ship():
    assert (ASSETS / "net.onnx").stat().st_size <= 25_000_000


def test_a_coloured_in_drawing_is_named(net):
    page = fill(fill(white(), FIGURES["house"][0], (250, 220, 60)), FIGURES["house"][1], (210, 50, 40))
    assert best(net, read_plain(draw(page, FIGURES["house"]))) == "house"


def test_scribbles_are_mostly_unsure(net):
    walks = [np.random.default_rng(seed).uniform(0, 100, (5, 3, 2)) for seed in range(10)]
    assert sum(net.recognize(drawn(list(walk), 0)).status == "unsure" for walk in walks) >= 7


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_drawing_made_sideways_or_upside_down_is_turned_back(net, turns):
    answer = net.recognize(read_plain(np.rot90(clean("house"), -turns).copy()))
    assert (answer.guesses[0].label, answer.quarter_turns) == ("house", turns)


def test_only_and_exclude_narrow_the_categories():
    house = read_plain(clean("house"))
    lesson = load_recognizer(only=["HOUSE", "bear", "Alarm_Clock"])
    assert lesson.labels == ("alarm clock", "bear (animal)", "house")
    assert best(lesson, house) == "house"
    assert best(load_recognizer(exclude=["house"]), house) in ("barn", "church")
    assert load_recognizer(only=["banana", "snake"]).recognize(house).status == "unsure"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"only": ["elefant"]}, "Did you mean 'elephant'"),
        ({"only": ["cat"], "exclude": ["cat"]}, "leave no category"),
        ({"name": "ful"}, "no recogniser 'ful'"),
        ({"name": "full", "words": ["cat"]}, "Only the large"),
    ],
)
def test_wrong_choices_are_explained(options, cause):
    with pytest.raises(ArsketchError, match=cause):
        load_recognizer(**options)


@pytest.mark.parametrize("name", ["large", "net"])
def test_taught_categories_persist_and_leave_the_others_alone(name):
    teach("Twinkle", [drawn(STAR, seed) for seed in range(3)])
    teach("../nœud papillon", [drawn(BOW_TIE, seed) for seed in range(3)])
    taught = load_recognizer(name, exclude=["star", "bow"] * (name == "large"))
    assert best(taught, drawn(STAR, 9)) == "Twinkle"
    assert best(taught, drawn(BOW_TIE, 9)) == "../nœud papillon"
    assert [best(taught, read_plain(clean(name))) for name in FIGURES] == list(FIGURES)
    assert {path.parent.name for path in user_data().rglob("*.npz")} == {"taught"}
    forget("twinkle")
    assert "Twinkle" not in load_recognizer().labels


def test_teaching_again_adds_drawings_and_loses_none():
    teach("star", [drawn(STAR, seed) for seed in (0, 1)])
    teach("STAR!", [drawn(STAR, seed) for seed in (1, 2)])
    assert [(category.label, len(category.sketches)) for category in taught_categories()] == [("star", 3)]


def test_a_built_in_category_can_be_taught_a_new_look():
    teach("butterfly", [drawn(STAR, seed) for seed in range(3)])
    taught = load_recognizer()
    assert taught.labels == LABELS
    assert best(taught, drawn(STAR, 9)) == "butterfly"


def test_accuracy_counts_what_it_says():
    sure = Recognition("ok", [Guess("t-shirt", 0.9), Guess("cat", 0.1)])
    answers = [
        (sure, "T shirt"),
        (sure, "cat"),
        (replace(sure, status="unsure"), "dog"),
        (Recognition("blank", []), "cat"),
    ]
    result = accuracy(answers)
    assert (result.count, result.top1, result.top5, result.ok, result.right_when_ok) == (4, 0.25, 0.5, 0.5, 0.5)
    assert result.calibration_error == pytest.approx((3 * 0.9 - 1) / 4)
