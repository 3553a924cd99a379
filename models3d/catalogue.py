"""Finding recipes and their built files."""

import re
from importlib import import_module
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS
from arsketch.labels import canonical_label
from models3d.kit.recipe import Recipe

RECIPES = Path(__file__).parent / "recipes"
BUILT = ASSETS / "models"


def themes() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("[a-z]*.py"))


def theme_recipes(theme: str) -> list[Recipe]:
    if theme not in themes():
        raise ArsketchError(f"There is no theme {theme!r}. Choose from {', '.join(themes())}.")
    module = import_module(f"models3d.recipes.{theme}")
    found = [value for value in vars(module).values() if isinstance(value, Recipe)]
    return [recipe for recipe in found if recipe.make.__module__ == module.__name__]


def all_recipes() -> list[Recipe]:
    return [recipe for theme in themes() for recipe in theme_recipes(theme)]


def find_recipe(name: str) -> Recipe:
    """Imports only the theme that holds it."""
    label = canonical_label(name)
    for theme in themes():
        if re.search(rf'recipe\(\s*"{re.escape(label)}"', (RECIPES / f"{theme}.py").read_text(encoding="utf-8")):
            return next(recipe for recipe in theme_recipes(theme) if recipe.label == label)
    raise ArsketchError(f"No recipe makes {name!r}. Write one in {RECIPES}.")


def built_path(label: str) -> Path:
    return BUILT / f"{re.sub('[^a-z0-9]+', '_', label).strip('_')}.glb"
