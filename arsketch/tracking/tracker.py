"""The tracker: look where the sheet is expected, then near there, then everywhere."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from arsketch.calibration.resizing import fit_camera, scale_camera
from arsketch.geometry import Camera, Sighting
from arsketch.sheet import MARKERS
from arsketch.tracking.belief import Belief
from arsketch.tracking.chase import chase
from arsketch.tracking.detect import Detection, Detector
from arsketch.tracking.fitting import Fit, View, align, fit_corners
from arsketch.tracking.model import POSE, SHIFT, state_camera, state_pose
from arsketch.tracking.steady import Steadier

_BRIDGED_FRAMES = 2  # a sheet that is missed this briefly keeps its last pose, so the model does not blink
_CHASED_FRAMES = 6
_FEW_MARKERS = 3
_PHOTO_SIDE_PX = 1600
_CORNER_SIGMA_MM = np.full(6, 0.4)
_USUAL_BLUR = np.array([0.3, 0, 0.3])
_NO_OFFSETS = np.zeros((len(MARKERS), 2))
_LAYOUT = np.pad(np.array(list(MARKERS.values())), ((0, 0), (0, 0), (0, 1)))


class Tracker:
    """Follows one sheet through the frames of one camera. With no `camera`, it learns the lens as it goes."""

    def __init__(self, camera: Camera | None = None) -> None:
        self.camera = camera
        """The camera in use: after the first frame, always one for frames of that size."""
        self._given = camera
        self._detector = Detector()
        self._size: tuple[int, int] | None = None

    @property
    def still(self) -> bool:
        """Whether the sheet is in view and has been at rest, or held steady, for a moment."""
        return self._size is not None and not self._missed and self._steadier.still

    def update(self, frame: np.ndarray, time: float) -> Sighting | None:
        """Find the sheet in an (h, w, 3) uint8 BGR frame, taken at `time` seconds. The frame is not kept."""
        return self._update(frame, time, thorough=False)

    def _update(self, frame: np.ndarray, time: float, thorough: bool) -> Sighting | None:
        if frame.shape[1::-1] != self._size:
            self._start((frame.shape[1], frame.shape[0]))
        self._belief.advance(time)
        fit = self._follow(frame, time) if self._fit else None
        if fit is None or fit.count < _FEW_MARKERS:
            fresh = self._acquire(frame, time, thorough)
            if fresh and (fit is None or fresh.count > fit.count + 1):
                fit = fresh
                self._belief.forget_path()
                self._steadier = Steadier()
        if fit is None:
            return self._miss()
        self._belief.learn(time, fit.state, fit.information)
        self._fit, self._missed = fit, 0
        state = self._steadier.update(fit, time)
        self.camera = self._base if self._given else state_camera(state, self._base)
        self._sighting = Sighting(state_pose(state), self.camera, fit.mirrored)
        return self._sighting

    def _start(self, size: tuple[int, int]) -> None:
        self.camera = self._base = fit_camera(self._given, size) if self._given else Camera.typical(size)
        self._size = size
        self._belief = Belief(lens_is_known=self._given is not None)
        self._steadier = Steadier()
        self._fit: Fit | None = None
        self._sighting: Sighting | None = None
        self._missed = 0
        self._doubt_mm = 0.0

    def _miss(self) -> Sighting | None:
        self._missed += 1
        if self._missed > _BRIDGED_FRAMES:
            self._sighting = None
            self._steadier = Steadier()
        if self._missed > _CHASED_FRAMES:
            self._fit = None
        return self._sighting

    def _follow(self, frame: np.ndarray, time: float) -> Fit | None:
        last = self._fit
        assert last is not None
        view = View(frame, last.mirrored, self._base, partial(self._belief.prior, time, following=True))
        pose = self._belief.expected_pose(time)
        expected = view.prior(pose).mean
        fit = None
        if self._doubt_mm < 4:
            fit = _believable(align(view, expected, last.blur, last.offsets, self._doubt_mm), least=1)
        if fit is None or fit.count < 0.7 * last.count:
            rough = chase(view, expected)
            if rough is not None:
                fit = _better(fit, _believable(align(view, rough, last.blur, _NO_OFFSETS, 3.0), least=3))
        if fit:
            surprise = fit.projection.jacobian[:, SHIFT] @ (fit.state - expected)
            self._doubt_mm = float(np.abs(surprise[fit.seen]).max())
        else:
            self._doubt_mm = 1.0
        return fit

    def _acquire(self, frame: np.ndarray, time: float, thorough: bool) -> Fit | None:
        best = None
        for detection in self._detector.search(frame, thorough):
            view = View(frame, detection.mirrored, self._base, partial(self._belief.prior, time, following=False))
            for state in _first_guesses(view, detection):
                # One marker alone could be anybody's.
                best = _better(best, _believable(align(view, state, _USUAL_BLUR, _NO_OFFSETS, 2.0), least=2))
                if best and best.count > _FEW_MARKERS:
                    return best
        return best


def find_sheet(picture: np.ndarray, camera: Camera | None = None) -> Sighting | None:
    """Find the sheet in one (h, w, 3) uint8 BGR photo of any size."""
    size = (picture.shape[1], picture.shape[0])
    camera = fit_camera(camera, size) if camera else None
    # Large photos are tried small first, which is quicker and averages their grain.
    for side in (_PHOTO_SIDE_PX, 3 * _PHOTO_SIDE_PX):
        shrink = int(np.ceil(max(size) / side))
        if min(size) < 16 * shrink:
            return None
        small = cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        small_size = (small.shape[1], small.shape[0])
        sighting = Tracker(camera and scale_camera(camera, small_size))._update(small, 0, thorough=True)
        if sighting:
            return Sighting(sighting.pose, camera or scale_camera(sighting.camera, size), sighting.mirrored)
        if shrink == 1:
            break
    return None


def _first_guesses(view: View, detection: Detection) -> Iterator[np.ndarray]:
    """The two poses that a flat target leaves open, the likelier first."""
    camera = state_camera(view.prior(np.zeros(6)).mean, view.camera)
    points, pixels = _LAYOUT[detection.found].reshape(-1, 3), detection.corners[detection.found].reshape(-1, 2)
    _, rvecs, tvecs, _ = cv2.solvePnPGeneric(points, pixels, camera.matrix, camera.distortion, flags=cv2.SOLVEPNP_IPPE)
    for rvec, tvec in zip(rvecs, tvecs, strict=True):
        pose = np.concatenate([rvec, tvec]).ravel()
        if np.isfinite(pose).all():
            yield fit_corners(view, view.prior(pose).mean, detection.corners, detection.found, _CORNER_SIGMA_MM)


def _believable(fit: Fit | None, least: int) -> Fit | None:
    """Blurred markers look like any dark patch, so it takes more of them."""
    if fit is None:
        return None
    blurred = fit.blur[0] + fit.blur[2] > 2.5**2
    return fit if fit.count >= (max(least, 4) if blurred else least) else None


def _better(first: Fit | None, second: Fit | None) -> Fit | None:
    return max(filter(None, (first, second)), key=lambda fit: fit.count - fit.misfit, default=None)
