"""The default recogniser: SigLIP 2's image features against prototypes and names, together with `net`."""

from arsketch.recognition.large.scorers import AnyWords, Large

__all__ = ["AnyWords", "Large"]
