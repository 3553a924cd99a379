"""The built models are those that the recipes make, one for each label."""

import io
import random
import zlib

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

from arsketch.errors import ArsketchError
from arsketch.labels import LABELS
from arsketch.models.formats.gltf_file import GltfFile
from arsketch.models.formats.limits import ModelFiles
from models3d import kit as k
from models3d.build import MAX_TRIANGLES, build
from models3d.catalogue import BUILT, all_recipes, built_path, find_recipe
from models3d.fingerprint import fingerprint, source_digest

RECIPES = all_recipes()


def opened(glb):
    (mesh,) = trimesh.load_scene(io.BytesIO(glb), "glb").geometry.values()
    return mesh


def document(path):
    return GltfFile(ModelFiles(path)).tree


def test_every_label_has_one_recipe():
    assert sorted(recipe.label for recipe in RECIPES) == sorted(LABELS)


def test_every_recipe_has_a_file_and_every_file_a_recipe():
    assert sorted(BUILT.glob("[!.]*")) == sorted(built_path(recipe.label) for recipe in RECIPES)


def test_no_file_is_stale():
    def stored(recipe):
        return document(built_path(recipe.label))["meshes"][0]["extras"]["fingerprint"]

    stale = [recipe.label for recipe in RECIPES if stored(recipe) != fingerprint(recipe)]
    assert not stale, "rebuild them with python -m models3d"


def test_the_library_keeps_to_its_budget():
    files = [path.read_bytes() for path in BUILT.glob("*.glb")]
    assert max(document(path)["accessors"][3]["count"] for path in BUILT.glob("*.glb")) <= 3 * MAX_TRIANGLES
    assert sum(len(zlib.compress(glb)) for glb in files) <= 20e6 * len(files) / len(LABELS)


@pytest.mark.parametrize("label", random.Random(0).sample([recipe.label for recipe in RECIPES], 8))
def test_a_rebuilt_model_matches_its_file(label):
    stored, fresh = opened(built_path(label).read_bytes()), opened(build(find_recipe(label)))
    assert stored.bounds[0, 1] == 0
    assert fresh.bounds == pytest.approx(stored.bounds, abs=0.005)
    assert fresh.area == pytest.approx(stored.area, rel=0.02)
    distances, nearest = KDTree(stored.vertices).query(fresh.vertices)
    assert np.quantile(distances, 0.95) < 0.02
    assert (stored.visual.vertex_colors[nearest] == fresh.visual.vertex_colors).all(axis=1).mean() > 0.5


def test_trimesh_reads_linear_colours_and_the_extras():
    mesh = opened(build(k.recipe("apple", "bounce", main="red")(red_ball)))
    assert mesh.visual.vertex_colors[0, :3] == pytest.approx([194, 12, 9], abs=1)
    assert mesh.metadata["main_color"] == [226, 61, 54]


def red_ball():
    return k.ball("red", 4)


def test_too_many_triangles_are_refused():
    with pytest.raises(ArsketchError, match="12,000"):
        build(k.recipe("apple")(lambda: k.ball("red", 4, sides=120)))


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("SIZE = 2", "SIZE = (\n2  # wide\n)", False),
        ("k.box('blue', 1)", "k.box('blue', 3)", False),
        ("SIZE = 2", "SIZE = 3", True),
        ("'red'", "'green'", True),
    ],
)
def test_a_fingerprint_follows_only_what_the_recipe_uses(tmp_path, old, new, changes):
    source = "SIZE = 2\ndef one(): return k.ball('red', SIZE)\ndef other(): return k.box('blue', 1)\n"
    (tmp_path / "a.py").write_text(source)
    (tmp_path / "b.py").write_text(source.replace(old, new))
    assert (source_digest(tmp_path / "a.py", "one") != source_digest(tmp_path / "b.py", "one")) == changes
