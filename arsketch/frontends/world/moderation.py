"""The teacher's controls: removing a drawing, undoing that, and reviewing those that are held."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store import Entry, Removed, WorldFolder
from arsketch.labels.phrases import Phrase, WorldPhrase
from arsketch.labels.translation import Translation
from arsketch.live.controls.keymap import cap_text
from arsketch.ui import panels
from arsketch.ui.hud import MARGIN
from arsketch.ui.inputs import Click, Input, Key
from arsketch.ui.paint import Panel, Sprite, TextMetrics
from arsketch.ui.palette import AMBER, GLASS, WHITE

UNDO_KEYS = ("u", "z")
REVIEW_KEY, APPROVE_KEY, REFUSE_KEY = "r", "y", "n"
NOTICE_S = 20.0  # after which only a reminder of the undo key stays
MAX_UNDO = 200
DOUBLE_CLICK_S = 0.5  # the second click of two would remove whatever stood behind
PICTURE_SIDE = 380


class Moderation:
    """`pick` gives the drawing at a pixel. No held drawing is shown until the review key is pressed."""

    def __init__(self, folder: WorldFolder, translation: Translation, pick: Callable[[Click], Entry | None]) -> None:
        self._folder, self._translate, self._pick = folder, translation, pick
        self._held: list[Entry] = []
        self._reviewed: Entry | None = None
        self._card: tuple[object, Sprite] | None = None  # with what it was painted for
        self._removed: deque[tuple[Removed, str]] = deque(maxlen=MAX_UNDO)  # with its name
        self._removed_at = self._error_at = -np.inf
        self._error = ""
        self._buttons: list[tuple[tuple[int, int, int, int], str]] = []  # a click in the box presses the key

    @property
    def reviewing(self) -> bool:
        return self._reviewed is not None

    def follow(self, held: Sequence[Entry]) -> None:
        self._held = list(held)
        if self._reviewed not in self._held:
            self._reviewed = None

    def report(self, error: ArsketchError, time: float) -> None:
        self._error, self._error_at = str(error), time

    def handle(self, given: Input, time: float) -> None:
        try:
            if isinstance(given, Click):
                self._click(given, time)
            elif isinstance(given, Key | str):
                self._press(given if isinstance(given, str) else given.name, time)
        except ArsketchError as error:
            self.report(error, time)

    def overlays(self, size: tuple[int, int], metrics: TextMetrics, time: float) -> list[tuple[Sprite, int, int]]:
        """Each panel, with its left and top."""
        (width, height), margin, translate = size, round(MARGIN * metrics.scale), self._translate
        room, placed, self._buttons = width / metrics.scale - 2 * MARGIN, [], []

        def place(sprite: Sprite, across: float, top: int, key: str | None = None) -> int:
            left = round(margin + across * (width - 2 * margin - sprite.width))
            placed.append((sprite, left, top))
            self._buttons += [((left, top, left + sprite.width, top + sprite.height), key or "")]
            return top + sprite.height + margin // 2

        top = margin
        if self._removed:
            if time < self._removed_at + NOTICE_S:
                text = translate(WorldPhrase.REMOVED, name=self._removed[-1][1])
                top = place(panels.notice(text, False, metrics, room, False), 0, top, UNDO_KEYS[0])
            top = place(
                panels.key_row(((UNDO_KEYS[0], translate(WorldPhrase.UNDO)),), metrics, room), 0, top, UNDO_KEYS[0]
            )
        if time < self._error_at + NOTICE_S:
            place(panels.notice(self._error, True, metrics, min(room, 800), False), 0, top)
        if self._reviewed:
            card = self._review_card(self._reviewed, metrics)
            keys = [(APPROVE_KEY, WorldPhrase.APPROVE), (REFUSE_KEY, WorldPhrase.REFUSE)]
            keys += [(Phrase.KEY_TAB, WorldPhrase.NEXT)] * (len(self._held) > 1) + [
                (Phrase.KEY_ESCAPE, WorldPhrase.CLOSE)
            ]
            row = panels.key_row(
                tuple((cap_text(translate, key), translate(does)) for key, does in keys), metrics, room
            )
            place(row, 0.5, place(card, 0.5, (height - card.height - row.height) // 2))
        elif self._held:
            text = translate(WorldPhrase.REVIEW, count=len(self._held))
            place(panels.key_row(((REVIEW_KEY, text),), metrics, room), 1, margin)
        return placed

    def _click(self, click: Click, time: float) -> None:
        for (left, top, right, bottom), key in self._buttons:
            if left <= click.x < right and top <= click.y < bottom:
                self._press(key, time)
                return
        if not self._reviewed and time > self._removed_at + DOUBLE_CLICK_S and (entry := self._pick(click)):
            self._remove(entry, time)

    def _press(self, key: str, time: float) -> None:
        entry = self._reviewed
        if key in UNDO_KEYS and self._removed:
            self._folder.restore(self._removed[-1][0])
            self._removed.pop()
        elif entry is None:
            self._reviewed = self._held[0] if key == REVIEW_KEY and self._held else None
        elif key in ("esc", REVIEW_KEY):
            self._reviewed = None
        elif key in (APPROVE_KEY, REFUSE_KEY, "tab"):
            index = self._held.index(entry)
            if key == "tab":
                index += 1
            else:
                self._folder.approve(entry.id) if key == APPROVE_KEY else self._remove(entry, time)
                del self._held[index]
            self._reviewed = self._held[index % len(self._held)] if self._held else None

    def _remove(self, entry: Entry, time: float) -> None:
        if removed := self._folder.remove(entry.id):
            # The name of what was refused may be as unfit as its picture.
            self._removed.append((removed, self._name(None if entry.held else entry.label)))
            self._removed_at = time

    def _name(self, label: str | None) -> str:
        return self._translate.name(label) if label else self._translate(WorldPhrase.UNNAMED)

    def _review_card(self, entry: Entry, metrics: TextMetrics) -> Sprite:
        key = entry, metrics, len(self._held)
        if self._card and self._card[0] == key:
            return self._card[1]
        width = PICTURE_SIDE + 48
        panel = Panel(metrics, width, PICTURE_SIDE + 132, 28, GLASS)
        panel.text(self._translate(WorldPhrase.WAITING, count=len(self._held)), width / 2, 30, 22, AMBER, True, 0.5)
        panel.box((24, 54, PICTURE_SIDE, PICTURE_SIDE), 16, WHITE)
        with suppress(ArsketchError):  # it has just been removed, or is damaged, and will soon leave the list
            page = self._folder.load(entry.id)[0].page
            across, down = (np.array(page.shape[1::-1]) * (PICTURE_SIDE - 24) / max(page.shape[:2])).tolist()
            panel.picture(page, ((width - across) / 2, 54 + (PICTURE_SIDE - down) / 2, across, down), 1)
        name = metrics.shortened(self._name(entry.label), PICTURE_SIDE, 36, True)
        panel.text(name, width / 2, PICTURE_SIDE + 92, 36, WHITE, True, 0.5)
        self._card = key, panel.finished()
        return self._card[1]
