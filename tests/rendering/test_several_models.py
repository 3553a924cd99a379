"""Several models in one frame: their motion, their depth, and their meshes."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pyrender
import pytest
import trimesh

from arsketch.animation import Animator, Placement
from arsketch.animation.rotations import rotation_about
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part
from arsketch.models.simplify import simplified
from arsketch.rendering import Renderer
from arsketch.rendering.mesh_cache import MeshCache

CAMERA = Camera.pinhole((400, 300), 330)
BLUE, GREEN, RED = range(3)  # a frame's channels


def bar(channel, alpha=1.0):
    """A model that is long along its x axis, in one pure colour."""
    box = trimesh.creation.box(bounds=[(-0.5, 0, -0.1), (0.5, 0.2, 0.1)])
    color, alpha_mode = (*np.eye(3)[2 - channel], alpha), "BLEND" if alpha < 1 else "OPAQUE"
    return Model(tuple(simplified([Part.plain(np.float32(box.vertices), box.faces, color, alpha_mode=alpha_mode)])))


def desk(spin_deg=0):
    return Sighting(
        Pose(cv2.Rodrigues(rotation_about("x", 125) @ rotation_about("z", spin_deg))[0], (0, 0, 400)), CAMERA
    )


def blank(level=0):
    return np.full((300, 400, 3), level, np.uint8)


def where(frame, channel):
    return frame[..., channel].astype(int) - np.delete(frame, channel, axis=2).max(axis=2) > 60


def rendered(posed, occluder=None, paper=0):
    Renderer().render(frame := blank(paper), posed, desk(), occluder)
    return frame


def posed_at(model, center_mm, turn_deg=0):
    return Animator(model, Placement(center_mm, (150, 150), 0, turn_deg)).pose(5, desk().pose)


@pytest.mark.parametrize("one_call", [True, False], ids=["render", "draw"])
def test_three_models_all_turn_with_the_paper_and_are_uploaded_once(one_call, monkeypatch):
    renderer, uploads, upload = Renderer(), [], pyrender.Primitive._add_to_context
    renderer.warm_up()
    monkeypatch.setattr(pyrender.Primitive, "_add_to_context", lambda self: uploads.append(upload(self)))
    models = [bar(channel) for channel in range(3)]
    placements = [Placement((x, 0), (70, 70), born) for born, x in enumerate((-100, 0, 100))]
    animators = list(map(Animator, models, placements))
    for time, spin_deg in enumerate(range(0, 71, 10), 5):
        frame, sighting = blank(), desk(spin_deg)
        if one_call:
            renderer.render(frame, [animator.pose(time, sighting.pose) for animator in animators], sighting)
        else:
            for model, placement in zip(models, placements, strict=True):
                renderer.draw(frame, model, placement, sighting, time)
    assert len(uploads) == 3
    for channel, (model, placement) in enumerate(zip(models, placements, strict=True)):
        # Each still lies on the sheet as it did when it was born.
        at_birth = Animator(model, placement).pose(5, desk().pose).sheet_from_model
        corners = CAMERA.project(trimesh.transform_points(model.points.T, at_birth), sighting.pose)
        found = cv2.boundingRect(where(frame, channel).astype(np.uint8))
        assert found == pytest.approx(cv2.boundingRect(np.float32(corners)), abs=3)


def test_crossed_models_each_hide_a_part_of_the_other_in_either_order():
    pair = [posed_at(bar(RED), (0, 0), 50), posed_at(bar(GREEN), (0, 0), -20)]
    pair[1].sheet_from_model[2, 3] -= 2  # so that their tops do not coincide
    both = where(rendered(pair[:1]), RED) & where(rendered(pair[1:]), GREEN)
    frame = rendered(pair)
    assert where(frame, RED)[both].mean() > 0.1 and where(frame, GREEN)[both].mean() > 0.1
    assert (rendered(pair[::-1]) == frame).all()


def test_a_model_shows_through_a_translucent_one_in_front():
    glass, behind = posed_at(bar(BLUE, alpha=0.4), (0, -20)), posed_at(bar(RED), (0, 20))
    both = cv2.erode(np.uint8(where(rendered([glass]), BLUE) & where(rendered([behind]), RED)), None) > 0
    blue, _, red = np.median(rendered([glass, behind])[both], axis=0)
    assert both.sum() > 200 and blue > 60 and red > 90


def test_a_model_out_of_view_changes_nothing_and_no_model_draws_nothing():
    seen = posed_at(bar(RED), (0, 0))
    assert (rendered([seen, posed_at(bar(GREEN), (5000, 0))]) == rendered([seen])).all()
    assert not rendered([]).any()


def test_an_occluder_hides_models_and_shadows():
    posed, hand = [posed_at(bar(RED), (0, 0))], np.zeros((300, 400), np.uint8)
    hand[:, 200:] = 255
    whole, hidden = rendered(posed, paper=200), rendered(posed, hand, paper=200)
    assert (whole[:, 200:] != 200).any() and (hidden[:, 200:] == 200).all()
    assert (hidden[:, :200] == whole[:, :200]).all()


def test_the_cache_deletes_the_least_recently_drawn_and_never_what_a_frame_needs():
    deleted = []
    models = {name: Model((), turn_deg=ord(name)) for name in "abcdefgh"}

    def upload(model):
        return SimpleNamespace(nbytes=10, delete=partial(deleted.append, chr(model.turn_deg)))

    cache = MeshCache(upload, max_bytes=30)
    for frame in ("ab", "c", "a", "d"):
        cache.meshes_for([models[name] for name in frame])
    assert deleted == ["b"]
    assert len(cache.meshes_for([models[name] for name in "efghh"])) == 5 and deleted == ["b", "c", "a", "d"]


def test_a_mesh_is_deleted_once_nobody_has_its_model():
    deleted, kept = [], bar(RED)
    cache = MeshCache(lambda model: SimpleNamespace(nbytes=10, delete=lambda: deleted.append(1)))
    cache.meshes_for([kept, bar(BLUE)])
    cache.meshes_for([])
    assert len(deleted) == 1


def test_a_model_that_cannot_be_uploaded_leaves_the_others_drawable():
    good = posed_at(bar(RED), (0, 0))
    broken = Model((replace(good.model.parts[0], colors=np.ones((1, 9))),))
    with pytest.raises((ValueError, IndexError)):
        rendered([good, replace(good, model=broken)])
    assert where(rendered([good]), RED).any()
