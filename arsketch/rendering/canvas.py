"""pyrender, with our shader and a framebuffer that is cheap to draw a small rectangle of.

This is the only module that imports pyrender or OpenGL, and the only one that reaches into pyrender's
internals. Importing it loads the OpenGL libraries.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyrender
from OpenGL import GL
from pyrender.shader_program import ShaderProgramCache

from arsketch.models import Model, Part

SHADERS = Path(__file__).parent / "shaders"


class Canvas:
    """An OpenGL context. Make one per process, and use it from one thread."""

    def __init__(self) -> None:
        self._offscreen = pyrender.OffscreenRenderer(1, 1)
        self._programs = ShaderProgramCache(str(SHADERS))
        self._framebuffer = GL.glGenFramebuffers(1)
        self._buffers = GL.glGenRenderbuffers(2)
        self._capacity = (0, 0)
        self._model: Model | None = None
        self._primitives: list[pyrender.Primitive] = []

    def render(self, model: Model, uniforms: dict, size: tuple[int, int]) -> np.ndarray:
        self._offscreen._platform.make_current()
        if model is not self._model:
            scene = pyrender.Scene()
            self._primitives = [
                pyrender.Primitive(p.positions, p.normals, color_0=p.colors, indices=p.faces)
                for p in model.parts
            ]
            scene.add(pyrender.Mesh(self._primitives))
            self._offscreen._renderer._update_context(scene, 0)
            self._model = model
        width, height = size
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        if size != self._capacity:
            for buffer, layout, attachment in zip(
                self._buffers,
                (GL.GL_RGBA8, GL.GL_DEPTH_COMPONENT24),
                (GL.GL_COLOR_ATTACHMENT0, GL.GL_DEPTH_ATTACHMENT),
            ):
                GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
                GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, layout, width, height)
                GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
            self._capacity = size
        GL.glViewport(0, 0, width, height)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glEnable(GL.GL_CULL_FACE)
        GL.glFrontFace(GL.GL_CW)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        program = self._programs.get_program("toy.vert", "toy.frag")
        if not program._in_context():
            program._add_to_context()
        program._bind()
        for name, value in uniforms.items():
            program.set_uniform(name, value)
        for primitive in self._primitives:
            primitive._bind()
            GL.glDrawElements(GL.GL_TRIANGLES, primitive.indices.size, GL.GL_UNSIGNED_INT, None)
        pixels = np.empty((height, width, 4), np.uint8)
        GL.glReadPixels(0, 0, width, height, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, pixels)
        return pixels
