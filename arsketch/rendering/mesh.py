"""A model as pyrender primitives in OpenGL's memory. Importing this module loads the OpenGL libraries."""

import ctypes
import math
from dataclasses import replace

import cv2
import numpy as np
import pyrender
from OpenGL import GL

from arsketch.models import Model, Part

MIN_TRIANGLES = 700
JOINTS_LOCATION, WEIGHTS_LOCATION = 8, 9  # in toy.vert, after those that pyrender takes


class Primitive(pyrender.Primitive):
    """Uploads its joints and weights too, which pyrender keeps but leaves out."""

    def _add_to_context(self) -> None:
        super()._add_to_context()
        if self.joints_0 is None:
            return
        skin = np.hstack([self.joints_0, self.weights_0], dtype=np.float32)
        self._buffers.append(GL.glGenBuffers(1))
        self._bind()
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffers[-1])
        GL.glBufferData(GL.GL_ARRAY_BUFFER, skin.nbytes, skin, GL.GL_STATIC_DRAW)
        for location, offset in ((JOINTS_LOCATION, 0), (WEIGHTS_LOCATION, 16)):
            GL.glVertexAttribPointer(location, 4, GL.GL_FLOAT, GL.GL_FALSE, 32, ctypes.c_void_p(offset))
            GL.glEnableVertexAttribArray(location)
        self._unbind()


class GpuMesh:
    """Making one uploads the model to the current context. `blended` primitives must be drawn after all others."""

    def __init__(self, model: Model) -> None:
        parts = _prepared_parts(model)
        self.nbytes = sum(map(_nbytes, parts))
        self.opaque = [_primitive(part) for part in parts if part.alpha_mode != "BLEND"]
        self.blended = [_primitive(part) for part in parts if part.alpha_mode == "BLEND"]
        try:
            for resource in self._resources():
                resource._add_to_context()
        except Exception:
            self.delete()
            raise

    def delete(self) -> None:
        for resource in self._resources():
            resource.delete()

    def _resources(self) -> list[pyrender.Primitive | pyrender.Texture]:
        primitives = self.opaque + self.blended
        return primitives + [texture for primitive in primitives for texture in primitive.material.textures]


def _prepared_parts(model: Model) -> list[Part]:
    """One-sided parts that a software rasteriser draws quickly."""
    parts = [_with_power_of_two_texture(part) for part in model.parts]
    # Lens distortion is applied at vertices only, so the long edges of a plain box need some more.
    while sum(len(part.faces) for part in parts) < MIN_TRIANGLES:
        parts = [part.subdivided() for part in parts]
    return [side for part in parts for side in (_both_sides(part) if part.double_sided else [part])]


def _with_power_of_two_texture(part: Part) -> Part:
    """A software rasteriser samples such a texture faster, and with code that it has already compiled."""
    if part.texture is None:
        return part
    size = [2 ** max(round(math.log2(side)), 1) for side in part.texture.shape[1::-1]]
    return replace(part, texture=cv2.resize(part.texture, size))


def _both_sides(part: Part) -> list[Part]:
    inside = replace(part, normals=-part.normals, faces=part.faces[:, ::-1])
    return [inside, part] if part.alpha_mode == "BLEND" else [part, inside]


def _nbytes(part: Part) -> int:
    arrays = (part.positions, part.normals, part.colors, part.faces, part.uv, part.texture, part.joints, part.weights)
    return sum(array.nbytes for array in arrays if array is not None)


def _primitive(part: Part) -> Primitive:
    texture = None
    if part.texture is not None:
        sampler = pyrender.Sampler(
            minFilter=pyrender.GLTF.LINEAR_MIPMAP_NEAREST, wrapS=part.wrap[0], wrapT=part.wrap[1]
        )
        # pyrender flips a texture as it uploads it, and our coordinates start at the top.
        texture = pyrender.Texture(sampler=sampler, source=part.texture[::-1], source_channels="RGBA")
    material = pyrender.MetallicRoughnessMaterial(
        baseColorTexture=texture, alphaMode=part.alpha_mode, alphaCutoff=float(part.alpha_cutoff)
    )
    # A software rasteriser shades a vertex again unless it has just done so, so faces go in their vertices' order.
    order = slice(None) if part.alpha_mode == "BLEND" else np.argsort(part.faces.max(axis=1), kind="stable")
    return Primitive(
        part.positions,
        part.normals,
        texcoord_0=part.uv if texture else None,
        color_0=part.colors,
        joints_0=part.joints,
        weights_0=part.weights,
        indices=part.faces[order],
        material=material,
    )
