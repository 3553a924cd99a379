"""The fit and its verdict, on projected points with known truth."""

from dataclasses import replace

import numpy as np
import pytest

from arsketch.calibration.quality import assess
from arsketch.calibration.views import BoardObservation
from arsketch.geometry import Camera
from benchmarks.calibration_scenes import (
    CORNERS_MM,
    SIZE,
    pose_at,
    projected_views,
    random_camera,
    random_poses,
    register_error_px,
)


def focal_miss(verdict, truth):
    return abs(verdict.estimate.camera.matrix[0, 0] / truth.matrix[0, 0] - 1)


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.mark.parametrize("field_deg", [50, 70, 90, 110])
@pytest.mark.parametrize("bend_mm", [0, 2])
def test_the_lens_is_recovered_and_keeps_models_in_register(field_deg, bend_mm, rng):
    truth = random_camera(field_deg, rng)
    verdict = assess(projected_views(truth, random_poses(truth, 25, rng), rng, 0.15, bend_mm), SIZE)
    assert verdict.grade == "good" and focal_miss(verdict, truth) < 0.005
    assert verdict.estimate.camera.matrix[:2, 2] == pytest.approx(truth.matrix[:2, 2], abs=10)
    assert verdict.estimate.error_px < verdict.estimate.left_out_px == pytest.approx(0.15 * 2**0.5, rel=0.1)
    assert register_error_px(truth, verdict.estimate.camera) < 1


def test_the_truth_is_inside_the_stated_uncertainty_about_as_often_as_claimed(rng):
    ratios = []
    for _ in range(120):
        truth = random_camera(rng.uniform(50, 110), rng)
        verdict = assess(projected_views(truth, random_poses(truth, 10, rng), rng, 0.3, 1), SIZE)
        ratios.append(focal_miss(verdict, truth) / verdict.estimate.focal_margin)
    assert np.mean(np.less(ratios, 1)) > 0.9
    assert np.mean(np.less(ratios, 0.4)) < 0.85  # and it is not simply wide


def test_a_lens_that_is_nearly_a_fisheye_gets_the_rational_model(rng):
    truth = Camera(Camera.pinhole(SIZE, 600).matrix, SIZE, np.array([4 / 15, 0, 0, 0, 0, 0.6, 0, 0]))
    verdict = assess(projected_views(truth, random_poses(truth, 25, rng), rng, 0.1), SIZE)
    assert verdict.grade == "good" and "k4" in verdict.estimate.terms and focal_miss(verdict, truth) < 0.005
    assert register_error_px(truth, verdict.estimate.camera) < 1


def test_a_perfect_lens_is_seldom_given_distortion_terms(rng):
    truth = Camera.typical(SIZE)
    fits = [assess(projected_views(truth, random_poses(truth, 12, rng), rng), SIZE).estimate for _ in range(15)]
    plain = [fit for fit in fits if not fit.terms]
    assert len(plain) >= 9 and not any(fit.camera.distortion.any() for fit in plain)


def test_pixels_that_are_not_square_are_measured(rng):
    truth = Camera(np.array([[900, 0, 630], [0, 1200, 370], [0, 0, 1.0]]), SIZE)
    matrix = assess(projected_views(truth, random_poses(truth, 20, rng), rng), SIZE).estimate.camera.matrix
    assert matrix.diagonal() == pytest.approx(truth.matrix.diagonal(), rel=0.005)


def test_outlying_points_and_views_are_dropped(rng):
    truth = random_camera(70, rng)
    views = projected_views(truth, random_poses(truth, 20, rng), rng)
    for view in views[:5]:
        view.pixels[rng.choice(len(view.pixels), 2, replace=False)] += 8
    views[7] = replace(views[7], pixels=rng.permutation(views[7].pixels), name="scrambled")
    views[9] = replace(views[9], pixels=views[9].pixels + rng.normal(0, 3, views[9].pixels.shape), name="blurred")
    verdict = assess(views, SIZE)
    assert [view.name for view in verdict.estimate.dropped_views] == ["scrambled", "blurred"]
    assert verdict.estimate.dropped_points == 10
    assert verdict.grade == "good" and focal_miss(verdict, truth) < 0.005


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4])
def test_too_few_views_are_refused(count, rng):
    truth = random_camera(70, rng)
    verdict = assess(projected_views(truth, random_poses(truth, count, rng), rng), SIZE)
    assert verdict.grade == "refused" and f"Too few views: {count}." in verdict.text()


def test_repeats_of_one_view_are_refused_though_they_fit_well(rng):
    truth = random_camera(70, rng)
    verdict = assess(projected_views(truth, [pose_at(truth, (0.5, 0.5), 0.5, (30, 0))] * 30, rng), SIZE)
    assert verdict.grade == "refused" and "the 30 views come down to 1" in verdict.text()


@pytest.mark.parametrize("tilt_deg", [0, 30])
@pytest.mark.parametrize("seed", range(5))
def test_a_board_that_only_slides_about_is_refused(tilt_deg, seed):
    rng = np.random.default_rng(seed)
    truth = random_camera(70, rng)
    facing = pose_at(truth, (0.5, 0.5), 0.4, (tilt_deg, 0))
    poses = [replace(facing, tvec=facing.tvec + rng.uniform(-1, 1, 3) * (200, 90, 60)) for _ in range(20)]
    verdict = assess(projected_views(truth, poses, rng), SIZE)
    assert verdict.grade == "refused" and "tilted by about 30°" in verdict.text()


def test_views_of_one_part_of_the_picture_are_not_good(rng):
    truth = random_camera(70, rng)
    poses = [pose_at(truth, rng.uniform(0.25, 0.4, 2), 0.35, rng.uniform(-35, 35, 2)) for _ in range(20)]
    verdict = assess(projected_views(truth, poses, rng), SIZE)
    assert verdict.grade != "good" and "top right corner" in verdict.text()


@pytest.mark.parametrize("seed", range(5))
def test_two_cameras_do_not_pass_for_one(seed):
    rng = np.random.default_rng(seed)
    cameras = [random_camera(field_deg, rng) for field_deg in (60, 80)]
    views = [view for truth in cameras for view in projected_views(truth, random_poses(truth, 10, rng), rng)]
    assert assess(views, SIZE).grade != "good"


def test_a_wavy_board_is_named_and_widens_the_uncertainty(rng):
    truth = random_camera(70, rng)
    wavy = np.c_[CORNERS_MM, 1.2 * np.sin(CORNERS_MM[:, 0] / 22)]
    verdict = assess(
        [BoardObservation(CORNERS_MM, truth.project(wavy, pose)) for pose in random_poses(truth, 20, rng)], SIZE
    )
    assert verdict.grade != "good" and "not flat" in verdict.text()
    assert focal_miss(verdict, truth) < verdict.estimate.focal_margin


@pytest.mark.parametrize("seed", range(4))
def test_nonsense_is_refused(seed):
    rng = np.random.default_rng(seed)
    verdict = assess([BoardObservation(CORNERS_MM, rng.uniform(0, 720, (54, 2))) for _ in range(8)], SIZE)
    assert verdict.grade == "refused" and verdict.problems
