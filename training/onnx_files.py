"""Writes a shipped network, with the fingerprint by which `doctor` checks it."""

import hashlib
import json
from pathlib import Path
from typing import Any

import onnx

from arsketch.io.files import atomic_path


def save_network(model: onnx.ModelProto, path: Path, **about: Any) -> None:
    fingerprint = hashlib.sha256(model.graph.SerializeToString()).hexdigest()[:16]
    onnx.helper.set_model_props(model, {"arsketch": json.dumps({"fingerprint": fingerprint, **about})})
    with atomic_path(path) as partial:
        onnx.save(model, partial)
