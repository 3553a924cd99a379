"""OBJ, STL, PLY and OFF, and what holds for every format."""

import cv2
import numpy as np
import pytest
import trimesh

from arsketch.errors import ArsketchError
from arsketch.models import Model, Part, load_model, save_glb
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats import limits
from arsketch.models.simplify import DRAWN_TRIANGLES

SQUARE = "0 0 0{0}\n1 0 0{0}\n1 1 0{0}\n0 1 0{0}\n"
OBJ_SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
ORANGE = (255, 128, 0)
FORMATS = ["glb", "obj", "ply", "stl", "off"]


def ply(comment="", per_vertex="", per_face=""):
    def properties(names):
        return "".join(f"property {'float' if len(name) == 1 else 'uchar'} {name}\n" for name in names.split())

    return (
        f"ply\nformat ascii 1.0\n{comment}element vertex 4\n{properties('x y z ' + per_vertex)}"
        f"element face 1\nproperty list uchar int vertex_indices\n{properties(per_face)}end_header\n"
    )


def write_green(path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(cv2.imencode(".png", np.full((4, 4, 3), (0, 200, 0), np.uint8))[1].tobytes())


@pytest.mark.parametrize("suffix", FORMATS)
def test_any_unit_and_origin_stands_centred_with_sharp_edges(tmp_path, suffix):
    path = tmp_path / f"büchse.{suffix}"
    trimesh.creation.box((200, 400, 800)).apply_translation((5000, -70, 33)).export(path)
    model = load_model(path)
    assert model.points.min(axis=1) == pytest.approx((-0.125, 0, -0.5))
    assert model.extent == pytest.approx((0.25, 0.5, 1))
    assert np.abs(model.parts[0].normals).max(axis=1) == pytest.approx(1)
    assert model.main_color == UNPAINTED
    assert load_model(path, z_up=True).extent == pytest.approx((0.25, 1, 0.5))


def test_a_curved_surface_is_smooth(tmp_path):
    trimesh.creation.icosphere(2).export(tmp_path / "ball.stl")
    (part,) = load_model(tmp_path / "ball.stl").parts
    assert part.normals == pytest.approx(2 * (part.positions - (0, 0.5, 0)), abs=0.03)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.off", "COFF\n4 1 0\n" + SQUARE.format(" 255 128 0 255") + "4 0 1 2 3\n"),
        ("a.off", "OFF 4 1 0 # counts\n" + SQUARE.format("") + "4 0 1 2 3 1.0 0.502 0.0\n"),
        ("a.ply", ply(per_vertex="s t red green blue") + SQUARE.format(" 0 0 255 128 0") + "4 0 1 2 3\n"),
        ("a.ply", ply(per_face="red green blue") + SQUARE.format("") + "4 0 1 2 3 255 128 0\n"),
        ("a.obj", "".join(f"v {row}\n" for row in SQUARE.format(" 1 0.502 0").splitlines()) + "f 1 2 3 4\n"),
        ("a.obj", f"mtllib paint.mtl\n{OBJ_SQUARE}usemtl\tthe peel\n  f 1 2 3 4 # a quad\n"),
    ],
)
def test_colours_are_kept(tmp_path, name, text):
    (tmp_path / "paint.mtl").write_text("newmtl unused\nmap_Kd gone.png\nnewmtl the peel\nKd 1 0.502 0\n")
    (tmp_path / name).write_text(text)
    model = load_model(tmp_path / name)
    assert model.surface[1] == pytest.approx(1)
    assert np.abs(model.parts[0].colors[:, :3] - linear_from_srgb(ORANGE)).max() < 0.002


@pytest.mark.parametrize(("header", "packed"), [(b"", 0x8000 | 31 << 10), (b"COLOR=\0\0\xff\xff", 31)])
def test_both_kinds_of_coloured_stl(tmp_path, header, packed):
    facet = np.float32([(0, 0, 1), (0, 0, 0), (1, 0, 0), (0, 1, 0)]).tobytes() + packed.to_bytes(2, "little")
    (tmp_path / "red.stl").write_bytes(header.ljust(80) + (1).to_bytes(4, "little") + facet)
    assert load_model(tmp_path / "red.stl").parts[0].colors[0] == pytest.approx((1, 0, 0, 1))


