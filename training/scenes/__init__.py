"""Trains the segmenter on pictures that are composed from single sketches."""
