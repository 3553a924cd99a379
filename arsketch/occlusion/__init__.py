"""Finds the hands and pens that hide the sheet, and takes ink off it."""
