"""A drawing as a soft toy: its outline inflated, printed on both sides, and given a skeleton."""

from arsketch.models.inflation.categories import category_hint
from arsketch.models.inflation.toy import inflate

__all__ = ["category_hint", "inflate"]
