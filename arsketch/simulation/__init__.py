"""A synthetic webcam with exact ground truth, for the demo, tests and training."""

from arsketch.simulation.page import page_from_sheet, printed_page

__all__ = ["page_from_sheet", "printed_page"]
