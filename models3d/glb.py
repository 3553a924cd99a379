"""From a shape to a small glTF 2 binary. Written by hand to get 16-bit indices and numbers that zip well."""

import json
import struct

import numpy as np
from manifold3d import ManifoldError

from models3d.kit.mesh import COLOR, NORMAL, POSITION, distinct, not_collapsed, to_manifold, unit
from models3d.kit.shape import Shape

POSITION_STEPS, NORMAL_STEPS = 2048, 256  # powers of two leave the floats' low bytes zero
PROBES = np.array([(6, 0, 0), (0, 6, 0), (0, 0, 6), (3, 3, 0), (0, 3, 3), (3, 0, 3), (2, 2, 2)]) / 6


def visible_corners(shape: Shape) -> np.ndarray:
    """The shape's triangles, less those buried in another of its parts."""
    corners = shape.corners
    owner = np.repeat(np.arange(len(shape.parts)), [len(part.corners) for part in shape.parts])
    lifted = corners[..., POSITION] + 0.01 * corners[..., NORMAL]
    low, high = lifted.min(axis=1), lifted.max(axis=1)
    visible = np.ones(len(corners), bool)
    for index, part in enumerate(shape.parts):
        start, end = Shape((part,)).bounds
        buried = np.flatnonzero(visible & (owner != index) & ((low > start) & (high < end)).all(axis=1))
        if len(buried) > 8:
            try:
                body = to_manifold(part.corners)
            except ManifoldError:  # a pinched surface has no sure inside, so it buries nothing
                continue
            for probe in PROBES:
                buried = buried[np.array(body.winding_number(probe @ lifted[buried]), int) > 0]
            visible[buried] = False
    return corners[visible]


def indexed(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    """(n, 9) rounded vertices, one unit across and standing on the origin, and (m, 3) faces."""
    rows = visible_corners(shape).reshape(-1, 9)
    low, high = shape.bounds
    foot = (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    rows[:, POSITION] = np.rint((rows[:, POSITION] - foot) / max(high - low) * POSITION_STEPS) / POSITION_STEPS
    rows[:, NORMAL] = np.rint(unit(rows[:, NORMAL] + (0, 1e-9, 0)) * NORMAL_STEPS) / NORMAL_STEPS
    rows = rows.reshape(-1, 3, 9)[not_collapsed(distinct(rows[:, POSITION])[1].reshape(-1, 3))].reshape(-1, 9)
    first, faces = distinct(rows)
    return rows[first] + 0.0, faces.reshape(-1, 3)


def encode_glb(shape: Shape, name: str, extras: dict) -> bytes:
    vertices, faces = indexed(shape)
    srgb = np.rint(vertices[:, COLOR]) / 255
    linear = np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    attributes = {"POSITION": vertices[:, POSITION], "NORMAL": vertices[:, NORMAL], "COLOR_0": linear}
    blocks = [values.astype("<f4").tobytes() for values in attributes.values()] + [faces.astype("<u2").tobytes()]
    accessors = [{"bufferView": i, "componentType": 5126, "count": len(vertices), "type": "VEC3"} for i in range(3)]
    accessors[0] |= {"min": vertices[:, POSITION].min(0).tolist(), "max": vertices[:, POSITION].max(0).tolist()}
    accessors.append({"bufferView": 3, "componentType": 5123, "count": faces.size, "type": "SCALAR"})
    primitive = {"attributes": {key: index for index, key in enumerate(attributes)}, "indices": 3}
    binary = b"".join(blocks)
    document = {
        "asset": {"version": "2.0", "generator": "arsketch models3d"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": name}],
        "meshes": [{"name": name, "primitives": [primitive], "extras": extras}],
        "accessors": accessors,
        "bufferViews": [
            {"buffer": 0, "byteOffset": i * len(blocks[0]), "byteLength": len(block), "target": 34962 + (i == 3)}
            for i, block in enumerate(blocks)
        ],
        "buffers": [{"byteLength": len(binary)}],
    }
    chunks = b""
    text = json.dumps(document, separators=(",", ":")).encode()
    for kind, content, filler in ((b"JSON", text, b" "), (b"BIN\0", binary, b"\0")):
        content += filler * (-len(content) % 4)
        chunks += struct.pack("<I4s", len(content), kind) + content
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def read_document(glb: bytes) -> dict:
    return json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])


def triangle_count(glb: bytes) -> int:
    return read_document(glb)["accessors"][3]["count"] // 3
