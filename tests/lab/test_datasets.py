import io
import json
import pickle
import struct
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from arsketch.cli.recognize import recognize
from arsketch.drawing import read_picture
from arsketch.errors import ArsketchError
from arsketch.lab import examples
from arsketch.lab.datasets import Dataset, dataset_fingerprint, load_dataset
from arsketch.lab.evaluation import evaluate
from arsketch.lab.examples import list_examples
from arsketch.lab.trials import UNRANKED
from arsketch.live.engine import Engine
from arsketch.live.settings import Settings
from arsketch.recognition.bovw import PRESETS, Pipeline, save_pipeline
from tests.figures import FIGURES, clean, svg, white


def png(picture):
    Image.fromarray(picture).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


HOUSE, SUN = png(clean("house")), png(clean("sun"))


def folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def archive(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path.with_suffix(".zip"), "w", method) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return path.with_suffix(".zip")


def ndjson(word, figure, raw=False):
    strokes = [stroke.T * 2.5 for stroke in FIGURES[figure]]
    rows = [[*(s * 3.3 - 40).tolist(), list(range(s.shape[1]))] if raw else s.astype(int).tolist() for s in strokes]
    return json.dumps({"key_id": "1", "word": word, "recognized": True, "drawing": rows}) + "\n"


LAYOUTS = {
    "plain": ("a/1.png b/1.png notes.txt a/x.doc loose.png", "a b", 3),
    "tu-berlin": ("png/filelist.txt png/bear_animal/1.png png/train/2.png", "bear_(animal) train", 1),
    "wrapped-twice": ("x/y/a/1.png x/y/b/1.png x/y/b/2.png x/cover.png", "a b b", 1),
    "macos": ("x/a/1.png x/b/1.png x/.DS_Store __MACOSX/x/a/._1.png x/b/Thumbs.db", "a b", 0),
    "splits": ("train/a/1.png train/b/1.png Validation/a/2.png full-size/a/2.png", "a a b", 1),
    "wrapped-splits": ("x/seg_train/seg_train/a/1.png x/seg_train/seg_train/b/1.png x/seg_test/a/1.png", "a a b", 0),
    "splits-by-any-name": ("old/cat/1.png old/dog/1.png new/cat/1.png new/dog/1.png", "cat cat dog dog", 0),
    "one-split": ("train/a/1.png train/b/1.png", "a b", 0),
    "by-artist": ("cat/ann/1.png cat/bo/1.png train/ann/1.png train/bo/1.png", "cat cat train train", 0),
    "one-category-by-artist": ("cat/ann/1.png cat/bo/1.png", "cat cat", 0),
    "categories-named-like-splits": ("train/1.png test/1.png", "test train", 0),
    "accents": ("cafe\u0301/1.png 家/1.PNG 🐟/1.png", "café 家 🐟", 0),
}


@pytest.mark.parametrize("make", [folder, archive])
@pytest.mark.parametrize("name", LAYOUTS)
def test_categories_are_found_in_any_layout(name, make, tmp_path):
    files, labels, strays = LAYOUTS[name]
    listing = list_examples(make(tmp_path / "data", dict.fromkeys(files.split(), b"")))
    assert " ".join(sorted(example.label.replace(" ", "_") for example in listing.examples)) == labels
    assert listing.strays == strays


def test_splits_are_named(tmp_path, capsys):
    list_examples(folder(tmp_path, {"train/a/1.png": b"", "test/a/1.png": b""}))
    assert "test, train: using all of them" in capsys.readouterr().err


def test_links_are_followed_but_not_round_in_circles(tmp_path):
    folder(tmp_path, {"data/a/1.png": b"", "elsewhere/1.png": b""})
    (tmp_path / "data" / "b").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "data" / "a" / "up").symlink_to(tmp_path)
    assert [example.name for example in list_examples(tmp_path / "data").examples] == ["a/1.png", "b/1.png"]


