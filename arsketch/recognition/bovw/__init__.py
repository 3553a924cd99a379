"""The bag-of-visual-words pipeline of Scheer's thesis, one module a step."""

from arsketch.recognition.bovw.pipeline import PRESETS, Pipeline
from arsketch.recognition.bovw.storage import load_pipeline, save_pipeline

__all__ = ["PRESETS", "Pipeline", "load_pipeline", "save_pipeline"]
