"""The bag-of-visual-words pipeline of Scheer's thesis, one module a step."""

from arsketch.recognition.bovw.pipeline import Pipeline
from arsketch.recognition.bovw.presets import PRESETS, configure
from arsketch.recognition.bovw.steps import Steps
from arsketch.recognition.bovw.storage import load_pipeline, save_pipeline

__all__ = ["PRESETS", "Pipeline", "Steps", "configure", "load_pipeline", "save_pipeline"]
