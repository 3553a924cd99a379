"""The folder that is a world, and how drawings get into it."""

from arsketch.frontends.world.store.folder import Entry, Removed, WorldFolder
from arsketch.frontends.world.store.joiner import WorldJoiner

__all__ = ["Entry", "Removed", "WorldFolder", "WorldJoiner"]
