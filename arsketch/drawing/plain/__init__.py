"""Pictures without the sheet: photos of any paper, scans and digital sketches."""

from arsketch.drawing.plain.reading import NOMINAL_PAGE_MM, read_plain

__all__ = ["NOMINAL_PAGE_MM", "read_plain"]
