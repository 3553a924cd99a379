"""Writes a model as one GLB file."""

import json
import struct
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from arsketch.io.files import atomic_path
from arsketch.models.model import Model, Part

FLOAT, UNSIGNED_INT = 5126, 5125
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
SAVED_METRES = 0.1  # the longest side: viewers that place a model in the room show it as a toy


def save_glb(model: Model, path: Path) -> None:
    """Colours, textures, motion and main colour are kept, and `load_model` reads them back."""
    writer = _Writer()
    extras = {"motion": model.motion, "turn_deg": model.turn_deg}
    mesh = {
        "primitives": [writer.primitive(part) for part in model.parts],
        "extras": {**extras, "main_color": model.main_color and [int(level) for level in model.main_color]},
    }
    tree = {
        "asset": {"version": "2.0", "generator": "arsketch"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [SAVED_METRES] * 3}],
        "meshes": [mesh],
        "buffers": [{"byteLength": len(writer.binary)}],
        **writer.lists,
    }
    text = json.dumps(tree, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.binary), b"BIN") + writer.binary
    with atomic_path(Path(path)) as partial:
        partial.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


class _Writer:
    """Gathers glTF's lists and its buffer. Each method returns the index or entry of what it added."""

    def __init__(self) -> None:
        self.lists: dict[str, list[dict]] = defaultdict(list)
        self.binary = bytearray()

    def primitive(self, part: Part) -> dict:
        arrays = {
            "POSITION": part.positions,
            "NORMAL": np.where(part.normals.any(axis=1, keepdims=True), part.normals, (0, 1, 0)),
            "COLOR_0": part.colors,
            "TEXCOORD_0": part.uv,
        }
        indices = {"componentType": UNSIGNED_INT, "count": part.faces.size, "type": "SCALAR"}
        return {
            "attributes": {name: self._floats(values) for name, values in arrays.items() if values is not None},
            "indices": self._add(
                "accessors", bufferView=self._view(part.faces.astype("<u4"), target=INDEX_BUFFER), **indices
            ),
            "material": self._material(part),
        }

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

    def _floats(self, values: np.ndarray) -> int:
        values = values.astype("<f4")
        return self._add(
            "accessors",
            bufferView=self._view(values, target=VERTEX_BUFFER),
            componentType=FLOAT,
            count=len(values),
            type=f"VEC{values.shape[1]}",
            min=values.min(axis=0).tolist(),
            max=values.max(axis=0).tolist(),
        )

    def _view(self, values: np.ndarray, **use: int) -> int:
        index = self._add("bufferViews", buffer=0, byteOffset=len(self.binary), byteLength=values.nbytes, **use)
        self.binary += values.tobytes() + bytes(-values.nbytes % 4)
        return index

    def _add(self, kind: str, **entry: object) -> int:
        self.lists[kind].append(entry)
        return len(self.lists[kind]) - 1
