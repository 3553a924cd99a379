"""Makes the shipped weights: `python -m training DATA`."""
