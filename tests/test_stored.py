"""Files that released versions wrote. They are never made again: every later release must open these very bytes."""

import shutil
from pathlib import Path

from arsketch.drawing import read_plain
from arsketch.files import user_data
from arsketch.recognition import forget, load_recognizer, taught_categories
from tests.figures import STAR, clean, draw, white

STORED = Path(__file__).parent / "stored"


def test_a_recogniser_of_version_1_opens():
    recognizer = load_recognizer(STORED / "recogniser-1.npz")
    for name in ("house", "ladder"):
        assert recognizer.recognize(read_plain(clean(name))).guesses[0].label == name


def test_a_taught_category_of_version_1_from_another_network_opens():
    shutil.copytree(STORED / "taught-1", user_data() / "taught")
    assert load_recognizer().recognize(read_plain(draw(white(), STAR))).guesses[0].label == "étoile"
    forget("Étoile")
    assert taught_categories() == []
