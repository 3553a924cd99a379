"""Each thing keeps to its habitat, in view, and out of the others' way."""

import itertools
import math

import numpy as np
import pytest

from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage import habitats
from arsketch.frontends.world.stage.camera import FRAME_HEIGHT, Shot, SlowCamera
from arsketch.frontends.world.stage.habitats import Habitat, habitat_of
from arsketch.frontends.world.stage.population import WATERLINE
from arsketch.labels import LABELS, label_key
from arsketch.models.rigging.skinning import skinned
from tests.frontends.world.stage_fixtures import Stage

MIXED = ["person", "dog", "house", "fish", "car (sedan)", "sailboat", "airplane", "sun", "cup", "person"]


def test_the_tables_name_only_real_categories():
    assert {*habitats._HABITAT_OF, *habitats._SIZE_OF} <= set(map(label_key, LABELS))


@pytest.mark.parametrize(
    ("label", "locomotion", "habitat"),
    [
        ("whale", "swim", Habitat.WATER),
        ("car (sedan)", "none", Habitat.ROAD),
        ("tree", "walk", Habitat.PLOT),
        ("cup", "none", Habitat.GARDEN),
        ("cup", "walk", Habitat.MEADOW),
        ("my own monster", "hop", Habitat.MEADOW),
        (None, "swim", Habitat.WATER),
        (None, "fly", Habitat.AIR),
    ],
)
def test_a_thing_lives_where_its_name_or_else_its_body_suggests(label, locomotion, habitat):
    assert habitat_of(label, locomotion) is habitat


def radius(actor):
    return actor.side * actor.model.extent[0] / 2


@pytest.mark.parametrize(
    "labels",
    [MIXED[:4], MIXED * 4, ["dog", "person"] * 20, ["fish"] * 40, ["bus"] * 40, ["sun", "airplane"] * 20],
    ids=["few", "mixed", "walkers", "fish", "buses", "sky"],
)
def test_all_keep_to_their_habitats_in_view_and_apart(labels):
    stage = Stage(labels).run(8)
    starts, reach = {one: (one.x, one.z) for one in stage.actors.values()}, {}
    for _ in range(40):
        stage.run(1)
        top = stage.director.population.top
        for one in stage.actors.values():
            reach[one] = max(reach.get(one, 0), math.dist(starts[one], (one.x, one.z)))
            column, row, size = one.framing()
            assert 20 < column < 1260
            assert top + 15 < row < top + FRAME_HEIGHT - 15
            assert size > 30
            if one.habitat is Habitat.WATER:
                assert row > WATERLINE + 10
            elif one.habitat is Habitat.SURFACE:
                assert geo.shore_z(one.x) < one.z < 0
            elif one.habitat is Habitat.ROAD:
                assert abs(one.z - geo.road_z(one.x)) < geo.ROAD_WIDTH / 2
            elif one.habitat in (Habitat.SKY, Habitat.AIR):
                assert row < 330
            else:
                assert one.z < geo.shore_z(one.x)
                assert abs(one.z - geo.road_z(one.x)) > geo.ROAD_WIDTH / 2
        on_land = [
            one for one in stage.actors.values() if one.habitat in (Habitat.MEADOW, Habitat.PLOT, Habitat.GARDEN)
        ]
        for one, other in itertools.combinations(on_land, 2):
            assert math.dist((one.x, one.z), (other.x, other.z)) > 0.95 * (radius(one) + radius(other))
    travellers = [one for one in reach if one.habitat not in (Habitat.PLOT, Habitat.GARDEN, Habitat.SKY)]
    assert np.mean([reach[one] > 1.5 for one in travellers]) > 0.85
    assert all(reach[one] == 0 for one in reach if one.habitat in (Habitat.PLOT, Habitat.GARDEN))


@pytest.mark.parametrize("label", ["person", "dog"])
def test_a_walker_shows_its_picture_and_its_feet_do_not_slide(label):
    stage, shot = Stage([label]).run(1), Shot(0, 0, 1, geo.PANORAMA)
    (actor,) = stage.actors.values()
    soles = np.flatnonzero(actor.model.points[1] < 0.02)
    rest, (joints, weights) = actor.model.points.T[soles], actor.model.skin
    slides, strides, earlier = [], [], None
    for time in stage.steps(25, 1 / 30):
        if not actor.speed or actor.is_reacting(time):
            earlier = None
            continue
        assert abs(math.cos(math.radians(actor.yaw_deg))) > 0.4
        posed, at = actor.pose(time), actor.billboard(shot, time)
        feet = skinned(rest, joints[soles], weights[soles], posed.joint_matrices) @ posed.sheet_from_model[:2, :3].T
        body = np.array(at[:2])
        pixels = body + at.scale * feet * (1, -1)
        if earlier:
            slides.append(np.linalg.norm(pixels - earlier[0], axis=1).min())
            strides.append(np.linalg.norm(body - earlier[1]))
        earlier = pixels, body
    assert len(slides) > 100
    assert np.median(slides) < 0.2 * np.median(strides)


def test_three_things_are_much_larger_than_forty():
    def height(count):
        return np.median([one.framing()[2] for one in Stage(["person"] * count).run(6).actors.values()])

    assert height(3) > 180
    assert 70 < height(40) < 110


@pytest.mark.parametrize("size", [(1280, 720), (640, 480), (720, 1280), (2560, 1080)])
def test_the_camera_glides_within_the_panorama_and_frames_its_subject(size):
    camera, subject = SlowCamera(), (1200.0, 880.0, 60.0)
    shots = [camera.shot(n / 30, 1 / 30, size, 100, subject if 30 < n < 150 else None) for n in range(300)]
    for shot in shots:
        assert -1e-6 <= shot.left <= geo.PANORAMA[0] - size[0] / shot.zoom + 1e-6
        assert shot.top + size[1] / shot.zoom <= geo.PANORAMA[1] + 1e-6
    assert np.abs(np.diff(np.log([shot.zoom for shot in shots]))).max() < 0.1
    assert shots[149].zoom > 2.5 * shots[0].zoom
    assert (np.array(shots[149].pixels(*subject[:2])) / size < 0.85).all()