def test_zip_names_from_macos_and_windows(tmp_path):
    path = archive(tmp_path / "data", {"x/cafXX/1.png": b"", "x\\b\\1.png": b"", "../outside/1.png": b""})
    path.write_bytes(path.read_bytes().replace(b"XX", "é".encode()))
    assert [example.label for example in list_examples(path).examples] == ["b", "café"]


@pytest.mark.parametrize("make", [folder, archive])
def test_a_data_set_is_read_as_recognize_reads_and_survives_storage(make, tmp_path):
    files = {"house/1.png": HOUSE, "house/2.png": b"?", "house/3.png": png(white()), "notes.txt": b""}
    files |= {"sun/1.png": SUN, "sun/2.svg": svg(FIGURES["sun"]).encode()}
    read = load_dataset(make(tmp_path / "data", files))
    np.savez(tmp_path / "kept.npz", **read.to_arrays())
    truth = [read_picture(folder(tmp_path / "truth", files) / name).sketch.lines for name in read.names]
    stored = Dataset.from_arrays(np.load(tmp_path / "kept.npz"))
    assert (read.names, stored.names) == (["house/1.png", "sun/1.png", "sun/2.svg"], [])
    for dataset in (read, stored, pickle.loads(pickle.dumps(read))):
        assert dataset.labels == ["house", "sun", "sun"]
        assert (dataset.unreadable, dataset.blank, dataset.strays) == (1, 1, 1)
        assert np.array_equal(list(dataset.lines), truth)
        assert np.array_equal(list(dataset.lines.take(np.array([2, 0]))), truth[::-2])


def test_workers_keep_the_order(tmp_path):
    shades = np.random.default_rng(0).permutation(120)
    files = {
        f"{index // 60}/{index:03}.png": png(np.full((9, 20), shade, np.uint8)) for index, shade in enumerate(shades)
    }
    dataset = load_dataset(archive(tmp_path / "data", files), photos=True)
    assert dataset.photos
    assert np.array_equal(list(dataset.lines), np.broadcast_to(shades[:, None, None], (120, 256, 256)))


