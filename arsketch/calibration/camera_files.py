"""Reads the camera files of OpenCV, ROS and NumPy scripts, and writes those of OpenCV and ROS."""

import json
import re
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from arsketch.calibration.lens_models import may_be_fisheye, normalized, other_model
from arsketch.errors import ArsketchError
from arsketch.geometry import UNSTATED_SIZE, Camera
from arsketch.io.archives import DAMAGE, is_safe_to_unpack
from arsketch.io.arguments import checked
from arsketch.io.files import atomic_path, open_input
from arsketch.io.text import decode

FILE_VERSION = 1  # of the keys that arsketch adds to the files that it writes
MAX_BYTES = 2_000_000
MAX_ENTRIES = 200_000  # YAML is read at some 30,000 a second
_MAX_NUMBERS, _MAX_MAGNITUDE = 16, 1e12

# Keys are compared in lower case, without punctuation.
_MATRIX_KEYS = ("cameramatrix", "cammatrix", "intrinsicmatrix", "intrinsics", "mtx", "k")
_DISTORTION_KEYS = re.compile(r"(cam|camera)?dist(ortion)?(coef+(icient)?s?)?|d")
_STEREO_KEYS = re.compile(r"(m|k|mtx|cameramatrix)(2|r|right)")
_ROS_TEXT_FORM = re.compile(r"^\[image\]\s+width\s", re.MULTILINE)


class _UnusableError(Exception):
    """Ends the sentence "Cannot use FILE as a camera file: …"."""


