"""ONNX Runtime with its telemetry switched off. No other module imports it.

By default the library starts an uploader and stores a device id as soon as it is imported (see its Privacy.md).
"""

import json
import os
from pathlib import Path
from typing import Any

from arsketch.io.files import damaged_install

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, during the import

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf, NoSuchFile

onnxruntime.disable_telemetry_events()  # for Windows builds that log to ETW, which ignore the variable


def open_session(path: Path, threads: int = 0) -> "onnxruntime.InferenceSession":
    """For a shipped network. With `threads` at 0 it uses every core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the video needs those cycles
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except (Fail, InvalidArgument, InvalidProtobuf, NoSuchFile) as error:
        raise damaged_install(path) from error


def network_metadata(session: "onnxruntime.InferenceSession") -> dict[str, Any]:
    """What training stored with a network. Its `fingerprint` is the start of the SHA-256 of its graph."""
    return json.loads(session.get_modelmeta().custom_metadata_map["arsketch"])
