"""Writes a model as one GLB file."""

import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.arguments import checked
from arsketch.io.files import atomic_path
from arsketch.models.model import Model, Part
from arsketch.models.rigging.rig import Clip, Rig, Skeleton
from arsketch.models.rigging.skinning import byte_influences
from arsketch.models.rigging.transforms import CHANNELS, IDENTITY, ROTATION, TRANSLATION

COMPONENT_TYPES = {"float32": 5126, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
MIRROR_X = np.diag([-1.0, 1, 1, 1])
MIRRORED_KEY = np.array([-1, 1, 1, 1, -1, -1, 1, 1, 1, 1])  # what that does to a joint's transform
SAVED_METRES = 0.1  # the longest side: viewers that place a model in the room show it as a toy


@checked
def save_glb(model: Model, path: Path) -> None:
    """Colours, textures, clips, motion and main colour are kept, and `load_model` reads them back."""
    with atomic_path(Path(path)) as partial:
        partial.write_bytes(encode_glb(model, scale=SAVED_METRES))


def encode_glb(
    model: Model, *, name: str | None = None, scale: float = 1, materials: bool = True, **extras: str
) -> bytes:
    """The file's content. Without `materials`, only vertex colours are kept. `extras` join the mesh's own."""
    writer = _Writer()
    return writer.finished(writer.model(model, name, scale, materials, extras))


def encode_scene_glb(things: Sequence[tuple[str, Model, np.ndarray]]) -> bytes:
    """Each thing is a name, a model, and its (4, 4) transform in metres, which may mirror it.

    The models' clips of one name play together, as one animation.
    """
    writer, roots = _Writer(), []
    clips = [pair for _, model, _ in things if model.rig for pair in model.rig.clips.items()]
    durations_s = {name: max(clip.duration_s for other, clip in clips if other == name) for name, _ in clips}
    for name, model, transform in things:
        # Viewers disagree on which side of a mirrored skin is the outside, so the model itself is mirrored.
        if np.linalg.det(transform) < 0:
            model, transform = _mirrored(model), transform @ MIRROR_X
        if model.rig:
            repeated = {key: _repeated(clip, durations_s[key]) for key, clip in model.rig.clips.items()}
            model = replace(model, rig=replace(model.rig, clips=repeated))
        placed, *skinned = writer.model(model, name, 1, True, {})
        roots += [writer.parent(placed, name, transform), *skinned]
    return writer.finished(roots)


def _mirrored(model: Model) -> Model:
    rig = model.rig and replace(
        model.rig,
        skeleton=replace(model.rig.skeleton, pivots=model.rig.skeleton.pivots * (-1, 1, 1)),
        clips={name: replace(clip, keys=clip.keys * MIRRORED_KEY) for name, clip in model.rig.clips.items()},
        forward=(-model.rig.forward[0], *model.rig.forward[1:]),
    )
    return replace(model, parts=tuple(part.moved(MIRROR_X) for part in model.parts), rig=rig)


def _repeated(clip: Clip, duration_s: float) -> Clip:
    """The clip played a whole number of times in this duration, so that it still loops."""
    return Clip(duration_s, np.concatenate([*[clip.keys[:-1]] * round(duration_s / clip.duration_s), clip.keys[-1:]]))


def _offsets(skeleton: Skeleton) -> np.ndarray:
    """(j, 3): each pivot from its parent's."""
    return skeleton.pivots - np.where(skeleton.parents[:, None] < 0, 0, skeleton.pivots[skeleton.parents])


def _chunk(kind: bytes, content: bytes, filler: bytes) -> bytes:
    padded = content + filler * (-len(content) % 4)
    return struct.pack("<I4s", len(padded), kind) + padded


class _Writer:
    """Gathers glTF's lists and its buffer. Each method returns the index or entry of what it added."""

    def __init__(self) -> None:
        self.lists: dict[str, list[dict]] = defaultdict(list)
        self.binary = bytearray()

    def finished(self, roots: list[int]) -> bytes:
        tree = {
            "asset": {"version": "2.0", "generator": "arsketch"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "nodes": self.lists["nodes"],
            "meshes": self.lists["meshes"],
            **dict(sorted(self.lists.items())),
            "buffers": [{"byteLength": len(self.binary)}],
        }
        text = json.dumps(tree, separators=(",", ":")).encode()
        chunks = _chunk(b"JSON", text, b" ") + _chunk(b"BIN", bytes(self.binary), b"\0")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def model(self, model: Model, name: str | None, scale: float, materials: bool, extras: dict[str, str]) -> list[int]:
        """Its root nodes: the one that places it and then, if it is skinned, its mesh."""
        named = {"name": name} if name else {}
        rig = model.rig and model.rig.rescaled(np.zeros(3), scale)
        # A model that moves only as a whole needs no skin, and a fifth of its size is saved.
        skinned = rig is not None and len(rig.skeleton.names) > 1
        parts = [replace(part, positions=part.positions * scale) for part in model.parts]
        primitives = [self.primitive(part, materials, skinned) for part in parts]
        main_color = model.main_color and [int(level) for level in model.main_color]
        own: dict = {"motion": model.motion, "main_color": main_color, "turn_deg": model.turn_deg}
        if rig:
            own |= {"locomotion": rig.locomotion, "forward": [*map(float, rig.forward)], "speed": rig.speed}
        mesh: dict = {"mesh": self._add("meshes", **named, primitives=primitives, extras=own | extras), **named}
        first = len(self.lists["nodes"])
        nodes = self.rigged_nodes(mesh, rig, skinned, first) if rig else [mesh]
        self.lists["nodes"] += nodes
        children = {child for node in nodes for child in node.get("children", ())}
        return [index for index in range(first, first + len(nodes)) if index not in children]

    def parent(self, child: int, name: str, transform: np.ndarray) -> int:
        return self._add("nodes", name=name, matrix=transform.T.ravel().tolist(), children=[child])

    def primitive(self, part: Part, with_material: bool, with_skin: bool) -> dict:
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
        if with_skin and part.joints is not None and part.weights is not None:
            joints, weights = byte_influences(part.joints, part.weights)
            attributes["JOINTS_0"] = self._accessor(joints, VERTEX_BUFFER)
            attributes["WEIGHTS_0"] = self._accessor(weights, VERTEX_BUFFER, normalized=True)
        return primitive | {"material": self._material(part)} if with_material else primitive

    def rigged_nodes(self, mesh: dict, rig: Rig, skinned: bool, first: int) -> list[dict]:
        """The joints, the one root that a skin must have, and the mesh. They are numbered from `first`."""
        skeleton, count = rig.skeleton, len(rig.skeleton.names)
        joints = zip(skeleton.names, _offsets(skeleton).astype(float).round(7).tolist(), strict=True)
        nodes: list[dict] = [*({"name": name, "translation": offset} for name, offset in joints), {"name": "skeleton"}]
        for joint, parent in enumerate(skeleton.parents):
            nodes[parent].setdefault("children", []).append(first + joint)
        for name, clip in rig.clips.items():
            self._animation(name, clip, skeleton, first)
        if not skinned:
            nodes[0]["children"] = [first + count + 1]
            return [*nodes, mesh | {"translation": (-skeleton.pivots[0]).tolist()}]
        inverse_binds = np.tile(np.eye(4, dtype="<f4").ravel(), (count, 1))
        inverse_binds[:, 12:15] = -skeleton.pivots
        skin = self._add(
            "skins", joints=[*range(first, first + count)], inverseBindMatrices=self._accessor(inverse_binds)
        )
        return [*nodes, mesh | {"skin": skin}]

    def _animation(self, name: str, clip: Clip, skeleton: Skeleton, first_node: int) -> None:
        times = np.linspace(0, clip.duration_s, len(clip.keys), dtype="<f4")
        time_accessor = self._accessor(times[:, None], min=[0], max=[float(times[-1])])
        moving = (np.abs(clip.keys - IDENTITY) > 2e-6).any(axis=0)
        moving[0, ROTATION] = True  # an animation must have a channel
        keys = clip.keys.astype("<f4")
        keys[..., TRANSLATION] += _offsets(skeleton)
        rotations = np.rint(unit_rows(keys[..., ROTATION]) * 32767).astype("<i2")
        if all(one["name"] != name for one in self.lists["animations"]):
            self._add("animations", name=name, samplers=[], channels=[])
        samplers, channels = next(
            (one["samplers"], one["channels"]) for one in self.lists["animations"] if one["name"] == name
        )
        for joint, (path, columns) in product(range(len(moving)), CHANNELS.items()):
            if moving[joint, columns].any():
                channels.append({"sampler": len(samplers), "target": {"node": first_node + joint, "path": path}})
                if path == "rotation":
                    output = self._accessor(rotations[:, joint], normalized=True)
                else:
                    output = self._accessor(keys[:, joint, columns])
                samplers.append({"input": time_accessor, "output": output})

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

    def _accessor(self, values: np.ndarray, target: int | None = None, **more: Any) -> int:
        return self._add(
            "accessors",
            bufferView=self._view(values, **({"target": target} if target else {})),
            componentType=COMPONENT_TYPES[values.dtype.name],
            count=len(values),
            type=TYPES[values.shape[1]],
            **more,
        )

    def _view(self, values: np.ndarray, **use: int) -> int:
        self.binary += bytes(-len(self.binary) % 4)
        index = self._add("bufferViews", buffer=0, byteOffset=len(self.binary), byteLength=values.nbytes, **use)
        self.binary += values.tobytes()
        return index

    def _add(self, kind: str, **entry: object) -> int:
        self.lists[kind].append(entry)
        return len(self.lists[kind]) - 1
