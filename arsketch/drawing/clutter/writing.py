"""Drops a name or a caption that is written beside the drawing."""

import cv2
import numpy as np

from arsketch.drawing.imageops import component_box, connected_components, dilate, keep_components

# Shares of the page's mean side, which on the sheet is 160 mm.
TALLEST_LETTER, WIDEST_GAP = 0.17, 0.045
MIN_STROKES = 4  # that the middle of a word crosses


def without_writing(ink: np.ndarray, side: float) -> np.ndarray:
    """(h, w) bool ink, less the words that stand outside the largest mark. `side` is the page's, in pixels."""
    labels, stats = connected_components(ink)
    if len(stats) < 3:
        return ink
    body = np.argmax(stats[1:, 2].astype(float) * stats[1:, 3]) + 1
    outlines, _ = cv2.findContours((labels == body).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    solid = cv2.drawContours(np.zeros(ink.shape, np.uint8), outlines, -1, 1, cv2.FILLED).view(bool)
    letters = (stats[:, 2:4].min(axis=1) < TALLEST_LETTER * side) & (np.arange(len(stats)) != body)
    candidates = keep_components(labels, letters) & ~solid
    if not candidates.any():
        return ink
    hull = cv2.convexHull(np.concatenate(outlines))
    words, word_stats = connected_components(dilate(candidates, WIDEST_GAP * side / 2))
    words *= candidates
    is_word = np.zeros(len(word_stats), bool)
    for word in np.arange(1, len(word_stats)):
        center, (length, height), angle = component_box(words, word_stats, word)
        if not (
            1.5 * height < length and 0.02 * side < height < min(TALLEST_LETTER * side, 0.5 * stats[body, 2:4].max())
        ):
            continue
        if cv2.pointPolygonTest(hull, center, True) > height:  # well inside an open outline: a mouth, a row of windows
            continue
        to_word = cv2.getRotationMatrix2D(center, angle, 1)
        to_word[:, 2] += np.subtract((length / 2, height / 2), center)
        upright = cv2.warpAffine((words == word).view(np.uint8), to_word, (round(length), round(height)))
        is_word[word] = _is_writing(upright)
    return ink & ~keep_components(words, is_word)


def doubtful_writing(words: np.ndarray, rest: np.ndarray, side: float) -> np.ndarray:
    """(h, w) bool: the `words` that may be low drawings, as each is one mark about as long as the longest other."""
    if not (words.any() and rest.any()):
        return words & rest
    labels, stats = connected_components(dilate(words, side / 200))
    longest = connected_components(dilate(rest, side / 200))[1][1:, 2:4].max()
    touches = np.bincount(labels[dilate(rest, side / 100)], minlength=len(stats)) > 0
    is_long = stats[:, 2:4].max(axis=1) > 0.65 * longest
    return words & keep_components(labels, is_long | (touches & (longest < 0.5 * side)))


def _is_writing(word: np.ndarray) -> bool:
    """From its level (h, w) uint8 mask. Letters are close and intricate; rain, rays and legs are single strokes."""
    height, width = word.shape
    across = np.count_nonzero(np.diff(word, axis=1, prepend=0) == 1, axis=1)
    down = np.count_nonzero(np.diff(word, axis=0, prepend=0) == 1, axis=0)
    strokes = np.percentile(across, 80)
    dense = strokes >= max(MIN_STROKES, 1.1 * width / height) and (down > 0).mean() > 0.5
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(word)
    straight = 0
    for piece in np.arange(1, count):
        _, (length, thickness), _ = component_box(pieces, stats, piece)
        area = stats[piece, 4]
        straight += area * (length > 4 * thickness or area > 0.65 * length * thickness)
    if stats[1:, 2].max(initial=0) > 0.8 * width and width < 2.5 * height:  # one small drawing, not joined-up letters
        return False
    return bool(dense and (down > 1).mean() > 0.1 and straight < 0.6 * word.sum())
