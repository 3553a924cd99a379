"""The categories' names, their translations, and which of them suit children."""

from arsketch.labels.names import LABELS, TU_BERLIN_LABELS, built_in_label, canonical_label, label_key, short_label

__all__ = ["LABELS", "TU_BERLIN_LABELS", "built_in_label", "canonical_label", "label_key", "short_label"]
