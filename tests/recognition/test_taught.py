"""Storing taught categories."""

import errno
import hashlib
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy as np
import pytest
import trimesh

from arsketch.drawing import read_plain
from arsketch.errors import ArsketchError
from arsketch.io import archives
from arsketch.io.files import user_data
from arsketch.models import ModelLibrary, load_model, save_glb
from arsketch.recognition import forget, load_recognizer, taught_categories, taught_models, teach
from arsketch.recognition.net import Net
from tests.figures import STAR, draw, white, wobbly


@cache
def star(seed):
    return read_plain(draw(white(), wobbly(STAR, seed)))


def counts():
    return {category.label: len(category.sketches) for category in taught_categories()}


def triangles(label):
    model = ModelLibrary([taught_models()]).find(label)
    return model and model.triangle_count


@pytest.fixture
def box(tmp_path):
    trimesh.creation.box().export(tmp_path / "box.stl")
    return tmp_path / "box.stl"


def store_as_0_2_0(label, drawings, model=None, network="another"):
    key, folder = "".join(filter(str.isalnum, label.casefold())), user_data() / "taught"
    archives.save_archive(
        folder / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.npz",
        "taught category",
        1,
        {"label": label, "network": network},
        lines=np.array([drawing.sketch.lines for drawing in drawings]),
        pictures=np.array([drawing.sketch.picture for drawing in drawings]),
        embeddings=np.ones((len(drawings), 896), np.float32),
    )
    if model:
        save_glb(load_model(model), folder / "models" / f"{key}_.glb")


def store_now(label, drawings, model):
    teach(label, drawings, partial(save_glb, load_model(model)))


def test_teaching_at_the_same_time_loses_nothing():
    drawings = [star(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda drawing: teach("twinkle", [drawing]), drawings))
    assert counts() == {"twinkle": 4}


@pytest.mark.parametrize(("first", "second"), [("3.5", "35"), ("C++", "C"), ("1/2", "12"), (".5", "5")])
@pytest.mark.parametrize("store", [store_now, store_as_0_2_0])
def test_names_that_differ_in_a_symbol_keep_their_own_drawings_and_models(box, store, first, second):
    store(first, [star(0), star(1)], box)
    assert (triangles(first), triangles(second)) == (12, None)
    with pytest.raises(ArsketchError, match="No category"):
        forget(second)
    teach(second, [star(2)])
    assert counts() == {first: 2, second: 1}
    forget(second)
    assert (counts(), triangles(first)) == ({first: 2}, 12)
    forget(first)
    assert (counts(), triangles(first)) == ({}, None)


def test_a_short_name_joins_the_built_in_category():
    assert teach("Bear", [star(0)]).label == "bear (animal)"
    teach("bear (polar)", [star(1)])
    assert {"bear (animal)", "Bear"}.isdisjoint(load_recognizer("net", exclude=["bear"]).labels)


def test_a_second_bear_from_0_2_0_joins_the_first(box):
    store_as_0_2_0("bear", [star(0), star(1)], box)
    store_as_0_2_0("bear (animal)", [star(2)], network=Net().fingerprint)
    assert (counts(), triangles("bear (animal)")) == ({"bear (animal)": 3}, 12)
    assert load_recognizer("net").recognize(star(3)).guesses[0].label == "bear (animal)"
    teach("bear", [star(3)])
    assert counts() == {"bear (animal)": 4}
    forget("bear")
    assert counts() == {} and triangles("bear (animal)") != 12


def test_loading_leaves_the_drawings_on_disk():
    store_as_0_2_0("twinkle", [star(0)] * 60)  # 16 MB of drawings
    tracemalloc.start()
    [category] = taught_categories()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert category.count == 60 and peak < 2_000_000


@pytest.mark.parametrize(
    "error", [MemoryError(), zlib.error("Error -4 while decompressing data"), OSError(errno.EACCES, "Denied")]
)
def test_a_healthy_file_is_never_to_be_deleted(monkeypatch, error):
    def fail(path):
        raise error

    store_as_0_2_0("twinkle", [star(0)])
    monkeypatch.setattr(archives, "open_input", fail)
    with pytest.raises(ArsketchError) as caught:
        taught_categories()
    assert "Delete" not in str(caught.value) and "damaged" not in str(caught.value)
