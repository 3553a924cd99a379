"""Finds and erases what is on the paper or lies on it, but is not the subject."""
