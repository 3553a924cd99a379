"""A glTF 2.0 scene as parts in their rest pose, and their rig.

trimesh reads glTF too, but leaves out instances, skins and morphs without a word, and takes six times as long
to import as a model may take to appear.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.gltf_animation import read_clips, rest_at_start, rigged
from arsketch.models.formats.gltf_file import GltfFile, refuse_extension
from arsketch.models.formats.gltf_morphs import skin_morphs
from arsketch.models.formats.limits import ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.surfaces import without_texture
from arsketch.models.model import CLAMP, MIRROR, MOTIONS, REPEAT, Part
from arsketch.models.rigging.rig import Rig
from arsketch.models.rigging.skinning import skinned, strongest_influences

POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
MAX_OBJECTS = 20_000
SHEEN_SHARE = 0.12


def read_gltf(files: ModelFiles) -> tuple[list[Part], dict, Rig | None]:
    """The parts of the file's main scene, its first mesh's extras, and its rig if anything moves."""
    file = GltfFile(files)
    nodes, meshes = file.tree.get("nodes", []), file.tree.get("meshes", [])
    _check_object_count(len(nodes) // 10)  # joints and groups are cheaper than what is drawn
    extras = meshes[0]["extras"] if meshes and isinstance(meshes[0].get("extras"), dict) else {}
    own = extras.get("motion") in MOTIONS
    try:
        clips, locomotion = read_clips(file, own)
    except (AttributeError, LookupError, TypeError, ValueError):
        from arsketch.io.console import console

        console.print(f"{files.path} will keep still: its animations are damaged. Export it again.")
        clips, locomotion = {}, "none"
    if not own:
        rest_at_start(nodes, clips.get("idle", {}))
    shown, world_from_node = _walk_scene(file.tree)
    if morphs := skin_morphs(file, clips, shown) if clips else {}:
        world_from_node = _walk_scene(file.tree)[1]  # with the new joints
    parts: list[Part] = []
    triangles = 0

    @cache
    def rigid_parts(mesh: int) -> list[Part]:
        return list(_mesh_parts(file, {"mesh": mesh}, world_from_node))

    for index in shown:
        node = nodes[index]
        deformed = "skin" in node or "weights" in node
        # A skinned mesh is placed by its joints alone.
        world = np.eye(4) if "skin" in node else world_from_node[index]
        instances, vertices = _instances(file, node), slice(0, 0)
        for part in _mesh_parts(file, node, world_from_node) if deformed else rigid_parts(node["mesh"]):
            triangles += len(instances) * max(len(part.faces), len(part.positions) // 3)
            check_triangle_count(triangles)
            _check_object_count(len(parts) + len(instances))
            if not clips:
                part = replace(part, joints=None, weights=None)
            elif index in morphs:
                vertices = slice(vertices.stop, vertices.stop + len(part.positions))
                part = replace(part, joints=morphs[index][0][vertices], weights=morphs[index][1][vertices])
            elif part.joints is None:
                joints, weights = strongest_influences(np.ones((len(part.positions), 1)))
                part = replace(part, joints=joints + index, weights=weights)
            parts += [part.moved(world @ instance) for instance in instances]
    parts, rig = rigged(parts, clips, nodes, world_from_node) if clips and parts else (parts, None)
    return parts, extras, rig and replace(rig, locomotion=locomotion)


def _check_object_count(count: int) -> None:
    if count > MAX_OBJECTS:
        raise UnusableModel(f"it has more than {MAX_OBJECTS:,} objects. Join or remove some.")


def _walk_scene(tree: dict) -> tuple[list[int], dict[int, np.ndarray]]:
    """The nodes that show a mesh, and every node's (4, 4) transform."""
    nodes = tree.get("nodes", [])
    children = {child for node in nodes for child in node.get("children", [])}
    roots = [index for index in range(len(nodes)) if index not in children]
    in_scene = set(tree["scenes"][tree.get("scene", 0)].get("nodes", []) if tree.get("scenes") else roots)
    waiting = [(index, np.eye(4), False) for index in roots]
    shown, world_from_node = [], {}
    while waiting:
        index, parent, visible = waiting.pop()
        if index in world_from_node:
            raise ValueError(f"node {index} has two parents")
        node = nodes[index]
        world_from_node[index] = parent @ _transform(node)
        hidden = node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible") is False
        visible = (visible or index in in_scene) and not hidden
        if visible and "mesh" in node:
            shown.append(index)
        waiting += [(child, world_from_node[index], visible) for child in node.get("children", [])]
    return sorted(shown), world_from_node


