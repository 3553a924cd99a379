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
    USUAL_SPREAD,
    WARP,
    Bundle,
    Reduced,
    best_step,
)
from arsketch.calibration.views import Size, View
from arsketch.geometry import Camera

TERM_NAMES = {K1: "k1", K2: "k2", P1: "p1", P2: "p2", K3: "k3", K4: "k4"}

_LENSES = [(), (K1,), (K1, K2), (K1, K2, K3), (K1, P1, P2), (K1, K2, P1, P2), (K1, K2, P1, P2, K3)]
_PLAIN = [(*lens, *pixels) for lens in _LENSES for pixels in ((), (ASPECT,))]
_RATIONAL = [(*terms, K4) for terms in _PLAIN if K2 in terms]
_WIDE = 0.85  # tangent of the angle off the axis beyond which a polynomial may not be enough
_PINNED = 1e-10  # the spread of a term that is not fitted
_TERM_PRICE = 1.0  # a term must lower the left-out sum of squared deviations by this much
_SIGMAS_FOR_95 = 1.96
_MIN_MARGIN = 0.001  # what all the views get wrong alike, such as the print itself, no scatter can show
_POINT_SIGMAS = 4.5
_VIEW_SIGMAS = 4.0
_WAVY = 3e-4  # of the diagonal: a smaller error is not worth explaining
_FINEST_PX = 0.02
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
    views: list[View]  # those that were kept, with the points that were kept
    errors_px: list[np.ndarray]  # (n,) float for each of `views`
    normals: np.ndarray  # (views, 3) float: the way that each faces, in the camera's frame
    dropped_views: list[View]
    dropped_points: int
    reaches_corners: bool  # False where the lens model folds back inside the picture
    wavy: bool  # the board is out of flat in a way that could not be modelled


def estimate(views: Sequence[View], size: Size) -> Estimate:
    """Needs three views or more, each of points that are not all in one line."""
    bundle, models = Bundle(views, size), _PLAIN
    with np.errstate(all="ignore"):  # a wild trial step overflows, and is then turned down
        bundle.settle(_spread(bundle, (K1, K2)), tolerance=0.1 * bundle.real.sum())
        reduced = _settle_robustly(bundle, _spread(bundle, models[-1]))
        if _reach(bundle, views) > _WIDE:
            bundle, reduced, models = _plain_or_rational(bundle)

        # The uncertainty is that of the fullest model: a term that is dropped is not thereby known to be zero.
        fullest, margin = bundle.state.shared[FOCAL], _focal_margin(bundle, reduced, _spread(bundle, models[-1]))
        flat = _flat_if_wavy(bundle, models[-1])
        bundle, reduced = flat or (bundle, reduced)
        terms = min(models, key=lambda terms: _price(bundle, reduced, terms))
        spread = _spread(bundle, terms)
        bundle.move_to(bundle.stepped(reduced, best_step(reduced.costs.sum(axis=0), bundle.state.shared, spread)))
        reduced = bundle.settle(spread)
        left_out = bundle.residuals_after(reduced, _steps_without_each(bundle, reduced, spread))

    kept = bundle.weights > 0
    used = np.flatnonzero(kept.any(axis=1)).tolist()
    errors = np.linalg.norm(bundle.residuals, axis=2)
    camera = bundle.camera(np.where(spread > _PINNED, bundle.state.shared, 0))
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
        int((bundle.real & ~kept)[used].sum()),
        not _folds(camera),
        flat is not None,
    )


def _only(view: View, kept: np.ndarray) -> View:
    kept = kept[: len(view.points)]
    return replace(view, points=view.points[kept], pixels=view.pixels[kept], motion=None)


def _spread(bundle: Bundle, terms: Sequence[int]) -> np.ndarray:
    spread = USUAL_SPREAD.copy()
    if bundle.bend_spread == _PINNED:
        spread[WARP] = _PINNED
    spread[[term for term in (ASPECT, *TERM_NAMES) if term not in terms]] = _PINNED
    return spread


def _settle_robustly(bundle: Bundle, spread: np.ndarray) -> Reduced:
    """Fit, then judge the noise, the outliers and the bending by that fit, until they stop changing."""
    reduced = bundle.settle(spread, tolerance=10)
    for _ in range(6):
        before, bend_before = bundle.weights, bundle.bend_spread
        bundle.weights = _weights(bundle)
        kept = bundle.weights.any(axis=1)
        # MacKay's update: the bends' size, over how many of them the points have pinned down.
        pinned = 3 - reduced.own_covariance[kept, 6:, 6:].trace(axis1=1, axis2=2) / bend_before**2
        variance = np.square(bundle.state.bends[kept]).sum() / max(pinned.sum(), 1e-3)
        bundle.bend_spread = float(np.clip(np.sqrt(variance), 3e-4, 0.05))
        reduced = bundle.settle(spread)
        changed = ~np.isclose(before, bundle.weights, rtol=0.25)
        if changed.mean() < 0.02 and bundle.bend_spread < 1.3 * bend_before:
            break
    return reduced


