"""The recipes of the built-in models, and the kit that they are written with."""
