"""Finds the hands and pens that hide the sheet."""
