"""A glTF file's animations as a rig. Skins and animated nodes alike become joints."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.formats.clip_names import choose_clips, locomotion_named
from arsketch.models.formats.gltf_file import GltfFile
from arsketch.models.model import Part
from arsketch.models.rigging.rig import MAX_JOINTS, Clip, Rig, Skeleton
from arsketch.models.rigging.transforms import CHANNELS, IDENTITY, to_matrices

KEYS_PER_S = 30
MAX_KEYS = 1200  # a longer clip gets fewer a second
MAX_ANIMATIONS = 1000


@dataclass(frozen=True, eq=False)
class Channel:
    """`values` is (keys, width), and has an in-tangent and an out-tangent round each key for CUBICSPLINE."""

    times: np.ndarray
    values: np.ndarray
    interpolation: str
    is_rotation: bool

    def sample(self, times: np.ndarray) -> np.ndarray:
        cubic = self.interpolation == "CUBICSPLINE"
        values = self.values[1::3] if cubic else self.values
        if times is self.times:
            return values
        before = np.clip(np.searchsorted(self.times, times, "right") - 1, 0, len(values) - 1)
        after = np.minimum(before + 1, len(values) - 1)
        step = (self.times[after] - self.times[before])[:, None]
        t = np.clip((times - self.times[before])[:, None] / np.maximum(step, 1e-9), 0, 1)
        first, second = values[before], values[after]
        if self.interpolation == "STEP":
            return first
        if cubic:
            tangents = (1 - t) * self.values[3 * before + 2] - t * self.values[3 * after]
            return first + t * t * (3 - 2 * t) * (second - first) + step * t * (1 - t) * tangents
        if not self.is_rotation:
            return first + t * (second - first)
        cosine = (unit_rows(first) * unit_rows(second)).sum(axis=1, keepdims=True)
        angle = np.arccos(np.minimum(np.abs(cosine), 1 - 1e-9))
        return (np.sin((1 - t) * angle) * first + np.sin(t * angle) * np.copysign(1, cosine) * second) / np.sin(angle)


Channels = dict[tuple[int, str], Channel]  # by node and path


def read_clips(file: GltfFile, own: bool) -> tuple[dict[str, Channels], str]:
    """The clips that are to play, and the locomotion that the name of `move` suggests.

    In a file that is not arsketch's `own`, something stands in for a missing `idle`.
    """
    animations = file.tree.get("animations", [])[:MAX_ANIMATIONS]
    names = [str(animation.get("name", "")) for animation in animations]
    chosen, stand_ins = choose_clips(names)
    clips = {name: _channels(file, animations[index]) for name, index in chosen.items()}
    if not own and not clips.get("idle"):
        clips["idle"] = {}
        for index in stand_ins:  # Blender writes one animation for each object, and they belong together
            channels = _channels(file, animations[index])
            if not channels.keys() & clips["idle"].keys():
                clips["idle"] |= channels
    clips = {name: channels for name, channels in clips.items() if channels}
    return clips, locomotion_named(names[chosen["move"]]) if "move" in clips else "none"


def _channels(file: GltfFile, animation: dict) -> Channels:
    """Empty for an animation of no length, which is a pose."""
    channels: Channels = {}
    inputs: dict[int, np.ndarray] = {}
    for entry in animation["channels"]:
        node, path = entry["target"].get("node"), entry["target"]["path"]
        if node is None or not (path in CHANNELS or (path == "weights" and _target_count(file, node))):
            continue
        sampler = animation["samplers"][entry["sampler"]]
        if sampler["input"] not in inputs:
            inputs[sampler["input"]] = file.array(sampler["input"])[:, 0].astype(float)
        times, values = inputs[sampler["input"]], file.array(sampler["output"]).astype(float)
        interpolation = sampler.get("interpolation", "LINEAR")
        rows = len(times) * (3 if interpolation == "CUBICSPLINE" else 1)
        if path == "weights":  # one for each morph target
            values = values.reshape(rows, -1)
        shape = (rows, _target_count(file, node) if path == "weights" else 4 if path == "rotation" else 3)
        whole = values.shape == shape and len(times) and np.isfinite(values.sum() + times.sum())
        if not (whole and 0 <= node < len(file.tree["nodes"])):
            raise ValueError("an animation is damaged")
        channels[node, path] = Channel(times, values, interpolation, path == "rotation")
    return channels if any(times[-1] > times[0] for times in inputs.values()) else {}


def _target_count(file: GltfFile, node: int) -> int:
    mesh = file.tree["nodes"][node].get("mesh")
    primitives = [] if mesh is None else file.tree["meshes"][mesh]["primitives"]
    return max((len(primitive.get("targets", [])) for primitive in primitives), default=0)


def rest_at_start(nodes: list[dict], channels: Channels) -> None:
    """Put the nodes where a clip starts. A character's own rest pose often has its arms spread."""
    for (node, path), channel in channels.items():
        if path != "scale":  # what grows from nothing would be lost
            nodes[node][path] = channel.sample(channel.times[:1])[0]


