"""glTF features, each on a small file whose right shape is known."""

import base64
import json

import cv2
import DracoPy
import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.models import load_model, save_glb
from arsketch.models.color import UNPAINTED

SQUARE = np.float32([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
KINDS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
QUARTER_TURN_ABOUT_Y = [0, 0.5**0.5, 0, 0.5**0.5]


class File:
    """A unit square in the xy plane, to be altered."""

    def __init__(self, folder):
        self.path = folder / "model" / "square.gltf"
        self.path.parent.mkdir()
        self.tree = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "buffers": []}
        self.attributes = {"POSITION": self.add(SQUARE)}
        self.primitive = {"attributes": self.attributes, "indices": self.add(np.uint8([[0, 1, 2, 0, 2, 3]]).T)}
        self.node = {"mesh": 0}
        self.tree |= {"meshes": [{"primitives": [self.primitive]}], "nodes": [self.node], "scenes": [{"nodes": [0]}]}

    def add(self, values, **more):
        index = len(self.tree["accessors"])
        uri = "data:application/octet-stream;base64," + base64.b64encode(values.tobytes()).decode()
        self.tree["buffers"].append({"uri": uri, "byteLength": values.nbytes})
        self.tree["bufferViews"].append({"buffer": index, "byteLength": values.nbytes})
        shape = {1: "SCALAR", 16: "MAT4"}.get(values.shape[1], f"VEC{values.shape[1]}")
        accessor = {"bufferView": index, "componentType": KINDS[values.dtype.name], "count": len(values)}
        self.tree["accessors"].append(accessor | {"type": shape} | more)
        return index

    def texture(self, uri, **picture):
        self.attributes["TEXCOORD_0"] = self.add(SQUARE[:, :2])
        self.primitive["material"] = 0
        self.tree["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0} | picture}}]
        self.tree |= {"textures": [{"source": 0}], "images": [{"uri": uri}]}

    def load(self, **options):
        self.path.write_text(json.dumps(self.tree))
        return load_model(self.path, **options)


@pytest.fixture
def file(tmp_path):
    return File(tmp_path)


def write_green(path):
    path.write_bytes(cv2.imencode(".png", np.full((4, 4, 3), (0, 200, 0), np.uint8))[1].tobytes())


def test_nested_transforms_far_from_the_origin(file):
    file.node["scale"] = [0.002, 0.001, 1]
    file.tree["nodes"].append({"children": [0], "rotation": QUARTER_TURN_ABOUT_Y, "translation": [5e5, 7e5, 9e5]})
    file.tree["scenes"] = [{"nodes": []}, {"nodes": [1]}]
    file.tree["scene"] = 1
    model = file.load()
    assert model.points.min(axis=1) == pytest.approx((0, 0, -0.5), abs=1e-4)
    assert model.points.max(axis=1) == pytest.approx((0, 0.5, 0.5), abs=1e-4)


def test_a_reflection_still_faces_outwards(file):
    file.node["scale"] = [-1, 1, 1]
    assert file.load().parts[0].normals[:, 2] == pytest.approx(1)


def test_instances(file):
    translations = file.add(np.float32([(0, 0, 0), (3, 0, 0)]))
    file.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations}}}
    model = file.load()
    assert (model.triangle_count, model.extent) == (4, (1, 0.25, 0))


def test_a_skin_is_posed_by_its_joints_and_not_by_its_node(file):
    file.attributes["JOINTS_0"] = file.add(np.uint8([(0, 0, 0, 0)] * 2 + [(1, 0, 0, 0)] * 2))
    file.attributes["WEIGHTS_0"] = file.add(np.float32([(1, 0, 0, 0)] * 4))
    bound = np.float32([np.eye(4), np.eye(4)])
    bound[1, 3, 1] = -1
    file.tree["skins"] = [{"joints": [1, 2], "inverseBindMatrices": file.add(bound.reshape(2, 16))}]
    file.tree["nodes"] += [{"children": [2]}, {"translation": [0, 4, 0]}]
    file.node |= {"skin": 0, "scale": [9, 1, 1]}
    assert file.load().extent == (0.25, 1, 0)


