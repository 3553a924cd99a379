"""A small whole file of each kind that arsketch reads, and the makings of small files that claim to be huge."""

import io
import json
import sqlite3
import struct
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import trimesh
from PIL import Image

from tests.figures import FIGURES, clean, svg

STORED = Path(__file__).parent / "stored"
PICTURES = ("png", "jpg", "webp", "heic", "pdf")
TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 1]], "<f4")
GLTF = {
    "asset": {"version": "2.0"},
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "model.bin", "byteLength": 36}],
}


def write_samples(folder):
    from arsketch.io.images import save_picture

    for suffix in PICTURES:
        save_picture(clean("house"), folder / f"house.{suffix}")
    members, lines = {}, []
    for name, copy in ((name, copy) for name in ("house", "ladder") for copy in range(4)):
        save_picture(clean(name)[copy:], path := folder / "drawings" / name / f"{copy}.png")
        members[f"{name}/{copy}.png"] = path.read_bytes()
    for name in ("house", "ladder", "envelope"):
        lines.append(json.dumps({"word": name, "drawing": [stroke.T.tolist() for stroke in FIGURES[name]]}))
    (folder / "drawings.zip").write_bytes(zipped(members))
    box = trimesh.creation.box()
    for suffix in ("glb", "ply", "stl", "off"):
        box.export(folder / f"model.{suffix}")
    TRIANGLE.tofile(folder / "model.bin")
    Image.new("RGB", (64, 64), "red").save(folder / "paint.png")
    matrix = [[200, 0, 80], [0, 200, 60], [0, 0, 1]]
    np.savez(folder / "camera.npz", mtx=matrix, dist=np.zeros(5))
    for suffix in ("yml", "xml", "json"):
        storage = cv2.FileStorage(str(folder / f"camera.{suffix}"), cv2.FILE_STORAGE_WRITE)
        storage.write("camera_matrix", np.array(matrix, float))
        storage.write("distortion_coefficients", np.zeros((1, 5)))
        storage.release()
    for name, codec in (("film.mp4", "mp4v"), ("film.avi", "MJPG")):
        video = cv2.VideoWriter(str(folder / name), cv2.VideoWriter.fourcc(*codec), 30, (160, 120))
        video.write(np.full((120, 160, 3), 200, np.uint8))
        video.release()
    texts = {
        "house.svg": svg(FIGURES["house"]),
        "drawings.ndjson": "\n".join(lines),
        "model.gltf": json.dumps(GLTF),
        "model.obj": "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n",
        "model.mtl": "newmtl paint\nmap_Kd paint.png\n",
        "labels.txt": "cat = chat\nalarm clock = réveil\n",
        "pipeline.toml": 'descriptor = "hog"\ncell = 64\n',
        "settings.toml": 'only = ["cat", "dog"]\n',
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def zipped(members, method=zipfile.ZIP_DEFLATED, stated_size=None):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
            archive.filelist[-1].file_size = stated_size or len(content)
    return file.getvalue()


def zip_stating(count):
    """The end records of a zip64 with this many files."""
    end64 = struct.pack("<4sQ2H2I4Q", b"PK\6\6", 44, 45, 45, 0, 0, count, count, 0, 0)
    return end64 + struct.pack("<4sIQI", b"PK\6\7", 0, 0, 1) + zipped({})


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npy_stating(shape, kind="<f4"):
    header = {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    return file.getvalue()


def archive_with(path, about=None, packing=(), **members):
    """An archive of ours, with other entries in its header and other bytes for some arrays."""
    with np.load(path) as arrays:
        whole = {name: npy(array) for name, array in arrays.items()}
        whole["header"] = npy(json.dumps(json.loads(str(arrays["header"])) | (about or {})))
    return zipped({f"{name}.npy": content for name, content in (whole | members).items()}, *packing)


def index_with(folder, script, array=None):
    (path := folder / "changed.index").write_bytes((STORED / "hausdorff-1.index").read_bytes())
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
        if array:
            database.execute("UPDATE arrays SET checksum = ?, npy = ? WHERE name = 'sets'", [zlib.crc32(array), array])
        database.commit()
    return path.read_bytes()


def png_stating(side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I5B", side, side, 8, 2, 0, 0, 0)) + chunk(b"IDAT")


def gltf_with(**entries):
    return json.dumps(GLTF | entries).encode()
