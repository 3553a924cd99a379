"""Digital drawings and clean scans, whose background is one exact colour and has no light to undo."""

import cv2
import numpy as np

from arsketch.drawing.imageops import colorfulness, darkness, dilate, disc, every, lightest_channel


def flat_background(picture: np.ndarray) -> np.ndarray | None:
    """(3,) float RGB, or None for a photo."""
    sample = every(2, picture)
    # A drawing cropped to its own edges has lines along its rim, so white is tried too.
    for color in (np.median(_rim(sample), axis=0), np.full(3, 255.0)):
        away = lightest_channel(cv2.absdiff(sample, tuple(color.tolist())))
        if (away <= 1).mean() > 0.2 and _is_bare_round_the_rim(away):
            # A brightened photo is pure white too, but for the pale remains of its shadows.
            pale = (cv2.erode(away, disc(1)) > 2) & (cv2.dilate(away, disc(2)) < 40)
            if pale.mean() < 0.002:
                return color
            break
    return np.full(3, 255.0) if _is_painted_on_white(sample) or _is_painted_all_over(sample) else None


def _is_painted_on_white(picture: np.ndarray) -> bool:
    """Whether it is pure white but for lines and vivid paint, which may run off the edge and have JPEG's ripples."""
    dark = darkness(picture)
    if (dark <= 1).mean() < 0.25 or (_rim(dark) <= 8).mean() < 0.15:
        return False
    areas = cv2.erode(dark, disc(2)) > 8
    # A desk, a hand and a shadow are duller than a screen's paint, and darker than its pale tints.
    vivid = (colorfulness(picture) > 130) | ((lightest_channel(picture) > 250) & (colorfulness(picture) > 25))
    dull = areas & ~dilate(vivid, 2)
    return bool(_rim(dull).mean() < 0.03 and (dull & (dark < 60)).mean() < 0.002)


def _is_painted_all_over(picture: np.ndarray) -> bool:
    """Whether much of it is perfectly even, and some of that is purer in colour than a camera ever sees."""
    pure = colorfulness(picture) > 200
    if pure.mean() < 0.03:
        return False
    even = lightest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, disc(1))) <= 2
    return bool(even.mean() > 0.2 and (even & pure).mean() > 0.01)


def _is_bare_round_the_rim(away: np.ndarray) -> bool:
    """Whether the rim has only the colour and lines. A photo's noise differs from the colour all over."""
    rim = _rim(away)
    return bool(((rim <= 1) | ((rim > 20) & (_rim(cv2.erode(away, disc(3))) <= 1))).mean() > 0.85)


def _rim(picture: np.ndarray) -> np.ndarray:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def whiten_flat(picture: np.ndarray, background: np.ndarray) -> np.ndarray:
    """Ink on white, whether it was darker or lighter than its background."""
    if background.min() >= 254:
        return picture
    contrast = picture.mean(axis=2, dtype=np.float32) - background.mean()
    if background.mean() < 170 and np.count_nonzero(contrast > 20) > np.count_nonzero(contrast < -20):
        picture, background = 255 - picture, 255 - background
    return cv2.transform(picture, np.diag(255 / np.maximum(background, 1)))
