"""From a drawing to the sketches in a collection that resemble it."""

from arsketch.retrieval.building import Update, update_index
from arsketch.retrieval.index import Index, Match, open_index

__all__ = ["Index", "Match", "Update", "open_index", "update_index"]
