"""Finds the sheet, or several, in one still photo."""

import cv2
import numpy as np

from arsketch.geometry import Camera, Sighting, fit_camera, scale_camera
from arsketch.io.arguments import BgrImage, checked
from arsketch.sheet.layout import DRAWING_MM
from arsketch.tracking.acquire import acquire
from arsketch.tracking.detect import LAYOUT, Search
from arsketch.tracking.fitting import Fit
from arsketch.tracking.prior import StatePrior
from arsketch.tracking.state import CENTERS, SHIFT, state_camera, state_pose

_SIDES_PX = (1600, 4800)  # a large photo is tried small first, which is quicker and averages its grain
_MIN_SIDE_PX = 16
_GOOD_ENOUGH_MM = 0.5
_ODD_LENS_SIGMA_SCALE = 30
MAX_SHEETS = 24
_MIN_MARKERS_LEFT = 2  # to look for another sheet
_ERASING_MARGIN = 1.3  # times a marker's size, since curled paper moves it
_MIN_VISIBLE = 0.6  # of another sheet's drawing area; with less, it only peeks into the picture or out of a pile
_CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])


@checked
def find_sheet(picture: BgrImage, camera: Camera | None = None) -> Sighting | None:
    """Find the sheet in an (h, w, 3) uint8 BGR photo of any size."""
    size = (picture.shape[1], picture.shape[0])
    base = fit_camera(camera, size) if camera else Camera.typical(size)
    sighting = None
    for shrink in dict.fromkeys(-(-max(size) // side) for side in _SIDES_PX):
        small_size = (round(size[0] / shrink), round(size[1] / shrink))
        if min(small_size) < _MIN_SIDE_PX:
            continue
        small = cv2.resize(picture, small_size, interpolation=cv2.INTER_AREA)
        small_base = scale_camera(base, small_size)
        fit = _fit(small, small_base, lens_is_known=camera is not None)
        if fit:
            found = base if camera else scale_camera(state_camera(fit.state, small_base), size)
            sighting = Sighting(state_pose(fit.state), found, fit.mirrored)
            if fit.is_clear:
                break
    return sighting


def find_sheets(picture: np.ndarray) -> list[Sighting]:
    """Every sheet in an (h, w, 3) uint8 BGR photo, in reading order. Each one found has its markers painted out."""
    sightings: list[Sighting] = []
    rest = picture
    for _ in range(MAX_SHEETS):
        sighting = find_sheet(rest)
        if sighting is None:
            break
        if not sightings or _visible_share(sighting, sightings) >= _MIN_VISIBLE:
            sightings.append(sighting)
        rest = picture.copy() if rest is picture else rest
        paint_out_markers(rest, sighting)
        # The quick search, as most photos show one sheet, and `find_sheet` is slowest when it finds none.
        if not any(found.found.sum() >= _MIN_MARKERS_LEFT for found in Search(rest).by_code(thorough=False)):
            break
    return _in_reading_order(sightings)


def paint_out_markers(picture: np.ndarray, sighting: Sighting) -> None:
    """In place, so that a search of the picture finds another sheet."""
    centers = LAYOUT.mean(axis=1, keepdims=True)
    for quad in _pixels(centers + _ERASING_MARGIN * (LAYOUT - centers), sighting):
        cv2.fillConvexPoly(picture, quad.clip(-1e6, 1e6).astype(np.int32), (255, 255, 255))


def _pixels(sheet_points: np.ndarray, sighting: Sighting) -> np.ndarray:
    """(..., 2) float points on the sheet, as pixels of the photo."""
    pixels = sighting.camera.project(np.pad(sheet_points.reshape(-1, 2), ((0, 0), (0, 1))), sighting.pose)
    if sighting.mirrored:
        pixels[:, 0] = sighting.camera.size[0] - 1 - pixels[:, 0]
    return pixels.reshape(sheet_points.shape)


def _outline(sighting: Sighting) -> np.ndarray:
    """(4, 2) float32 pixels: the outer corners of the markers."""
    return _pixels(_CORNERS * LAYOUT.max(axis=(0, 1)), sighting).astype(np.float32)


def _visible_share(sighting: Sighting, others: list[Sighting]) -> float:
    """How much of its drawing area is in the photo and under none of the others."""
    steps = np.linspace(-0.45, 0.45, 10)
    points = _pixels(np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2) * DRAWING_MM, sighting)
    visible = ((points >= 0) & (points < sighting.camera.size)).all(axis=1)
    for outline in map(_outline, others):
        visible &= np.array([cv2.pointPolygonTest(outline, point, False) < 0 for point in points.tolist()])
    return float(visible.mean())


def _in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Row by row. A row is the topmost sheet and those whose centres are no lower than its lower edge."""
    rest = sorted(sightings, key=lambda one: _outline(one)[:, 1].mean())
    ordered: list[Sighting] = []
    while rest:
        row = [one for one in rest if one is rest[0] or _outline(one)[:, 1].mean() <= _outline(rest[0])[:, 1].max()]
        ordered += sorted(row, key=lambda one: _outline(one)[:, 0].mean())
        rest = rest[len(row) :]
    return ordered


def _fit(picture: np.ndarray, base: Camera, lens_is_known: bool) -> Fit | None:
    fit = acquire(Search(picture), base, StatePrior(lens_is_known).anywhere(), thorough=True)
    if lens_is_known or fit is None or _error_mm(fit, base) < _GOOD_ENOUGH_MM:
        return fit
    # The photo may have been cropped or zoomed, which no ordinary lens explains.
    loose = StatePrior(lens_is_known=False, sigma_scale=_ODD_LENS_SIGMA_SCALE).anywhere()
    odd = acquire(Search(picture), base, loose, thorough=True)
    return odd if odd and _error_mm(odd, base) < _error_mm(fit, base) / 2 else fit


def _error_mm(fit: Fit, base: Camera) -> float:
    """How far the markers are from where the pose and the camera alone put them."""
    stated = state_camera(fit.state, base).project(np.pad(CENTERS, ((0, 0), (0, 1))), state_pose(fit.state))
    projection = fit.projection
    found = projection.displaced(projection.jacobian @ fit.step.change + fit.offsets)[:, 4:].mean(axis=1)
    errors = projection.displacement((stated - found)[:, None].repeat(4, axis=1))[fit.seen, SHIFT]
    return float(np.linalg.norm(errors, axis=1).mean())
