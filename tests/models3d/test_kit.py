"""The modelling kit against known geometry."""

import numpy as np
import pytest

from models3d import kit as k
from models3d.indexing import visible_corners
from models3d.kit.mesh import face_normals, to_manifold
from models3d.kit.palette import rgb
from models3d.kit.splitting import MAX_HALVINGS, refine

BALL = 4 / 3 * np.pi * 27
SOLIDS = {
    "ball": (lambda: k.ball("red", 3), BALL),
    "box": (lambda: k.box("red", (1, 2, 3), rounding=0).turn(10, 20, 30), 6),
    "cone": (lambda: k.rod("red", (0, 0, 0), (0, 3, 4), 3, 0), 15 * np.pi),
    "torus": (lambda: k.torus("red", 4, 2), 32 * np.pi**2),
    "capsule": (lambda: k.capsule("red", (0, 0, 0), (4, 0, 0), 3), BALL + 36 * np.pi),
    "loft": (lambda: k.loft("red", [(0, 2, -1, 1), (5, 2, -1, 1)]), 10 * np.pi),
    "slab": (lambda: k.slab("red", k.rectangle(4) - k.rectangle(2), 1, view="x"), 12),
    "puff": (lambda: k.puff("red", k.oval(3), 6), BALL),
    "blend": (lambda: k.blend(k.ball("red", 3), cells=32), BALL),
    "cut": (lambda: k.cut(k.ball("red", 3), k.box("blue", 8, (4, 0, 0), 0)), BALL / 2),
    "bend": (lambda: k.box("red", (1, 8, 1), rounding=0).bend(90), 8),
}


@pytest.mark.parametrize("name", SOLIDS)
def test_solids_are_closed_face_outwards_and_have_their_volume(name):
    make, volume = SOLIDS[name]
    corners = make().corners
    assert to_manifold(corners).volume() == pytest.approx(volume, rel=0.05)
    assert ((corners[..., 3:6].sum(axis=1) * face_normals(corners)).sum(axis=1) > -1e-9).all()


@pytest.mark.parametrize(
    ("region", "area"),
    [
        (k.stripes(-3, 3, 2), 128),
        (k.spots((1, 2, 4), 1), np.pi),
        (k.stencil(k.rectangle((3, 0.5), (1, 1))) & k.above(0, "z"), 1.5),
    ],
)
def test_paint_covers_its_region_and_opens_no_crack(region, area):
    corners = k.box("red", 8, rounding=0).paint("blue", region).corners
    blue = corners[np.isclose(corners[..., 6:], rgb("blue")).all(axis=(1, 2))]
    assert np.linalg.norm(face_normals(blue), axis=1).sum() / 2 == pytest.approx(area, rel=0.05)
    assert to_manifold(corners).volume() == pytest.approx(512)


def test_refining_ends_even_if_it_is_never_satisfied():
    triangle = k.box("red", 1000, rounding=0).corners[:1]
    assert len(refine(triangle, lambda _a, _b, lengths: lengths > 0)[0]) == 4**MAX_HALVINGS


@pytest.mark.parametrize(("near", "side"), [((3, 0, 4), None), ((1.8, 0, 0), "z")])
def test_touch_finds_the_surface(near, side):
    point, normal = k.touch(k.ball("red", 3), near, side)
    assert point == pytest.approx((1.8, 0, 2.4), abs=0.15)
    assert normal == pytest.approx((0.6, 0, 0.8), abs=0.05)


def test_buried_triangles_are_dropped():
    outer = k.ball("red", 3)
    assert len(visible_corners(outer + k.ball("blue", 1))[0]) == len(outer.corners)
