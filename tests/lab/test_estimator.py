import pickle

import numpy as np
import pytest
from PIL import Image
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from arsketch.drawing import read_picture
from arsketch.errors import ArsketchError
from arsketch.lab.estimator import NON_STEP_PARAMETERS, BagOfWords
from arsketch.recognition import load_recognizer
from arsketch.recognition.bovw.presets import SETTINGS
from arsketch.recognition.bovw.steps import ROLES


def small(**changes):
    return BagOfWords("fast", words=20, samples=2000, iterations=2, **changes)


def test_it_has_every_step_and_setting():
    assert {name.lower() for name in BagOfWords().get_params()} == {*ROLES, *SETTINGS, *NON_STEP_PARAMETERS}


def test_cross_val_score_and_grid_search(dataset):
    assert cross_val_score(small(), dataset.lines, dataset.labels, cv=2).min() > 0.9
    grid = {"encoding": ["hard", "llc"], "C": [3]}
    search = GridSearchCV(small(), grid, cv=2, error_score="raise").fit(np.array(dataset.lines), dataset.labels)
    steps = search.best_estimator_.pipeline_.steps
    assert (steps.encoding.name, steps.classifier.c) == (search.best_params_["encoding"], 3)
    assert search.best_score_ > 0.9


def test_files_pictures_and_lines_give_the_same_answer(dataset, drawings, tmp_path):
    numbers = [{"envelope": 10, "house": 2, "ladder": 33, "sun": 4}[label] for label in dataset.labels]
    model = small().fit(dataset.lines, numbers)
    path = drawings / "house" / "0.png"
    picture = Image.open(path)
    given = [path, str(path), np.array(picture), np.array(picture.convert("L")), read_picture(path), dataset.lines[6]]
    probabilities = model.predict_proba(given)
    np.testing.assert_allclose(probabilities, np.tile(probabilities[0], (6, 1)), atol=0.01)
    assert pickle.loads(pickle.dumps(model)).predict(given).tolist() == [2] * 6
    model.save(tmp_path / "mine.npz")
    assert load_recognizer(tmp_path / "mine.npz").recognize(read_picture(path)).guesses[0].label == "2"


def test_misuse_is_named(dataset):
    with pytest.raises(NotFittedError):
        small().predict(dataset.lines)
    with pytest.raises(ArsketchError, match="float64 of shape"):
        small().fit(np.zeros((4, 10)), [0, 0, 1, 1])
