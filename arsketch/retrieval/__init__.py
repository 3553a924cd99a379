"""Sketch-based retrieval: finds the sketches in a collection that resemble a drawing."""

from arsketch.retrieval.building import Update, update_index
from arsketch.retrieval.index import Index, Match, open_index
from arsketch.retrieval.map import draw_map
from arsketch.retrieval.results_image import draw_matches

__all__ = ["Index", "Match", "Update", "draw_map", "draw_matches", "open_index", "update_index"]
