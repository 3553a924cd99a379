"""The demo's video: the project's own drawings, drawn on a simulated sheet in front of a simulated webcam."""

from arsketch.simulation.demo.source import DemoSource

__all__ = ["DemoSource"]
