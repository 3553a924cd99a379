"""The thesis's experiments: planning the runs, carrying them out, and keeping their results."""
