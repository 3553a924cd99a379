"""Hands-free capture: recognises a drawing once it is finished."""
