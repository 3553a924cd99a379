"""From a recipe to the content of its model file."""

from arsketch.errors import ArsketchError
from arsketch.models.formats.glb_writer import encode_glb
from models3d.fingerprint import fingerprint
from models3d.indexing import to_model
from models3d.kit.recipe import Recipe

MAX_TRIANGLES = 12_000


def build(recipe: Recipe) -> bytes:
    shape = recipe.make()
    model = to_model(shape, recipe)
    if model.main_color and not (shape.corners[:, 0, 6:].round() == model.main_color).all(axis=1).any():
        raise ArsketchError(f"Nothing in {recipe.label} is {recipe.main_color}. Choose another main colour.")
    if model.triangle_count > MAX_TRIANGLES:
        raise ArsketchError(
            f"{recipe.label} has {model.triangle_count:,} triangles. Simplify it to {MAX_TRIANGLES:,} or fewer."
        )
    return encode_glb(model, name=recipe.label, materials=False, fingerprint=fingerprint(recipe))
