"""Draws pyrender's primitives with our shader. Importing this module loads the OpenGL libraries.

It replaces pyrender's forward pass, which multisamples, reads back depth, and makes a new framebuffer for every
new size. Each of those costs a software rasteriser more than drawing the model does.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from OpenGL import GL
from pyrender.shader_program import ShaderProgramCache

from arsketch.animation import PosedModel
from arsketch.models.rigging.rig import MAX_JOINTS
from arsketch.rendering.mesh import GpuMesh, Primitive
from arsketch.rendering.mesh_cache import MeshCache

SHADERS = Path(__file__).parent / "shaders"

Uniforms = Mapping[str, np.ndarray]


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
        self._programs = ShaderProgramCache(str(SHADERS))
        self._meshes = MeshCache(GpuMesh)
        # A uniform block, since OpenGL 3.3 promises room for only 85 joints among plain uniforms.
        self._joint_rows = np.zeros((MAX_JOINTS, 3, 4), np.float32)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, GL.glGenBuffers(1))

    def start(self, models: Sequence[PosedModel], uniforms: Sequence[Uniforms], size: tuple[int, int]) -> None:
        """Begin a picture of (width, height), which the driver draws while the caller does other work.

        Give the models farthest first, each with its own uniforms. They share one depth buffer.
        """
        self._context.switch_to()
        meshes = self._meshes.meshes_for([posed.model for posed in models])
        self._framebuffer.bind(size)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glEnable(GL.GL_CULL_FACE)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for blended in (False, True):
            (GL.glEnable if blended else GL.glDisable)(GL.GL_BLEND)
            for mesh, values, posed in zip(meshes, uniforms, models, strict=True):
                # The picture is drawn upside down, so that it is read top row first. A mirrored model undoes that.
                GL.glFrontFace(GL.GL_CW if np.linalg.det(posed.rotation) > 0 else GL.GL_CCW)
                for primitive in mesh.blended if blended else mesh.opaque:
                    self._draw(primitive, values, posed.joint_matrices)
        GL.glFlush()

    def read(self) -> np.ndarray:
        """The picture last begun: (h, w, 4) uint8 premultiplied BGRA, valid until the next `read`."""
        return self._framebuffer.read()

    def _draw(self, primitive: Primitive, uniforms: Uniforms, joint_matrices: np.ndarray | None) -> None:
        material = primitive.material
        defines = {"TEXTURED": 1} if material.baseColorTexture else {}
        if material.alphaMode != "OPAQUE":
            defines["SEE_THROUGH"] = 1
            cutoff = (0.02, 0.0) if material.alphaMode == "BLEND" else (material.alphaCutoff, 1.0)
            uniforms = {**uniforms, "cutoff": np.array(cutoff)}
        if joint_matrices is not None:
            defines["SKINNED"] = 1
            self._joint_rows[: len(joint_matrices)] = joint_matrices[:, :3]
            GL.glBufferData(GL.GL_UNIFORM_BUFFER, self._joint_rows.nbytes, self._joint_rows, GL.GL_STREAM_DRAW)
        program = self._programs.get_program("toy.vert", "toy.frag", defines=defines)
        if not program._in_context():
            program._add_to_context()
        program._bind()
        for name, value in uniforms.items():
            program.set_uniform(name, value)
        if material.baseColorTexture:
            material.baseColorTexture._bind()
        primitive._bind()
        GL.glDrawElements(GL.GL_TRIANGLES, primitive.indices.size, GL.GL_UNSIGNED_INT, None)


class _Framebuffer:
    """Colour and depth, for a picture whose size changes a little on every frame."""

    def __init__(self) -> None:
        self._id = GL.glGenFramebuffers(1)
        self._renderbuffers = GL.glGenRenderbuffers(2)
        self._size = self._capacity = (0, 0)
        self._pixels = np.empty(0, np.uint8)

    def bind(self, size: tuple[int, int]) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._id)
        # A clear covers the whole framebuffer, so keep it near the size in use, without remaking it often.
        if not all(side <= room <= 1.2 * side + 128 for side, room in zip(size, self._capacity, strict=True)):
            self._allocate(size[0] // 64 * 64 + 128, size[1] // 64 * 64 + 128)
        self._size = size
        GL.glViewport(0, 0, *size)

    def read(self) -> np.ndarray:
        width, height = self._size
        pixels = self._pixels[: width * height * 4].reshape(height, width, 4)
        GL.glReadPixels(0, 0, width, height, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, pixels)  # type: ignore[arg-type]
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
