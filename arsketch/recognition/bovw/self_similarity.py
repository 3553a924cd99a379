"""Shechtman and Irani's descriptor: how much a small patch resembles its surroundings."""

from functools import cache

import cv2
import numpy as np

from arsketch.recognition.bovw.step import compiled

RINGS, ANGLES = 4, 20
PATCH_RADIUS = 2  # the small patch is 5 x 5
NOISE_FLOOR = 1.0  # the least squared difference that counts as a change: one pixel of ink


def self_similarities(picture: np.ndarray, centers: np.ndarray, radius: int) -> np.ndarray:
    """(n, 80) float32, ring by ring: the best similarity in each log-polar bin, stretched to 0 to 1 if it varies."""
    padded = np.pad(picture, radius + PATCH_RADIUS + 1)
    energy = cv2.boxFilter(padded**2, -1, (2 * PATCH_RADIUS + 1, 2 * PATCH_RADIUS + 1), normalize=False)
    least, nearby = _least_differences(padded, energy, centers + PATCH_RADIUS + 1, polar_bins(radius))
    filled = np.isin(np.arange(RINGS * ANGLES), polar_bins(radius))  # the inner bins of a small region hold no pixel
    similarity = np.exp(-least[:, filled] / np.maximum(nearby, NOISE_FLOOR)[:, None])
    similarity -= similarity.min(axis=1, keepdims=True)
    spread = similarity.max(axis=1, keepdims=True)
    stretched = np.zeros_like(least)
    stretched[:, filled] = similarity * (spread > 1e-3) / np.maximum(spread, 1e-3)
    return stretched


@cache
def polar_bins(radius: int) -> np.ndarray:
    """(2 * radius + 1,) * 2 uint8: the bin of each offset, and 80 for the centre and beyond the radius."""
    dy, dx = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    distance = np.hypot(dx, dy)
    ring = np.searchsorted(np.geomspace(radius / 4, radius, RINGS), distance)
    angle = np.floor(np.arctan2(dy, dx) / (2 * np.pi) * ANGLES).astype(int) % ANGLES
    return np.where((distance > 0) & (ring < RINGS), ring * ANGLES + angle, RINGS * ANGLES).astype(np.uint8)


@compiled
def _least_differences(
    picture: np.ndarray, energy: np.ndarray, corners: np.ndarray, bins: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each bin's least sum of squared differences, and the greatest among the eight offsets next to the centre."""
    side, radius = len(bins), len(bins) // 2
    least = np.full((len(corners), RINGS * ANGLES + 1), 1e9, np.float32)
    nearby = np.zeros(len(corners), np.float32)
    differences = np.empty(side, np.float32)
    for point in range(len(corners)):
        left, top = corners[point]
        x, y = left + radius, top + radius
        for row in range(side):
            energies = energy[top + row, left : left + side]
            for column in range(side):
                differences[column] = energies[column] + energy[y, x]
            # |p - q|² = |p|² + |q|² - 2 p·q, and a sketch's p is mostly zeros.
            for dy in range(-PATCH_RADIUS, PATCH_RADIUS + 1 if energy[y, x] > 1e-9 else -PATCH_RADIUS):
                for dx in range(-PATCH_RADIUS, PATCH_RADIUS + 1):
                    twice = np.float32(2) * picture[y + dy, x + dx]
                    if twice > 0:
                        shifted = picture[top + row + dy, left + dx : left + dx + side]
                        for column in range(side):
                            differences[column] -= twice * shifted[column]
            for column in range(side):
                if differences[column] < least[point, bins[row, column]]:
                    least[point, bins[row, column]] = differences[column]
            if abs(row - radius) <= 1:
                nearby[point] = max(nearby[point], differences[radius - 1 : radius + 2].max())
    return least[:, :-1], nearby
