"""The modelling kit; models3d/README.md is its reference."""

from models3d.kit.blending import blend
from models3d.kit.booleans import cut, hull, intersect
from models3d.kit.curves import arc, fillet, helix, spline
from models3d.kit.extrusions import puff, slab
from models3d.kit.outlines import EMPTY, Outline, mirrored, oval, polygon, rectangle, soften, star, stroke
from models3d.kit.parts import ear, eye, eyes, leaf, wheel, window
from models3d.kit.quadruped import quadruped
from models3d.kit.recipe import recipe
from models3d.kit.regions import above, below, between, spots, stencil, stripes, wedges, where
from models3d.kit.shape import Shape, group
from models3d.kit.solids import ball, box, lathe, rod, torus
from models3d.kit.sticking import seam, stick, touch
from models3d.kit.sweeps import capsule, loft, skin, tube

__all__ = [
    "EMPTY",
    "Outline",
    "Shape",
    "above",
    "arc",
    "ball",
    "below",
    "between",
    "blend",
    "box",
    "capsule",
    "cut",
    "ear",
    "eye",
    "eyes",
    "fillet",
    "group",
    "helix",
    "hull",
    "intersect",
    "lathe",
    "leaf",
    "loft",
    "mirrored",
    "oval",
    "polygon",
    "puff",
    "quadruped",
    "recipe",
    "rectangle",
    "rod",
    "seam",
    "skin",
    "slab",
    "soften",
    "spline",
    "spots",
    "star",
    "stencil",
    "stick",
    "stripes",
    "stroke",
    "torus",
    "touch",
    "tube",
    "wedges",
    "wheel",
    "where",
    "window",
]
