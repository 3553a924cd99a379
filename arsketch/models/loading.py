"""Any model file to a `Model`."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.models.color import UNPAINTED, linear_from_srgb
from arsketch.models.formats.gltf import read_gltf
from arsketch.models.formats.limits import ModelFiles, UnusableModel, check_triangle_count
from arsketch.models.formats.obj import read_obj
from arsketch.models.formats.off import read_off
from arsketch.models.formats.ply import read_ply
from arsketch.models.model import MOTIONS, Model, Part, face_normals, smooth_normals, standing, standing_transform
from arsketch.models.rigging.rig import LOCOMOTIONS, Rig
from arsketch.models.rigging.travel import with_travel_measured
from arsketch.models.simplify import ROD_FACES, compacted, simplified

SUFFIXES = (".glb", ".gltf", ".obj", ".ply", ".stl", ".off")  # the first wins among files of one name
MAX_REACH = 10_000  # model lengths, or times its size
Y_UP_FROM_Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


def load_model(path: Path, z_up: bool = False) -> Model:
    """Read a model at any unit or origin. `z_up` does not apply to the GLB files that arsketch writes."""
    return load_model_and_files(path, z_up)[0]


def load_model_and_files(path: Path, z_up: bool = False) -> tuple[Model, list[Path]]:
    """The model, and every file that it was read from, textures included."""
    path = Path(path)
    try:
        with np.errstate(all="ignore"):  # NaN coordinates are refused below
            if path.suffix.lower() not in SUFFIXES:
                raise UnusableModel("it is not a glTF, GLB, OBJ, STL, PLY or OFF file. Export it as one of those.")
            files = ModelFiles(path)
            model = _model(*_read(files), z_up)
    except UnusableModel as error:
        raise ArsketchError(f"Cannot use {path}: {error}") from None
    except OSError as error:
        raise ArsketchError(f"Cannot read {path}: {error.strerror or error}. Check its permissions.") from error
    except Exception as error:  # a damaged file can trip its parser anywhere
        raise ArsketchError(
            f"Cannot use {path}: it is damaged, or is not {path.suffix[1:].upper()} "
            f"({type(error).__name__}: {str(error)[:100]}). Export it again."
        ) from error
    if files.missing:
        from arsketch.io.console import console

        names = ", ".join(name[:200] for name in list(dict.fromkeys(files.missing))[:5])
        console.print(f"{path} lacks some of its colours. To get them, copy into its folder: {names}")
    return model, files.paths


def _read(files: ModelFiles) -> tuple[list[Part], dict, Rig | None]:
    suffix = files.path.suffix.lower()
    if not files.data:
        raise UnusableModel("it is empty. Download or export it again.")
    if suffix in (".glb", ".gltf"):
        return read_gltf(files)

    if suffix == ".stl":
        from arsketch.models.formats.stl import read_stl  # late: it imports trimesh

        return read_stl(files), {}, None
    return {".obj": read_obj, ".ply": read_ply, ".off": read_off}[suffix](files), {}, None


def _model(parts: list[Part], extras: dict, rig: Rig | None, z_up: bool) -> Model:
    parts = [_checked(part) for part in parts if part.faces.size]
    check_triangle_count(sum(len(p.faces) * (1 if p.faces.shape[1] == 3 else len(ROD_FACES)) for p in parts))
    if not any(face_normals(p.positions[p.faces].astype(float)).any() for p in parts if p.faces.shape[1] == 3):
        raise UnusableModel("it has no surface, at most points or lines. Export it as a mesh with faces.")
    if extras.get("motion") in MOTIONS:  # written by arsketch, which splits its vertices at creases
        parts = [p if p.normals.any() else replace(p, normals=smooth_normals(p.positions, p.faces)) for p in parts]
    elif z_up:
        parts = [part.moved(Y_UP_FROM_Z_UP) for part in parts]
        rig = rig and rig.turned(Y_UP_FROM_Z_UP[:3, :3])
    rig = rig and _with_own_travel(rig, extras).rescaled(*standing_transform(parts))
    parts = simplified(standing(parts))
    parts, rig = standing(parts), rig and rig.rescaled(*standing_transform(parts))
    for clip in rig.clips.values() if rig else ():
        if not np.abs(clip.keys).max() < MAX_REACH:
            raise UnusableModel("an animation takes it out of sight. Export it without that one.")

    unpainted = all(p.texture is None and np.allclose(p.colors[:, :3], linear_from_srgb(UNPAINTED)) for p in parts)
    main_color = UNPAINTED if unpainted else None
    match extras.get("main_color"):
        case [int(red), int(green), int(blue)] if all(0 <= level <= 255 for level in (red, green, blue)):
            main_color = (red, green, blue)
    turn_deg = extras.get("turn_deg")
    model = Model(
        tuple(parts),
        extras["motion"] if extras.get("motion") in MOTIONS else "still",
        main_color,
        float(turn_deg) if isinstance(turn_deg, int | float) and abs(turn_deg) <= 360 else 0.0,
        rig,
    )
    if rig and extras.get("motion") not in MOTIONS:
        return replace(model, rig=with_travel_measured(rig, model.points.T, *model.skin))
    return model


def _with_own_travel(rig: Rig, extras: dict) -> Rig:
    """The rig with the way of travelling that arsketch stores in its own files."""
    match extras.get("locomotion"), extras.get("forward"), extras.get("speed"):
        case str(kind), [int() | float() as x, _, int() | float() as z], int() | float() as speed:
            if kind in LOCOMOTIONS and 0 <= speed < 1e6 and 0.99 < math.hypot(x, z) < 1.01:
                return replace(rig, locomotion=kind, forward=(x, 0.0, z), speed=speed)
    return replace(rig, locomotion="none") if extras.get("motion") in MOTIONS else rig


def _checked(part: Part) -> Part:
    """OpenGL does not check indices or array sizes, so that is done here."""
    count = len(part.positions)
    if part.faces.min() < 0 or part.faces.max() >= count:
        raise ValueError("a face names a vertex that is not there")
    shapes = [part.positions.shape, part.normals.shape, (count, 2) if part.uv is None else part.uv.shape]
    if shapes != [(count, 3), (count, 3), (count, 2)]:
        raise ValueError("its arrays differ in size")
    part = compacted(part)
    if not np.isfinite(part.positions).all():
        raise ValueError("some coordinates are not numbers")
    return replace(
        part,
        normals=np.nan_to_num(part.normals),
        colors=np.nan_to_num(part.colors).clip(0, 1),
        uv=None if part.uv is None else np.nan_to_num(part.uv),
    )