def test_default_morph_weights_and_sparse_arrays(file):
    rows, values = file.add(np.uint8([[2], [3]])), file.add(np.float32([(0, 2, 0)] * 2))
    sparse = {"count": 2, "indices": {"bufferView": rows, "componentType": 5121}, "values": {"bufferView": values}}
    file.tree["accessors"].append({"componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse})
    file.primitive["targets"] = [{"POSITION": values + 1}]
    assert file.load().extent == (1, 1, 0)
    file.tree["meshes"][0]["weights"] = [0.5]
    assert file.load().extent == (0.5, 1, 0)


def test_quantised_padded_positions_and_colours(file):
    file.attributes["POSITION"] = index = file.add(
        np.int16(np.pad(SQUARE * (900, 450, 0), [(0, 0), (0, 1)])), type="VEC3"
    )
    file.tree["bufferViews"][index]["byteStride"] = 8
    file.attributes["COLOR_0"] = file.add(np.uint8([(255, 51, 0, 255)] * 4), normalized=True)
    file.tree["extensionsRequired"] = ["KHR_mesh_quantization"]
    model = file.load()
    assert model.extent == (1, 0.5, 0)
    assert model.parts[0].colors[0] == pytest.approx((1, 0.2, 0, 1))


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans(file, mode, order):
    file.primitive |= {"mode": mode, "indices": file.add(np.uint8([order]).T)}
    model = file.load()
    assert model.surface[1] == pytest.approx(1)
    assert model.parts[0].normals[:, 2] == pytest.approx(1)


def test_lines_beside_a_surface_become_rods(file):
    line = {"attributes": {"POSITION": file.add(np.float32([(0, 0, 0), (0, 0, 2)]))}, "mode": 1}
    file.tree["meshes"][0]["primitives"].append(line)
    assert file.load().extent == pytest.approx((0.5, 0.5, 1), abs=0.01)


def test_a_transformed_texture_survives_saving(file, tmp_path):
    write_green(file.path.with_name("a leaf.png"))
    file.texture("a%20leaf.png", extensions={"KHR_texture_transform": {"scale": [2, 3], "offset": [1, 0]}})
    file.tree["materials"][0] |= {"alphaMode": "MASK", "alphaCutoff": 0.25, "extensions": {"ACME_sparkle": {}}}
    file.tree["extensionsUsed"] = ["ACME_sparkle"]
    save_glb(file.load(), tmp_path / "saved.glb")
    (part,) = load_model(tmp_path / "saved.glb").parts
    assert (part.texture == (0, 200, 0, 255)).all()
    assert (part.uv.min(axis=0).tolist(), part.uv.max(axis=0).tolist()) == ([1, 0], [3, 3])
    assert (part.alpha_mode, part.alpha_cutoff) == ("MASK", 0.25)


@pytest.mark.parametrize("way", ["../outside.png", "%2E%2E/outside.png", "absolute", "file", "link"])
def test_nothing_outside_the_folder_is_read(file, tmp_path, capsys, way):
    outside = tmp_path / "outside.png"
    write_green(outside)
    file.path.with_name("link").symlink_to(outside)
    file.texture({"absolute": str(outside), "file": outside.as_uri()}.get(way, way))
    if way == "link":
        with pytest.raises(ArsketchError, match="out of its folder"):
            file.load()
    else:
        model = file.load()
        assert (model.parts[0].texture, model.main_color) == (None, UNPAINTED)
        assert "outside.png" in capsys.readouterr().err


def test_draco_gives_the_shape_and_every_attribute(file):
    colors = np.uint8([(255, 0, 0), (255, 0, 0), (0, 0, 51), (0, 0, 51)])
    more = {7: SQUARE[:, :2] * np.float32(0.5), 9: colors}
    packed = DracoPy.encode(SQUARE * (1, 0.5, 1), np.array([(0, 1, 2), (0, 2, 3)]), 14, generic_attributes=more)
    write_green(file.path.with_name("leaf.png"))
    file.texture("leaf.png")
    file.attributes["COLOR_0"] = file.add(colors, normalized=True)
    position = DracoPy.decode(packed).get_attribute_by_type(DracoPy.AttributeType.POSITION)["unique_id"]
    draco = {"attributes": {"POSITION": position, "TEXCOORD_0": 7, "COLOR_0": 9}}
    draco["bufferView"] = file.add(np.frombuffer(packed, np.uint8)[:, None])
    file.primitive["extensions"] = {"KHR_draco_mesh_compression": draco}
    file.tree["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    for accessor in file.tree["accessors"]:
        del accessor["bufferView"]
    model = file.load()
    (part,) = model.parts
    assert model.surface[1] == pytest.approx(0.5, abs=1e-3)
    assert part.uv[:, 1] == pytest.approx(part.positions[:, 1], abs=1e-3)
    assert part.colors[:, 2] == pytest.approx(0.4 * part.positions[:, 1], abs=1e-3)

    file.tree["bufferViews"][draco["bufferView"]]["byteLength"] //= 2
    with pytest.raises(ArsketchError, match="damaged"):
        file.load()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: f.tree.update(extensionsRequired=["EXT_meshopt_compression"]), "meshopt"),
        (lambda f: f.tree.update(extensionsRequired=["ACME_shapes"]), "ACME_shapes"),
        (lambda f: f.tree["asset"].update(version="1.0"), "not glTF 2.0"),
        (lambda f: f.tree["buffers"][0].update(uri="gone.bin"), "gone.bin, which is missing"),
        (lambda f: f.texture("square.gltf"), "texture square.gltf cannot be read"),
        (lambda f: f.texture("unreal://nowhere/a.png"), "not downloaded"),
        (lambda f: f.tree["accessors"][0].update(count=5), "shorter"),
        (lambda f: f.tree["accessors"][0].update(count=10**10), "triangles"),
        (lambda f: f.tree["accessors"][0].update(count=3), "vertex that is not there"),
        (lambda f: f.attributes.update(POSITION=f.add(SQUARE * np.nan)), "not numbers"),
        (lambda f: f.attributes.update(POSITION=f.add(SQUARE * 0)), "no surface"),
        (lambda f: f.attributes.update(NORMAL=f.add(SQUARE[:2])), "differ in size"),
        (lambda f: f.primitive.update(mode=0), "no surface"),
        (lambda f: f.tree["nodes"].extend([{"children": [2]}, {"children": [3]}, {"children": [2]}]), "two parents"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(file, damage, cause):
    damage(file)
    with pytest.raises(ArsketchError, match=cause):
        file.load()


def test_extras_that_make_no_sense_are_ignored(file):
    file.attributes["COLOR_0"] = file.add(SQUARE)
    file.tree["meshes"][0]["extras"] = {"motion": ["jig"], "main_color": [1, 2, 999], "turn_deg": "left"}
    model = file.load()
    assert (model.motion, model.main_color, model.turn_deg) == ("still", None, 0)
