"""Fits the state to a page's edges and drawing in one frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.tracking.fitting import GaussNewtonStep, gauss_newton_step
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.edges import NORMALS, measure_edges
from arsketch.tracking.plain.page import SITE_COUNT, Page, PageProjection
from arsketch.tracking.plain.patches import Patches
from arsketch.tracking.plain.template import Template
from arsketch.tracking.state import CENTER, FOCAL, POSE, focal_ratio, state_camera

_MAX_ROUNDS = 5
_CONVERGED_MM = 0.9
_FINE_REACH_MM = 2.5
_MIN_SITES_PER_SIDE = 3
_MIN_PATCHES = 3
_UNCONFIRMED_EDGE_INFLATION = 16
_MIN_FEATURES = 5
_EDGE_DIRECTIONS = np.stack([0 * NORMALS, NORMALS], axis=1)  # nothing is known along an edge


@dataclass(frozen=True)
class PageFit:
    state: np.ndarray  # (state,) float
    projection: PageProjection  # this and the rest are from the last round
    step: GaussNewtonStep
    sites: np.ndarray  # (4, sites per side) bool: those where an edge was found, and agrees with the fit
    edge_share: float  # of the sites in the picture
    edge_width_mm: float
    patches: int  # that were found, and agree
    patch_share: float
    is_fine: bool  # whether those are the fine ones
    moved_mm: float  # by the last step

    @property
    def sides(self) -> int:
        return int(np.count_nonzero(self.sites.sum(axis=1) >= _MIN_SITES_PER_SIDE))

    @property
    def is_anchored(self) -> bool:
        """Whether so much of each side shows that none of them can be the edge of a hand."""
        return bool(self.sites.mean(axis=1).min() > 0.55 and self.sites.mean() > 0.7)

    @property
    def has_edges(self) -> bool:
        return self.sides >= 3 and self.edge_share > 0.3

    @property
    def has_drawing(self) -> bool:
        return self.patches >= _MIN_PATCHES and self.patch_share > (0.2 if self.is_fine else 0.4)

    @property
    def evidence(self) -> float:
        return 2 * self.edge_share + self.patch_share

    @property
    def places(self) -> np.ndarray:
        """(sites, 2) float pixels, where the fitted state puts them."""
        shifts = (self.projection.jacobian[:SITE_COUNT] @ self.step.change)[:, None] @ self.projection.axes[:SITE_COUNT]
        return self.projection.pixels[:SITE_COUNT] + shifts[:, 0]


def align_page(
    context: FrameContext, page: Page, template: Template | None, paper_bgr: np.ndarray, state: np.ndarray, rough: bool
) -> PageFit | None:
    """Start from a state that is right to a millimetre or two, or to a centimetre if it is `rough`."""
    best, tried_coarse, tolerance_mm = None, rough, _CONVERGED_MM
    for _ in range(_MAX_ROUNDS):
        patches = (template.coarse if rough else template.fine) if template else None
        fit = fit_once(context, page, patches, paper_bgr, state)
        if not rough and template and not (fit and fit.has_drawing) and not tried_coarse:
            rough = tried_coarse = True
            state = fit.state if fit and fit.has_edges else state
            continue
        if fit is None:
            break
        state = fit.state
        reach_mm = (_FINE_REACH_MM if rough else tolerance_mm) + 0.15 * fit.edge_width_mm * fit.has_edges
        is_close = fit.moved_mm < reach_mm and not fit.step.is_shortened
        tolerance_mm += _CONVERGED_MM / 2 * (not rough)  # features that disagree can make the steps swing for ever
        if is_close and (fit.has_edges or fit.has_drawing):
            best = fit
        if is_close and not rough:
            break
        rough = rough and not is_close
    return best


def fit_once(
    context: FrameContext,
    page: Page,
    patches: Patches | None,
    paper_bgr: np.ndarray,
    state: np.ndarray,
    zoom: float = 1,
) -> PageFit | None:
    """Measure, and take one Gauss-Newton step. `zoom` widens the search for the edges."""
    projection = page.project(context, state, patches.points if patches else None)
    edges = measure_edges(context.frame, projection, page.is_edge, paper_bgr, zoom)
    directions, found = _EDGE_DIRECTIONS, edges.found
    shifts = np.column_stack([np.zeros(SITE_COUNT), edges.offsets])
    variance = edges.variance[:, None].repeat(2, axis=1)
    if patches and len(patches.points):
        drawn = patches.measure(page.rectify(context.frame, projection, patches.window))
        if not page.has_shown_edges and np.count_nonzero(drawn.found) >= 2 * _MIN_PATCHES:
            variance = variance * _UNCONFIRMED_EDGE_INFLATION
        directions, found = np.concatenate([directions, patches.directions]), np.concatenate([found, drawn.found])
        shifts, variance = np.concatenate([shifts, drawn.shifts]), np.concatenate([variance, drawn.variance])
    if np.count_nonzero(found) < _MIN_FEATURES:
        return None
    jacobian, shifts, variance = directions[found] @ projection.jacobian[found], shifts[found], variance[found]
    # Along a straight stroke, a patch's shift is noise, which must not count as an error of the prediction.
    unlocated = variance[:, 0] > 25 * variance[:, 1]
    jacobian[unlocated, 0] = shifts[unlocated, 0] = 0
    step = gauss_newton_step(context.prior, state, jacobian, shifts, variance)
    agrees = found.copy()
    agrees[found] = np.abs(step.residual[:, 1]) < 0.6 + 3 * np.sqrt(variance[:, 1])
    sites, patch_count = agrees[:SITE_COUNT], int(np.count_nonzero(agrees[SITE_COUNT:]))
    return PageFit(
        state + step.change,
        projection,
        step,
        sites.reshape(4, -1),
        int(sites.sum()) / max(int(edges.visible.sum()), SITE_COUNT // 2),
        float(edges.width_mm[sites].mean()) if sites.any() else 0.0,
        patch_count,
        patch_count / max(len(agrees) - SITE_COUNT, 1),
        patches is not None and patches.step_mm == 1,
        float(np.abs(jacobian @ step.change).max()),
    )


def state_from_points(context: FrameContext, points: np.ndarray, pixels: np.ndarray) -> np.ndarray | None:
    """A first state from (n, 2) float points of the page, already stretched, and their pixels."""
    state = context.prior.mean.copy()
    camera = state_camera(state, context.camera)
    on_sheet = np.column_stack([points, np.zeros(len(points))])
    _, rvec, tvec = cv2.solvePnP(
        on_sheet, pixels.astype(float), camera.matrix, camera.distortion, flags=cv2.SOLVEPNP_SQPNP
    )
    depth = tvec[2, 0] / focal_ratio(state[FOCAL])  # the state holds the place as the base camera would see it
    state[POSE] = *rvec.ravel(), *(tvec[:2, 0] + depth * state[CENTER]), depth
    return state if np.isfinite(state).all() and state[5] > 0 else None
