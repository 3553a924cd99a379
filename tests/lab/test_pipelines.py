import json
import zipfile

import numpy as np
import pytest

from arsketch.drawing import Sketch, read_plain
from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition import load_recognizer
from arsketch.recognition.bovw import PRESETS, Pipeline, configure, load_pipeline, save_pipeline
from arsketch.recognition.bovw.config import choose_steps
from arsketch.recognition.bovw.pipeline import check_trainable
from arsketch.recognition.bovw.step import VARIANTS
from arsketch.recognition.bovw.vectors import no_progress
from tests.figures import clean

SMALL = {"step": 8, "words": 24, "samples": 3000, "iterations": 4, "dictionary": "kmeans", "encoding": "llc"}
PARTNERS = {
    "gmm": {"encoding": "fisher"},
    "fisher": {"dictionary": "gmm"},
    "point": {"cap": 200},
    "forest": {"trees": 30},
}


def small(role, name):
    base = configure(PRESETS["full"], SMALL)
    steps = configure(base, {role: name} | PARTNERS.get(name, {}))
    return configure(steps, {key: SMALL[key] for key in ("words", "samples", "iterations") if key in steps.settings()})


@pytest.mark.parametrize(("role", "name"), [(role, name) for role in VARIANTS for name in VARIANTS[role]])
def test_every_variant_learns_and_survives_its_file(dataset, role, name, tmp_path):
    seen = [index for index in range(len(dataset.labels)) if index % 6 < 3]
    trained = Pipeline.train(
        small(role, name), dataset.lines.take(seen), [dataset.labels[i] for i in seen], progress=no_progress
    )
    save_pipeline(trained, tmp_path / "mine.model")
    again = load_pipeline(tmp_path / "mine.model")
    assert again.steps == trained.steps
    for lines, label in zip(dataset.lines[5::6], dataset.labels[5::6], strict=True):
        scores = again.score(Sketch(lines, lines))
        np.testing.assert_allclose(scores, trained.score(Sketch(lines, lines)), atol=0.05)
        assert again.labels[scores.argmax()] == label
    blank = np.zeros((256, 256), np.uint8)
    assert np.isfinite(again.score(Sketch(blank, blank))).all()


def test_training_is_the_same_on_any_number_of_threads(dataset):
    steps = small("dictionary", "approximate-kmeans")
    one, many = (
        Pipeline.train(steps, dataset.lines, dataset.labels, jobs=jobs, progress=no_progress) for jobs in (1, 3)
    )
    np.testing.assert_array_equal(one.learned["weights"], many.learned["weights"])


@pytest.mark.parametrize(("name", "length"), [("full", 10_500), ("fast", 500)])
def test_the_shipped_pipelines_are_the_thesis_s(name, length):
    shipped = load_pipeline(ASSETS / f"{name}.npz")
    assert shipped.steps == PRESETS[name]
    assert sorted(shipped.labels) == sorted(TU_BERLIN_LABELS)
    assert shipped.learned["weights"].shape == (250, length + 1)
    assert load_recognizer(name).recognize(read_plain(clean("envelope"))).guesses[0].label == "envelope"


def test_a_file_and_options_give_the_same_steps(tmp_path):
    text = 'preset = "fast"\r\nencoding = "Soft"\r\nwords = 300\r\nC = 2\r\n"σ" = 1\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    steps = choose_steps(str(tmp_path / "mine.toml"), ["words=200"])
    assert steps == choose_steps("fast", ["encoding=soft", "words = 200", "c=2", "sigma=1.0"])
    assert (steps.encoding.name, steps.dictionary.words, steps.classifier.c, steps.sampling.step) == ("soft", 200, 2, 8)


