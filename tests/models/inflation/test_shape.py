import cv2
import numpy as np
import pytest
import trimesh

from arsketch.drawing import Drawing
from arsketch.models import inflate

BLACK, ORANGE = (20, 20, 20), (240, 140, 30)


def blank():
    return np.full((360, 480, 3), 255, np.uint8)


def inflated(page, **options):
    (part,) = inflate(Drawing(None, page, page.min(axis=2) < 235, 1, (0, 0), (1, 1), None), **options).parts
    mesh = trimesh.Trimesh(part.positions, part.faces, process=False)
    assert np.isfinite(part.positions).all() and mesh.volume > 0
    # Closed: every edge is walked once in each direction.
    assert sorted(map(tuple, mesh.edges)) == sorted(map(tuple, mesh.edges[:, ::-1]))
    return part, mesh


def color_near(part, point):
    u, v = part.uv[np.linalg.norm(part.positions - point, axis=1).argmin()] * part.texture.shape[1::-1]
    return part.texture[int(v), int(u), :3]


@pytest.mark.parametrize("gap_deg", [0, 10, 45, 70])
def test_a_circle_becomes_a_cushion_even_with_a_gap(gap_deg):
    part, mesh = inflated(cv2.ellipse(blank(), (240, 180), (130, 130), 0, gap_deg, 360, BLACK, 3))
    assert mesh.euler_number == 2
    assert 0.55 < mesh.extents[2] < 0.75
    assert mesh.volume > 0.9 * mesh.convex_hull.volume
    assert np.mean(np.sum(part.normals * mesh.vertex_normals, axis=1)) > 0.97


def test_a_doughnut_has_a_hole_and_a_face_has_none():
    doughnut, face = (cv2.circle(blank(), (240, 180), 140, BLACK, 3) for _ in range(2))
    cv2.circle(doughnut, (240, 180), 50, BLACK, 3)
    for center, radius in (((190, 130), 26), ((290, 130), 26), ((240, 240), 40)):
        cv2.circle(face, center, radius, BLACK, 3)
    assert inflated(doughnut)[1].euler_number == 0
    assert inflated(face)[1].euler_number == 2


def test_stick_limbs_are_rods_with_no_webbing():
    page = cv2.circle(blank(), (240, 70), 40, BLACK, 3)
    for line in ([(240, 110), (240, 230), (180, 340)], [(240, 230), (300, 340)], [(160, 150), (320, 150)]):
        cv2.polylines(page, [np.int32(line)], False, BLACK, 3)
    part, mesh = inflated(page)
    shins = part.positions[part.positions[:, 1] < 0.15]
    assert mesh.euler_number == 2
    assert np.abs(shins[:, 0]).min() > 0.07
    assert 0.025 < np.ptp(shins[:, 2]) < 0.06
    assert color_near(part, shins[0]).max() < 90


def test_separate_pieces_keep_their_places_and_colours():
    page = cv2.circle(blank(), (120, 90), 60, ORANGE, cv2.FILLED)
    cv2.circle(page, (120, 90), 60, BLACK, 3)
    cv2.circle(page, (340, 260), 70, (40, 90, 220), cv2.FILLED)
    part, mesh = inflated(page)
    assert mesh.body_count == 2
    for point in ((-0.32, 0.67, 1), (-0.32, 0.67, -1), (-0.5, 0.67, 0)):  # front, back and side
        assert color_near(part, point) == pytest.approx(ORANGE, abs=30)
    assert color_near(part, (0.3, 0.2, 1)).argmax() == 2
    assert color_near(inflated(page, quarter_turns=2)[0], (0.32, 0.18, 1)) == pytest.approx(ORANGE, abs=30)


def test_whiskers_stay_apart_and_loose_hair_is_attached():
    page = cv2.circle(blank(), (240, 200), 100, BLACK, 2)
    for y in (170, 200, 230):
        cv2.line(page, (330, 200 + (y - 200) // 2), (440, y), (190, 190, 190), 1)
    cv2.line(page, (240, 90), (250, 40), BLACK, 2)
    cv2.circle(page, (60, 330), 1, BLACK, cv2.FILLED)  # dirt
    part, mesh = inflated(page)
    assert (mesh.body_count, mesh.euler_number) == (1, 2)
    tips = part.positions[part.positions[:, 0] > 0.45]
    assert np.count_nonzero(np.diff(np.sort(tips[:, 1])) > 0.03) == 2
    assert color_near(part, tips[0]).max() < 200


def test_an_arm_beside_the_body_has_no_webbing():
    page = cv2.rectangle(blank(), (180, 20), (300, 340), ORANGE, cv2.FILLED)
    cv2.polylines(page, [np.int32([(300, 60), (350, 150), (320, 260)])], False, BLACK, 3)
    x, y, _ = inflated(page)[0].positions.T
    assert not np.any((np.abs(x - 0.17) < 0.02) & (np.abs(y - 0.55) < 0.05))


def test_pale_hatching_is_one_colored_solid():
    page = blank()
    for x in range(100, 380, 14):
        cv2.line(page, (x, 60), (x + 10, 300), (255, 235, 180), 3)
    part, mesh = inflated(page)
    assert (mesh.body_count, mesh.euler_number) == (1, 2)
    assert mesh.extents[2] > 0.5
    assert all(color_near(part, point)[2] < 170 for point in part.positions[np.abs(part.positions[:, 2]) > 0.15])


def test_an_open_sleeve_is_filled():
    page = cv2.polylines(blank(), [np.int32([(40, 130), (440, 130), (440, 230), (40, 230)])], False, BLACK, 3)
    assert inflated(page)[1].extents[2] > 0.2


@pytest.mark.parametrize(
    "box", [np.s_[99:100, 99:100], np.s_[99:100, :], np.s_[:, 7:9], np.s_[:, :], np.s_[::40, ::40]]
)
def test_the_least_and_the_most_ink(box):
    page = blank()
    page[box] = BLACK
    assert inflated(page)[1].extents.max() == pytest.approx(1)


@pytest.mark.parametrize("seed", range(8))
def test_any_scribble_is_a_closed_solid_that_is_quick_to_draw(seed):
    rng, page = np.random.default_rng(seed), blank()
    for _ in range(2**seed):
        stroke = rng.uniform(0, (480, 360)) + np.cumsum(rng.normal(0, 90 / (seed + 1), (6, 2)), axis=0)
        cv2.polylines(page, [stroke.astype(np.int32)], False, rng.integers(0, 190, 3).tolist(), rng.integers(1, 6))
    assert len(inflated(page)[1].faces) <= 12_000
