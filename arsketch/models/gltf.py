"""Reads glTF 2.0."""

import json
import struct
from pathlib import Path

import numpy as np

from arsketch.models.model import Part, smooth_normals, unit

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def read_gltf(path: Path) -> tuple[list[Part], dict]:
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    tree, binary = json.loads(data[20 : 20 + length]), data[28 + length :]

    def array(index: int) -> np.ndarray:
        accessor = tree["accessors"][index]
        view = tree["bufferViews"][accessor["bufferView"]]
        kind, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        offset = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = (view.get("byteStride", kind.itemsize * width), kind.itemsize)
        values = np.ndarray((accessor["count"], width), kind, binary, offset, strides)
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    parts, extras = [], {}
    for node in tree["nodes"]:
        if "mesh" not in node:
            continue
        mesh = tree["meshes"][node["mesh"]]
        extras.update(mesh.get("extras", {}))
        transform = np.diag([*node.get("scale", [1, 1, 1]), 1.0])
        transform[:3, 3] = node.get("translation", [0, 0, 0])
        if "matrix" in node:
            transform = np.reshape(node["matrix"], (4, 4)).T
        for primitive in mesh["primitives"]:
            given = {name: array(index).astype(np.float32) for name, index in primitive["attributes"].items()}
            positions, faces = given["POSITION"], array(primitive["indices"]).reshape(-1, 3).astype(int)
            normals = unit(given["NORMAL"]) if "NORMAL" in given else smooth_normals(positions, faces)
            colors = np.ones((len(positions), 4), np.float32)
            if "COLOR_0" in given:
                colors[:, :3] = given["COLOR_0"][:, :3]
            parts.append(Part(positions, normals, colors, faces).moved(transform))
    return parts, extras
