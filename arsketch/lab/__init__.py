"""Data sets, evaluation, the thesis's experiments and their report."""