def _transform(node: dict) -> np.ndarray:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    quaternion = np.array(node.get("rotation", (0, 0, 0, 1)), float)
    x, y, z, w = quaternion / (np.linalg.norm(quaternion) or 1)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    transform = np.eye(4)
    transform[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    transform[:3, 3] = node.get("translation", (0, 0, 0))
    return transform


def _instances(file: GltfFile, node: dict) -> list[np.ndarray]:
    attributes = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
    columns = {name.lower(): file.array(index) for name, index in attributes.items()}
    _check_object_count(max(map(len, columns.values()), default=0))
    rows = zip(*columns.values(), strict=True)
    return [_transform(dict(zip(columns, row, strict=True))) for row in rows] or [np.eye(4)]


def _mesh_parts(file: GltfFile, node: dict, world_from_node: dict[int, np.ndarray]) -> Iterator[Part]:
    mesh = file.tree["meshes"][node["mesh"]]
    triangles = 0
    _check_object_count(len(mesh["primitives"]))
    for primitive in mesh["primitives"]:
        attributes = primitive["attributes"]
        if "POSITION" not in attributes:
            continue
        file.decompress(primitive)
        shape = {name: file.array(attributes[name]).astype(float) for name in {"POSITION", "NORMAL"} & set(attributes)}
        for weight, target in zip(
            node.get("weights", mesh.get("weights", [])), primitive.get("targets", []), strict=False
        ):
            for name in set(shape) & set(target):
                shape[name] += weight * file.array(target[name])
        positions, normals = shape["POSITION"], shape.get("NORMAL", np.zeros_like(shape["POSITION"]))
        joints = weights = None
        if "skin" in node and "JOINTS_0" in attributes:
            skin = file.tree["skins"][node["skin"]]
            joints, weights = _influences(file, attributes)
            matrices = np.array([world_from_node[joint] for joint in skin["joints"]])
            if "inverseBindMatrices" in skin:
                matrices = matrices @ file.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4)[: len(matrices)].mT
            if np.abs(matrices - np.eye(4)).max() > 1e-6:  # it was not bound in its rest pose
                positions = skinned(positions, joints, weights, matrices)
                normals = skinned(normals, joints, weights, matrices * (1, 1, 1, 0))
            joints, weights = strongest_influences(weights, np.array(skin["joints"])[joints])
        order = file.array(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(len(positions))
        faces = _faces(order, primitive.get("mode", TRIANGLES))
        triangles += max(len(faces), len(positions) // 3)
        check_triangle_count(triangles)
        part = _with_material(file, primitive, positions, faces)
        yield replace(part, normals=unit_rows(normals).astype(np.float32), joints=joints, weights=weights)


def _influences(file: GltfFile, attributes: dict) -> tuple[np.ndarray, np.ndarray]:
    """(n, k) places in the skin's list of joints, and their weights."""
    sets = [name.removeprefix("JOINTS_") for name in attributes if name.startswith("JOINTS_")]
    joints = np.hstack([file.array(attributes[f"JOINTS_{number}"]) for number in sets]).astype(np.intp)
    weights = np.nan_to_num(np.hstack([file.array(attributes[f"WEIGHTS_{number}"]) for number in sets])).clip(0)
    if not joints.shape == weights.shape == (file.tree["accessors"][attributes["POSITION"]]["count"], 4 * len(sets)):
        raise ValueError("its arrays differ in size")
    return joints * (weights > 0), weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)


def _faces(order: np.ndarray, mode: int) -> np.ndarray:
    """(m, 3) triangles, (m, 2) lines or (m, 1) points."""
    if mode in (LINE_LOOP, LINE_STRIP):
        return np.column_stack([order, np.roll(order, -1)])[: len(order) - (mode == LINE_STRIP)]
    if mode == TRIANGLE_STRIP:
        faces = np.column_stack([order[:-2], order[1:-1], order[2:]])
        faces[1::2] = faces[1::2, ::-1]
        return faces
    if mode == TRIANGLE_FAN:
        return np.column_stack([np.full_like(order[2:], order[0]), order[1:-1], order[2:]])
    return order.reshape(-1, {POINTS: 1, LINES: 2, TRIANGLES: 3}[mode])


def _with_material(file: GltfFile, primitive: dict, positions: np.ndarray, faces: np.ndarray) -> Part:
    attributes = primitive["attributes"]
    if "material" not in primitive:
        if "COLOR_0" in attributes:
            return Part.plain(positions, faces, file.array(attributes["COLOR_0"]))
        return Part.plain(positions, faces, linear_from_srgb(UNPAINTED), double_sided=True)

    material = file.tree["materials"][primitive["material"]]
    extensions, metallic = material.get("extensions", {}), material.get("pbrMetallicRoughness", {})
    glossy = extensions.get("KHR_materials_pbrSpecularGlossiness", {})
    factor = np.array(glossy.get("diffuseFactor", metallic.get("baseColorFactor", (1, 1, 1, 1))), float)
    texture_info = glossy.get("diffuseTexture", metallic.get("baseColorTexture"))
    emission = np.array(material.get("emissiveFactor", (0, 0, 0)), float)
    if "emissiveTexture" not in material:
        factor[:3] = np.maximum(factor[:3], emission)
    elif factor[:3].max() < 0.05 * emission.max():  # scans often store their colours as emission, on a black base
        factor[:3], texture_info = emission, material["emissiveTexture"]
    alpha_mode = material["alphaMode"] if material.get("alphaMode") in ("MASK", "BLEND") else "OPAQUE"
    if transmission := extensions.get("KHR_materials_transmission", {}).get("transmissionFactor", 0):
        alpha_mode, factor[3] = "BLEND", factor[3] * (1 - 0.55 * transmission)

    part = Part.plain(
        positions,
        faces,
        file.array(attributes["COLOR_0"]) if "COLOR_0" in attributes else (1, 1, 1),
        double_sided=bool(material.get("doubleSided")),
        alpha_mode=alpha_mode,
        alpha_cutoff=float(np.clip(material.get("alphaCutoff", 0.5), 0, 1)),
    )
    # Velvet is often black with a coloured sheen, and the sheen is the colour that people see.
    sheen = SHEEN_SHARE * np.clip(
        [*extensions.get("KHR_materials_sheen", {}).get("sheenColorFactor", (0, 0, 0)), 0], 0, 1
    )
    part = replace(part, colors=np.maximum(part.colors * factor, sheen).astype(np.float32))
    return _textured(file, part, texture_info, attributes, sheen) if texture_info else part


def _textured(file: GltfFile, part: Part, texture_info: dict, attributes: dict, darkest: np.ndarray) -> Part:
    texture = file.tree["textures"][texture_info["index"]]
    extensions = texture.get("extensions", {})
    if "source" not in texture and "KHR_texture_basisu" in extensions:
        raise refuse_extension("KHR_texture_basisu")
    holder = texture if "source" in texture else extensions.get("EXT_texture_webp") or extensions["EXT_texture_avif"]
    uv_transform = texture_info.get("extensions", {}).get("KHR_texture_transform", {})
    name = f"TEXCOORD_{uv_transform.get('texCoord', texture_info.get('texCoord', 0))}"
    uv = file.array(attributes[name]) if name in attributes else np.zeros((len(part.positions), 2))
    cos, sin = np.cos(uv_transform.get("rotation", 0)), np.sin(uv_transform.get("rotation", 0))
    uv = uv * np.array(uv_transform.get("scale", 1.0)) @ [[cos, -sin], [sin, cos]] + uv_transform.get("offset", 0)
    sampler = file.tree["samplers"][texture["sampler"]] if "sampler" in texture else {}
    across, down = (sampler[key] if sampler.get(key) in (CLAMP, MIRROR) else REPEAT for key in ("wrapS", "wrapT"))
    image = file.image(holder["source"], tuple(int(255 * level ** (1 / 2.2)) for level in darkest))
    if image is None:
        return without_texture(part)
    return replace(part, uv=uv.astype(np.float32), texture=image, wrap=(across, down))
