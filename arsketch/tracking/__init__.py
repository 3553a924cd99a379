"""From a frame to the sheet's pose. docs/tracking.md explains the method."""

from arsketch.tracking.photos import find_sheet
from arsketch.tracking.tracker import Tracker

__all__ = ["Tracker", "find_sheet"]
