"""Draws models: on the paper in a camera frame, and on their own."""

from arsketch.rendering.context import opengl_driver
from arsketch.rendering.overlay import Renderer
from arsketch.rendering.portraits import contact_sheet, portrait

__all__ = ["Renderer", "contact_sheet", "opengl_driver", "portrait"]
