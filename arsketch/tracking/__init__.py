"""From a frame to the sheet's pose. docs/tracking.md explains the method."""

from arsketch.tracking.tracker import Tracker, find_sheet

__all__ = ["Tracker", "find_sheet"]
