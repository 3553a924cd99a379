"""Files that released versions wrote. They are never made again: every later release must open these very bytes."""

import shutil
from pathlib import Path

import pytest

from arsketch.drawing import read_plain
from arsketch.io.files import user_data
from arsketch.lab.experiments.results_store import ResultsStore
from arsketch.recognition import forget, load_recognizer, taught_categories
from arsketch.recognition.bovw import load_pipeline
from arsketch.recognition.bovw.config import choose_steps
from tests.figures import STAR, clean, draw, white

STORED = Path(__file__).parent / "stored"


def test_a_recogniser_of_version_1_opens():
    recognizer = load_recognizer(STORED / "recogniser-1.npz")
    for name in ("house", "ladder"):
        assert recognizer.recognize(read_plain(clean(name))).guesses[0].label == name


@pytest.mark.parametrize(
    ("classifier", "encoding", "length"), [("linear-svm", "llc", 80), ("rbf-svm", "soft", 16), ("forest", "hard", 16)]
)
def test_a_recogniser_of_version_2_opens(classifier, encoding, length):
    path = STORED / f"recogniser-2-{classifier}.npz"
    steps, recognizer = load_pipeline(path).steps, load_recognizer(path)
    assert (steps.classifier.name, steps.encoding.name, steps.length) == (classifier, encoding, length)
    names = ("envelope", "house", "ladder", "sun")
    assert recognizer.labels == names and not recognizer.photos
    assert tuple(recognizer.recognize(read_plain(clean(name))).guesses[0].label for name in names) == names


def test_a_pipeline_of_version_1_opens():
    changes = ["encoding=soft", "words=16", "sigma=1.5", "root=false"]
    assert choose_steps(str(STORED / "pipeline-1.toml")) == choose_steps("fast", changes) != choose_steps("fast")


def test_lab_results_of_version_1_open():
    trials, method = ResultsStore(STORED / "lab-1", "2614cdd95929dbce09a9b3dab47eaf42").read()
    assert method.startswith("Sweep of words in fast")
    assert sorted((trial.value, trial.fold) for trial in trials) == [(8, 0), (8, 1), (16, 0), (16, 1)]
    for trial in trials:
        assert (trial.experiment, trial.group, trial.train_size, trial.accuracy) == ("sweep", "words", 2, 1)
        assert len(trial.tested) == 8 and trial.guesses.tolist() == (trial.tested // 4).tolist()
        assert trial.seconds["classifier"] > 0


def test_a_category_of_version_2_that_was_taught_by_name_opens():
    shutil.copytree(STORED / "taught-2", user_data() / "taught")
    [category] = taught_categories()
    assert (category.label, category.count, category.text.shape) == ("anchor", 0, (768,))
    assert "anchor" in load_recognizer().labels


def test_a_taught_category_of_version_1_from_another_network_opens():
    shutil.copytree(STORED / "taught-1", user_data() / "taught")
    assert load_recognizer().recognize(read_plain(draw(white(), STAR))).guesses[0].label == "étoile"
    forget("Étoile")
    assert taught_categories() == []
