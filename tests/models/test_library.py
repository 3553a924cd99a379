"""The library, tinting, and the `models` command."""

import cv2
import numpy as np
import pytest
import trimesh
from PIL import Image, ImageSequence
from typer.testing import CliRunner

from arsketch.cli.models import app
from arsketch.drawing import read_picture
from arsketch.models import Model, ModelLibrary, Part, load_model, save_glb
from arsketch.models.color import linear_from_srgb
from arsketch.recognition import teach


def write_box(path, extents=(1, 2, 4)):
    path.parent.mkdir(parents=True, exist_ok=True)
    trimesh.creation.box(extents).export(path)


def models(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_users_files_replace_and_add_by_name(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    library = ModelLibrary([first, second, tmp_path / "not yet made"], z_up=True)
    built_in = library.find("Tea-Pot")
    assert built_in.extent == ModelLibrary().find("teapot").extent
    assert library.find("my robot") is None
    write_box(first / "TEAPOT.stl")
    write_box(second / "teapot.glb", (1, 1, 1))
    write_box(second / "robots" / "My_Robot.obj")
    assert library.find("teapot").extent == library.find("my robot").extent == (0.25, 1, 0.5)


def test_a_tint_replaces_the_body_and_its_shades_only():
    body, shade, eye, white, beak = (250, 200, 50), (200, 160, 40), (20, 20, 25), (250, 250, 245), (235, 90, 30)
    colors = linear_from_srgb([body, shade, eye, white, beak])
    model = Model((Part.plain(np.zeros((5, 3)), np.zeros((1, 3)), colors),), main_color=body)
    tinted = model.tinted((50, 100, 225)).parts[0].colors[:, :3]
    assert tinted[:2] == pytest.approx(linear_from_srgb([(50, 100, 225), (40, 80, 180)]), abs=0.015)
    assert tinted[2:] == pytest.approx(colors[2:], abs=1e-5)
    assert model.parts[0].colors[:, :3] == pytest.approx(colors)


def test_render_all_writes_one_picture_for_each_listed_name(tmp_path, monkeypatch):
    monkeypatch.setattr("arsketch.models.library.BUILT_IN", tmp_path / "built")
    write_box(tmp_path / "built" / "bear_animal.glb")
    write_box(tmp_path / "own" / "robot.stl")
    assert models("list", "--models", tmp_path / "own").stdout == "bear (animal)\nrobot\n"
    assert models("render", "--all", "--models", tmp_path / "own", "-o", tmp_path, "--size", 64).exit_code == 0
    assert {path.name for path in tmp_path.glob("*.*")} == {"bear (animal).png", "robot.png", "contact-sheet.jpg"}
    assert cv2.imread(str(tmp_path / "robot.png")).shape == (64, 64, 3)


def test_a_batch_goes_on_past_bad_names_and_files(tmp_path):
    write_box(tmp_path / "crate.off")
    result = models("render", "teapto", tmp_path / "gone.glb", tmp_path / "crate.off", "-o", tmp_path, "--size", 32)
    assert result.exit_code == 1
    assert "Did you mean teapot?" in result.stderr and "no such file" in result.stderr
    assert (tmp_path / "crate.png").exists()
    assert models("render", "-o", tmp_path).exit_code == 2


def test_an_export_is_the_same_model_here_and_in_another_reader(tmp_path):
    assert models("export", "T Shirt", "-o", tmp_path).exit_code == 0
    original, copy = ModelLibrary().find("t-shirt"), load_model(tmp_path / "t-shirt.glb", z_up=True)
    assert copy.points == pytest.approx(original.points, abs=1e-5)
    assert copy.parts[0].colors == pytest.approx(original.parts[0].colors)
    assert (copy.motion, copy.main_color, copy.turn_deg) == (original.motion, original.main_color, original.turn_deg)
    assert len(trimesh.load_mesh(tmp_path / "t-shirt.glb").faces) == original.triangle_count


def test_no_output_replaces_a_model_s_own_files(tmp_path):
    write_box(tmp_path / "crate.glb")
    write_box(tmp_path / "crate.stl")
    cv2.imwrite(str(tmp_path / "flag.png"), np.full((4, 4, 3), 99, np.uint8))
    (tmp_path / "flag.mtl").write_text("newmtl cloth\nmap_Kd flag.png\n")
    (tmp_path / "flag.obj").write_text("mtllib flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl cloth\nf 1 2 3\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for call in (
        ["export", tmp_path / "crate.stl", tmp_path / "crate.glb"],
        ["export", "crate", "--models", tmp_path],
        ["render", tmp_path / "flag.obj"],
    ):
        result = models(*call, "-o", tmp_path)
        assert result.exit_code == 1 and "a model is read from it" in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_two_files_of_one_name_do_not_silently_become_one(tmp_path):
    write_box(tmp_path / "crate.stl")
    write_box(tmp_path / "crate.off", (1, 1, 1))
    result = models("export", tmp_path / "crate.stl", tmp_path / "crate.off", "-o", tmp_path / "out")
    assert result.exit_code == 1 and "would both be" in result.stderr
    assert load_model(tmp_path / "out/crate.glb").extent == pytest.approx((0.25, 0.5, 1))


def test_models_may_be_given_twice(tmp_path):
    write_box(tmp_path / "one/crate.stl")
    write_box(tmp_path / "two/robot.stl")
    listed = models("list", "--models", tmp_path / "one", "--models", tmp_path / "two").stdout.splitlines()
    assert {"crate", "robot"} <= set(listed)


def test_a_taught_model_is_listed_pictured_and_exported_by_its_label(tmp_path):
    teapot = ModelLibrary().files()["teapot"]
    cv2.imwrite(str(tmp_path / "ring.png"), cv2.circle(np.full((99, 99), 255, np.uint8), (50, 50), 30, 0, 2))
    for label in ("Mr. Robot", "../up", "pear"):
        teach(label, [read_picture(tmp_path / "ring.png")], lambda path: save_glb(load_model(teapot), path))
    listed = models("list").stdout.splitlines()
    assert len(listed) == 342 and {"Mr. Robot", "../up", "pear"} <= set(listed)
    out = tmp_path / "out"
    assert models("export", "mr robot", "up", "pear", "-o", out).exit_code == 0
    assert models("render", "Mr. Robot", "-o", out, "--size", 32).exit_code == 0
    assert {path.name for path in out.iterdir()} == {"Mr. Robot.glb", "Mr. Robot.png", ".._up.glb", "pear.glb"}
    assert load_model(out / "pear.glb").triangle_count == load_model(teapot).triangle_count


def test_a_drawing_and_a_still_file_are_exported_with_all_three_clips(tmp_path):
    paper = np.full((300, 300, 3), 255, np.uint8)
    cv2.imwrite(str(tmp_path / "blank.png"), paper)
    cv2.imwrite(str(tmp_path / "ring.png"), cv2.circle(paper, (150, 150), 90, (0, 0, 0), 4))
    write_box(tmp_path / "crate.stl")
    result = models("export", *(tmp_path / name for name in ("blank.png", "ring.png", "crate.stl")), "-o", tmp_path)
    assert result.exit_code == 1 and "Nothing is drawn" in result.stderr
    ring, crate = (load_model(tmp_path / f"{name}.glb") for name in ("ring", "crate"))
    assert ring.parts[0].texture is not None and ring.extent[:2] == pytest.approx((1, 1), abs=0.05)
    assert list(ring.rig.clips) == list(crate.rig.clips) == ["idle", "move", "react"]


def test_an_animated_picture_moves_and_loops_and_replaces_only_its_own_kind(tmp_path):
    write_box(tmp_path / "crate.stl")
    command = ("render", tmp_path / "crate.stl", "--animated", "--size", 48, "-o", tmp_path)
    assert [models(*command).exit_code for _ in range(2)] == [0, 0]
    with Image.open(tmp_path / "crate.webp") as film:
        frames = np.array([np.array(frame.convert("L"), int) for frame in ImageSequence.Iterator(film)])
        assert film.info["loop"] == 0
    change = np.abs(frames - frames[0]).mean(axis=(1, 2))
    assert change.max() > 5 * change[-1] and change.max() > 5
    Image.new("RGB", (48, 48), "red").save(tmp_path / "crate.webp")
    assert "Not replacing" in models(*command).stderr
