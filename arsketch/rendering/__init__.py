"""Draws models: on the paper in a camera frame, and on their own."""

from arsketch.rendering.portraits import contact_sheet, portrait

__all__ = ["contact_sheet", "portrait"]
