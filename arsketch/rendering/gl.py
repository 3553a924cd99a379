"""Draws pyrender's primitives with our shader. Importing this module loads the OpenGL libraries.

It replaces pyrender's forward pass, which multisamples, reads back depth, and makes a new framebuffer for every
new size. Each of those costs a software rasteriser more than drawing the model does.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION import GL_1_5, GL_2_0  # type: ignore[attr-defined]
from pyrender.shader_program import ShaderProgramCache

from arsketch.animation import PosedModel
from arsketch.models.rigging.rig import MAX_JOINTS
from arsketch.rendering.mesh import GpuMesh, Primitive
from arsketch.rendering.mesh_cache import MeshCache

SHADERS = Path(__file__).parent / "shaders"

Uniforms = Mapping[str, np.ndarray]
_SET_UNIFORM = {
    (2,): GL_2_0.glUniform2fv,
    (3,): GL_2_0.glUniform3fv,
    (4,): GL_2_0.glUniform4fv,
    (3, 3): GL_2_0.glUniformMatrix3fv,
    (4, 4): GL_2_0.glUniformMatrix4fv,
}


class GlContext(Protocol):
    def switch_to(self) -> None:
        """Make it the thread's current context."""


class Canvas:
    """An offscreen picture to draw models on. Make one per process, on the main thread."""

    def __init__(self, context: GlContext) -> None:
        context.switch_to()
        self.driver: str = GL.glGetString(GL.GL_RENDERER).decode()
        self._context = context
        self._framebuffer = _Framebuffer()
        self._programs: dict[tuple[str, ...], _Program] = {}  # by their defines
        self._meshes = MeshCache(GpuMesh)
        # A uniform block, since OpenGL 3.3 promises room for only 85 joints among plain uniforms.
        self._joint_rows = np.zeros((MAX_JOINTS, 3, 4), np.float32)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, GL.glGenBuffers(1))
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glEnable(GL.GL_CULL_FACE)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)

    def start(self, models: Sequence[PosedModel], uniforms: Sequence[Uniforms], size: tuple[int, int]) -> None:
        """Begin a picture of (width, height), which the driver draws while the caller does other work.

        Give the models farthest first, each with its own uniforms. They share one depth buffer.
        """
        self._context.switch_to()
        meshes = self._meshes.meshes_for([posed.model for posed in models])
        self._framebuffer.resize(size)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glFlush()  # a software rasteriser's threads now clear while this one transforms the vertices
        for blended in (False, True) if any(mesh.blended for mesh in meshes) else (False,):
            (GL.glEnable if blended else GL.glDisable)(GL.GL_BLEND)
            for mesh, values, posed in zip(meshes, uniforms, models, strict=True):
                for primitive in mesh.blended if blended else mesh.opaque:
                    # The picture is drawn upside down, so that it is read top row first. Mirroring undoes that.
                    GL.glFrontFace(GL.GL_CCW if posed.mirrored else GL.GL_CW)
                    self._draw(primitive, values, posed.joint_matrices)
        GL.glFlush()

    def read(self) -> np.ndarray:
        """The picture last begun: (h, w, 4) uint8 premultiplied BGRA, valid until the next `read`."""
        return self._framebuffer.read()

    def _draw(self, primitive: Primitive, uniforms: Uniforms, joint_matrices: np.ndarray | None) -> None:
        material = primitive.material
        defines = ["TEXTURED"] if material.baseColorTexture else []
        if material.alphaMode != "OPAQUE":
            defines.append("SEE_THROUGH")
            cutoff = (0.02, 0.0) if material.alphaMode == "BLEND" else (material.alphaCutoff, 1.0)
            uniforms = {**uniforms, "cutoff": np.array(cutoff)}
        if joint_matrices is not None:
            defines.append("SKINNED")
            self._joint_rows[: len(joint_matrices)] = joint_matrices[:, :3]
            GL_1_5.glBufferData(GL.GL_UNIFORM_BUFFER, self._joint_rows.nbytes, self._joint_rows, GL.GL_STREAM_DRAW)
        if (key := tuple(defines)) not in self._programs:
            self._programs[key] = _Program(key)
        self._programs[key].use(uniforms)
        if material.baseColorTexture:
            material.baseColorTexture._bind()
        primitive._bind()
        GL.glDrawElements(GL.GL_TRIANGLES, primitive.indices.size, GL.GL_UNSIGNED_INT, None)


class _Program:
    """The shaders, compiled with some defines. pyrender's own way to set a uniform takes several times as long."""

    def __init__(self, defines: Sequence[str]) -> None:
        cache = ShaderProgramCache(str(SHADERS))
        self._program = cache.get_program("toy.vert", "toy.frag", defines=dict.fromkeys(defines, 1))
        self._program._add_to_context()
        self._locations: dict[str, int] = {}
        self._values: dict[str, np.ndarray] = {}

    def use(self, uniforms: Uniforms) -> None:
        """An array that was given last time, as those that models share are, is not sent again."""
        self._program._bind()
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = GL.glGetUniformLocation(self._program._program_id, name)
            if self._values.get(name) is not value:
                self._values[name] = value
                count_and_order = (1, GL.GL_TRUE) if value.ndim == 2 else (1,)
                _SET_UNIFORM[value.shape](self._locations[name], *count_and_order, value.astype(np.float32, order="C"))


class _Framebuffer:
    """Colour and depth, for a picture whose size changes a little on every frame."""

    def __init__(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
        self._renderbuffers = GL.glGenRenderbuffers(2)
        self._size = self._capacity = (0, 0)
        self._pixels = np.empty(0, np.uint8)

    def resize(self, size: tuple[int, int]) -> None:
        # A clear covers the whole framebuffer, so keep it near the size in use, without remaking it often.
        if not all(side <= room <= 1.1 * side + 64 for side, room in zip(size, self._capacity, strict=True)):
            self._allocate(size[0] + 32, size[1] + 32)
        self._size = size
        GL.glViewport(0, 0, *size)

    def read(self) -> np.ndarray:
        width, height = self._size
        pixels = self._pixels[: width * height * 4].reshape(height, width, 4)
        # The shader has swapped red and blue already, so that this is a plain copy.
        GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)  # type: ignore[arg-type]
        return pixels

    def _allocate(self, width: int, height: int) -> None:
        self._capacity = (width, height)
        self._pixels = np.empty(width * height * 4, np.uint8)
        # 16 bits of depth are plenty, since the near and far planes lie close around the models.
        formats = {GL.GL_COLOR_ATTACHMENT0: GL.GL_RGBA8, GL.GL_DEPTH_ATTACHMENT: GL.GL_DEPTH_COMPONENT16}
        for buffer, (attachment, pixel_format) in zip(self._renderbuffers, formats.items(), strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, pixel_format, width, height)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
