"""The app without its window: one engine, a session for each visitor, and `App`, which joins them to a renderer."""
