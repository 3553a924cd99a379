"""A few hundred bytes for each drawing, by which thousands are narrowed to the few that a newcomer may be.

The first part is a polar histogram of its edges after whitening, which undoes any shift, zoom and slant and leaves
only a turn. The second is some points of its edges on the page, which stay where they are when the child draws on.
"""

import cv2
import numpy as np

from arsketch.frontends.world.store.edges import Edges

RINGS, SECTORS = 8, 48
MAX_RADIUS = 2.6  # in standard deviations
LANDMARKS = 64
LANDMARK_STEP_MM = 0.1
NEAR_MM = 2.0
SIGNATURE_BYTES = RINGS * SECTORS + 4 * LANDMARKS


def whitening(edges: Edges) -> np.ndarray:
    """(3, 3) float, taking the page to a frame where the strong points have zero mean and unit covariance."""
    points = edges.points[edges.strong]
    xy = np.c_[points.real, points.imag]
    variances, axes = np.linalg.eigh(np.cov(xy.T, bias=True))
    # The floor keeps a single straight line from being blown up into its own noise.
    linear = axes / np.sqrt(variances + 0.01 * variances.max() + 1e-6) @ axes.T
    return np.vstack([np.c_[linear, -linear @ xy.mean(axis=0)], (0, 0, 1)])


def make_signature(edges: Edges) -> bytes:
    points = edges.points[edges.strong]
    x, y, _ = whitening(edges) @ np.array([points.real, points.imag, np.ones(len(points))])
    ranges = (0, MAX_RADIUS), (-np.pi, np.pi)
    fine = np.histogram2d(np.hypot(x, y).clip(max=MAX_RADIUS), np.arctan2(y, x), (3 * RINGS, SECTORS), ranges)[0]
    smooth = cv2.GaussianBlur(np.tile(fine, 3), (0, 0), 0.8, sigmaY=1.2)[1::3, SECTORS:-SECTORS]
    histogram = np.round(255 * np.sqrt(smooth / smooth.max())).astype(np.uint8)
    landmarks = np.resize(edges.points[edges.sample], LANDMARKS) / LANDMARK_STEP_MM
    return histogram.tobytes() + np.round([landmarks.real, landmarks.imag]).astype("<i2").tobytes()


def shape_likeness(signature: bytes, others: np.ndarray) -> np.ndarray:
    """(n, SECTORS) float, up to 1: with each of the (n, SIGNATURE_BYTES) uint8 others, turned by so many sectors."""

    def spectra(signatures: np.ndarray) -> np.ndarray:
        histograms = signatures[:, : RINGS * SECTORS].reshape(-1, RINGS, SECTORS).astype(np.float32)
        # Most of a ring's mean is left out, since it is alike for all drawings.
        histograms -= 0.8 * histograms.mean(axis=2, keepdims=True)
        return np.fft.rfft(histograms / (np.linalg.norm(histograms, axis=(1, 2), keepdims=True) + 1e-6))

    return np.fft.irfft((spectra(np.frombuffer(signature, np.uint8)[None]) * spectra(others).conj()).sum(axis=1))


def place_likeness(edges: Edges, others: np.ndarray) -> np.ndarray:
    """(n, 4) float, up to 1: how well each other's landmarks lie on the edges, after 0 to 3 turns of its page."""
    x, y = others[:, RINGS * SECTORS :].copy().view("<i2").reshape(-1, 2, LANDMARKS).transpose(1, 0, 2)
    landmarks = (x + 1j * y).astype(np.complex64)[:, None] * (LANDMARK_STEP_MM * 1j ** np.arange(4)[:, None])
    pixels = (edges.points - edges.origin) * edges.px_per_mm
    blank = np.ones(edges.absorbed.shape[:2], np.uint8)
    blank[np.round(pixels.imag).astype(int), np.round(pixels.real).astype(int)] = 0
    nearness = np.exp(-((cv2.distanceTransform(blank, cv2.DIST_L2, 3) / edges.px_per_mm / NEAR_MM) ** 2))
    # Amid dense scribble any point is near an edge, so that counts for less.
    nearness = np.pad(nearness - 0.7 * cv2.blur(nearness, (round(8 * NEAR_MM * edges.px_per_mm) | 1,) * 2), 1)
    at = (landmarks - edges.origin) * edges.px_per_mm + (1.5 + 1.5j)
    rows, columns = (
        part.clip(0, side - 1).astype(int) for part, side in zip((at.imag, at.real), nearness.shape, strict=True)
    )
    return nearness[rows, columns].mean(axis=2)
