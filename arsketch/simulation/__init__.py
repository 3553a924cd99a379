"""A synthetic webcam with exact ground truth, for the demo, tests and training."""

from arsketch.simulation.conditions import PRESETS, Conditions
from arsketch.simulation.page import page_from_sheet, printed_page
from arsketch.simulation.plain_pages import plain_page
from arsketch.simulation.poses import Motion, sheet_pose
from arsketch.simulation.scenery import Hand
from arsketch.simulation.webcam import Webcam

__all__ = [
    "PRESETS",
    "Conditions",
    "Hand",
    "Motion",
    "Webcam",
    "page_from_sheet",
    "plain_page",
    "printed_page",
    "sheet_pose",
]
