"""The printed sheet: where its markers lie, and its PDF."""

from arsketch.sheet.layout import DICTIONARY, DRAWING_MM, MARKERS, PAPERS_MM, describe, marker_cells
from arsketch.sheet.pdf import write_pdf

__all__ = ["DICTIONARY", "DRAWING_MM", "MARKERS", "PAPERS_MM", "describe", "marker_cells", "write_pdf"]
