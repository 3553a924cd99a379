"""From a recipe to the content of its model file."""

from arsketch.errors import ArsketchError
from arsketch.models import Model
from arsketch.models.formats.glb_writer import encode_glb
from models3d.fingerprint import fingerprint
from models3d.indexing import to_part
from models3d.kit.palette import rgb
from models3d.kit.recipe import Recipe

MAX_TRIANGLES = 12_000


def build(recipe: Recipe) -> bytes:
    shape = recipe.make()
    main_color = rgb(recipe.main_color) if recipe.main_color else None
    if main_color and not (shape.corners[:, 0, 6:].round() == main_color).all(axis=1).any():
        raise ArsketchError(f"Nothing in {recipe.label} is {recipe.main_color}. Choose another main colour.")
    model = Model((to_part(shape),), recipe.motion, main_color, recipe.turn_deg)
    if model.triangle_count > MAX_TRIANGLES:
        raise ArsketchError(
            f"{recipe.label} has {model.triangle_count:,} triangles. Simplify it to {MAX_TRIANGLES:,} or fewer."
        )
    return encode_glb(model, name=recipe.label, materials=False, fingerprint=fingerprint(recipe))
