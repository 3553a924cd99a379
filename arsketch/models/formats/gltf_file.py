"""The container of glTF 2.0: its JSON, buffers, arrays and images."""

import base64
import json
import struct
from urllib.parse import unquote

import numpy as np

from arsketch.models.formats.limits import Source, UnusableModel, check_triangle_count

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_ENTRIES = 5_000_000  # in the JSON
MAX_NUMBERS = 300_000_000  # read in all: an array takes no room if it is zeros, and may be named any number of times
TOO_INTRICATE = "it is far too intricate. Simplify it, and export it without animations."
COMPRESSIONS = {
    "KHR_draco_mesh_compression": "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
    "KHR_texture_basisu": "Basis Universal",
}
# Besides those that are read, the ones that only refine lighting: the model is whole without them.
UNDERSTOOD = (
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
    def __init__(self, source: Source) -> None:
        self._source, self._numbers_read = source, 0
        text, self._embedded = source.data, b""
        if text.startswith(b"glTF"):
            version, total, length = struct.unpack_from("<III", text, 4)
            if version == 2 and total > len(text):
                raise UnusableModel("it is cut short. Download or export it again.")
            text, self._embedded = text[20 : 20 + length], text[28 + length :]
        if text.count(b",") > MAX_ENTRIES:
            raise UnusableModel(TOO_INTRICATE)
        self.tree = json.loads(text)
        if not str(self.tree["asset"].get("version")).startswith("2"):
            raise UnusableModel("it is not glTF 2.0. Export it again as that.")
        for name in self.tree.get("extensionsRequired", []):
            if not name.startswith(UNDERSTOOD):
                raise refuse_extension(name)
        # Not `functools.cache` on the methods, whose ring of references would keep the whole file in memory.
        self._buffers: dict[int, bytes] = {}
        self._images: dict[tuple, np.ndarray] = {}

    def array(self, index: int) -> np.ndarray:
        """An accessor as (count, width), float if it is normalised."""
        accessor = self.tree["accessors"][index]
        count, width = accessor["count"], WIDTHS[accessor["type"]]
        check_triangle_count(count / 3)
        self._numbers_read += abs(count) * width + 1000
        if self._numbers_read > MAX_NUMBERS:
            raise UnusableModel(TOO_INTRICATE)
        kind = np.dtype(COMPONENTS[accessor["componentType"]])
        values = (
            self._rows(accessor, count, width, kind) if "bufferView" in accessor else np.zeros((count, width), kind)
        )
        if sparse := accessor.get("sparse"):
            index_kind = np.dtype(COMPONENTS[sparse["indices"]["componentType"]])
            rows = self._rows(sparse["indices"], sparse["count"], 1, index_kind)[:, 0]
            values[rows] = self._rows(sparse["values"], sparse["count"], width, kind)
        return np.maximum(values / np.iinfo(kind).max, -1) if accessor.get("normalized") else values

    def image(self, index: int, darkest: tuple[int, ...]) -> np.ndarray:
        """(h, w, 4) uint8, with no channel below `darkest`."""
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
            self._buffers[index] = self._fetch(buffer["uri"]) if "uri" in buffer else self._embedded
        return self._buffers[index]

    def _read_image(self, index: int, darkest: tuple[int, ...]) -> np.ndarray:
        image = self.tree["images"][index]
        uri = image.get("uri", "")
        data = self._fetch(uri) if uri else bytes(self._view(image["bufferView"]))
        name = uri if uri and not uri.startswith("data:") else f"number {index}"
        return np.maximum(self._source.texture(data, name), np.array(darkest, np.uint8))

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        if "://" in uri and not uri.startswith("file:"):
            raise UnusableModel(f"it refers to {uri[:200]}, and models are not downloaded. Export it as GLB.")
        return self._source.beside(unquote(uri))
