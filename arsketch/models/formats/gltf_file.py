"""The container of glTF 2.0: its JSON, buffers, arrays and images."""

import base64
import json
import struct
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote

import numpy as np

from arsketch.models.formats.limits import ModelFiles, UnusableModel, check_triangle_count

Content = TypeVar("Content")

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_ENTRIES = 5_000_000  # in the JSON
MAX_NUMBERS = 300_000_000  # read in all: an accessor of zeros takes no room in the file, and can be reused freely
TOO_COMPLEX = "it is far too intricate. Simplify it, and export it without animations."
DRACO = "KHR_draco_mesh_compression"
COMPRESSIONS = {
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
    "KHR_texture_basisu": "Basis Universal",
}
# Besides those that are read, the ones that only refine lighting: the model is whole without them.
UNDERSTOOD = (
    DRACO,
    "EXT_mesh_gpu_instancing",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_lights_",
)


def refuse_extension(name: str) -> UnusableModel:
    if name in COMPRESSIONS:
        return UnusableModel(f"it uses {COMPRESSIONS[name]} compression. Export it again uncompressed.")
    return UnusableModel(f"it requires the glTF extension {name}. Export it again without that.")


class GltfFile:
    def __init__(self, files: ModelFiles) -> None:
        self._files, self._numbers_read = files, 0
        text, self._embedded = files.data, b""
        if text.startswith(b"glTF"):
            version, total, length = struct.unpack_from("<III", text, 4)
            if version == 2 and total > len(text):
                raise UnusableModel("it is cut short. Download or export it again.")
            text, self._embedded = text[20 : 20 + length], text[28 + length :]
        if text.count(b",") > MAX_ENTRIES:
            raise UnusableModel(TOO_COMPLEX)
        self.tree = json.loads(text)
        if not str(self.tree["asset"].get("version")).startswith("2"):
            raise UnusableModel("it is not glTF 2.0. Export it again as that.")
        for name in self.tree.get("extensionsRequired", []):
            if not name.startswith(UNDERSTOOD):
                raise refuse_extension(name)
        # Not `functools.cache` on the methods, whose reference cycle would keep the whole file in memory.
        self._buffers: dict[int, bytes] = {}
        self._images: dict[tuple, np.ndarray | None] = {}
        self._decompressed: dict[int, np.ndarray] = {}  # by accessor

    def decompress(self, primitive: dict) -> None:
        """If the primitive is Draco-compressed, let `array` read its accessors, until the next call."""
        self._decompressed = {}
        if not (draco := primitive.get("extensions", {}).get(DRACO)):
            return
        import DracoPy

        accessors = {primitive["attributes"][name]: number for name, number in draco["attributes"].items()}
        check_triangle_count(self.tree["accessors"][primitive.get("indices", min(accessors))]["count"] / 3)
        mesh = DracoPy.decode(bytes(self._view(draco["bufferView"])))
        for index, number in accessors.items():
            self._decompressed[index] = mesh.get_attribute_by_unique_id(number)["data"]
        if isinstance(mesh, DracoPy.DracoMesh):
            primitive["mode"] = 4  # Draco gives triangles, even for a strip
            self._decompressed[primitive["indices"]] = mesh.faces.reshape(-1, 1)
        self._numbers_read += sum(values.size for values in self._decompressed.values())

    def array(self, index: int) -> np.ndarray:
        """An accessor as (count, width), float if it is normalised."""
        accessor = self.tree["accessors"][index]
        count, width = accessor["count"], WIDTHS[accessor["type"]]
        check_triangle_count(count / 3)
        self._numbers_read += abs(count) * width + 1000
        if self._numbers_read > MAX_NUMBERS:
            raise UnusableModel(TOO_COMPLEX)
        kind = np.dtype(COMPONENTS[accessor["componentType"]])
        if index in self._decompressed:
            values = self._decompressed[index].copy()
        elif "bufferView" in accessor:
            values = self._rows(accessor, count, width, kind)
        else:
            values = np.zeros((count, width), kind)
        if sparse := accessor.get("sparse"):
            index_kind = np.dtype(COMPONENTS[sparse["indices"]["componentType"]])
            rows = self._rows(sparse["indices"], sparse["count"], 1, index_kind)[:, 0]
            values[rows] = self._rows(sparse["values"], sparse["count"], width, kind)
        normalized = accessor.get("normalized") and values.dtype.kind != "f"
        return np.maximum(values / np.iinfo(kind).max, -1) if normalized else values

    def image(self, index: int, darkest: tuple[int, ...]) -> np.ndarray | None:
        """(h, w, 4) uint8, with no channel below `darkest`. None if its file is missing."""
        if (index, darkest) not in self._images:
            self._images[index, darkest] = self._read_image(index, darkest)
        return self._images[index, darkest]

    def _rows(self, where: dict, count: int, width: int, kind: np.dtype) -> np.ndarray:
        stride = self.tree["bufferViews"][where["bufferView"]].get("byteStride") or kind.itemsize * width
        data, offset = self._view(where["bufferView"]), where.get("byteOffset", 0)
        if min(offset, stride) < 0 or offset + (count - 1) * stride + kind.itemsize * width > len(data):
            raise UnusableModel("its data is shorter than it says. Download or export it again.")
        return np.ndarray((count, width), kind, data, offset, (stride, kind.itemsize)).copy()

    def _view(self, index: int) -> memoryview:
        view = self.tree["bufferViews"][index]
        return memoryview(self._buffer(view["buffer"]))[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _buffer(self, index: int) -> bytes:
        if index not in self._buffers:
            buffer = self.tree["buffers"][index]
            self._buffers[index] = (
                self._fetch(buffer["uri"], self._files.required) if "uri" in buffer else self._embedded
            )
        return self._buffers[index]

    def _read_image(self, index: int, darkest: tuple[int, ...]) -> np.ndarray | None:
        image = self.tree["images"][index]
        uri = image.get("uri", "")
        data = self._fetch(uri, self._files.optional) if uri else bytes(self._view(image["bufferView"]))
        name = uri if uri and not uri.startswith("data:") else f"number {index}"
        return None if data is None else np.maximum(self._files.texture(data, name), np.array(darkest, np.uint8))

    def _fetch(self, uri: str, read: Callable[[str], Content]) -> bytes | Content:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        if "://" in uri and not uri.startswith("file:"):
            raise UnusableModel(f"it refers to {uri[:200]}, and models are not downloaded. Export it as GLB.")
        return read(unquote(uri))
