"""Skeletons, their clips, and the gaits that make clips from a list of limbs."""