def _weights(bundle: Bundle) -> np.ndarray:
    """(views, points) float. Blurred views count for less, and outliers for nothing."""
    errors = np.where(bundle.real, np.nan_to_num(np.linalg.norm(bundle.residuals, axis=2), nan=1e9), np.inf)
    counts = bundle.real.sum(axis=1)
    medians = np.sort(errors, axis=1)[np.arange(len(errors)), counts // 2]
    noise = np.maximum(medians / _MEDIAN_OF_2D_NOISE / np.sqrt(1 - 3.5 / counts), _FINEST_PX)
    usual = np.median(noise)
    sigmas = np.sqrt((noise**2 + usual**2) / 2)[:, None]
    harmless_px = 2e-4 * np.hypot(*bundle.size)
    kept = errors < np.maximum(_POINT_SIGMAS * sigmas, harmless_px)
    sound = (noise < max(_VIEW_SIGMAS * usual, 2 * harmless_px)) & (kept.sum(axis=1) >= counts / 2)
    return (kept & sound[:, None]) / sigmas


def _reach(bundle: Bundle, views: Sequence[View]) -> float:
    matrix = bundle.camera(bundle.state.shared).matrix
    pixels = np.concatenate([view.pixels for view in views])
    return np.linalg.norm(pixels - matrix[:2, 2], axis=1).max() / matrix[0, 0]


def _plain_or_rational(plain: Bundle) -> tuple[Bundle, Reduced, list[tuple[int, ...]]]:
    # With k4 at zero its slope is nearly k1's. Start from the same curve written with a real denominator.
    rational, shared, k4 = copy(plain), plain.state.shared.copy(), 0.4
    shared[[K1, K2, K3, K4]] += k4 * np.array([1, shared[K1], shared[K2], 1])
    rational.move_to(replace(plain.state, shared=shared))
    rational_fit = _settle_robustly(rational, _spread(rational, _RATIONAL[-1]))
    plain.weights, plain.bend_spread = rational.weights, rational.bend_spread
    plain_fit = plain.settle(_spread(plain, _PLAIN[-1]))
    # Fewer tools read eight terms, so they have to be clearly better.
    if _price(rational, rational_fit, _RATIONAL[-1]) + 10 < _price(plain, plain_fit, _PLAIN[-1]):
        return rational, rational_fit, _RATIONAL
    return plain, plain_fit, _PLAIN


def _flat_if_wavy(bent: Bundle, terms: Sequence[int]) -> tuple[Bundle, Reduced] | None:
    """A fit that takes the board for flat, where it is out of shape in a way that bending does not explain.

    The correction for bending is then itself in doubt, so it goes into the uncertainty and not into the answer.
    """
    kept = bent.weights > 0
    left = bent.residuals[kept]
    squares = np.vdot(left, left)
    neighbours_agree = np.vdot(left[1:], left[:-1]) > 0.25 * squares  # noise would not
    if np.sqrt(squares / len(left)) < _WAVY * np.hypot(*bent.size) or not neighbours_agree:
        return None
    flat, shared = copy(bent), bent.state.shared.copy()
    flat.bend_spread, shared[WARP] = _PINNED, 0
    flat.move_to(replace(bent.state, shared=shared, bends=np.zeros_like(bent.state.bends)))
    reduced = flat.settle(_spread(flat, terms))
    return (flat, reduced) if np.square(flat.residuals[kept]).sum() < 2 * squares else None


def _steps_without_each(bundle: Bundle, reduced: Reduced, spread: np.ndarray) -> np.ndarray:
    return best_step(reduced.costs.sum(axis=0) - reduced.costs, bundle.state.shared, spread)


def _price(bundle: Bundle, reduced: Reduced, terms: Sequence[int]) -> float:
    """How badly a model with these terms predicts each view from the others."""
    spread = _spread(bundle, terms)
    steps = _steps_without_each(bundle, reduced, spread)
    cost = float((steps[:, None] @ reduced.costs @ steps[..., None]).sum())
    folds = _folds(bundle.camera((bundle.state.shared + steps[:, :-1].mean(axis=0)) * (spread > _PINNED)))
    return cost * (1.05 if folds else 1) + _TERM_PRICE * len(terms)


def _focal_margin(bundle: Bundle, reduced: Reduced, spread: np.ndarray) -> float:
    """From the points' noise, or from how much the views disagree (the jackknife), whichever is more."""
    kept = bundle.weights.any(axis=1)
    count = int(kept.sum())
    information = reduced.costs.sum(axis=0)[:-1, :-1] + np.diag(spread**-2.0)
    from_noise = abs(np.linalg.inv(information)[FOCAL, FOCAL])
    from_views = (count - 1) * _steps_without_each(bundle, reduced, spread)[kept, FOCAL].var()
    return max(float(_SIGMAS_FOR_95 * np.sqrt(max(from_noise, from_views))), _MIN_MARGIN)


def _folds(camera: Camera) -> bool:
    """Whether some pixels near the corners get no ray at all."""
    k1, k2, _, _, k3, *rational = camera.distortion
    bent = _RADII * (_POWERS @ (1, k1, k2, k3)) / (_POWERS @ (1, *(rational or (0, 0, 0))))
    center, focal = camera.matrix[:2, 2], camera.matrix.diagonal()[:2]
    corner = np.hypot(*(np.maximum(center, camera.size - center) / focal))
    return bool(bent[np.argmax(np.append(bent[1:] <= bent[:-1], True))] < corner)
