"""Any model file to a `Model`."""

from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.models.gltf import read_gltf
from arsketch.models.model import Model, standing

SUFFIXES = (".glb", ".gltf")


def load_model(path: Path, z_up: bool = False) -> Model:
    try:
        parts, extras = read_gltf(Path(path))
    except OSError as error:
        raise ArsketchError(f"Cannot read {path}: {error.strerror}.") from error
    color = extras.get("main_color")
    return Model(
        standing(parts),
        extras.get("motion", "still"),
        tuple(color) if color else None,
        extras.get("turn_deg", 0),
    )