def rigged(
    parts: list[Part], clips: dict[str, Channels], nodes: list[dict], world_from_node: dict[int, np.ndarray]
) -> tuple[list[Part], Rig | None]:
    """The parts come with node indices for joints. Each is replaced by the nearest animated node at or above it."""
    parent_of = {child: index for index, node in enumerate(nodes) for child in node.get("children", [])}
    carrying: set[int] = set()
    used = np.flatnonzero(np.bincount(np.vstack([p.joints for p in parts if p.joints is not None]).ravel()))
    for index in used.tolist():
        while index >= 0 and index not in carrying:
            carrying.add(index)
            index = parent_of.get(index, -1)
    animated = carrying & {node for channels in clips.values() for node, path in channels if path in CHANNELS}
    if not animated:
        return [replace(part, joints=None, weights=None) for part in parts], None

    # Breadth first, so that it is the fingertips that go if there are too many joints.
    joint_nodes: list[int] = []
    joint_of, parents = np.zeros(len(nodes), int), []
    waiting = deque((index, -1) for index in sorted(carrying) if index not in parent_of)
    while waiting:
        index, joint = waiting.popleft()
        if index in animated and len(joint_nodes) < MAX_JOINTS - 2:
            parents.append(joint)
            joint_nodes.append(index)
            joint = len(joint_nodes) - 1
        joint_of[index] = joint
        waiting.extend((child, joint) for child in nodes[index].get("children", []) if child in carrying)
    still = int((joint_of[used] < 0).any())  # one more joint, last, for what never moves
    joint_of[joint_of < 0] = len(joint_nodes) * still

    rest = np.array([world_from_node[index] for index in joint_nodes])
    above = np.array([world_from_node.get(parent_of.get(index, -1), np.eye(4)) for index in joint_nodes])
    skeleton = Skeleton(
        (*(str(nodes[index].get("name", f"node{index}"))[:100] for index in joint_nodes), *["still"] * still),
        np.array(parents + [-1] * still),
        np.vstack([rest[:, :3, 3], *[rest[0, :3, 3]] * still]),
    )
    inverse_rest, baked = np.linalg.pinv(rest), {}
    for name, channels in clips.items():
        times = _key_times(channels)
        relative = np.tile(np.eye(4), (len(times), len(skeleton.names), 1, 1))
        local = _local_transforms([nodes[index] for index in joint_nodes], joint_nodes, channels, times)
        relative[:, : len(joint_nodes)] = above @ to_matrices(local) @ inverse_rest
        baked[name] = Clip(float(times[-1] - times[0]), np.nan_to_num(skeleton.poses(relative)))
    return [replace(part, joints=joint_of[part.joints]) for part in parts], Rig(skeleton, baked)


def _key_times(channels: Channels) -> np.ndarray:
    """The file's own if they are evenly spaced and close together."""
    inputs = list({id(channel.times): channel.times for channel in channels.values()}.values())
    start, end = min(times[0] for times in inputs), max(times[-1] for times in inputs)
    finest = max(inputs, key=len)
    even = np.abs(finest - np.linspace(start, end, len(finest))).max() < 1e-4
    if even and 24 < len(finest) <= MAX_KEYS and all(c.interpolation == "LINEAR" for c in channels.values()):
        return finest
    return np.linspace(start, end, int(np.clip(KEYS_PER_S * (end - start), 24, MAX_KEYS)) + 1)


def _local_transforms(nodes: list[dict], indices: list[int], channels: Channels, times: np.ndarray) -> np.ndarray:
    """(keys, nodes, 10)."""
    local = np.empty((len(times), len(nodes), 10))
    for column, (index, node) in enumerate(zip(indices, nodes, strict=True)):
        for path, columns in CHANNELS.items():
            channel = channels.get((index, path))
            local[:, column, columns] = channel.sample(times) if channel else node.get(path, IDENTITY[columns])
    return local
