"""The one exception that users are meant to see."""


class ArsketchError(Exception):
    """A failure whose message names the cause and the remedy."""
