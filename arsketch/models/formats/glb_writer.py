"""Writes a model as one GLB file."""

import json
import struct
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from arsketch.io.arguments import checked
from arsketch.io.files import atomic_path
from arsketch.models.model import Model, Part

COMPONENT_TYPES = {"float32": 5126, "uint16": 5123, "uint32": 5125}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
SAVED_METRES = 0.1  # the longest side: viewers that place a model in the room show it as a toy


@checked
def save_glb(model: Model, path: Path) -> None:
    """Colours, textures, motion and main colour are kept, and `load_model` reads them back."""
    with atomic_path(Path(path)) as partial:
        partial.write_bytes(encode_glb(model, scale=SAVED_METRES))


def encode_glb(
    model: Model, *, name: str | None = None, scale: float = 1, materials: bool = True, **extras: str
) -> bytes:
    """The file's content. Without `materials`, only vertex colours are kept. `extras` join the mesh's own."""
    writer = _Writer()
    named = {"name": name} if name else {}
    primitives = [writer.primitive(part, materials) for part in model.parts]
    main_color = model.main_color and [int(level) for level in model.main_color]
    own = {"motion": model.motion, "main_color": main_color, "turn_deg": model.turn_deg}
    tree = {
        "asset": {"version": "2.0", "generator": "arsketch"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, **named, **({"scale": [scale] * 3} if scale != 1 else {})}],
        "meshes": [{**named, "primitives": primitives, "extras": own | extras}],
        **dict(sorted(writer.lists.items())),
        "buffers": [{"byteLength": len(writer.binary)}],
    }
    text = json.dumps(tree, separators=(",", ":")).encode()
    chunks = _chunk(b"JSON", text, b" ") + _chunk(b"BIN", bytes(writer.binary), b"\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _chunk(kind: bytes, content: bytes, filler: bytes) -> bytes:
    padded = content + filler * (-len(content) % 4)
    return struct.pack("<I4s", len(padded), kind) + padded


class _Writer:
    """Gathers glTF's lists and its buffer. Each method returns the index or entry of what it added."""

    def __init__(self) -> None:
        self.lists: dict[str, list[dict]] = defaultdict(list)
        self.binary = bytearray()

    def primitive(self, part: Part, with_material: bool) -> dict:
        positions = part.positions.astype("<f4")
        bounds = {"min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()}
        attributes = {"POSITION": self._accessor(positions, VERTEX_BUFFER, **bounds)}
        others = {
            "NORMAL": np.where(part.normals.any(axis=1, keepdims=True), part.normals, (0, 1, 0)),
            "COLOR_0": part.colors[:, :3] if (part.colors[:, 3] == 1).all() else part.colors,
            "TEXCOORD_0": part.uv,
        }
        for key, values in others.items():
            if values is not None:
                attributes[key] = self._accessor(values.astype("<f4"), VERTEX_BUFFER)
        indices = part.faces.reshape(-1, 1).astype("<u2" if len(positions) < 2**16 else "<u4")  # 65,535 is reserved
        primitive = {"attributes": attributes, "indices": self._accessor(indices, INDEX_BUFFER)}
        return primitive | {"material": self._material(part)} if with_material else primitive

    def _material(self, part: Part) -> int:
        surface: dict = {"metallicFactor": 0, "roughnessFactor": 0.55}
        if part.texture is not None:
            png = cv2.imencode(".png", cv2.cvtColor(part.texture, cv2.COLOR_RGBA2BGRA))[1]
            image = self._add("images", bufferView=self._view(png), mimeType="image/png")
            sampler = self._add("samplers", wrapS=part.wrap[0], wrapT=part.wrap[1])
            surface["baseColorTexture"] = {"index": self._add("textures", source=image, sampler=sampler)}
        cutoff = {"alphaCutoff": part.alpha_cutoff} if part.alpha_mode == "MASK" else {}
        return self._add(
            "materials",
            pbrMetallicRoughness=surface,
            doubleSided=part.double_sided,
            alphaMode=part.alpha_mode,
            **cutoff,
        )

    def _accessor(self, values: np.ndarray, target: int, **bounds: list[float]) -> int:
        return self._add(
            "accessors",
            bufferView=self._view(values, target=target),
            componentType=COMPONENT_TYPES[values.dtype.name],
            count=len(values),
            type="SCALAR" if values.shape[1] == 1 else f"VEC{values.shape[1]}",
            **bounds,
        )

    def _view(self, values: np.ndarray, **use: int) -> int:
        self.binary += bytes(-len(self.binary) % 4)
        index = self._add("bufferViews", buffer=0, byteOffset=len(self.binary), byteLength=values.nbytes, **use)
        self.binary += values.tobytes()
        return index

    def _add(self, kind: str, **entry: object) -> int:
        self.lists[kind].append(entry)
        return len(self.lists[kind]) - 1
