"""From a drawing to the sketches in a collection that resemble it."""

from arsketch.retrieval.atlas import draw_map
from arsketch.retrieval.building import Update, update_index
from arsketch.retrieval.gallery import draw_matches
from arsketch.retrieval.index import Index, Match, open_index

__all__ = ["Index", "Match", "Update", "draw_map", "draw_matches", "open_index", "update_index"]
