"""Readers and the writer of model files."""
