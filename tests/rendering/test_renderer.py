"""The overlay against OpenCV's own projection of the same points."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import trimesh

from arsketch.animation import Animator, Placement
from arsketch.animation.rotations import rotation_about
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part
from arsketch.models.simplify import simplified
from arsketch.rendering import Renderer, contact_sheet, portrait
from arsketch.rendering.lens import Lens
from arsketch.rendering.thumbnails import BACKGROUND

BOX = trimesh.creation.box(bounds=[(-0.5, 0, -0.3), (0.5, 0.8, 0.3)])
RED_BOX = Model(tuple(simplified([Part.plain(np.float32(BOX.vertices), BOX.faces, (1, 0, 0))])))
PLACE = Placement((10, -5), (90, 70), born=0)
PINHOLE = Camera.pinhole((640, 480), 520)
WIDE = Camera(
    np.array([[380, 0, 310], [0, 372, 251], [0, 0, 1.0]]), (640, 480), np.array([-0.3, 0.1, 0.004, -0.003, -0.012])
)
RATIONAL = replace(WIDE, distortion=np.array([0.5, 0.05, 0.002, 0.003, 0, 0.85, 0.15, 0.01, 0.004, 0, -0.003, 0]))


def pose(tilt_deg, at=(0, 0, 400)):
    return Pose(cv2.Rodrigues(rotation_about("x", 180 - tilt_deg))[0], at)


def drawn(sighting, model=RED_BOX, placement=PLACE, time=5.0, paper=0):
    frame = np.full((*sighting.camera.size[::-1], 3), paper, np.uint8)
    Renderer().draw(frame, model, placement, sighting, time)
    return frame


def coverage(sighting, **options):
    """Of a red model, on black paper where its shadow does not show."""
    on_black = drawn(sighting, **options)[..., 2].astype(float)
    return np.clip(on_black / np.maximum(cv2.dilate(on_black, np.ones((5, 5))), 60), 0, 1)


def true_silhouette(sighting):
    sheet_from_model = Animator(RED_BOX, PLACE).pose(5.0, sighting.pose).sheet_from_model
    fine = BOX.subdivide().subdivide().subdivide()
    pixels = sighting.camera.project(trimesh.transform_points(fine.vertices, sheet_from_model), sighting.pose)
    large = np.zeros(np.multiply(sighting.camera.size[::-1], 6), np.uint8)
    for triangle in ((pixels + 0.5) * 6 - 0.5)[fine.faces].round().astype(np.int32):
        cv2.fillConvexPoly(large, triangle, 255)
    return cv2.resize(large, sighting.camera.size, interpolation=cv2.INTER_AREA) / 255


def centroid(weights):
    moments = cv2.moments(weights.astype(np.float32))
    return np.array([moments["m10"], moments["m01"]]) / moments["m00"]


@pytest.mark.parametrize(
    "sighting",
    [
        Sighting(pose(50), PINHOLE),
        Sighting(pose(0), PINHOLE),
        Sighting(pose(55, (240, 20, 400)), PINHOLE),  # cut by the picture's edge
        Sighting(pose(50, (270, 190, 380)), WIDE),
        Sighting(pose(40, (-330, -110, 380)), WIDE),
        Sighting(pose(50, (-290, 190, 380)), RATIONAL),
    ],
)
def test_the_model_is_in_register(sighting):
    found, truth = coverage(sighting), true_silhouette(sighting)
    assert truth.sum() > 2000
    assert np.linalg.norm(centroid(found) - centroid(truth)) < 0.3
    assert not cv2.erode((np.abs(found - truth) > 0.5).astype(np.uint8), np.ones((2, 2))).any()


@pytest.mark.parametrize("camera", [PINHOLE, WIDE, RATIONAL])
def test_the_lens_projects_as_opencv_does_and_boxes_a_bent_rectangle(camera):
    lens, points = Lens(camera), np.array([(x, y, 1) for x in np.linspace(-0.3, 0.35, 9) for y in (-0.2, -0.1, 0.25)])
    pixels = camera.project(points, Pose(np.zeros(3), np.zeros(3)))
    assert np.array([lens.pixel(x, y) for x, y, _ in points]) == pytest.approx(pixels)
    assert lens.box_of_rectangle((-0.3, -0.2), (0.35, 0.25)) == pytest.approx(lens.box(pixels.tolist()), abs=1)


def test_a_mirrored_frame_gets_the_mirror_image():
    sighting = Sighting(pose(45, (120, 40, 400)), WIDE)
    mirrored = drawn(replace(sighting, mirrored=True), paper=200)
    assert np.abs(mirrored[:, ::-1].astype(int) - drawn(sighting, paper=200)).max() <= 2


def test_edges_are_smooth_and_have_no_dark_fringe():
    frame = drawn(Sighting(pose(50), PINHOLE), paper=255)
    green = frame[..., 1].astype(int)
    top_edge = np.argmax(green < 100, axis=0)[(green < 100).any(axis=0)]
    assert len(top_edge) > 80
    assert np.abs(np.diff(green, axis=0)).max() < 200  # the full step is about 240
    assert frame[..., 2][green > 60].min() > 120


def test_the_shadow_is_soft_and_beside_the_model():
    sighting = Sighting(pose(50), PINHOLE)
    paper = drawn(sighting, paper=220)[..., 1].astype(int)
    clear = cv2.dilate(true_silhouette(sighting), np.ones((7, 7))) == 0
    shaded = clear & (paper < 205)
    assert shaded.sum() > 500
    assert np.linalg.norm(centroid(shaded) - centroid(~clear)) < 80
    assert np.abs(np.diff(paper, axis=1))[clear[:, 1:] & clear[:, :-1]].max() <= 8
    assert (paper[:, :150] == 220).all()


@pytest.mark.parametrize("at", [(0, 0, -400), (2000, 0, 400), (900, 0, 400)])
@pytest.mark.parametrize("camera", [PINHOLE, WIDE, replace(WIDE, distortion=np.array([-0.1, 0, 0, 0, 0]))])
def test_a_model_out_of_view_leaves_the_frame_alone(at, camera):
    assert (drawn(Sighting(pose(50, at), camera), paper=99) == 99).all()


def test_a_model_that_reaches_behind_the_camera_is_cut():
    frame = drawn(Sighting(pose(60, (130, 60, 60)), PINHOLE), placement=replace(PLACE, zoom=3))
    assert 0.02 < np.mean(frame[..., 2] > 60) < 0.9


def test_pictures_do_not_depend_on_what_was_drawn_before():
    sighting = Sighting(pose(50), PINHOLE)
    first = drawn(sighting)
    drawn(sighting, placement=replace(PLACE, zoom=4))
    portrait(Model((replace(RED_BOX.parts[0], alpha_mode="BLEND"),)), 64)
    assert np.abs(drawn(sighting).astype(int) - first).max() <= 1


def panel(**material):
    corners = np.float32([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0)])
    uv = np.float32([(0, 1), (1, 1), (1, 0), (0, 0)])
    return Model(
        tuple(simplified([Part.plain(corners, np.array([(0, 1, 2), (0, 2, 3)]), (1, 1, 1), uv=uv, **material)]))
    )


@pytest.mark.parametrize(
    ("alpha_mode", "green_left"), [("OPAQUE", (0, 40)), ("BLEND", (130, 175)), ("MASK", (230, 240))]
)
def test_a_texture_is_upright_and_as_clear_as_its_material_says(alpha_mode, green_left):
    quarters = np.uint8([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 0, 0, 90)]])
    picture = portrait(panel(texture=quarters.repeat(16, 0).repeat(16, 1), alpha_mode=alpha_mode), 100)
    assert [picture[y, x].argmax() for y, x in [(28, 33), (28, 67), (65, 33)]] == [2, 1, 0]
    assert green_left[0] <= picture[65, 67, 1] <= green_left[1]


def test_only_a_double_sided_part_shows_from_behind():
    assert (portrait(replace(panel(), turn_deg=180), 64)[28, 32] == BACKGROUND).all()
    front, back = (portrait(replace(panel(double_sided=True), turn_deg=turn), 64)[28, 32] for turn in (-30, 150))
    assert np.abs(front.astype(int) - back).max() <= 2
    assert (front != BACKGROUND).any()


def test_a_portrait_holds_the_whole_model_in_rich_colour():
    picture = portrait(RED_BOX, 128)
    red = picture[..., 2].astype(int) - picture[..., 1] > 100
    x, y, width, height = cv2.boundingRect(red.astype(np.uint8))
    assert 0.82 < max(width, height) / 128 < 0.9
    assert min(x, y, 128 - x - width, 128 - y - height) >= 4
    assert (picture[[0, -1]] == BACKGROUND).all()
    blue, green, red = np.median(picture[red], axis=0)
    assert red > 190 and max(blue, green) < 40


def test_a_contact_sheet_has_each_picture_and_its_name():
    sheet = contact_sheet({f"name {level}": np.full((50, 50, 3), level, np.uint8) for level in range(5)}, 70)
    assert [sheet[35 + 80 * (index // 3), 35 + 70 * (index % 3), 0] for index in range(5)] == [0, 1, 2, 3, 4]
    assert sheet[71:80, :70].min() < 200
