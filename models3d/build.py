"""From a recipe to the content of its model file."""

from arsketch.errors import ArsketchError
from models3d.fingerprint import fingerprint
from models3d.glb import encode_glb, triangle_count
from models3d.kit.palette import rgb
from models3d.kit.recipe import Recipe

MAX_TRIANGLES = 12_000


def build(recipe: Recipe) -> bytes:
    shape = recipe.make()
    main_color = rgb(recipe.main_color) if recipe.main_color else None
    if main_color and not (shape.corners[:, 0, 6:].round() == main_color).all(axis=1).any():
        raise ArsketchError(f"Nothing in {recipe.label} is {recipe.main_color}. Choose another main colour.")
    extras = {
        "motion": recipe.motion,
        "main_color": main_color,
        "turn_deg": recipe.turn_deg,
        "fingerprint": fingerprint(recipe),
    }
    glb = encode_glb(shape, recipe.label, extras)
    if triangle_count(glb) > MAX_TRIANGLES:
        raise ArsketchError(
            f"{recipe.label} has {triangle_count(glb):,} triangles. Simplify it to {MAX_TRIANGLES:,} or fewer."
        )
    return glb
