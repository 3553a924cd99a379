"""ONNX Runtime with its telemetry switched off. Import `onnxruntime` from here, never directly.

By default the library starts an uploader and stores a device id as soon as it is imported (see its Privacy.md).
"""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, during the import

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf, NoSuchFile

__all__ = ["LOAD_ERRORS", "onnxruntime"]

LOAD_ERRORS = (Fail, InvalidArgument, InvalidProtobuf, NoSuchFile)
"""What `InferenceSession` raises for a missing or damaged file."""

onnxruntime.disable_telemetry_events()  # for Windows builds that log to ETW, which ignore the variable
