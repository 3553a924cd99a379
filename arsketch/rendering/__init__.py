"""Draws models: on the paper in a camera frame, and on their own."""

from arsketch.rendering.context import opengl_driver
from arsketch.rendering.renderer import Renderer
from arsketch.rendering.thumbnails import contact_sheet, portrait

__all__ = ["Renderer", "contact_sheet", "opengl_driver", "portrait"]
