"""Bundle adjustment: least squares over one lens and many views of a board that may be bent or printed out of square.

Each view's own unknowns are eliminated before the shared ones are solved for (the Schur complement), so the
time grows in step with the number of views, and leaving a view out takes one small solve and no new fit.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.calibration.views import BoardObservation, Size
from arsketch.geometry import Camera

# The shared unknowns. Lengths on the board are in units of its radius.
FOCAL, ASPECT = 0, 1  # logarithms of fx over the picture's diagonal, and of fy over fx
CENTER = slice(2, 4)  # from the middle of the picture, in diagonals
K1, K2, P1, P2, K3, K4 = range(4, 10)
DISTORTION = slice(4, 10)
STRETCH = 10  # of the print along x
WARP = slice(11, 14)  # the board's constant warp, in x², xy and y²
READOUT = slice(14, 16)  # frames that a rolling shutter takes to cross the picture, and to go down it
SHARED = 16
_OWN = 9  # each view's own unknowns: rotation, translation and further bend

# Standard deviations, all far wider than any real lens's but for the print's stretch.
PRIOR_SIGMA = np.array([3, 0.3, 0.2, 0.2, 1, 2, 0.02, 0.02, 4, 0.5, 0.002, 0.03, 0.03, 0.03, 1, 1])
_MAX_STEPS = 40
_NO_MOVE = np.zeros(3)


@dataclass(frozen=True)
class BundleState:
    shared: np.ndarray  # (SHARED,) float
    rotations: np.ndarray  # (views, 3, 3) float
    shifts: np.ndarray  # (views, 3) float
    bends: np.ndarray  # (views, 3) float


@dataclass(frozen=True)
class ReducedSystem:
    """Each view's cost as a quadratic in a step `s` of the shared unknowns: `[s, 1] @ costs[i] @ [s, 1]`."""

    costs: np.ndarray  # (views, SHARED + 1, SHARED + 1) float
    back_substitution: np.ndarray  # (views, own, SHARED + 1) float: times `[s, 1]`, each view's own best step
    own_covariance: np.ndarray  # (views, own, own) float


