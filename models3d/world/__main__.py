"""python -m models3d.world: build the scenery into the package's files."""

from arsketch.frontends.world.stage.scenery import scenery_path
from arsketch.io.files import atomic_path
from models3d.world.build import SCENERY, encoded

for name, make in SCENERY.items():
    corners = make()
    with atomic_path(scenery_path(name)) as partial:
        partial.write_bytes(encoded(name, corners))
    print(f"{name:12}{len(corners):7} triangles")
