"""A drawing as a soft toy: its outline inflated, with the drawing printed on both sides."""

from arsketch.models.inflation.toy import inflate

__all__ = ["inflate"]
