"""Tries everything that the app needs, and says what to do about each failure."""

from arsketch.doctor.findings import Finding
from arsketch.doctor.isolation import run_checks

__all__ = ["Finding", "run_checks"]
