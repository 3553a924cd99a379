"""Runs the app on a source, into a window, a video and a log."""

from arsketch.frontends.desktop.loop import play

__all__ = ["play"]
