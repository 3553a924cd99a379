"""From a label to a mesh: the built-in library, users' own files, and the inflated drawing."""

from arsketch.models.formats.glb_writer import save_glb
from arsketch.models.inflation import inflate
from arsketch.models.library import ModelLibrary
from arsketch.models.loading import load_model
from arsketch.models.model import Model, Part

__all__ = ["Model", "ModelLibrary", "Part", "inflate", "load_model", "save_glb"]
