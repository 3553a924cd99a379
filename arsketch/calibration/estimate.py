"""From views to a camera: drop outliers, choose the lens model, and measure how far to trust it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from arsketch.calibration.bundle import (
    ASPECT,
    FOCAL,
    K1,
    K2,
    K3,
    K4,
    P1,
    P2,
    PRIOR_SIGMA,
    WARP,
    Bundle,
    ReducedSystem,
    best_step,
)
from arsketch.calibration.views import BoardObservation, Size
from arsketch.geometry import Camera

TERM_NAMES = {K1: "k1", K2: "k2", P1: "p1", P2: "p2", K3: "k3", K4: "k4"}

_LENSES = [(), (K1,), (K1, K2), (K1, K2, K3), (K1, P1, P2), (K1, K2, P1, P2), (K1, K2, P1, P2, K3)]
_POLYNOMIAL = [(*lens, *pixels) for lens in _LENSES for pixels in ((), (ASPECT,))]
_RATIONAL = [(*terms, K4) for terms in _POLYNOMIAL if K2 in terms]
_WIDE_ANGLE_TANGENT = 0.85  # tangent of the angle off the axis beyond which a polynomial may not be enough
_FIXED_SIGMA = 1e-10  # a prior this narrow holds a term at zero
_TERM_PENALTY = 1.0  # a term must lower the left-out sum of squared deviations by this much
_SIGMAS_FOR_95 = 1.96
_MIN_MARGIN = 0.001  # errors that all the views share, such as the print's, do not show in their scatter
_POINT_SIGMAS = 4.5
_VIEW_SIGMAS = 4.0
_MIN_WAVY_ERROR = 3e-4  # of the diagonal: a smaller error is not worth explaining
_MIN_NOISE_PX = 0.02
_MEDIAN_OF_2D_NOISE = 1.1774  # of its length, in standard deviations
_RADII = np.linspace(0, 4, 200)
_POWERS = _RADII[:, None] ** np.array([0, 2, 4, 6])


@dataclass(frozen=True)
class Estimate:
    camera: Camera
    terms: tuple[str, ...]  # the distortion terms that were fitted
    focal_margin: float  # half the 95% interval, as a share of the focal length
    error_px: float  # root mean square, on the points that were kept
    left_out_px: float  # the same, with each view left out of the lens's fit in turn
    views: list[BoardObservation]  # those that were kept, with the points that were kept
    errors_px: list[np.ndarray]  # (n,) float for each of `views`
    normals: np.ndarray  # (views, 3) float: the way that each faces, in the camera's frame
    dropped_views: list[BoardObservation]
    dropped_points: int
    reaches_corners: bool  # False where the lens model folds back inside the picture
    wavy: bool  # the board is out of flat in a way that could not be modelled


def estimate(views: Sequence[BoardObservation], size: Size) -> Estimate:
    """Needs three views or more, each of points that are not all in one line."""
    bundle, models = Bundle(views, size), _POLYNOMIAL
    with np.errstate(all="ignore"):  # a trial step may overflow, and is then rejected
        bundle.optimize(_prior_sigma(bundle, (K1, K2)), tolerance=0.1 * bundle.valid.sum())
        reduced = _optimize_robustly(bundle, _prior_sigma(bundle, models[-1]))
        if _max_tangent(bundle, views) > _WIDE_ANGLE_TANGENT:
            bundle, reduced, models = _polynomial_or_rational(bundle)

        # The uncertainty is that of the fullest model: a term that is dropped is still not known to be zero.
        fullest, margin = bundle.state.shared[FOCAL], _focal_margin(bundle, reduced, _prior_sigma(bundle, models[-1]))
        flat = _flat_if_wavy(bundle, models[-1])
        bundle, reduced = flat or (bundle, reduced)
        terms = min(models, key=lambda terms: _cross_validation_cost(bundle, reduced, terms))
        prior_sigma = _prior_sigma(bundle, terms)
        bundle.move_to(bundle.stepped(reduced, best_step(reduced.costs.sum(axis=0), bundle.state.shared, prior_sigma)))
        reduced = bundle.optimize(prior_sigma)
        left_out = bundle.residuals_after(reduced, _steps_without_each(bundle, reduced, prior_sigma))

    kept = bundle.weights > 0
    used = np.flatnonzero(kept.any(axis=1)).tolist()
    errors = np.linalg.norm(bundle.residuals, axis=2)
    camera = bundle.camera(np.where(prior_sigma > _FIXED_SIGMA, bundle.state.shared, 0))
    return Estimate(
        camera,
        tuple(name for term, name in TERM_NAMES.items() if term in terms),
        margin + (float(abs(bundle.state.shared[FOCAL] - fullest)) if flat else 0),
        float(np.sqrt(np.square(errors[kept]).mean())),
        float(np.sqrt(2 * np.square(left_out[kept]).mean())),
        [_only(views[index], kept[index]) for index in used],
        [errors[index, kept[index]] for index in used],
        bundle.state.rotations[used, :, 2],
        [view for view, points in zip(views, kept, strict=True) if not points.any()],
        int((bundle.valid & ~kept)[used].sum()),
        not _folds(camera),
        flat is not None,
    )


def _only(view: BoardObservation, kept: np.ndarray) -> BoardObservation:
    kept = kept[: len(view.points)]
    return replace(view, points=view.points[kept], pixels=view.pixels[kept], motion=None)


def _prior_sigma(bundle: Bundle, terms: Sequence[int]) -> np.ndarray:
    prior_sigma = PRIOR_SIGMA.copy()
    if bundle.bend_sigma == _FIXED_SIGMA:
        prior_sigma[WARP] = _FIXED_SIGMA
    prior_sigma[[term for term in (ASPECT, *TERM_NAMES) if term not in terms]] = _FIXED_SIGMA
    return prior_sigma


def _optimize_robustly(bundle: Bundle, prior_sigma: np.ndarray) -> ReducedSystem:
    """Alternate between fitting and re-estimating the noise, outliers and bending, until those stop changing."""
    reduced = bundle.optimize(prior_sigma, tolerance=10)
    for _ in range(6):
        before, bend_before = bundle.weights, bundle.bend_sigma
        bundle.weights = _weights(bundle)
        kept = bundle.weights.any(axis=1)
        # MacKay's update: the bends' squared size, over the effective number of well-determined parameters.
        effective_count = 3 - reduced.own_covariance[kept, 6:, 6:].trace(axis1=1, axis2=2) / bend_before**2
        variance = np.square(bundle.state.bends[kept]).sum() / max(effective_count.sum(), 1e-3)
        bundle.bend_sigma = float(np.clip(np.sqrt(variance), 3e-4, 0.05))
        reduced = bundle.optimize(prior_sigma)
        changed = ~np.isclose(before, bundle.weights, rtol=0.25)
        if changed.mean() < 0.02 and bundle.bend_sigma < 1.3 * bend_before:
            break
    return reduced


def _weights(bundle: Bundle) -> np.ndarray:
    """(views, points) float. Blurred views count for less, and outliers for nothing."""
    errors = np.where(bundle.valid, np.nan_to_num(np.linalg.norm(bundle.residuals, axis=2), nan=1e9), np.inf)
    counts = bundle.valid.sum(axis=1)
    medians = np.sort(errors, axis=1)[np.arange(len(errors)), counts // 2]
    noise = np.maximum(medians / _MEDIAN_OF_2D_NOISE / np.sqrt(1 - 3.5 / counts), _MIN_NOISE_PX)
    usual = np.median(noise)
    sigmas = np.sqrt((noise**2 + usual**2) / 2)[:, None]
    harmless_px = 2e-4 * np.hypot(*bundle.size)
    kept = errors < np.maximum(_POINT_SIGMAS * sigmas, harmless_px)
    inlier_views = (noise < max(_VIEW_SIGMAS * usual, 2 * harmless_px)) & (kept.sum(axis=1) >= counts / 2)
    return (kept & inlier_views[:, None]) / sigmas


def _max_tangent(bundle: Bundle, views: Sequence[BoardObservation]) -> float:
    matrix = bundle.camera(bundle.state.shared).matrix
    pixels = np.concatenate([view.pixels for view in views])
    return np.linalg.norm(pixels - matrix[:2, 2], axis=1).max() / matrix[0, 0]


def _polynomial_or_rational(polynomial: Bundle) -> tuple[Bundle, ReducedSystem, list[tuple[int, ...]]]:
    # At zero, k4's derivative is nearly the same as k1's. Start from the same curve written with a real denominator.
    rational, shared, k4 = copy(polynomial), polynomial.state.shared.copy(), 0.4
    shared[[K1, K2, K3, K4]] += k4 * np.array([1, shared[K1], shared[K2], 1])
    rational.move_to(replace(polynomial.state, shared=shared))
    rational_fit = _optimize_robustly(rational, _prior_sigma(rational, _RATIONAL[-1]))
    polynomial.weights, polynomial.bend_sigma = rational.weights, rational.bend_sigma
    polynomial_fit = polynomial.optimize(_prior_sigma(polynomial, _POLYNOMIAL[-1]))
    # Fewer tools read eight terms, so they have to be clearly better.
    if _cross_validation_cost(rational, rational_fit, _RATIONAL[-1]) + 10 < _cross_validation_cost(
        polynomial, polynomial_fit, _POLYNOMIAL[-1]
    ):
        return rational, rational_fit, _RATIONAL
    return polynomial, polynomial_fit, _POLYNOMIAL


def _flat_if_wavy(bent: Bundle, terms: Sequence[int]) -> tuple[Bundle, ReducedSystem] | None:
    """A fit that takes the board for flat, where it is out of shape in a way that bending does not explain.

    The correction for bending is then itself in doubt, so it goes into the uncertainty and not into the answer.
    """
    kept = bent.weights > 0
    left = bent.residuals[kept]
    squares = np.vdot(left, left)
    neighbours_agree = np.vdot(left[1:], left[:-1]) > 0.25 * squares  # correlated residuals are not noise
    if np.sqrt(squares / len(left)) < _MIN_WAVY_ERROR * np.hypot(*bent.size) or not neighbours_agree:
        return None
    flat, shared = copy(bent), bent.state.shared.copy()
    flat.bend_sigma, shared[WARP] = _FIXED_SIGMA, 0
    flat.move_to(replace(bent.state, shared=shared, bends=np.zeros_like(bent.state.bends)))
    reduced = flat.optimize(_prior_sigma(flat, terms))
    return (flat, reduced) if np.square(flat.residuals[kept]).sum() < 2 * squares else None


def _steps_without_each(bundle: Bundle, reduced: ReducedSystem, prior_sigma: np.ndarray) -> np.ndarray:
    return best_step(reduced.costs.sum(axis=0) - reduced.costs, bundle.state.shared, prior_sigma)


def _cross_validation_cost(bundle: Bundle, reduced: ReducedSystem, terms: Sequence[int]) -> float:
    """How badly a model with these terms predicts each view from the others."""
    prior_sigma = _prior_sigma(bundle, terms)
    steps = _steps_without_each(bundle, reduced, prior_sigma)
    cost = float((steps[:, None] @ reduced.costs @ steps[..., None]).sum())
    folds = _folds(bundle.camera((bundle.state.shared + steps[:, :-1].mean(axis=0)) * (prior_sigma > _FIXED_SIGMA)))
    return cost * (1.05 if folds else 1) + _TERM_PENALTY * len(terms)


def _focal_margin(bundle: Bundle, reduced: ReducedSystem, prior_sigma: np.ndarray) -> float:
    """From the points' noise, or from how much the views disagree (the jackknife), whichever is more."""
    kept = bundle.weights.any(axis=1)
    count = int(kept.sum())
    information = reduced.costs.sum(axis=0)[:-1, :-1] + np.diag(prior_sigma**-2.0)
    from_noise = abs(np.linalg.inv(information)[FOCAL, FOCAL])
    from_views = (count - 1) * _steps_without_each(bundle, reduced, prior_sigma)[kept, FOCAL].var()
    return max(float(_SIGMAS_FOR_95 * np.sqrt(max(from_noise, from_views))), _MIN_MARGIN)


def _folds(camera: Camera) -> bool:
    """Whether some pixels near the corners get no ray at all."""
    k1, k2, _, _, k3, *rational = camera.distortion
    bent = _RADII * (_POWERS @ (1, k1, k2, k3)) / (_POWERS @ (1, *(rational or (0, 0, 0))))
    center, focal = camera.matrix[:2, 2], camera.matrix.diagonal()[:2]
    corner = np.hypot(*(np.maximum(center, camera.size - center) / focal))
    return bool(bent[np.argmax(np.append(bent[1:] <= bent[:-1], True))] < corner)
