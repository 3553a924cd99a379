"""Where a model is on the sheet, and how it moves there."""

from arsketch.animation.animator import Animator, PosedModel
from arsketch.animation.diorama import Diorama
from arsketch.animation.placement import Placement

__all__ = ["Animator", "Diorama", "Placement", "PosedModel"]
