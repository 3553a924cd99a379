"""Tells coloured-in areas from shadows, hands and the desk, on a small copy of a photo."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkest_channel,
    darkness,
    dilate,
    disc,
    divide,
    erode,
    keep_components,
    lightest_channel,
    on_border,
    reconstruct_by_erosion,
)

FINGER_RADIUS = 6
PALEST_TINT = 0.055  # the saturation of the palest colouring
SHADOW_TINT = 0.3  # a shadow is lit by other light than the paper round it: its saturation for each unit of depth
STREAK_DARKNESS = 16


def find_colored_areas(coarse: np.ndarray, unlined: np.ndarray, white: np.ndarray) -> np.ndarray:
    """(h, w) bool, from the (h, w, 3) uint8 photo, the same with its lines closed over, and the paper's (3,) colour."""
    relative, grain = (unlined / white).astype(np.float32), darkness(divide(coarse, unlined))
    streaks = (grain > STREAK_DARKNESS) & (lightest_channel(cv2.subtract(unlined, coarse)) > 7)
    return _dark_basins(coarse, unlined, relative, grain) | _tinted_areas(relative, streaks)


def _dark_basins(coarse: np.ndarray, unlined: np.ndarray, relative: np.ndarray, grain: np.ndarray) -> np.ndarray:
    """(h, w) bool: enclosed basins that are colour or paint, as opposed to the shadow of something."""
    seed = cv2.morphologyEx(
        unlined, cv2.MORPH_CLOSE, disc(FINGER_RADIUS)
    )  # a narrower channel to the edge is a stroke, not a finger
    seed[1:-1, 1:-1] = 255
    seed[dilate(_is_crayon(relative, grain), 3)] = 255  # colouring may run off the edge too
    filled = reconstruct_by_erosion(seed, unlined)
    basins = divide(unlined, filled)
    depth = darkness(basins)
    # A soft shadow that falls on a coloured area must not join it, so weak grey depth does not count.
    inside = (colorfulness(basins) > 12) | (depth > 45)
    labels, stats = connected_components(inside)
    rim = inside & ~erode(inside, 2)
    step = cv2.morphologyEx(darkest_channel(divide(coarse, filled)), cv2.MORPH_GRADIENT, disc(2))
    lines = dilate(grain > 25, 2)

    def mean(where: np.ndarray, values: np.ndarray) -> np.ndarray:
        return component_means(labels, where, values, len(stats))

    mean_depth = mean(inside, depth)
    sharp = mean(rim, step) > 0.5 * mean_depth
    tint = np.minimum(colorfulness(basins), 255 * colorfulness(relative))
    colored = mean(inside, tint) > np.maximum(22, 0.25 * mean_depth)
    painted = (mean_depth > 160) | (mean(inside, lines) > 0.5) | (mean(rim, lines) > 0.6)
    return keep_components(labels, sharp & (colored | painted))


def _tinted_areas(relative: np.ndarray, streaks: np.ndarray) -> np.ndarray:
    """(h, w) bool: colouring that is too pale for a basin, lies in a shadow or runs off the picture.

    Unlike a coloured light, it has a sharp rim. Unlike a desk, it has little of that rim on the picture's edge.
    Unlike a hand, it is streaky or has another hue.
    """
    hue, saturation, value = cv2.split(cv2.cvtColor(relative, cv2.COLOR_RGB2HSV))
    tinted = saturation > PALEST_TINT + SHADOW_TINT * np.maximum(1 - value, 0)
    areas = np.zeros_like(tinted)
    if not tinted.any():
        return areas
    chroma = relative / np.maximum(value, 0.05)[..., None]
    step = lightest_channel(cv2.morphologyEx(chroma, cv2.MORPH_GRADIENT, disc(3)))
    border, warm = on_border(tinted.shape), (hue < 55) | (hue > 352)
    for mask, may_be_skin in ((tinted & warm, True), (tinted & ~warm, False)):
        labels, stats = connected_components(mask)
        count = len(stats)
        rim = mask & ~erode(mask, 1)
        sharp = component_means(labels, rim, step > PALEST_TINT, count) > 0.5
        off_picture = component_means(labels, rim | (mask & border), border, count)
        streaky = component_means(labels, erode(mask, 4), streaks, count) > 0.3
        strong = component_means(labels, mask, saturation, count) > 2 * PALEST_TINT  # phones warm paper beside blue
        no_hand = streaky | ((off_picture == 0) & strong) | (not may_be_skin)
        areas |= keep_components(labels, sharp & no_hand & (off_picture < 0.3) & (stats[:, 4] > 20))
    return areas


def _is_crayon(relative: np.ndarray, grain: np.ndarray) -> np.ndarray:
    """(h, w) bool: colours that skin and wood do not have, or a grain that they do not have."""
    hue, saturation, value = cv2.split(cv2.cvtColor(relative, cv2.COLOR_RGB2HSV))
    grainy = cv2.blur((grain > 32).view(np.uint8) * 255, (9, 9)) > 127
    least = np.select([grainy, (hue > 12) & (hue < 45), (hue <= 12) | (hue > 345)], [0.15, 0.7, 0.42], 0.2)
    return (value > 0.35) & (saturation > least)
