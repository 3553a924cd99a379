"""Writes a shipped network, with the fingerprint by which `doctor` checks it."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from arsketch.io.files import atomic_path


def save_network(model: onnx.ModelProto, path: Path, **about: Any) -> None:
    fingerprint = hashlib.sha256(model.graph.SerializeToString()).hexdigest()[:16]
    onnx.helper.set_model_props(model, {"arsketch": json.dumps({"fingerprint": fingerprint, **about})})
    with atomic_path(path) as partial:
        onnx.save(model, partial)


def store_convolutions_in_8_bits(graph: onnx.GraphProto) -> None:
    """They still run in floating point, which is the faster for them: ONNX Runtime unpacks them once, on loading."""
    for tensor in [tensor for tensor in graph.initializer if len(tensor.dims) == 4 and np.prod(tensor.dims) > 9000]:
        weights, name = numpy_helper.to_array(tensor), tensor.name
        scale = np.abs(weights).max(axis=(1, 2, 3), keepdims=True).clip(1e-12) / np.float32(127)
        tensor.CopyFrom(numpy_helper.from_array(np.round(weights / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, onnx.helper.make_node("Mul", [f"{name}.whole", f"{name}.scale"], [name]))
        graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [f"{name}.whole"], to=onnx.TensorProto.FLOAT))
