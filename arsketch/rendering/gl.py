"""pyrender, with our shader and a framebuffer that is cheap to draw a small rectangle of.

This is the only module that imports pyrender or OpenGL, and the only one that reaches into pyrender's
internals. Importing it loads the OpenGL libraries.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyrender
from OpenGL import GL
from pyrender.shader_program import ShaderProgramCache

from arsketch.models import Part

SHADERS = Path(__file__).parent / "shaders"


class Canvas:
    """An OpenGL context. Make one per process, on the main thread."""

    def __init__(self) -> None:
        self._offscreen = pyrender.OffscreenRenderer(1, 1)
        self._renderer = self._offscreen._renderer = _ToyRenderer()
        self._scene = pyrender.Scene()
        self._scene.add(pyrender.PerspectiveCamera(1.0))  # pyrender wants one; the shader has its own

    @property
    def description(self) -> str:
        """The OpenGL driver's name."""
        self._offscreen._platform.make_current()
        return GL.glGetString(GL.GL_RENDERER).decode()

    def load(self, parts: Sequence[Part]) -> None:
        """Replace what is drawn. Parts are one-sided here, and drawn in order."""
        for node in list(self._scene.mesh_nodes):
            self._scene.remove_node(node)
        self._scene.add(pyrender.Mesh([_primitive(part) for part in parts]))

    def start(self, uniforms: Mapping[str, np.ndarray], size: tuple[int, int]) -> None:
        """Begin a picture of (width, height). The driver draws it while the caller does other work."""
        self._offscreen._platform.make_current()
        self._renderer.viewport_width, self._renderer.viewport_height = size
        self._renderer.uniforms = uniforms
        self._renderer.render(self._scene, pyrender.RenderFlags.OFFSCREEN)

    def read(self) -> np.ndarray:
        """The picture last begun: (h, w, 4) uint8 premultiplied BGRA, valid until the next `read`."""
        return self._renderer.read_color()


def _primitive(part: Part) -> pyrender.Primitive:
    texture = None
    if part.texture is not None:
        # pyrender turns a texture over as it uploads it, and our coordinates start at the top.
        sampler = pyrender.Sampler(
            minFilter=pyrender.GLTF.LINEAR_MIPMAP_NEAREST, wrapS=part.wrap[0], wrapT=part.wrap[1]
        )
        texture = pyrender.Texture(sampler=sampler, source=part.texture[::-1], source_channels="RGBA")
    material = pyrender.MetallicRoughnessMaterial(
        baseColorTexture=texture, alphaMode=part.alpha_mode, alphaCutoff=float(part.alpha_cutoff)
    )
    return pyrender.Primitive(
        part.positions,
        part.normals,
        texcoord_0=part.uv if texture else None,
        color_0=part.colors,
        indices=part.faces,
        material=material,
    )


class _ToyRenderer(pyrender.Renderer):
    """pyrender keeps the meshes, textures and programs; this replaces its forward pass.

    pyrender's own pass multisamples, reads back depth, and makes a new framebuffer for every new size. Each
    of those costs a software rasteriser more than drawing the model does.
    """

    def __init__(self) -> None:
        super().__init__(1, 1)
        self.dpscale = 1  # pyrender doubles the viewport on macOS, though a framebuffer has no Retina scale
        self.uniforms: Mapping[str, np.ndarray] = {}
        self._program_cache = ShaderProgramCache(str(SHADERS))
        self._framebuffer = GL.glGenFramebuffers(1)
        self._renderbuffers = GL.glGenRenderbuffers(2)
        self._capacity = (0, 0)
        self._pixels = np.empty(0, np.uint8)

    def read_color(self) -> np.ndarray:
        width, height = self.viewport_width, self.viewport_height
        pixels = self._pixels[: width * height * 4].reshape(height, width, 4)
        GL.glReadPixels(0, 0, width, height, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, pixels)  # type: ignore[arg-type]
        return pixels

    def _forward_pass(self, scene: pyrender.Scene, flags: int, seg_node_map: None = None) -> None:
        self._bind_framebuffer()
        GL.glViewport(0, 0, self.viewport_width, self.viewport_height)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glEnable(GL.GL_CULL_FACE)
        GL.glFrontFace(GL.GL_CW)  # the picture is drawn upside down, so that it is read top row first
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glDepthMask(True)
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for mesh in scene.meshes:
            for primitive in mesh.primitives:
                self._draw(primitive)
        GL.glFlush()

    def _draw(self, primitive: pyrender.Primitive) -> None:
        material = primitive.material
        defines = {"TEXTURED": 1} if material.baseColorTexture else {}
        if material.alphaMode != "OPAQUE":
            defines["SEE_THROUGH"] = 1
        program = self._program_cache.get_program("toy.vert", "toy.frag", defines=defines)
        if not program._in_context():
            program._add_to_context()
        program._bind()
        for name, value in self.uniforms.items():
            program.set_uniform(name, value)
        blended = material.alphaMode == "BLEND"
        if material.alphaMode != "OPAQUE":
            program.set_uniform("cutoff", np.array([0.02, 0.0] if blended else [material.alphaCutoff, 1.0]))
        if material.baseColorTexture:
            material.baseColorTexture._bind()
        (GL.glEnable if blended else GL.glDisable)(GL.GL_BLEND)
        primitive._bind()
        GL.glDrawElements(GL.GL_TRIANGLES, primitive.indices.size, GL.GL_UNSIGNED_INT, None)

    def _bind_framebuffer(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        # A clear covers the whole framebuffer, so keep it near the size in use, without remaking it often.
        needed = (self.viewport_width, self.viewport_height)
        if all(side <= room <= 1.2 * side + 128 for side, room in zip(needed, self._capacity, strict=True)):
            return
        width, height = self._capacity = (needed[0] // 64 * 64 + 128, needed[1] // 64 * 64 + 128)
        self._pixels = np.empty(width * height * 4, np.uint8)
        # 16 bits of depth are plenty, since the near and far planes hug the model.
        layouts = {GL.GL_COLOR_ATTACHMENT0: GL.GL_RGBA8, GL.GL_DEPTH_ATTACHMENT: GL.GL_DEPTH_COMPONENT16}
        for buffer, (attachment, layout) in zip(self._renderbuffers, layouts.items(), strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, layout, width, height)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