def test_a_sample_is_even_fixed_and_nested(tmp_path):
    files = {f"{name}/{index}.png": b"" for name, count in (("a", 40), ("b", 9), ("c", 2)) for index in range(count)}
    few, more = (list_examples(folder(tmp_path / "data", files), size).examples for size in (3, 6))
    zipped = list_examples(archive(tmp_path / "z", {f"png/{name}": b"" for name in files}), 3).examples
    assert Counter(example.label for example in few) == {"a": 3, "b": 3, "c": 2}
    assert {example.name for example in few} < {example.name for example in more}
    assert [f"png/{example.name}" for example in few] == [example.name for example in zipped]
    assert [example.name for example in few[:3]] != sorted(files)[:3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_quickdraw_simplified_and_raw(encoding, tmp_path):
    lines = [ndjson("house", "house"), "\n", ndjson("sun", "sun", raw=True), "oops\n", ndjson("sun", "sun")[:-30]]
    text = "".join([*lines, '\n{"word": "sun", "drawing": []}']).replace("\n", "\r\n")
    result = evaluate(folder(tmp_path, {"any.NDJSON": text.encode(encoding)}) / "any.NDJSON")
    assert result.dataset.names == ["any.NDJSON:1", "any.NDJSON:3", "any.NDJSON:6"]
    assert (result.dataset.labels, result.dataset.unreadable) == (["house", "sun", "sun"], 2)
    assert result.trial.ranks.tolist() == [0, 0, UNRANKED]


@pytest.mark.parametrize("make", [folder, archive])
def test_a_sample_of_quickdraw_files(make, tmp_path):
    files = {f"full_simplified_{name}.ndjson": (ndjson(name, name) * 50).encode() for name in ("house", "sun")}
    dataset = load_dataset(make(tmp_path / "data", files | {"other.ndjson": b"{}"}), per_category=2)
    assert (dataset.labels, dataset.strays, dataset.unreadable) == (["house", "house", "sun", "sun"], 1, 0)


def test_evaluation_counts_every_category_alike_and_names_the_unknown(tmp_path, capsys):
    files = {"house/1.png": HOUSE, "house/2.png": HOUSE, "house/3.png": HOUSE, "ladder/1.png": SUN, "zorb/1.png": HOUSE}
    result = evaluate(folder(tmp_path, files))
    assert (result.accuracy.top1, result.trial.accuracy) == (0.6, 0.6)
    assert result.accuracy.category_mean == pytest.approx(1 / 3)
    names = ["house", "ladder", "zorb", *result.trial.other_labels]
    assert [names[guess] for guess in result.trial.guesses] == ["house", "house", "house", "sun", "house"]
    assert 0 < result.trial.ranks[3] < 250 < result.trial.ranks[4]
    assert "lacks, and whose drawings count as wrong: 1 (zorb)" in capsys.readouterr().err


def test_the_fingerprint_follows_the_files(tmp_path):
    seen = [dataset_fingerprint(folder(tmp_path, {"a/1.png": b"1"})), dataset_fingerprint(tmp_path)]
    seen.append(dataset_fingerprint(folder(tmp_path, {"a/1.png": b"22"})))
    (tmp_path / "a").rename(tmp_path / "b")
    assert seen[0] == seen[1]
    assert len({*seen, dataset_fingerprint(tmp_path)}) == 3


def claiming(path, size):
    content = bytearray(archive(path, {"a/1.png": HOUSE}).read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, size)
    return folder(path, {"data.zip": content}) / "data.zip"


BAD = {
    "no folder or file": lambda path: path,
    "no subfolder with pictures": lambda path: folder(path, {"1.png": HOUSE}),
    "not a data set": lambda path: folder(path, {"1.png": HOUSE}) / "1.png",
    "cut short": lambda path: folder(path, {"a.zip": archive(path, {"a/1.png": SUN}).read_bytes()[:99]}) / "a.zip",
    "200 times its size": lambda path: claiming(path, 4_000_000_000),
    "None of the pictures": lambda path: claiming(path, 300_000_000),
    "unusual compression": lambda path: archive(path, {"a/1.png": SUN}, zipfile.ZIP_BZIP2),
    "not a Quick, Draw! file": lambda path: folder(path, {"a.ndjson": b"\n" * 999}) / "a.ndjson",
    "1,000,000 characters": lambda path: folder(path, {"a.ndjson": b"[" * 2_000_000}) / "a.ndjson",
    "Every picture .* is blank": lambda path: folder(path, {"a/1.png": png(white())}),
    "more than 5 examples.*--per-category": lambda path: folder(path, {f"a/{n}.png": b"" for n in range(6)}),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_data_is_refused_with_the_cause(cause, tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "MAX_SKETCHES", 5)
    with pytest.raises(ArsketchError, match=cause):
        load_dataset(BAD[cause](tmp_path / "data"))


def test_a_recogniser_of_photographs_reads_them_whole_and_stays_out_of_the_app(tmp_path, capsys):
    def stripes(name, seed):  # no paper and no ink
        wave = (
            128
            + 60 * np.sin(np.arange(90) / (3 + seed / 4) + seed)
            + np.random.default_rng(seed).normal(0, 9, (90, 90))
        )
        return png((wave.T if name == "across" else wave).astype(np.uint8))

    for split, seeds in (("train", range(4)), ("test", range(4, 6))):
        folder(tmp_path / split, {f"{name}/{n}.png": stripes(name, n) for name in ("across", "down") for n in seeds})
    dataset, trained = load_dataset(tmp_path / "train", photos=True), str(tmp_path / "photos.npz")
    save_pipeline(Pipeline.train(PRESETS["fast"], dataset.lines, dataset.labels, photos=True), Path(trained))
    assert evaluate(tmp_path / "test", trained).accuracy.top1 == 1
    recognize([str(tmp_path / "test" / "down" / "5.png")], trained, as_json=True)
    assert json.loads(capsys.readouterr().out)["guesses"][0]["label"] == "down"
    with pytest.raises(ArsketchError, match="trained on photographs"):
        Engine(Settings(recognizer=trained)).load()
    with pytest.raises(ArsketchError, match="for drawings"):
        evaluate(tmp_path / "test", "net", photos=True)
