"""A picture of each query beside its matches."""

from collections.abc import Sequence

import numpy as np

from arsketch.drawing import Drawing
from arsketch.io.arguments import checked
from arsketch.retrieval.index import Index, Match
from arsketch.retrieval.painting import draw_panel, draw_sketch, hls_color, nth_hue, printable
from arsketch.retrieval.thumbnails import thumbnail_of
from arsketch.ui.paint import Panel, TextMetrics
from arsketch.ui.palette import DARK, MINT, MIST, SLATE, WHITE

COLUMNS, MAX_ROWS = 5, 100
CARD, CAPTION, GAP, MARGIN, RADIUS = 184, 36, 14, 28, 14  # pixels
QUERY = 2 * CARD + CAPTION + GAP
MATCHES_LEFT = MARGIN + QUERY + 2 * GAP
WIDTH = MATCHES_LEFT + COLUMNS * (CARD + GAP) - GAP + MARGIN
ROW = CARD + CAPTION + GAP
_METRICS = TextMetrics(1)


class ResultsImage:
    """One band for each query, until the picture has MAX_ROWS rows of matches."""

    def __init__(self, index: Index) -> None:
        self._index, self._rows = index, 0
        self._bands: list[np.ndarray] = []
        self.omitted = 0

    @property
    def shown(self) -> int:
        return len(self._bands)

    def add(self, title: str, drawing: Drawing | None, matches: Sequence[Match]) -> None:
        matches = matches[: COLUMNS * MAX_ROWS]
        rows = max(2, -(-len(matches) // COLUMNS))
        self._rows += rows
        if self._rows > MAX_ROWS:
            self.omitted += 1
            return
        band = np.full((rows * ROW - GAP + MARGIN, WIDTH, 3), DARK[2::-1], np.uint8)
        _draw_query(band, title, drawing)
        labels = list(dict.fromkeys(match.label for match in matches if match.label))
        for place, match in enumerate(matches):
            left, top = MATCHES_LEFT + place % COLUMNS * (CARD + GAP), place // COLUMNS * ROW
            draw_panel(band, _card(match, labels), left, top)
            draw_sketch(band, self._index.thumbnail(match), left + 10, top + 10, CARD - 20)
        if not matches:
            note = Panel(_METRICS, WIDTH - MATCHES_LEFT - MARGIN, QUERY + CAPTION, RADIUS, (255, 255, 255, 12))
            text = "Nothing like it was found" if drawing else "This picture is blank"
            note.text(text, (WIDTH - MATCHES_LEFT - MARGIN) / 2, (QUERY + CAPTION) / 2, 22, MIST, align=0.5)
            draw_panel(band, note, MATCHES_LEFT, 0)
        self._bands.append(band)

    def picture(self) -> np.ndarray:
        """(h, w, 3) uint8 RGB"""
        return np.vstack([np.full((MARGIN, WIDTH, 3), DARK[2::-1], np.uint8), *self._bands])[..., ::-1]


@checked
def draw_matches(index: Index, drawing: Drawing | None, matches: Sequence[Match], title: str = "Query") -> np.ndarray:
    """(h, w, 3) uint8 RGB: one query beside its matches."""
    image = ResultsImage(index)
    image.add(title, drawing, matches)
    return image.picture()


def _draw_query(band: np.ndarray, title: str, drawing: Drawing | None) -> None:
    card = Panel(_METRICS, QUERY, QUERY + CAPTION, RADIUS + 4, MINT)
    card.box((6, 6, QUERY - 12, QUERY - 16), RADIUS - 1, WHITE)
    text = _METRICS.shortened(printable(title), QUERY - 36, 18, bold=True)
    card.text(text, QUERY / 2, QUERY + CAPTION / 2 - 6, 18, DARK, bold=True, align=0.5)
    draw_panel(band, card, MARGIN, 0)
    if drawing:
        draw_sketch(band, thumbnail_of(drawing.sketch), MARGIN + 34, 32, QUERY - 68)


def _card(match: Match, labels: list[str]) -> Panel:
    """Matches with one label share a colour. One with none is captioned with its file's name."""
    color = hls_color(nth_hue(labels.index(match.label)), 0.86) if match.label else hls_color(0.63, 0.91, 0.3)
    card = Panel(_METRICS, CARD, CARD + CAPTION, RADIUS, color)
    card.box((0, 0, CARD, CARD), RADIUS, WHITE)
    card.box((0, CARD - RADIUS, CARD, RADIUS), 1, WHITE)
    distance, bold, middle = f"{match.distance:.2f}", bool(match.label), CARD + CAPTION / 2
    text = _METRICS.shortened(
        printable(match.label or f"{match.place} {match.path.name}".lstrip()),
        CARD - 32 - _METRICS.width(distance, 13),
        15,
        bold,
    )
    card.text(text, 12, middle, 15, DARK, bold)
    card.text(distance, CARD - 12, middle, 13, SLATE, align=1)
    return card
