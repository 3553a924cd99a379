"""From a label to a mesh: the built-in library, users' own files, and the inflated drawing."""

from arsketch.models.inflation import inflate
from arsketch.models.library import ModelLibrary
from arsketch.models.loading import load_model
from arsketch.models.model import Model, Part
from arsketch.models.placement import Placement
from arsketch.models.saving import save_glb

__all__ = ["Model", "ModelLibrary", "Part", "Placement", "inflate", "load_model", "save_glb"]