@checked
def read_camera(path: Path | str) -> Camera:
    """Read YAML, XML, JSON or .npz. Where the file states no picture size, `size` is (0, 0)."""
    try:
        with open_input(Path(path)) as file:
            return _camera(_normalized_keys(_parse(file.read(MAX_BYTES + 1))))
    except (OSError, _UnusableError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise ArsketchError(
            f"Cannot use {path} as a camera file: {cause[0].lower()}{cause[1:]}. "
            "Give one camera's calibration from OpenCV or ROS, or leave out --camera."
        ) from error


def write_camera(path: Path, camera: Camera, ros: bool = False, extras: dict[str, float | str] | None = None) -> None:
    """OpenCV's YAML, or ROS's camera_info. `extras` are further keys, with numbers or plain words."""
    distortion = np.ravel(camera.distortion)
    entries: dict[str, object] = {"image_width": camera.size[0], "image_height": camera.size[1]}
    if ros:
        entries |= {
            "camera_name": "camera",
            "camera_matrix": camera.matrix,
            "distortion_model": "plumb_bob" if len(distortion) == 5 else "rational_polynomial",
            "distortion_coefficients": distortion[None],
            "rectification_matrix": np.eye(3),
            "projection_matrix": np.c_[camera.matrix, np.zeros(3)],
        }
    else:
        entries |= {"camera_matrix": camera.matrix, "distortion_coefficients": distortion[:, None]}
    entries |= {**(extras or {}), "arsketch_version": FILE_VERSION}
    # Not cv2.FileStorage, whose first line differs between OpenCV's versions.
    lines = [] if ros else ["%YAML:1.0", "---"]
    for key, value in entries.items():
        lines.append(f"{key}:{_yaml_matrix(value, ros)}" if isinstance(value, np.ndarray) else f"{key}: {value}")
    with atomic_path(path) as partial:
        partial.write_text("\n".join(lines) + "\n", encoding="utf-8")


def rough_margin(path: Path) -> float | None:
    """For a file that arsketch called rough, its focal length's uncertainty as a fraction. None for any other."""
    with suppress(ArsketchError, KeyError, TypeError, ValueError):
        focal = read_camera(path).matrix[0, 0]
        entries = _parse(path.read_bytes())
        if entries["verdict"] == "rough":
            return float(entries["focal_uncertainty"]) / focal
    return None


def _yaml_matrix(matrix: np.ndarray, ros: bool) -> str:
    # Never with an exponent: YAML 1.1 takes 1e-05 for a word.
    numbers = ", ".join(np.format_float_positional(number + 0.0, 10, trim="0") for number in matrix.ravel())
    tag, kind = ("", "") if ros else (" !!opencv-matrix", "\n  dt: d")
    return f"{tag}\n  rows: {matrix.shape[0]}\n  cols: {matrix.shape[1]}{kind}\n  data: [{numbers}]"


def _normalized_keys(entries: dict[Any, Any]) -> dict[str, Any]:
    return {normalized(key): value for key, value in entries.items()}


def _parse(data: bytes) -> dict[Any, Any]:
    import yaml  # late: most runs have no camera file

    if len(data) > MAX_BYTES:
        raise _UnusableError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    if not data.strip():
        raise _UnusableError("it is not readable, as it is empty")
    if data.startswith(b"\x1f\x8b"):
        raise _UnusableError("it is compressed. Unpack it first; from ROS's calibrationdata.tar.gz, use ost.yaml")
    try:
        if data.startswith(b"PK"):
            return _parse_npz(data)
        text = decode(data).replace("\xa0", " ")  # as pasted from a web page
        if _ROS_TEXT_FORM.search(text):
            raise _UnusableError("it is in ROS's older text form. Use the ost.yaml that ROS writes beside it")
        if text.lstrip().startswith("<"):
            entries = {node.tag: "".join(_xml_data(node)).split() for node in ElementTree.fromstring(text.strip())}
        elif text.lstrip().startswith("{"):
            entries = json.loads(text)
        elif sum(map(text.count, ",[{\n")) > MAX_ENTRIES:
            raise _UnusableError(f"it has more than {MAX_ENTRIES:,} entries")
        else:
            # OpenCV's first line is not YAML. This loader makes only text, lists and dicts, whatever the tags.
            entries = yaml.load(re.sub(r"%YAML[: ]1\.\d", "", text, count=1), yaml.BaseLoader)
    except json.JSONDecodeError as error:
        raise _UnusableError(f"it is not readable JSON: at line {error.lineno}, {error.msg.lower()}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _UnusableError(f"it is not readable YAML: at line {line}, {error.problem}") from None
    except (*DAMAGE, yaml.YAMLError):
        entries = None
    if not isinstance(entries, dict):
        raise _UnusableError("it is not readable YAML, XML, JSON or .npz")
    return entries


def _xml_data(node: ElementTree.Element) -> str:
    return node.findtext("data") or node.text or ""


def _parse_npz(data: bytes) -> dict[str, Any]:
    """Only the small arrays of plain numbers: the rest are poses, or pickles."""
    entries = {}
    with zipfile.ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            if member.file_size < 1024 and is_safe_to_unpack(member):
                try:
                    array = np.lib.format.read_array(archive.open(member), allow_pickle=False)
                except (ValueError, MemoryError):
                    array = np.array("unreadable")
                entries[member.filename.removesuffix(".npy")] = array.ravel()[: _MAX_NUMBERS + 1].tolist()
    return entries


def _numbers(value: Any, what: str) -> np.ndarray:
    """(n,) float from a number, a list, a list of lists, or a matrix with its numbers under `data`."""
    if isinstance(value, dict):
        value = value.get("data")
    rows = value[: _MAX_NUMBERS + 1] if isinstance(value, list) else [value]
    items = [item for row in rows for item in (row[: _MAX_NUMBERS + 1] if isinstance(row, list) else [row])]
    try:
        numbers = np.array([float(item) for item in items])
    except (TypeError, ValueError, OverflowError):
        numbers = np.array([np.nan])
    if not (np.abs(numbers) < _MAX_MAGNITUDE).all():
        raise _UnusableError(f"its {what} holds something that is not a number, or is far too large")
    return numbers


def _camera(entries: dict[str, Any]) -> Camera:
    if any(_STEREO_KEYS.fullmatch(key) for key in entries if key != "k2"):
        raise _UnusableError("it holds the two cameras of a stereo pair, so which to use is ambiguous")
    if (_numbers(entries.get("arsketchversion", 0), "arsketch_version") > FILE_VERSION).any():
        raise _UnusableError("a newer arsketch wrote it")
    kalibr = entries.get("cam0")
    if model := other_model(_normalized_keys(kalibr) if isinstance(kalibr, dict) else entries):
        raise _UnusableError(f"its lens model is {model}, and arsketch knows only OpenCV's standard one (plumb_bob)")
    matrix = _matrix(entries)
    size = _size(entries)
    if size != UNSTATED_SIZE and (matrix[:2, 2] >= size).any():
        raise _UnusableError(f"its centre lies outside its {size[0]} × {size[1]} picture")
    distortion = _distortion(entries)
    if may_be_fisheye(entries, matrix, distortion):
        raise _UnusableError(
            "its four distortion_coefficients look like those of the fisheye model, which arsketch does not know. "
            "If they are k1, k2, p1 and p2, add distortion_model: plumb_bob to the file"
        )
    return Camera(matrix, size, np.pad(distortion, (0, max(5 - len(distortion), 0))))


def _matrix(entries: dict[str, Any]) -> np.ndarray:
    key = next((key for key in _MATRIX_KEYS if key in entries), None)
    if key is None:
        raise _UnusableError("it has no camera_matrix")
    numbers = _numbers(entries[key], "camera_matrix")
    if len(numbers) != 9 or numbers[[3, 6, 7, 8]].tolist() != [0, 0, 0, 1] or numbers[[0, 2, 4, 5]].min() < 10:
        raise _UnusableError("its camera_matrix is not [fx 0 cx; 0 fy cy; 0 0 1] in pixels")
    return numbers.reshape(3, 3)


def _distortion(entries: dict[str, Any]) -> np.ndarray:
    key = next((key for key in entries if _DISTORTION_KEYS.fullmatch(key)), None)
    if key is None:
        raise _UnusableError("it has no distortion_coefficients (write five zeros for a perfect lens)")
    terms = _numbers(entries[key], "distortion_coefficients")
    if len(terms) not in (0, 4, 5, 8, 12, 14):
        raise _UnusableError("its distortion_coefficients are not 4, 5, 8, 12 or 14 numbers")
    return terms


def _size(entries: dict[str, Any]) -> tuple[int, int]:
    for keys in (("imagewidth", "imageheight"), ("width", "height"), ("imagesize",), ("cameraresolution",)):
        if all(key in entries for key in keys):
            sides = np.concatenate([_numbers(entries[key], "picture size") for key in keys])
            if len(sides) != 2 or sides.min() < 1:
                raise _UnusableError("its picture size is not a width and a height")
            return int(sides[0]), int(sides[1])
    return UNSTATED_SIZE
