"""Separates ink from the paper's noise, creases and show-through."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkness,
    dilate,
    erode,
    keep_components,
)
from arsketch.drawing.lighting import SMOOTHING_PX, EvenPage

FAINTEST_INK = 13  # grey levels below white
SHOW_THROUGH = 0.22  # marks fainter than this share of the strongest ink come from the back, or are creases
SOLID_DARKNESS, SOLID_CHROMA = 150, 70  # more than any crease or shadow leaves on an evenly lit page
DARKEST_SHOW_THROUGH = 32  # so that a pencil outline stays beside black felt pen


def find_ink(even: EvenPage) -> np.ndarray:
    """(h, w) bool ink."""
    if even.noise is None:
        dark = darkness(even.page)
        return dark > max(FAINTEST_INK, int(0.15 * dark.max()))
    return _photographed_ink(even, even.noise)


def _photographed_ink(even: EvenPage, noise: np.ndarray) -> np.ndarray:
    side = np.sqrt(even.hidden.size)
    smooth = cv2.GaussianBlur(even.page, (0, 0), SMOOTHING_PX)
    levels, chroma = darkness(smooth) * ~even.hidden, colorfulness(smooth)
    dark = levels - noise  # the darkest of three noisy channels is below white

    # Pen lines are sharp. The soft streak of a crease or a pen's shadow is as dark, but no sharp ridge.
    sharpness = dark - _wide_blur(dark, max(side, 500) / 200)
    visible = (dark > FAINTEST_INK) & (dark > 4.5 * noise) & (sharpness > 0.12 * dark) & (sharpness > 3 * noise)
    solid = (dark > SOLID_DARKNESS) | ((chroma > SOLID_CHROMA) & (dark > SOLID_CHROMA))  # felt pen, even if blurred
    if not (visible.any() or solid.any()):
        return visible
    strongest = float(np.percentile(dark[visible if visible.any() else solid], 90))
    show_through = min(SHOW_THROUGH * strongest, max(DARKEST_SHOW_THROUGH, 14 * float(noise[::16, ::16].mean())))
    sure = (visible & (dark > show_through)) | solid
    possible = (dark > 2.7 * noise) & (dark > max(0.55 * FAINTEST_INK, 0.5 * show_through))
    possible &= dark > 0.15 * (cv2.dilate(levels, np.ones((25, 25), np.uint8)) - noise)  # the fringe of a strong line
    # Compression spreads pale patches of a strong colour further still.
    possible &= (chroma < 0.5 * dark) | (dark / 0.22 > cv2.dilate(chroma, np.ones((65, 65), np.uint8)))

    # Faint ink counts beside sure ink, in colour, or as shading; a faint grey line alone is from the back or a fold.
    shading = dilate(erode(possible, side / 160), side / 80)
    possible &= dilate(sure, side / 100) | (chroma > 18) | shading

    labels, stats = connected_components(possible)
    bold = np.bincount(labels[sure & (dark > 0.5 * strongest)], minlength=len(stats)) > 1
    marks = keep_components(labels, bold | (stats[:, 4] > side / 12))
    if even.hidden.any():  # marks that follow a hand are its outline and its contact shadow
        near_hidden = component_means(labels, possible, dilate(even.hidden, side / 30), len(stats)) > 0.7
        marks &= ~keep_components(labels, near_hidden)
    if even.near_print is not None:
        marks &= ~keep_components(labels, component_means(labels, possible, even.near_print, len(stats)) > 0.85)
    # A line broken by noise counts as one piece, so that only true specks are too small.
    labels, stats = connected_components(dilate(marks, side / 200))
    seeds = np.bincount(labels[sure & marks], minlength=len(stats))
    if seeds.max() < side / 25:
        return np.zeros_like(marks)
    return marks & keep_components(labels, seeds >= max(3, side / 120))


def _wide_blur(values: np.ndarray, sigma: float) -> np.ndarray:
    """A Gaussian blur of 2 pixels or more, done at half size. Halving and doubling each add a variance of 1."""
    half = cv2.GaussianBlur(cv2.pyrDown(values), (0, 0), np.sqrt(sigma**2 - 2) / 2)
    return cv2.pyrUp(half, dstsize=values.shape[::-1])
