import cv2
import numpy as np
import pytest

from arsketch.drawing import Drawing
from arsketch.labels import LABELS, label_key
from arsketch.models import inflate
from arsketch.models.inflation import category_hint
from arsketch.models.inflation.categories import _PLANS
from arsketch.models.rigging.skinning import skinned
from arsketch.recognition import Guess

BLACK = (20, 20, 20)


def drawn(lines=(), ellipses=()):
    page = np.full((400, 400, 3), 255, np.uint8)
    cv2.polylines(page, [np.int32(line) for line in lines], False, BLACK, 3)
    for x, y, width, height in ellipses:
        cv2.ellipse(page, (x, y), (width, height), 0, 0, 360, BLACK, 3)
    return page


PERSON = drawn(
    [[(200, 110), (200, 250), (150, 380)], [(200, 250), (250, 380)], [(100, 200), (200, 150), (300, 200)]],
    [(200, 65, 45, 45)],
)
GIRL = drawn(
    [
        [(200, 120), (130, 290), (270, 290), (200, 120)],
        *([(x, 290), (x, 380)] for x in (175, 225)),
        *([(200 + 20 * side, 170), (200 + 110 * side, 150)] for side in (-1, 1)),
        *([(200 + 45 * side, 50), (200 + 150 * side, 70)] for side in (-1, 1)),  # pigtails, longer than the arms
    ],
    [(200, 70, 50, 50)],
)
DOG = drawn(
    [*([(x, 228), (x, 320)] for x in (110, 150, 210, 250)), [(72, 190), (20, 130)]],
    [(180, 200, 110, 42), (315, 150, 48, 44), (325, 140, 4, 4)],
)
FISH = drawn([[(280, 200), (370, 140), (370, 260), (280, 200)]], [(160, 200, 120, 70), (90, 185, 5, 5)])
BUTTERFLY = drawn(ellipses=[(200, 200, 14, 100), (105, 170, 85, 80), (295, 170, 85, 80)])
BLOB = drawn(ellipses=[(200, 200, 120, 100)])


def toy(page, category=None):
    return inflate(Drawing(None, page, page.min(axis=2) < 200, 1, (0, 0), (1, 1), None), 0, category)


def played(model, name, count=20):
    """(count, n, 3) vertices through the clip."""
    clip, (part,) = model.rig.clips[name], model.parts
    poses = np.array([clip.pose(time) for time in np.arange(count) / count * clip.duration_s])
    return np.array(
        [skinned(part.positions, part.joints, part.weights, one) for one in model.rig.skeleton.joint_matrices(poses)]
    )


def pivots(model, kind, joint):
    skeleton = model.rig.skeleton
    found = skeleton.pivots[[name.startswith(kind) and name.endswith(f"_{joint}") for name in skeleton.names]]
    return found[found[:, 0].argsort()]


@pytest.mark.parametrize("category", [None, "person", "cat", "my uncle"])
def test_a_stick_figure_has_its_joints_where_they_were_drawn(category):
    model = toy(PERSON, category)
    assert (model.locomotion, model.rig.forward) == ("walk", (0, 0, 1))
    assert pivots(model, "leg", 0)[:, :2] == pytest.approx(np.array([(0, 0.35)] * 2), abs=0.05)
    assert pivots(model, "arm", 0)[:, :2] == pytest.approx(np.array([(0, 0.64)] * 2), abs=0.04)
    assert pivots(model, "arm", 1)[:, 0] == pytest.approx([-0.14, 0.14], abs=0.03)


def test_a_girl_waves_an_arm_and_not_a_pigtail_and_her_legs_start_at_the_hem():
    model = toy(GIRL, "person")
    assert pivots(model, "arm", 0)[:, 1] == pytest.approx([0.6, 0.6], abs=0.04)
    assert pivots(model, "leg", 0)[:, 1] == pytest.approx([0.25, 0.25], abs=0.04)
    highest_wave = model.parts[0].positions[np.ptp(played(model, "idle", 60)[..., 1], axis=0).argmax()]
    assert abs(highest_wave[0]) > 0.25 and highest_wave[1] == pytest.approx(0.64, abs=0.05)


@pytest.mark.parametrize(("half_width", "locomotion"), [(32, "walk"), (110, "hop")], ids=["trousers", "skirt"])
def test_a_line_parts_two_legs_but_not_a_skirt(half_width, locomotion):
    left, right = 200 - half_width, 200 + half_width
    outline = [(168, 120), (168, 240), (left, 260), (left, 380), (right, 380), (right, 260), (232, 240), (232, 120)]
    page = drawn([[*outline, outline[0]], [(200, 270), (200, 380)]], [(200, 70, 50, 50)])
    assert toy(page, "person").locomotion == locomotion


