"""The demo's film: drawings of our own, drawn on a simulated sheet before a simulated webcam."""

from arsketch.simulation.demo.source import Film

__all__ = ["Film"]