def test_lambda_reaches_the_dictionary_and_the_encoding():
    steps = choose_steps("full", ["λ=0.3"])
    assert steps.dictionary.sparsity == steps.encoding.sparsity == 0.3


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ("encoding=fisher", "Gaussian mixture"),
        ("dictionary=gmm", "Gaussian mixture"),
        ("encoding=soft", "cluster centres"),
        ("dictionary=kmeans encoding=vlad pooling=max", "defined as a sum"),
        ("descriptor=hog encoding=llc", "whole picture"),
        ("descriptor=hog cell=20", "tile the picture"),
        ("step=65", "leaves gaps"),
        ("sampling=point step=2", "belongs to: grid"),
        ("trees=10", "belongs to: forest"),
        ("encoding=llc words=3", "more words than"),
        ("samples=100", "cannot be learned"),
        ("words=4096 levels=5", "Lower words or levels"),
        ("words=0", "from 2 to 4,096"),
        ("words=2.5", "whole number"),
        ("words=true", "whole number"),
        ("c=nan", "must be a number"),
        ("root=2", "true or false"),
        ("wrods=5", "Did you mean words"),
        ("encoding=laso", "Did you mean lasso"),
        ("words", "has no value"),
    ],
)
def test_a_senseless_pipeline_is_refused_with_the_reason(changes, reason):
    with pytest.raises(ArsketchError, match=reason):
        choose_steps("full", changes.split())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'encoding = "ll', "not TOML"),
        (b"\x89PNG\r\n\x1a\n\xff", "not UTF-8"),
        (b"#" * 2_000_000, "larger than"),
        (b"version = 2", "Upgrade"),
        (b"[encoding]\nname = 'llc'", "section"),
        (b"preset = [1]", "no preset"),
        (b"words = [1, 2]", "whole number"),
    ],
    ids=range(8),
)
def test_a_wrong_pipeline_file_is_refused(content, cause, tmp_path):
    (tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(ArsketchError, match=cause):
        choose_steps(str(tmp_path / "mine.toml"))


def test_what_would_not_fit_in_memory_or_photographs_is_refused():
    for name in VARIANTS["classifier"]:
        check_trainable(configure(PRESETS["full"], {"classifier": name}), 18_000, 250, photos=True)
    with pytest.raises(ArsketchError, match=r"limit is 3,\d+ sketches"):
        check_trainable(choose_steps("fast", ["dictionary=gmm", "encoding=fisher", "levels=3"]), 15_000, 250, False)
    with pytest.raises(ArsketchError, match="photograph has none"):
        check_trainable(PRESETS["baseline"], 100, 2, photos=True)


def test_a_forest_that_runs_in_a_circle_is_refused(dataset, tmp_path):
    trained = Pipeline.train(
        small("classifier", "forest"), dataset.lines[:12], dataset.labels[:12], progress=no_progress
    )
    trained.learned["child"][0] = 0
    save_pipeline(trained, tmp_path / "wrong.npz")
    with pytest.raises(ArsketchError, match="damaged"):
        load_pipeline(tmp_path / "wrong.npz")


def altered(path, change):
    with np.load(ASSETS / "fast.npz") as arrays:
        content = {"header": json.loads(str(arrays["header"])), "words": arrays["words"], "weights": arrays["weights"]}
    change(content)
    np.savez(path, **content | {"header": json.dumps(content["header"])})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not an arsketch recogniser"),
        (lambda path: path.write_bytes((ASSETS / "fast.npz").read_bytes()[:100_000]), "damaged"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not an arsketch recogniser"),
        (lambda path: np.savez(path, header=np.array([print], object)), "not an arsketch recogniser"),
        (lambda path: altered(path, lambda content: content["header"].update(version=3)), "newer arsketch"),
        (lambda path: altered(path, lambda content: content["header"]["labels"].pop()), "damaged"),
        (lambda path: altered(path, lambda content: content["words"].fill(np.nan)), "damaged"),
        (lambda path: altered(path, lambda content: content["header"]["steps"].pop("pooling")), "damaged"),
        (
            lambda path: altered(path, lambda content: content["header"]["steps"]["pooling"][1].update(levels=9)),
            "damaged",
        ),
        (lambda path: path.mkdir(), "Cannot open"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(make, cause, tmp_path):
    make(tmp_path / "wrong.npz")
    with pytest.raises(ArsketchError, match=cause):
        load_pipeline(tmp_path / "wrong.npz")