def test_a_tall_hat_is_neither_the_head_nor_an_arm():
    hat = [(170, 150), (200, 5), (230, 150)]
    limbs = [[(200, 230), (200, 320), (170, 390)], [(200, 320), (230, 390)], [(200, 270), (260, 290)]]
    model = toy(drawn([hat, *limbs], [(200, 185, 45, 45)]), "person")
    assert pivots(model, "arm", 0)[:, 1] == pytest.approx([0.31], abs=0.05)
    assert pivots(model, "head", 0)[:, 1] == pytest.approx([0.42], abs=0.05)


@pytest.mark.parametrize("category", [None, "dog"])
@pytest.mark.parametrize("facing", [1, -1])
def test_an_animal_trots_head_first(category, facing):
    model = toy(DOG[:, ::facing].copy(), category)
    assert (model.locomotion, model.rig.forward) == ("walk", (facing, 0, 0))
    assert len(pivots(model, "leg", 0)) == 4
    assert facing * pivots(model, "tail", 0)[0, 0] < -0.25


@pytest.mark.parametrize("page", [PERSON, GIRL, DOG], ids=["person", "girl", "dog"])
def test_feet_step_in_turn_and_do_not_slide(page):
    model = toy(page)
    soles = played(model, "move", 30)[:, model.parts[0].positions[:, 1] < 0.008]
    down = soles[..., 1] < 0.0085
    assert down.any(axis=1).all() and not down.all(axis=0).any()
    step = model.rig.speed * model.rig.clips["move"].duration_s / 30
    slip = np.linalg.norm(np.diff(soles, axis=0) + step * np.array(model.rig.forward), axis=2)[down[1:] & down[:-1]]
    assert np.percentile(slip, 90) < 0.1 * step


@pytest.mark.parametrize("facing", [1, -1])
def test_a_fish_beats_its_tail(facing):
    model = toy(FISH[:, ::-facing].copy(), "fish")
    assert (model.locomotion, model.rig.forward) == ("swim", (facing, 0, 0))
    sweep, ahead = np.ptp(played(model, "move")[..., 2], axis=0), facing * model.parts[0].positions[:, 0]
    assert sweep[ahead < -0.45].min() > 3 * sweep[ahead > 0.3].max()


def test_a_butterfly_flaps_both_wings():
    model = toy(BUTTERFLY, "butterfly")
    sweep, x = np.ptp(played(model, "move")[..., 2], axis=0), model.parts[0].positions[:, 0]
    assert model.locomotion == "fly"
    assert sweep[np.abs(x) > 0.45].min() > 0.3 and sweep[np.abs(x) < 0.02].max() < 0.1


def test_without_legs_a_creature_hops_and_a_thing_stays():
    assert [toy(BLOB, name).locomotion for name in (None, "person", "dog", "house")] == ["hop", "hop", "hop", "none"]
    assert toy(PERSON, "ice-cream-cone").locomotion == "walk"


@pytest.mark.parametrize(
    ("guesses", "sure", "hint"),
    [
        ({"house": 0.7, "dog": 0.3}, True, "house"),
        ({"cactus": 0.3, "camel": 0.1}, False, None),
        ({"house": 0.05, "door": 0.03}, False, None),
        ({"tree": 0.15, "mushroom": 0.1, "dog": 0.01}, False, "tree"),
        ({"fish": 0.1}, False, "fish"),
    ],
)
def test_only_a_sure_guess_or_several_that_agree_keep_a_drawing_still(guesses, sure, hint):
    assert category_hint([Guess(*one) for one in guesses.items()], sure) == hint


def test_every_creature_is_a_category():
    assert set(_PLANS) == set(map(label_key, LABELS))


@pytest.mark.parametrize("category", [None, "person", "dog", "duck", "seagull", "bee", "fish", "octopus", "sun"])
def test_no_scribble_tears(category):
    rng = np.random.default_rng(list(str(category).encode()))
    for page in (drawn(rng.uniform(20, 380, (3, 4, 2))), np.minimum(GIRL, drawn(rng.uniform(20, 380, (1, 3, 2))))):
        model = toy(page, category)
        (part,) = model.parts
        starts, ends = part.faces[:, :2].T
        at_rest = np.linalg.norm(part.positions[starts] - part.positions[ends], axis=1)
        for name in model.rig.clips:
            posed = played(model, name, 6)
            assert (np.linalg.norm(posed[:, starts] - posed[:, ends], axis=2) < 2 * at_rest + 0.03).all()
