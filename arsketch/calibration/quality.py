"""Whether a set of views makes a calibration that can be trusted, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from arsketch.calibration.estimate import Estimate, estimate
from arsketch.calibration.views import BoardObservation, Size, covered_cells, distinct, uncovered_regions

MIN_VIEWS = 5
GOOD_MARGIN, MAX_MARGIN = 0.01, 0.03  # fractions of the focal length
GOOD_COVERAGE, MIN_COVERAGE = 0.75, 0.3
GOOD_ERROR, MAX_ERROR = 7e-4, 2e-3  # fractions of the diagonal: 1 and 3 px at 720p
MIN_TILT_RANGE_DEG = 12.0

Grade = Literal["good", "rough", "refused"]

_HEADLINES = {"good": "Good calibration", "rough": "Rough calibration", "refused": "No calibration"}
_TILT = "Add views with the board tilted by about 30°: top away, bottom away, left away and right away."
_FLATTEN = "Lay the board on something stiff, hold it still, and keep the camera's zoom and focus as they are."


@dataclass(frozen=True)
class CalibrationQuality:
    grade: Grade
    problems: list[str]  # each names a cause and its remedy
    size: Size
    estimate: Estimate | None  # None with too few views to try
    covered: np.ndarray  # (rows, columns) bool
    tilt_range_deg: float  # between the two views that face most differently
    repeats: int  # views that were dropped as near-duplicates

    @property
    def headline(self) -> str:
        return _HEADLINES[self.grade]

    def facts(self) -> dict[str, str]:
        """What was measured, by its name."""
        if (fit := self.estimate) is None:
            return {}
        focal, (width, height) = fit.camera.matrix[0, 0], self.size
        determined = "" if fit.focal_margin <= GOOD_MARGIN else ": these views do not determine it to 1%"
        unused = {"repeated view": self.repeats, "outlying view": len(fit.dropped_views)}
        unused["outlying point"] = fit.dropped_points
        dropped = ", ".join(counted(count, what) for what, count in unused.items() if count)
        return {
            "Focal length": f"{focal:.1f} px ± {min(fit.focal_margin, 9.99):.1%} (95% sure){determined}",
            "Error": f"{fit.left_out_px:.2f} px on left-out views, {fit.error_px:.2f} px on fitted ones",
            "Coverage": f"{self.covered.mean():.0%} of the {width} × {height} picture; "
            f"tilts span {self.tilt_range_deg:.0f}°",
            "Views": f"{len(fit.views)} used" + (f"; dropped {dropped}" if dropped else ""),
            "Distortion": f"fitted {', '.join(fit.terms)}" if fit.terms else "none that these views show",
        }

    def figures(self) -> dict[str, float | str]:
        """For the camera file, under OpenCV's usual keys where it has them."""
        if (fit := self.estimate) is None:
            return {"verdict": self.grade}
        return {
            "nframes": len(fit.views),
            "avg_reprojection_error": round(fit.error_px, 4),
            "left_out_error": round(fit.left_out_px, 4),
            "focal_uncertainty": round(float(fit.focal_margin * fit.camera.matrix[0, 0]), 2),
            "coverage": round(float(self.covered.mean()), 3),
            "verdict": self.grade,
        }

    def record(self) -> dict[str, object]:
        """For `--json`. A refused calibration has no camera."""
        camera = self.estimate.camera if self.estimate and self.grade != "refused" else None
        return {
            **self.figures(),
            "problems": self.problems,
            "image_size": list(self.size),
            "camera_matrix": camera and camera.matrix.tolist(),
            "distortion_coefficients": camera and camera.distortion.tolist(),
        }

    def text(self) -> str:
        facts = [f"  {name:<14}{fact}" for name, fact in self.facts().items()]
        return "\n".join([f"{self.headline}.", *facts, *self.problems])


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def assess(views: Sequence[BoardObservation], size: Size) -> CalibrationQuality:
    different = distinct(views, size)
    try:
        fit = estimate(different, size) if len(different) >= 3 else None
    except np.linalg.LinAlgError:  # views that no camera could have taken
        fit = None
    used = fit.views if fit else different
    covered = covered_cells(used, size)
    tilt_range = _tilt_range_deg(fit.normals) if fit else 0.0

    fatal: list[str] = []
    lesser: list[str] = []
    remarks: list[str] = []
    if len(used) < MIN_VIEWS:
        alike = f"Too similar: the {len(views)} views come down to" if len(different) < len(views) else "Too few views:"
        fatal.append(
            f"{alike} {len(used)}. It takes {MIN_VIEWS} different ones at least, and 15 are better. "
            "Add more, with the board in other places and tilted in other ways."
        )
    elif fit is None:
        fatal.append(f"No one camera fits these views. {_FLATTEN}")
    if fit:
        error = fit.left_out_px / np.hypot(*size)
        if tilt_range < MIN_TILT_RANGE_DEG:
            fatal.append(f"The views are too similar: the board faces the same way in all of them. {_TILT}")
        elif fit.wavy:
            (lesser if fit.focal_margin <= MAX_MARGIN else fatal).append(f"The board is not flat. {_FLATTEN}")
        elif not fit.focal_margin <= GOOD_MARGIN:
            uncertain = f"The focal length is uncertain. {_TILT} Let it fill half of the picture."
            (lesser if fit.focal_margin <= MAX_MARGIN else fatal).append(uncertain)
        if not error <= MAX_ERROR or len(fit.dropped_views) > len(used) / 2:
            fatal.append(f"The views disagree: they may be blurred, or from several cameras. {_FLATTEN}")
        elif error > GOOD_ERROR and not fit.wavy:
            lesser.append(f"The error is large. {_FLATTEN}")
        if not covered.all() or not fit.reaches_corners:
            places = ", ".join(list(uncovered_regions(covered))[:3]) or "very corners"
            unseen = f"Where the board has not been, the distortion is a guess. Add views that reach the {places}."
            enough = covered.mean() >= GOOD_COVERAGE and fit.reaches_corners
            (remarks if enough else lesser if covered.mean() >= MIN_COVERAGE else fatal).append(unseen)
    grade: Grade = "refused" if fatal else "rough" if lesser else "good"
    return CalibrationQuality(
        grade, fatal + lesser + remarks, size, fit, covered, tilt_range, len(views) - len(different)
    )


def _tilt_range_deg(normals: np.ndarray) -> float:
    """The widest angle between two normals, estimated in two passes instead of over every pair."""
    farthest = normals[np.argmin(normals @ normals[0])]
    return float(np.degrees(np.arccos(np.clip((normals @ farthest).min(), -1, 1))))
