"""Draws a 2D map of a collection, with each sketch's thumbnail as its point."""

from collections.abc import Iterable

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.labels import label_key, short_label
from arsketch.retrieval.catalog import UNLABELLED, Catalog
from arsketch.retrieval.index import Index
from arsketch.retrieval.map_layout import grid_places
from arsketch.retrieval.painting import draw_panel, draw_sketch, hls_color, nth_hue, printable
from arsketch.ui.paint import Panel, TextMetrics
from arsketch.ui.palette import DARK, MIST, WHITE, Color

TARGET_WIDTH, MIN_TILE, MAX_TILE = 2800, 60, 180  # pixels
MAX_NAMES = 300


@checked
def draw_map(index: Index, only: Iterable[str] = (), most: int = 1000) -> np.ndarray:
    """(h, w, 3) uint8 RGB. It shows a random `most` of the sketches, or of those with the labels in `only`."""
    wanted = _rows_labelled(index.catalog, list(only))
    rows = np.sort(np.random.default_rng(0).permutation(wanted)[:most])
    places, targets = grid_places(index.searcher.signatures(rows)), index.catalog.targets[rows]
    size = places.max(axis=0) + 1
    tile = int(np.clip(TARGET_WIDTH / size[0], MIN_TILE, MAX_TILE))
    metrics = TextMetrics(max(size[0] * tile / 1500, 0.9))
    margin = round(40 * metrics.scale)
    label_margin = tile if (targets != UNLABELLED).any() else 0
    above, below = round(90 * metrics.scale) + max(label_margin, margin // 2), max(label_margin, margin)
    width = max(size[0] * tile + 2 * margin, round(640 * metrics.scale))
    picture = np.full((above + size[1] * tile + below, width, 3), DARK[2::-1], np.uint8)
    corners = places * tile + ((width - size[0] * tile) // 2, above)

    shown = f"{len(rows):,}" + (f" of {len(wanted):,}" if len(rows) < len(wanted) else "")
    caption = f"{shown} {'sketch' if len(wanted) == 1 else 'sketches'}. Similar ones lie together (t-SNE)."
    title_width = (width - 2 * margin) / metrics.scale
    title = Panel(metrics, title_width, 60, 1, DARK)
    title.text("Sketch map", 0, 15, 28, WHITE, bold=True)  # not the folder's name: the picture is for sharing
    title.text(caption, 0, 47, 15, MIST)
    draw_panel(picture, title, margin, margin * 3 // 4)

    colors, gap, pad = _colors(places, targets), max(2, tile // 24), tile // 12
    for row, (left, top), color in zip(rows.tolist(), corners.tolist(), colors, strict=True):
        draw_panel(picture, Panel(TextMetrics(1), tile - gap, tile - gap, tile / 7, color), left, top)
        draw_sketch(picture, index.thumbnail(index.match(row)), left + pad, top + pad, tile - gap - 2 * pad)
    _draw_labels(picture, places, corners, tile, targets, index.catalog.labels, colors)
    return picture[..., ::-1]


def _rows_labelled(catalog: Catalog, names: list[str]) -> np.ndarray:
    if not names:
        return np.arange(len(catalog))
    keys = [{label_key(label), label_key(short_label(label))} for label in catalog.labels]
    found = {name: [target for target, known in enumerate(keys) if label_key(name) in known] for name in names}
    for name, targets in found.items():
        if not targets:
            raise ArsketchError(f"No sketch in the collection is labelled {name!r}. Give the names of its subfolders.")
    return np.flatnonzero(np.isin(catalog.targets, np.concatenate(list(found.values()))))


def _colors(places: np.ndarray, targets: np.ndarray) -> list[Color]:
    """A colour for each label, and white for none. With no labels at all, the hue turns round the map's middle."""
    labelled = np.unique(targets[targets != UNLABELLED])
    if len(labelled) == 0:
        x, y = ((places - places.mean(axis=0)) / (np.ptp(places, axis=0) + 1)).T
        turns, away = np.arctan2(y, x) / (2 * np.pi), np.minimum(np.hypot(x, y) * 2.5, 1)
        return [hls_color(turn, 0.98 - 0.13 * far) for turn, far in zip(turns, away, strict=True)]
    # Hues go round in the order of the clusters, so that neighbours differ.
    along = np.argsort([np.median(places[targets == target, 0]) for target in labelled], kind="stable")
    color_of = {int(target): hls_color(nth_hue(number), 0.83) for number, target in enumerate(labelled[along])}
    return [color_of.get(target, WHITE) for target in targets.tolist()]


def _draw_labels(
    picture: np.ndarray,
    places: np.ndarray,
    corners: np.ndarray,
    tile: int,
    targets: np.ndarray,
    labels: tuple[str, ...],
    colors: list[Color],
) -> None:
    """Put each label in the free squares that touch most of its sketches. With none free, leave it out."""
    metrics, origin = TextMetrics(tile / 60), corners[0] - (places[0] + 1) * tile
    grid = np.full(places.max(axis=0)[::-1] + 3, UNLABELLED - 1)  # with a free square all round
    grid[places[:, 1] + 1, places[:, 0] + 1] = targets
    taken = (grid >= UNLABELLED).astype(np.float32)
    present, counts = np.unique(targets[targets != UNLABELLED], return_counts=True)
    for target in present[np.argsort(-counts, kind="stable")][:MAX_NAMES].tolist():
        text = metrics.shortened(printable(labels[target]), 230, 22, bold=True)
        span = int(np.ceil((metrics.width(text, 22, bold=True) + 8) / 60))
        own = (grid == target).astype(np.float32)
        touching, nearby = _sums(own, span, reach=1), _sums(own, span, reach=3)
        others = _sums((grid >= UNLABELLED) - own, span, reach=1)
        scores = (touching + 0.1 * nearby - 0.6 * others) * (touching > 0) * (_sums(taken, span, reach=0) == 0)
        lefts = origin[0] + np.arange(grid.shape[1]) * tile
        scores[:, (lefts < 0) | (lefts + span * tile > picture.shape[1])] = 0
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        if scores[row, column] > 0:
            taken[row, column : column + span] = 1
            name = Panel(metrics, span * 60, 58, 1, DARK)
            name.text(text, span * 30, 29, 22, colors[int(np.argmax(targets == target))], bold=True, align=0.5)
            draw_panel(picture, name, int(lefts[column]), int(origin[1] + row * tile))


def _sums(grid: np.ndarray, span: int, reach: int) -> np.ndarray:
    """At each square, the sum over the `span` squares from it rightwards, and `reach` more on every side."""
    box = (span + 2 * reach, 1 + 2 * reach)
    return cv2.boxFilter(grid, -1, box, anchor=(reach, reach), normalize=False, borderType=cv2.BORDER_CONSTANT)
