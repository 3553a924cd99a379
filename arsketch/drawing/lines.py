"""Redraws a picture as thin lines: the middle of each stroke and the outline of each coloured-in area."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    bounding_box,
    colorfulness,
    connected_components,
    darkness,
    dilate,
    disc,
    erode,
    keep_components,
    lightest_channel,
    skeletonize,
)

AREA_RADIUS = 11  # ink that holds a disc of this many pixels is an area, at a drawing size of 404
SCRIBBLE_GAP = 4  # coloured strokes this close are one area


def trace_lines(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From (512, 512, 3) uint8 ink on white: its lines one pixel wide, and its areas, both (512, 512) bool."""
    dark = darkness(picture)
    dark = cv2.GaussianBlur(dark, (0, 0), np.clip(_pen_width(dark) / 4, 0.7, 1.6))  # a broad crayon is grainy
    # This leaves out the faint fringe that blur and compression put round a strong line.
    plain = dark > cv2.dilate(dark, np.ones((13, 13), np.uint8)) // 3
    areas = _areas(picture, dark > 40, plain)
    # Keeping to the crest, where ink is nearly as dark as any beside it, parts lines that blur has joined.
    strokes = (dark > 22) & plain & (dark > 0.62 * cv2.dilate(dark, disc(2)).astype(np.float32))
    strokes = _without_faint_specks(strokes, dark)
    if areas.any():
        outline = areas & ~erode(areas, 2)
        strokes = (strokes & ~dilate(areas, 1)) | outline
        x, y, width, height = bounding_box(areas)
        # The box starts at even coordinates, so that halving it gives the same pixels as halving the whole.
        box = np.s_[max(y - 6, 0) & ~1 : (y + height + 6) & ~1, max(x - 6, 0) & ~1 : (x + width + 6) & ~1]
        strokes[box] |= _details(picture[box], areas[box])
    lines = _without_pinholes(strokes)
    x, y, width, height = bounding_box(lines)
    if width:  # thinning visits every pixel many times, so only the bounding box is thinned
        lines[y : y + height, x : x + width] = skeletonize(lines[y : y + height, x : x + width])
    return lines, areas


def _without_faint_specks(strokes: np.ndarray, dark: np.ndarray) -> np.ndarray:
    # Few pixels are ink: counting those alone is several times as fast as OpenCV's statistics.
    inked = np.flatnonzero(strokes)
    piece = cv2.connectedComponents(strokes.view(np.uint8))[1].take(inked)
    area = np.bincount(piece)
    keep = (area > 60) | (np.bincount(piece, dark.take(inked)) > 85 * area)
    kept = np.zeros(strokes.shape, bool)
    kept.put(inked, keep[piece])
    return kept


def _pen_width(dark: np.ndarray) -> float:
    """Twice the ink's area over its perimeter, leaving out what is too broad to be a stroke."""
    ink = cv2.blur(dark, (3, 3)) > 90
    broad = cv2.erode(ink.view(np.uint8), np.ones((15, 15), np.uint8)).view(bool)
    if broad.any():
        ink = ink & ~dilate(broad, 2 * AREA_RADIUS)
    return float(2 * np.count_nonzero(ink) / (np.count_nonzero(ink & ~erode(ink, 1)) + 1) - 1)


def _areas(picture: np.ndarray, inked: np.ndarray, plain: np.ndarray) -> np.ndarray:
    colored = colorfulness(picture) > 22
    solid = inked
    if colored.any():
        closed = erode(dilate(colored, SCRIBBLE_GAP), SCRIBBLE_GAP)
        # Closely drawn lines of a coloured pen are no area: colouring in covers most of what it spans.
        covered = cv2.blur(((inked | colored) & plain).view(np.uint8) * 255, (21, 21)) > 160
        solid = inked | (closed & covered)
    filled = _without_pinholes(solid)
    if not cv2.erode(filled.view(np.uint8), np.ones((AREA_RADIUS, AREA_RADIUS), np.uint8)).any():
        return np.zeros_like(solid)  # no room for a square that fits in the disc, which is much quicker to see
    core = erode(filled, AREA_RADIUS)
    if not core.any():
        return core
    labels, stats = connected_components(core)
    core = keep_components(labels, stats[:, 4] > 4 * AREA_RADIUS)
    if not core.any():
        return core
    areas = dilate(core, AREA_RADIUS + 2) & solid
    return _without_pinholes(cv2.blur(areas.view(np.uint8) * 255, (5, 5)) > 127, largest=150)


def _details(picture: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """Lines inside coloured areas: a dark pen over the colour, and the borders between colours."""
    brightness = lightest_channel(picture)
    half = cv2.pyrDown(picture)  # medians are slow
    ground = cv2.pyrUp(cv2.medianBlur(lightest_channel(half), 7))
    pen = cv2.GaussianBlur(brightness, (0, 0), 1.0) < 0.7 * ground.astype(np.float32) - 6
    borders = cv2.Canny(cv2.pyrUp(cv2.medianBlur(cv2.medianBlur(half, 5), 5)), 75, 140) > 0
    details = (pen | (dilate(borders, 1) & ~dilate(pen, 5))) & erode(areas, 6)
    labels, stats = connected_components(details)
    return keep_components(labels, (stats[:, 4] > 30))


def _without_pinholes(mask: np.ndarray, largest: int = 10) -> np.ndarray:
    filled = mask.astype(np.uint8)
    contours, _ = cv2.findContours(filled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    small = [contour for contour in contours if cv2.contourArea(contour) <= largest]
    return cv2.drawContours(filled, small, -1, 1, cv2.FILLED).view(bool)
