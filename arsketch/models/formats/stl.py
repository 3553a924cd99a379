"""STL, as text or binary."""

import io
import re

import numpy as np
from trimesh.exchange.stl import load_stl

from arsketch.models.color import UNPAINTED
from arsketch.models.formats.limits import ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.surfaces import colored_surface
from arsketch.models.model import Part
from arsketch.models.topology import distinct


def read_stl(files: ModelFiles) -> list[Part]:
    loaded = load_stl(io.BytesIO(files.data))
    if "face_attributes" not in loaded and b"endsolid" not in files.data[-1000:].lower():
        raise UnusableModel("it is cut short, or is not STL. Download or export it again.")
    parts = []
    for solid in loaded["geometry"].values() if "geometry" in loaded else [loaded]:
        packed = solid.get("face_attributes", {}).get("stl")
        colors = None if packed is None else _facet_colors(files.data[:80], packed)
        check_triangle_count(len(solid["faces"]))
        first, number = distinct(solid["vertices"])  # STL repeats each vertex about six times
        parts.append(colored_surface(solid["vertices"][first], number[solid["faces"]], None, colors))
    return parts


def _facet_colors(header: bytes, packed: np.ndarray) -> np.ndarray | None:
    """(m, 3) uint8 from each facet's two spare bytes, which two conventions fill in opposite ways."""
    channels = (packed[:, None] >> np.array([0, 5, 10]) & 31) * 255 // 31
    flagged = packed[:, None] >= 0x8000
    if whole := re.search(rb"COLOR=(...)", header, re.DOTALL):  # Materialise
        return np.where(flagged | ~packed.any(), list(whole[1]), channels).astype(np.uint8)
    return np.where(flagged, channels[:, ::-1], UNPAINTED).astype(np.uint8) if flagged.any() else None