class Bundle:
    """Views are padded to one length with points of no weight; `valid` marks the real ones."""

    def __init__(self, views: Sequence[BoardObservation], size: Size) -> None:
        self.size, self._diagonal = size, float(np.hypot(*size))
        counts = np.array([len(view.points) for view in views])
        self.valid = np.arange(counts.max()) < counts[:, None]
        self._points, self._pixels = np.zeros((2, *self.valid.shape, 2))
        self._points[self.valid] = np.concatenate([_facing_points(view) for view in views])
        self._pixels[self.valid] = np.concatenate([view.pixels for view in views])
        self._points /= np.linalg.norm(self._points, axis=2).max()
        x, y = self._points.transpose(2, 0, 1)
        self._shapes = np.stack([x * x, x * y, y * y], axis=2)
        self._shear = np.zeros((*self._pixels.shape, 2))
        for index, view in enumerate(views):
            if view.motion is not None:
                lag = (view.pixels - view.pixels.mean(axis=0)) / size
                self._shear[index, : len(lag)] = view.motion[..., None] * lag[:, None]
        self.bend_sigma = 0.003
        start, misfit_px = self._first_guess()
        self.weights = self.valid / np.maximum(misfit_px, 0.3)[:, None]  # one over each point's standard deviation
        self.move_to(start)

    @property
    def residuals(self) -> np.ndarray:
        """(views, points, 2) float pixels, modelled minus observed"""
        return self._rows[..., -1]

    def camera(self, shared: np.ndarray) -> Camera:
        fx, fy = self._diagonal * np.exp(shared[FOCAL] + np.array([0, shared[ASPECT]]))
        cx, cy = (np.array(self.size) - 1) / 2 + self._diagonal * shared[CENTER]
        terms = np.append(shared[DISTORTION], (0, 0))
        return Camera(np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]]), self.size, terms[: 8 if shared[K4] else 5])

    def move_to(self, state: BundleState) -> None:
        self.state, self._rows = state, self._linearized(state)

    def optimize(self, prior_sigma: np.ndarray, tolerance: float = 0.5) -> ReducedSystem:
        """Levenberg-Marquardt, until a step would gain less than `tolerance` in the sum of squared deviations."""
        damping, cost = 0.0, self._cost(prior_sigma)
        for _ in range(_MAX_STEPS):
            reduced = self._reduced(damping)
            total = reduced.costs.sum(axis=0)
            step = best_step(total, self.state.shared, prior_sigma, damping)
            expected = step @ total @ step + np.square((self.state.shared + step[:-1]) / prior_sigma).sum()
            if cost - expected < tolerance:
                break
            before = self.state, self._rows
            self.move_to(self.stepped(reduced, step))
            if (after := self._cost(prior_sigma)) < cost:
                damping, cost = (damping / 10 if damping > 1e-6 else 0.0), after
            else:
                damping, (self.state, self._rows) = max(10 * damping, 1e-5), before
        return self._reduced(0) if damping else reduced

    def stepped(self, reduced: ReducedSystem, step: np.ndarray) -> BundleState:
        own, state = reduced.back_substitution @ step, self.state
        turns = np.array([cv2.Rodrigues(turn)[0] for turn in own[:, :3]])
        shared = (state.shared + step[:-1]).clip(-20, 20)
        return BundleState(shared, turns @ state.rotations, state.shifts + own[:, 3:6], state.bends + own[:, 6:])

    def residuals_after(self, reduced: ReducedSystem, steps: np.ndarray) -> np.ndarray:
        """(views, points, 2) float pixels if each view had its own of these (views, SHARED + 1) steps."""
        moves = np.concatenate([np.matmul(reduced.back_substitution, steps[..., None]), steps[..., None]], axis=1)
        return (self._rows @ moves[:, None])[..., 0]

    def _cost(self, prior_sigma: np.ndarray) -> float:
        parts = (
            self.residuals * self.weights[..., None],
            self.state.bends / self.bend_sigma,
            self.state.shared / prior_sigma,
        )
        return float(sum(np.vdot(part, part) for part in parts))

    def _reduced(self, damping: float) -> ReducedSystem:
        rows = (self._rows * self.weights[..., None, None]).reshape(len(self._rows), -1, _OWN + SHARED + 1)
        normal = rows.swapaxes(1, 2) @ rows
        bends, stiffness = self.state.bends, self.bend_sigma**-2
        normal[:, 6:_OWN, 6:_OWN] += stiffness * np.eye(3)
        normal[:, 6:_OWN, -1] += stiffness * bends
        normal[:, -1, -1] += stiffness * np.vecdot(bends, bends)
        covariance = np.linalg.inv(normal[:, :_OWN, :_OWN] * (1 + damping * np.eye(_OWN)) + 1e-9 * np.eye(_OWN))
        coupling = normal[:, :_OWN, _OWN:]
        back_substitution = -covariance @ coupling
        return ReducedSystem(
            normal[:, _OWN:, _OWN:] + coupling.swapaxes(1, 2) @ back_substitution, back_substitution, covariance
        )

    def _linearized(self, state: BundleState) -> np.ndarray:
        """(views, points, 2, own + SHARED + 1) float: each residual's derivatives, and last the residual itself."""
        camera = self.camera(state.shared)
        rise = self._shapes @ (state.bends + state.shared[WARP])[..., None]
        on_board = np.concatenate([self._points * (1 + state.shared[STRETCH], 1), rise], axis=2)
        turned = on_board @ state.rotations.swapaxes(1, 2)
        in_space = (turned + state.shifts[:, None]).reshape(-1, 3)
        terms = np.append(state.shared[DISTORTION], (0, 0))
        pixels, jacobian = cv2.projectPoints(in_space, _NO_MOVE, _NO_MOVE, camera.matrix, terms)
        pixels, jacobian = pixels.reshape(self._pixels.shape), jacobian.reshape(*self._pixels.shape, -1)
        by_shift = jacobian[..., 3:6]
        along_board = (by_shift.reshape(len(turned), -1, 3) @ state.rotations).reshape(by_shift.shape)

        rows = np.empty((*pixels.shape, _OWN + SHARED + 1))
        for axis, (one, other) in enumerate([(1, 2), (2, 0), (0, 1)]):  # a cross product; np.cross is slower
            rows[..., axis] = (
                turned[..., one, None] * by_shift[..., other] - turned[..., other, None] * by_shift[..., one]
            )
        rows[..., 3:6] = by_shift
        shared = rows[..., _OWN:]
        rows[..., 6:_OWN] = shared[..., WARP] = along_board[..., 2:] * self._shapes[:, :, None]
        shared[..., FOCAL] = pixels - camera.matrix[:2, 2]
        shared[..., ASPECT] = jacobian[..., 7] * camera.matrix[1, 1]
        shared[..., CENTER] = jacobian[..., 8:10] * self._diagonal
        shared[..., DISTORTION] = jacobian[..., 10:16]
        shared[..., STRETCH] = along_board[..., 0] * self._points[..., :1]
        shared[..., READOUT] = self._shear
        shared[..., -1] = pixels + self._shear @ state.shared[READOUT] - self._pixels
        return rows

    def _first_guess(self) -> tuple[BundleState, np.ndarray]:
        """Zhang's closed form for a lens with no distortion, and how far each view is from that, in pixels."""
        seen = (self._pixels - (np.array(self.size) - 1) / 2) / self._diagonal
        board = np.dstack([self._points, self.valid])
        equations = np.zeros((*seen.shape, 9))
        equations[:, :, 0, :3] = equations[:, :, 1, 3:6] = board
        equations[..., 6:] = -seen[..., None] * board[:, :, None]
        equations = equations.reshape(len(seen), -1, 9)
        normal = equations.swapaxes(1, 2) @ equations
        solved = np.linalg.solve(normal[:, :8, :8] + 1e-12 * np.eye(8), -normal[:, :8, 8:])[..., 0]
        flat = np.c_[solved, np.ones(len(seen))]
        misfit = np.sqrt(np.square(equations @ flat[..., None]).sum(axis=(1, 2)) / self.valid.sum(axis=1))
        homographies = flat.reshape(-1, 3, 3)

        # A board's axes are perpendicular and equal in length, so each view gives an estimate of the focal length.
        axes = homographies[..., 0] + 1j * homographies[..., 1]
        across, depth = np.square(axes[:, :2]).sum(axis=1), np.square(axes[:, 2])
        focal_squares = -(across * depth.conj()).real / (np.abs(depth) ** 2 + 1e-30)
        informative = focal_squares[np.abs(depth) >= np.median(np.abs(depth))]
        focal = np.sqrt(np.clip(np.median(informative), 0.3**2, 5**2))

        poses = homographies / np.array([focal, focal, 1])[:, None]
        left, scales, right = np.linalg.svd(poses[..., :2], full_matrices=False)
        plane = left @ right
        rotations = np.dstack([plane, np.cross(plane[..., 0], plane[..., 1])])
        shared = np.zeros(SHARED)
        shared[FOCAL] = np.log(focal)
        return BundleState(
            shared, rotations, poses[..., 2] / scales[:, :1], np.zeros((len(seen), 3))
        ), misfit * self._diagonal


def best_step(costs: np.ndarray, shared: np.ndarray, prior_sigma: np.ndarray, damping: float = 0) -> np.ndarray:
    """(…, SHARED + 1) float: the step that minimises (…, SHARED + 1, SHARED + 1) `costs`, followed by a one."""
    normal = costs[..., :-1, :-1] * (1 + damping * np.eye(SHARED)) + np.diag(prior_sigma**-2.0)
    step = np.linalg.solve(normal, -(costs[..., :-1, -1] + shared / prior_sigma**2)[..., None])[..., 0]
    return np.concatenate([step, np.ones((*step.shape[:-1], 1))], axis=-1)


def _facing_points(view: BoardObservation) -> np.ndarray:
    """Centred, and numbered as if seen from the front, so that a warp has the same sign in every view."""
    points = view.points - view.points.mean(axis=0)
    (a, b), (c, d) = points.T @ view.pixels
    return points if a * d > b * c else points * (1, -1)