@pytest.mark.parametrize(
    "written", [r".\textures\a leaf.png", r"C:\Users\me\A Leaf.PNG", "-s 1 1 1 -bm 0.5 textures/a leaf.png"]
)
def test_an_obj_finds_its_texture(tmp_path, written):
    write_green(tmp_path / "textures" / "a leaf.png")
    (tmp_path / "a.mtl").write_text(f"newmtl leaf\nKd 0 0 0\nmap_Kd {written}\n")
    (tmp_path / "a.obj").write_text(f"mtllib a.mtl\n{OBJ_SQUARE}usemtl leaf\nf 1/1 2/2 3/3 4/4\n")
    (part,) = load_model(tmp_path / "a.obj").parts
    assert (part.texture == (0, 200, 0, 255)).all() and (part.colors == 1).all()
    assert part.uv[:, 1] == pytest.approx(1 - part.positions[:, 1])


def test_an_obj_finds_a_texture_named_in_a_windows_code_page(tmp_path):
    write_green(tmp_path / "лист.png")
    (tmp_path / "a.mtl").write_text("newmtl лист\nmap_Kd лист.png\nnewmtl ключ\nKd 1 0 0\n", "cp1251")
    (tmp_path / "a.obj").write_text(f"mtllib a.mtl\n{OBJ_SQUARE}usemtl лист\nf 1/1 2/2 3/3 4/4\n", "cp1251")
    assert (load_model(tmp_path / "a.obj").parts[0].texture == (0, 200, 0, 255)).all()


@pytest.mark.parametrize(
    ("name", "text", "missing"),
    [
        *[
            ("a.obj", f"mtllib {name}\n{OBJ_SQUARE}usemtl a\nf 1 2 3 4\n", name)
            for name in ("gone.mtl", "../outside.mtl", r"C:\me\gone.mtl")
        ],
        ("a.obj", f"mtllib leaf.mtl\n{OBJ_SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4\n", "gone.png"),
        ("a.ply", ply("comment TextureFile gone.png\n", "s t") + SQUARE.format(" 0 0") + "4 0 1 2 3\n", "gone.png"),
    ],
)
def test_without_its_colour_files_the_shape_is_shown_with_a_note(tmp_path, capsys, name, text, missing):
    (folder := tmp_path / "model").mkdir()
    (tmp_path / "outside.mtl").write_text("newmtl a\nKd 1 0 0\n")
    (folder / "leaf.mtl").write_text("newmtl a\nKd 0 0 0\nmap_Kd gone.png\n")
    (folder / name).write_text(text)
    model = load_model(folder / name)
    assert (model.surface[1], model.main_color) == (1, UNPAINTED)
    assert missing in capsys.readouterr().err


def test_an_mtl_file_renamed_with_its_obj_is_found(tmp_path, capsys):
    (tmp_path / "cat.mtl").write_text("newmtl a\nKd 1 0 0\n")
    (tmp_path / "cat.obj").write_text(f"mtllib untitled.mtl\n{OBJ_SQUARE}usemtl a\nf 1 2 3 4\n")
    assert (load_model(tmp_path / "cat.obj").parts[0].colors == (1, 0, 0, 1)).all()
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("comment", "linear"),
    [("# Blender MTL File: 'None'", 0.5), ("# Blender 4.2.1 LTS MTL File: 'a.blend'", 0.5), ("# Tinkercad", 0.214)],
)
def test_kd_is_linear_only_from_blender(tmp_path, comment, linear):
    (tmp_path / "a.mtl").write_text(f"{comment}\nnewmtl a\nKd 0.5 0.5 0.5\n")
    (tmp_path / "a.obj").write_text(f"mtllib a.mtl\n{OBJ_SQUARE}usemtl a\nf 1 2 3 4\n")
    assert load_model(tmp_path / "a.obj").parts[0].colors[:, :3] == pytest.approx(linear, abs=0.001)


