"""python -m models3d: build recipes into the package's model files."""

import argparse
import sys
import time
import traceback
import zlib
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path
from arsketch.models import load_model
from models3d.build import build
from models3d.catalogue import all_recipes, built_path, find_recipe, theme_recipes
from models3d.kit.recipe import Recipe


def write_model(recipe: Recipe) -> bool:
    """A faulty recipe is reported to its author, and does not stop the others."""
    start = time.process_time()
    try:
        glb = build(recipe)
    except Exception as error:
        print(f"{recipe.label} failed: {error}", file=sys.stderr)
        if not isinstance(error, ArsketchError):
            traceback.print_exc()
        return False
    with atomic_path(built_path(recipe.label)) as partial:
        partial.write_bytes(glb)
    cost = f"{len(zlib.compress(glb)) // 1000:4} KB zipped {time.process_time() - start:5.2f} s"
    print(f"{recipe.label:20}{load_model(built_path(recipe.label)).triangle_count:6} triangles {cost}")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m models3d", description=__doc__)
    parser.add_argument("labels", nargs="*", metavar="LABEL")
    parser.add_argument("--theme", action="append", default=[], help="a module of models3d/recipes; repeatable")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--preview", type=Path, metavar="SHEET.png", help="also draw what was built")
    parser.add_argument("--size", type=int, default=360, help="pixels per model in the preview")
    options = parser.parse_args()
    recipes = all_recipes() if options.all else [find_recipe(label) for label in options.labels]
    recipes += [recipe for theme in options.theme for recipe in theme_recipes(theme)]
    if not recipes:
        parser.error("name some labels, a --theme or --all")
    built = [recipe.label for recipe in recipes if write_model(recipe)]
    if options.preview and built:
        from models3d.preview import write_preview

        write_preview(built, options.preview, options.size)
    return int(len(built) < len(recipes))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ArsketchError as error:
        sys.exit(str(error))
