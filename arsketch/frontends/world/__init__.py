"""A world that the whole class fills."""
