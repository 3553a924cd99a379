"""Composes pictures as children do: one thing, several apart, or a scene with ground, sky and scenery."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.things import COLORS, KINDS, OTHER, Sketches, Style, Thing, crayon, hatching, paint, pick

WIDTH = 320
PAPER, SCENERY = 0, 1  # in `Picture.owners`; things count on from 2
KIND_NAMES = [*KINDS, OTHER]


class Picture:
    """`page` is (h, w, 3) uint8 RGB, and `owners` (h, w) uint8. `kinds` index `KIND_NAMES`, one for each thing."""

    def __init__(self, sketches: Sketches, rng: Generator) -> None:
        self._sketches, self._rng = sketches, rng
        self._size = np.array([WIDTH, rng.integers(165, pick((220, 290), rng))])
        self.page = np.full((*self._size[::-1], 3), 255, np.uint8)
        self.owners = np.zeros(self.page.shape[:2], np.uint8)
        self.kinds: list[int] = []
        layout = pick([self._single] * 2 + [self._apart] * 2 + [self._scene] * 6, rng)
        has_one_pen = self._chance(0.2 if layout == self._scene else 0.6)
        pen = crayon(pick(["black"] * 15 + ["blue"] * 3 + [*COLORS], rng), rng) if has_one_pen else None
        filling = pick((0, 0, 0, 0.4) if pen else (0, 0.4, 0.7, 1), rng)
        self._style = Style(pen, pick((1, 1, 2, 2, 2, 3, 3, 4, 4, 5), rng), filling, self._chance(0.4))
        layout()
        if self._chance(0.1):
            self._writing()
        for _ in range(pick((0, 0, 0, 0, 1, 4), rng)):
            self._lines([rng.random(2) + rng.normal(0, 0.01, (3, 2))], pick(list(COLORS), rng))
        self.page = cv2.GaussianBlur(self.page, (3, 3), rng.uniform(0.2, 0.8))

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _thing(self, kind: str) -> Thing:
        return self._sketches.thing(self._sketches.label(kind, self._rng), self._rng)

    def _single(self) -> None:
        thing = self._thing(pick([OTHER] * 16 + [*KINDS], self._rng))
        size = _sized(thing, self._size[1] * self._rng.uniform(0.6, 0.95))
        corner = (self._size - size) / 2
        if self._chance(0.12):
            self._ground((corner[1] + size[1]) / self._size[1])
        self._place(thing, corner, size)

    def _apart(self) -> None:
        rng = self._rng
        count, gap = pick((2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 10), rng), pick((-4, 2, 5, 8, 12, 16), rng)
        same = self._sketches.label(pick([OTHER, "shape", *KINDS], rng), rng) if self._chance(0.2) else None
        longest, boxes = self._size[1] * rng.uniform(0.9, 1.3) / np.sqrt(count), np.empty((0, 4))
        for _ in range(count):
            thing = self._sketches.thing(same, rng) if same else self._thing(pick([OTHER] * 14 + [*KINDS], rng))
            size = _sized(thing, longest * rng.uniform(pick((0.3, 0.7, 0.7), rng), 1))
            for shrunk in (size, 0.8 * size, 0.6 * size):
                corners = rng.random((40, 1, 2)) * (self._size - shrunk)
                gaps = np.maximum(boxes[:, :2] - corners - shrunk, corners - boxes[:, 2:]).max(axis=2)
                if len(free := corners[(gaps > gap).all(axis=1), 0]):
                    self._place(thing, free[0], shrunk)
                    boxes = np.vstack([boxes, np.r_[free[0], free[0] + shrunk]])
                    break

    def _scene(self) -> None:
        rng, (width, height) = self._rng, self._size
        level = rng.uniform(0.72, 0.97)
        if not self._style.pen and self._chance(0.25):
            is_whole = self._chance(0.4)
            edge = self._wave(1.1 if is_whole else rng.uniform(0.08, 0.35), 0.02)
            self._area(np.vstack([edge, (1, 0), (0, 0)]), pick(["sky"] * 6 + ["blue"] * 4 + [*COLORS] * is_whole, rng))
        if self._chance(0.25):
            self._mountains()
        if self._chance(0.65):
            self._ground(level - pick((0, 0, 0.03, 0.15), rng))

        kinds = ["house", "tree", "person"] if self._chance(0.6) else [pick(("house", "tree", "person", OTHER), rng)]
        kinds += [
            pick(("tree", "person", "person", "flower", "house", OTHER, OTHER), rng) for _ in range(rng.integers(4))
        ]
        kinds = rng.permutation(kinds).tolist()
        if "person" in kinds and self._chance(0.25):
            first = kinds.index("person")
            kinds[first:first] = ["person"] * rng.integers(1, 4)
        is_full = self._chance(0.7)  # the things reach from the ground to the top of the page
        things = [self._thing(kind) for kind in kinds]
        tallest = {"house": 0.8, "tree": 0.9, "person": 0.6, "flower": 0.3, OTHER: 0.4}
        heights = (
            np.array([tallest[kind] for kind in kinds])
            * rng.uniform(0.8 if is_full else 0.6, 1.15, len(kinds))
            * height
            * level
        )
        sizes = np.c_[heights * [min(thing.aspect, 2) for thing in things], heights]
        gaps = rng.uniform(-0.03, pick((0.03, 0.1, 0.2), rng), len(kinds)) * width
        sizes[:, 0] *= (squeeze := min(1, (width - gaps.sum().clip(0, width / 2)) / sizes[:, 0].sum()))
        sizes[:, 1] *= squeeze ** (0.1 if is_full else 0.3)
        lefts = np.cumsum(sizes[:, 0] + gaps) - sizes[:, 0] - gaps
        lefts = lefts * min(1, (width - sizes[-1, 0]) / max(lefts[-1], 1))
        lefts += rng.random() * (width - lefts[-1] - sizes[-1, 0])
        tops = np.maximum(level * height - sizes[:, 1] - rng.random(len(kinds)) * pick((0, 8, 30, 70), rng), 0)
        boxes = np.c_[lefts, tops, lefts + sizes[:, 0], tops + sizes[:, 1]]
        if self._chance(0.25):
            self._river(pick(boxes, rng) / np.tile(self._size, 2))
        self._sky(boxes)
        for thing, box, size in zip(things, boxes, sizes, strict=True):
            self._place(thing, box[:2], size)
        for _ in range(pick((0, 0, 0, 0, 2, 4), rng)):
            size = _sized(flower := self._thing("flower"), rng.uniform(20, 45))
            self._place(flower, np.array([rng.random() * (width - size[0]), level * height - size[1] + 5]), size)
        if self._chance(0.25):
            self._grass(level + 0.02)

    def _sky(self, boxes: np.ndarray) -> None:
        rng = self._rng
        labels = ["sun"] * self._chance(0.65) + [self._sketches.label("cloud", rng)] * pick((0, 0, 0, 1, 2, 3, 4), rng)
        labels += [pick(("flying bird", "flying bird", "star", "butterfly"), rng)] * pick((0, 0, 0, 0, 1, 3), rng)
        for label in labels:
            thing = self._sketches.thing(label, rng)
            size = _sized(
                thing,
                rng.uniform(30, pick((80, 130), rng)) if label == "sun" or "cloud" in label else rng.uniform(14, 35),
            )
            corners = rng.random((10, 1, 2)) * (WIDTH - size[0], pick((0, 12, 35), rng))
            shared = np.minimum(boxes[:, 2:], corners + size) - np.maximum(boxes[:, :2], corners)
            covered = shared.clip(0).prod(axis=2).sum(axis=1) / size.prod()
            if covered.min() < 0.4:
                self._place(thing, corner := corners[covered.argmin(), 0], size)
                boxes = np.vstack([boxes, np.r_[corner, corner + size]])

    def _place(self, thing: Thing, corner: np.ndarray, size: np.ndarray) -> None:
        picture, ink, solid = paint(thing, np.maximum(size, 4), self._style, self._rng)
        left, top = np.clip(corner - 3, 0, self._size - 8).astype(int)
        page, owners = (layer[top : top + len(ink), left : left + ink.shape[1]] for layer in (self.page, self.owners))
        picture, ink, solid = (layer[: len(page), : page.shape[1]] for layer in (picture, ink, solid))
        self.kinds.append(next((n for n, kind in enumerate(KINDS.values()) if thing.label in kind), len(KINDS)))
        owner = SCENERY + len(self.kinds)
        if "cloud" in thing.label and (owners[solid] == SCENERY).mean() > 0.8 and self._chance(0.7):
            # A white cloud is a hole in the sky, so the rim of the hole is its ink.
            owners[(cv2.dilate(solid.view(np.uint8), None, iterations=2) > 0) & (owners == SCENERY)] = owner
            page[solid], owners[solid] = 255, PAPER
            return
        if self._chance(0.6):
            page[solid], owners[solid] = 255, PAPER
        cv2.copyTo(picture, ink.view(np.uint8), page)
        owners[ink] = owner

    def _wave(self, level: float, swing: float) -> np.ndarray:
        """(n, 2) points across the page, as shares of it."""
        x = np.linspace(*pick(((0, 1), (0, 1), self._rng.uniform((0, 0.8), (0.2, 1))), self._rng), 30)
        return np.c_[x, level + swing * np.sin(x * self._rng.uniform(2, 14) + self._rng.uniform(0, 6))]

    def _lines(self, strokes: list[np.ndarray], color: str) -> None:
        points = [(stroke * self._size).astype(np.int32) for stroke in strokes]
        cv2.polylines(self.page, points, False, self._style.pen or crayon(color, self._rng), self._style.width)
        cv2.polylines(self.owners, points, False, SCENERY, self._style.width)

    def _area(self, outline: np.ndarray, color: str) -> None:
        area = cv2.fillPoly(np.zeros_like(self.owners), [(outline * self._size).astype(np.int32)], 1)
        area &= hatching(area.shape, self._style.width, self._rng)
        fill = cv2.add(np.zeros_like(self.page), self._style.pen or crayon(color, self._rng))
        cv2.copyTo(fill, area, self.page)
        self.owners[area > 0] = SCENERY

    def _ground(self, level: float) -> None:
        rng = self._rng
        edge, color = (
            self._wave(level, pick((0.003, 0.01, 0.04), rng)),
            pick(["green"] * 5 + ["brown", "black", "sky"], rng),
        )
        manner = pick(("line", "line", "grass") if self._style.pen else ("line", "grass", "area", "area"), rng)
        if manner == "area":
            bottom = level + rng.uniform(0.06, 0.4)
            self._area(np.vstack([edge, (edge[-1, 0], bottom), (edge[0, 0], bottom)]), color)
        if manner == "line" or self._chance(0.25):
            self._lines([edge], pick((color, "black"), rng))
        if manner == "grass" or self._chance(0.25):
            self._grass(level + 0.03)

    def _grass(self, level: float) -> None:
        """Blades or a zigzag, all along or in tufts."""
        rng = self._rng
        tall, scatter = rng.uniform(0.03, 0.14), pick((0.005, 0.02, 0.06), rng)
        spans = pick(([(0, 1)], [(x, x + rng.uniform(0.04, 0.25)) for x in rng.random(rng.integers(1, 5))]), rng)
        for start, end in spans:
            x = np.sort(rng.uniform(start, end, 3 + int((end - start) * rng.uniform(25, 120))))
            feet = np.c_[x, level + rng.normal(0, scatter, len(x))]
            blades = np.stack([feet, feet + rng.normal((0, -tall), (0.012, tall / 4), feet.shape)], axis=1)
            self._lines(pick((list(blades), [blades.reshape(-1, 2)]), rng), "green")

    def _mountains(self) -> None:
        rng, count = self._rng, 2 * self._rng.integers(2, 7) + 1
        base, tall = rng.uniform((0.25, 0.1), (0.7, 0.28))
        x = np.linspace(0, 1, count) + rng.normal(0, 0.15 / count, count)
        ridge = np.c_[x, base - tall * (np.arange(count) % 2) + rng.normal(0, 0.025, count)]
        ridge = pick((ridge, ridge, cv2.resize(ridge, (2, 8 * count), interpolation=cv2.INTER_CUBIC)), rng)
        color = pick(("brown", "brown", "green", "black", "grey", "orange"), rng)
        if self._chance(self._style.filling / 2):
            self._area(np.vstack([ridge, (1, base + 0.05), (0, base + 0.05)]), color)
        if self._chance(0.4):  # each is drawn by itself, and they overlap
            along, half = np.linspace(-1, 1, 9), rng.uniform(1.1, 1.8) / count
            slopes = np.c_[half * along, tall * np.abs(along) ** rng.uniform(1, 2)]
            self._lines([(x, base - tall) + slopes * rng.uniform(0.8, 1.2, 2) for x in x[1::2]], color)
            return
        self._lines([ridge, *[self._wave(base + 0.03, 0.005)] * self._chance(0.3)], color)

    def _river(self, beside: np.ndarray) -> None:
        """Or a path. It runs down from a thing's foot, or past its side."""
        rng, along = self._rng, np.linspace(0, 1, 16)
        x, y = pick((((beside[0] + beside[2]) / 2, beside[3]), (beside[2] + 0.05, rng.uniform(-0.2, 0.5))), rng)
        middle = np.c_[x + rng.normal(0, 0.25) * along + 0.03 * np.sin(along * rng.uniform(3, 10)), y + (1 - y) * along]
        half = np.outer(0.015 + along * rng.uniform(0.01, 0.12), (1, 0))
        color = pick(("sky", "blue", "brown", "black", "grey"), rng)
        if self._chance(self._style.filling):
            self._area(np.vstack([middle - half, (middle + half)[::-1]]), color)
        ripples = [
            (middle + rng.uniform(-0.7, 0.7) * half)[n : n + 3] for n in rng.integers(13, size=pick((0, 9), rng))
        ]
        self._lines([middle - half, middle + half, *ripples], color)

    def _writing(self) -> None:
        rng, word = self._rng, np.zeros_like(self.owners)
        text = "".join(rng.choice(list(string.ascii_letters), rng.integers(3, 10)))
        place = (rng.random(2) * (self._size - (80, 20)) + (0, 18)).astype(int).tolist()
        cv2.putText(word, text, place, cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.4, 0.9), 255, 1)
        if not (self.owners[cv2.dilate(word, None, iterations=4) > 0] > SCENERY).any():
            self.page[word > 90], self.owners[word > 90] = self._style.pen or crayon("black", rng), SCENERY


def _sized(thing: Thing, longest: float) -> np.ndarray:
    return np.array([thing.aspect, 1]) * longest / max(thing.aspect, 1)