def test_obj_faces_of_mixed_forms_keep_their_own_materials_and_normals(tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl r\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n")
    faces = "usemtl r\nf 1//1 2//1 3//1\nusemtl b\nf 1/1/1 3/3/1 4/4/1\nusemtl r\nv 2 0 0\nf 2//1 -1//1 3//-1\n"
    (tmp_path / "a.obj").write_text(f"mtllib a.mtl\n{OBJ_SQUARE}vn 0 0.6 0.8\n{faces}")
    (part,) = load_model(tmp_path / "a.obj").parts
    assert part.colors[part.faces, :3].mean(axis=1).sum(axis=0).tolist() == [2, 0, 1]
    assert np.allclose(part.normals, (0, 0.6, 0.8))


def test_a_ply_with_texture_coordinates_on_its_faces(tmp_path):
    write_green(tmp_path / "leaf.png")
    header = ply("comment TextureFile leaf.png\n").replace("end_", "property list uchar float texcoord\nend_")
    (tmp_path / "a.ply").write_text(header + SQUARE.format("") + "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n")
    (part,) = load_model(tmp_path / "a.ply").parts
    assert part.uv == pytest.approx(part.positions[:, :2] * (1, -1) + (0.5, 1))


def test_a_ply_finds_its_texture(tmp_path):
    write_green(tmp_path / "leaf.png")
    text = ply("comment TextureFile leaf.png\n", "s t") + SQUARE.format(" 0 0.25") + "4 0 1 2 3\n"
    (tmp_path / "a.ply").write_text(text)
    (part,) = load_model(tmp_path / "a.ply").parts
    assert (part.texture == (0, 200, 0, 255)).all() and (part.uv == (0, 0.75)).all()


def test_relative_obj_indices_count_back_from_their_line(tmp_path):
    (tmp_path / "a.obj").write_text("".join(f"v 0 0 {z}\nv 1 0 {z}\nv 0 1 {z}\nf -3 -2 -1\n" for z in (0, 2)))
    assert load_model(tmp_path / "a.obj").extent == (0.5, 0.5, 1)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.obj", OBJ_SQUARE + "f 1 2 -9\n", "damaged"),
        ("a.obj", OBJ_SQUARE + "f 1 2 three\n", "damaged"),
        ("a.ply", ply() + SQUARE.format(" 7") + "4 0 1 2 3\n", "damaged"),
        ("a.off", "OFF\n4 1 0\n" + SQUARE.format("") + "4 0 1\n", "cut short"),
        ("a.obj", OBJ_SQUARE, "no surface"),
        ("a.obj", OBJ_SQUARE + "f 1 2 9\n", "damaged"),
        ("a.off", "OFF\n4 3000000 0\n", "triangles"),
        ("a.fbx", "Kaydara", "not a glTF"),
        ("a.glb", "", "empty"),
        *[(f"a.{suffix}", "<html>Not found</html>" * 9, r"damaged|no surface|not STL") for suffix in FORMATS],
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(ArsketchError, match=cause):
        load_model(tmp_path / name)


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        ("glb", {}),
        ("off", {}),
        ("ply", {}),
        ("ply", {"encoding": "ascii"}),
        ("stl", {}),
        ("stl", {"file_type": "stl_ascii"}),
    ],
)
def test_a_file_cut_short_is_not_shown_in_part(tmp_path, suffix, options):
    path = tmp_path / f"ball.{suffix}"
    trimesh.creation.icosphere(2).export(path, **options)
    assert load_model(path).triangle_count == 320
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(ArsketchError):
        load_model(path)


def test_the_size_limit_is_checked_before_reading(tmp_path):
    with (tmp_path / "huge.stl").open("wb") as file:
        file.truncate(limits.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(ArsketchError, match="larger than 200 MB"):
        load_model(tmp_path / "huge.stl")


def test_a_heavy_mesh_is_simplified_but_keeps_its_shape_texture_and_thin_parts(tmp_path):
    ball, rod = trimesh.creation.icosphere(6), trimesh.creation.box((4, 0.02, 0.02))
    texture = np.zeros((4, 4, 4), np.uint8)
    parts = (
        Part.plain(ball.vertices, ball.faces, (1, 1, 1), uv=ball.vertices[:, :2], texture=texture),
        Part.plain(rod.vertices, rod.faces, (1, 0, 0)),
    )
    save_glb(Model(parts), tmp_path / "heavy.glb")
    model = load_model(tmp_path / "heavy.glb")
    assert model.triangle_count <= DRAWN_TRIANGLES < len(ball.faces)
    assert model.extent == pytest.approx((1, 0.5, 0.5), abs=0.002)
    from_center = 4 * (model.parts[0].positions - (0, 0.25, 0))
    assert np.linalg.norm(from_center, axis=1) == pytest.approx(1, abs=0.005)
    assert model.parts[0].uv == pytest.approx(from_center[:, :2], abs=0.03)
    assert len(model.parts[1].faces) == 12


@pytest.mark.parametrize("count", [2**16 - 1, 2**16 + 2])
def test_saved_indices_reach_every_vertex(tmp_path, count):
    positions = np.zeros((count, 3), np.float32)
    positions[-2:] = (1, 0, 0), (0, 0.5, 0)
    save_glb(Model((Part.plain(positions, np.array([[0, count - 2, count - 1]]), (1, 0, 0)),)), tmp_path / "a.glb")
    assert load_model(tmp_path / "a.glb").extent == (1, 0.5, 0)
