"""Plays animated morph targets through a skin, so that the shader, the shadow and the export need nothing new.

A few vertices get a joint that only slides, as they do. Every other vertex follows the four that move most like it.
"""

from dataclasses import replace

import numpy as np

from arsketch.models.formats.gltf_animation import Channels
from arsketch.models.formats.gltf_file import GltfFile
from arsketch.models.formats.limits import check_triangle_count
from arsketch.models.rigging.skinning import strongest_influences

MAX_JOINTS = 200  # for all morphs, which leaves some for the nodes that move
MAX_MODES = 12  # independent ways in which one mesh changes
MAX_SAMPLES = 3000  # of vertices to choose the joints from
BLOCK = 10_000  # vertices at a time, to bound the memory

Skin = tuple[np.ndarray, np.ndarray]  # (n, 4) indices of nodes, and their weights


def skin_morphs(file: GltfFile, clips: dict[str, Channels], shown: list[int]) -> dict[int, Skin]:
    """For each morphing node, a skin for its primitives' vertices in order. A mesh with a skin keeps to that one.

    It adds the joints to the file's nodes, and their translations to the clips.
    """
    nodes = file.tree["nodes"]
    morphing = [
        index
        for index in shown
        if "skin" not in nodes[index] and any((index, "weights") in channels for channels in clips.values())
    ][: MAX_JOINTS // 4]
    skins = {}
    for index in morphing:
        node, mesh = nodes[index], file.tree["meshes"][nodes[index]["mesh"]]
        playing = [channels for channels in clips.values() if (index, "weights") in channels]
        keys = np.vstack([channels[index, "weights"].values for channels in playing])
        rest = np.array(node.get("weights", mesh.get("weights", np.zeros(keys.shape[1]))), float)
        # The modes are the combinations of targets that the clips really use.
        modes = np.linalg.svd(keys[:: len(keys) // 200 + 1] - rest, full_matrices=False)[2][:MAX_MODES]
        shifts = _shifts(file, mesh, modes)
        if not shifts.any():
            continue
        leaders = _farthest_apart(shifts[:: len(shifts) // MAX_SAMPLES + 1], MAX_JOINTS // len(morphing))
        blocks = [_follow(shifts[start : start + BLOCK], leaders) for start in range(0, len(shifts), BLOCK)]
        joints, weights = (np.vstack(column) for column in zip(*blocks, strict=True))
        skins[index] = joints + len(nodes), weights
        for leader in leaders:
            shift_from_weights = modes.T @ leader.reshape(-1, 3)
            for channels in playing:
                channel = channels[index, "weights"]
                channels[len(nodes), "translation"] = replace(channel, values=channel.values @ shift_from_weights)
            node.setdefault("children", []).append(len(nodes))
            nodes.append({"name": f"morph{len(nodes)}", "translation": rest @ shift_from_weights})
    return skins


def _shifts(file: GltfFile, mesh: dict, modes: np.ndarray) -> np.ndarray:
    """(vertices, 3 * modes): how far each of the (modes, targets) combinations moves each vertex."""
    shifts, vertices = [np.zeros((0, 3 * len(modes)), np.float32)], 0
    for primitive in mesh["primitives"]:
        if "POSITION" in primitive["attributes"]:
            file.decompress(primitive)
            count = len(file.array(primitive["attributes"]["POSITION"]))
            check_triangle_count((vertices := vertices + count) // 3)
            shift = np.zeros((count, len(modes), 3), np.float32)
            for shares, target in zip(modes.T.astype(np.float32), primitive.get("targets", []), strict=False):
                if "POSITION" in target:
                    shift += shares[:, None] * file.array(target["POSITION"])[:, None]
            shifts.append(shift.reshape(count, 3 * len(modes)))
    return np.nan_to_num(np.vstack(shifts))


def _farthest_apart(shifts: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` rows that are spread over all of them. The first is zero, for what keeps still."""
    chosen, distances = [np.zeros(shifts.shape[1])], np.linalg.norm(shifts, axis=1)
    close_enough = 0.002 * distances.max()
    while len(chosen) < count and distances.max() > close_enough:
        chosen.append(shifts[distances.argmax()])
        distances = np.minimum(distances, np.linalg.norm(shifts - chosen[-1], axis=1))
    return np.array(chosen)


def _follow(shifts: np.ndarray, leaders: np.ndarray) -> Skin:
    """The nearest leaders, and the weights that mix them into each shift, as in locally linear embedding."""
    nearest = np.argsort((leaders**2).sum(axis=1) - 2 * shifts @ leaders.T, axis=1)[:, :4]
    offsets = leaders[nearest] - shifts[:, None]
    gram = offsets @ offsets.mT
    # The penalty on far leaders keeps the weights positive, nearly always, as a skin needs them.
    gram += np.eye(nearest.shape[1]) * (0.1 * gram + 1e-12 * np.abs(leaders).max() ** 2 + 1e-30)
    weights = np.linalg.solve(gram, np.ones((*nearest.shape, 1)))[..., 0].clip(0)
    return strongest_influences(weights / weights.sum(axis=1, keepdims=True), nearest)
