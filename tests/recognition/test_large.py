import numpy as np
import pytest

from arsketch.drawing import read_plain
from arsketch.io.files import ASSETS
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition import load_recognizer, teach
from tests.figures import FIGURES, STAR, clean, draw, white, wobbly


@pytest.fixture
def with_the_extra():
    pytest.importorskip("transformers", reason="needs the extra [large], and downloads its model")


def test_the_shipped_head_has_a_row_for_every_label():
    with np.load(ASSETS / "large.npz") as arrays:
        assert len(arrays["names"]) == len(arrays["classify.2.weight"]) == len(TU_BERLIN_LABELS)
        np.testing.assert_allclose(np.linalg.norm(arrays["names"], axis=1), 1, atol=1e-3)


def test_large_names_built_in_and_taught_categories(with_the_extra):
    stars = [read_plain(draw(white(), wobbly(STAR, seed))) for seed in range(4)]
    teach("star", stars[:3])
    large = load_recognizer("large")
    drawings = [*(read_plain(clean(name)) for name in FIGURES), stars[3]]
    assert [large.recognize(drawing).guesses[0].label for drawing in drawings] == [*FIGURES, "star"]


def test_any_words_can_be_the_categories(with_the_extra):
    answer = load_recognizer(words=["whale", "star", "Star", "robot"]).recognize(read_plain(draw(white(), STAR)))
    assert (answer.status, answer.guesses[0].label.lower(), len(answer.guesses)) == ("ok", "star", 3)
