"""What must survive when a heavy mesh is made light."""

import numpy as np
import pytest
import trimesh

from arsketch.models import Part, simplify
from arsketch.models.formats.limits import UnusableModel
from arsketch.models.model import face_normals

SIDE, BUDGET = 60, 1500


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(simplify, "DRAWN_TRIANGLES", BUDGET)


def grid():
    points = np.dstack([*np.meshgrid(*[np.linspace(0, 1, SIDE + 1)] * 2), np.zeros((SIDE + 1, SIDE + 1))])
    corner = np.arange((SIDE + 1) ** 2).reshape(SIDE + 1, -1)[:-1, :-1].reshape(-1, 1)
    return points.reshape(-1, 3), (corner + [0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1]).reshape(-1, 3)


def inked(points):
    """A ring and a stripe, each one cell wide."""
    cells = (points[:, :2] * SIDE + 1e-3).astype(int)
    return (np.abs(np.hypot(*(cells - 35).T) - 12) < 0.6) | (cells[:, 0] == 9)


def color_at(parts, points):
    """The red level of a flat mesh, where each point must lie in exactly one triangle."""
    corners = np.vstack([part.positions[part.faces] for part in parts])
    levels = np.vstack([part.colors[part.faces, 0] for part in parts])
    weights = np.linalg.inv((corners + (0, 0, 1)).mT) @ (points + (0, 0, 1)).T
    inside = (weights > 0).all(axis=1)
    assert (inside.sum(axis=0) == 1).all()
    return np.einsum("mk,mkn,mn->n", levels, weights, inside)


@pytest.mark.parametrize("painted", ["faces", "vertices", "materials"])
def test_colour_borders_on_a_flat_face_stay_where_they_are(painted):
    points, faces = grid()
    dark = inked(points[faces].mean(axis=1))
    if painted == "faces":
        colors = np.repeat(np.where(dark, 0.1, 0.9), 9).reshape(-1, 3)
        parts = [Part.plain(points[faces.ravel()], np.arange(faces.size).reshape(-1, 3), colors)]
    elif painted == "vertices":
        parts = [Part.plain(points, faces, np.where(inked(points), 0.1, 0.9)[:, None] * np.ones(3))]
    else:
        parts = [
            Part.plain(points, faces[dark], [0.1] * 3, double_sided=True),
            Part.plain(points, faces[~dark], [1] * 3),
        ]
    light = simplify.simplified(parts)
    assert sum(len(part.faces) for part in light) <= BUDGET
    probes = np.random.default_rng(0).random((500, 3)) * (1, 1, 0)
    assert np.mean(np.abs(color_at(light, probes) - color_at(parts, probes)) > 0.1) < 0.005


def test_a_solid_stays_closed_and_true_although_every_face_has_its_own_colour():
    ball = trimesh.creation.icosphere(4, radius=0.5)
    colors = np.repeat(np.random.default_rng(0).random((len(ball.faces), 3)), 3, axis=0)
    faces = np.arange(ball.faces.size).reshape(-1, 3)
    (part,) = simplify.simplified([Part.plain(ball.triangles.reshape(-1, 3), faces, colors)])
    corners = part.positions[part.faces]
    assert len(corners) <= BUDGET
    assert face_normals(corners).sum(axis=0) == pytest.approx(0, abs=1e-4)
    assert (face_normals(corners) * corners[:, 0]).sum() / 6 == pytest.approx(ball.volume, rel=0.02)


def test_voxels_saved_as_whole_cubes_keep_exactly_their_outside():
    cube, centers = trimesh.creation.box(), np.argwhere(np.ones((7, 7, 7)))
    positions = (centers[:, None] + cube.vertices).reshape(-1, 3) / 7
    faces = (8 * np.arange(len(centers))[:, None, None] + cube.faces).reshape(-1, 3)
    (part,) = simplify.simplified([Part.plain(positions, faces, (1, 0, 0))])
    assert len(part.faces) == 6 * 7 * 7 * 2
    assert np.abs(part.positions - 3 / 7).max(axis=1) == pytest.approx(0.5)


def test_a_tangle_that_is_no_surface_is_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(UnusableModel, match="tangled"):
        simplify.simplified([Part.plain(rng.random((300, 3)), rng.integers(300, size=(20_000, 3)), (1, 1, 1))])
