"""Saves photos, clips and models on request."""
