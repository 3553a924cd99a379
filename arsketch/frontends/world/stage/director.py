"""Decides who is on the stage, and who has the close-up."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from arsketch.animation.easing import smoothstep
from arsketch.frontends.world.stage.actor import FLOURISH_S, GROW_S, Actor
from arsketch.frontends.world.stage.figures import Figure
from arsketch.frontends.world.stage.loader import FigureLoader
from arsketch.frontends.world.stage.population import Population
from arsketch.frontends.world.store import Entry
from arsketch.io.folders import report_skipped

RESIDENTS, GUESTS = 40, 5  # the newest, who stay; and the older ones, who take turns
TURN_S = 5.0  # from one guest to the next
APPROACH_S = 0.8  # the camera's start on a newcomer
CLOSE_UP_S, BRIEF_CLOSE_UP_S = 5.0, 3.2  # brief while others wait, and in a film
LOADS_AHEAD = 3
FILM_OPENING_S, FILM_ENDING_S, FILM_INTERLUDE_S, MIN_FILM_S = 6.0, 5.0, 4.0, 12.0
CLOSE_UPS_IN_A_ROW = 8  # in a film, between two looks at the whole world
FILM_TURNS_S, MIN_TURN_S = 120.0, 0.6  # a film hurries its guests to show them all in this time
MAX_IN_FILM = RESIDENTS + round(FILM_TURNS_S / MIN_TURN_S)  # the newest


@dataclass(frozen=True)
class CloseUp:
    actor: Actor
    start: float
    end: float

    def focus(self, time: float) -> float:
        """From 0 to 1 as the camera arrives, and back as it leaves."""
        return smoothstep(self.start + 0.4, self.start + 1, time) * (1 - smoothstep(self.end - 0.2, self.end, time))


def film_length_s(count: int) -> float:
    """Long enough for each resident's close-up, and for each older drawing's turn."""
    count = min(count, MAX_IN_FILM)
    residents, older = min(count, RESIDENTS), max(count - RESIDENTS - GUESTS, 0)
    interludes = max(residents - 1, 0) // CLOSE_UPS_IN_A_ROW
    tour_s = FILM_OPENING_S + residents * (BRIEF_CLOSE_UP_S + 0.1) + interludes * FILM_INTERLUDE_S
    return max(max(tour_s, FILM_OPENING_S + older * (_film_turn_s(count) + 0.04)) + FILM_ENDING_S, MIN_FILM_S)


def _film_turn_s(count: int) -> float:
    return min(max(FILM_TURNS_S / max(count - RESIDENTS, 1), MIN_TURN_S), TURN_S)


class Director:
    """`entries` are those that are there at the start, oldest first. With `tour`, each resident gets a close-up."""

    def __init__(self, entries: Sequence[Entry], loader: FigureLoader, tour: bool) -> None:
        self.population = Population()
        self.close_up: CloseUp | None = None
        self._loader = loader
        self._shown = slice(-MAX_IN_FILM if tour else None, None)
        self._entries: dict[str, Entry] = {}
        self._known = {entry.id for entry in entries}  # these get no flourish, even if they are removed and put back
        self._failed: set[str] = set()
        self._newcomers: deque[str] = deque()
        self._loads: dict[str, Future[Figure]] = {}
        self._residents: list[str] = []
        self._older: deque[str] = deque()  # in the order of their turns
        self._turn_s, self._next_turn = (_film_turn_s(len(entries)) if tour else TURN_S), 0.0
        self._touring = {entry.id for entry in entries[-RESIDENTS:]} if tour else set()
        self._toured, self._next_visit, self._last_place = 0, FILM_OPENING_S, 0j
        self.follow(entries, 0)

    def follow(self, entries: Sequence[Entry], time: float) -> None:
        """Give it all that may be shown, whenever that changes."""
        self._offered, self._failed = entries, self._failed & {entry.id for entry in entries}
        self._entries = {entry.id: entry for entry in entries[self._shown] if entry.id not in self._failed}
        ids = list(self._entries)
        waiting = [*self._newcomers, *(one for one in ids if one not in self._known)]
        self._newcomers = deque([one for one in waiting if one in self._entries], RESIDENTS)
        self._known.update(ids)
        self._residents, older = ids[-RESIDENTS:], ids[:-RESIDENTS]
        still_older = set(older)
        self._older = deque(dict.fromkeys([*(one for one in self._older if one in still_older), *older]))
        self._touring &= self._entries.keys()
        self._loads = {one: load for one, load in self._loads.items() if one in self._entries}
        for gone in self.population.actors.keys() - self._entries.keys():
            self.population.remove(gone, time)
        soon = [one for one in ids[-RESIDENTS - GUESTS :] if one not in self._newcomers]
        self.population.expect(self._entries[one].label for one in soon)

    def fill_stage(self) -> None:
        """Have the residents there from the first frame on. It waits for them all to load."""
        while self._bring_resident(-GROW_S):
            pass

    def update(self, time: float, elapsed_s: float) -> None:
        if self.close_up and (time >= self.close_up.end or self.close_up.actor.left <= time):
            self.close_up.actor.in_close_up, self.close_up = False, None
        # One comes in a frame, since each is uploaded, and none in the first, which should not wait for it.
        if time > 0 and not (self._bring_newcomer(time) or self._bring_resident(time)):
            self._bring_guest(time)
        if self._touring and not self.close_up and time >= self._next_visit:
            self._visit(time)
        if self.close_up and time - elapsed_s < self.close_up.start + APPROACH_S + FLOURISH_S <= time:
            self.close_up.actor.react(time)
        self.population.update(time, elapsed_s)

    def _bring_newcomer(self, time: float) -> bool:
        if not self._newcomers or not (figure := self._figure(self._newcomers[0], time)) or self.close_up:
            return False
        actor = self._bring(self._newcomers.popleft(), figure, time, flourish=True)
        self._start_close_up(actor, time, APPROACH_S + (BRIEF_CLOSE_UP_S if self._newcomers else CLOSE_UP_S))
        return True

    def _bring_resident(self, time: float) -> bool:
        here = self.population.actors
        missing = [one for one in reversed(self._residents) if one not in here and one not in self._newcomers]
        for entry_id in missing[:LOADS_AHEAD]:
            if figure := self._figure(entry_id, time):
                self._bring(entry_id, figure, time)
                break
        return bool(missing)

    def _bring_guest(self, time: float) -> None:
        here = self.population.actors
        if len(here) + len(self._newcomers) >= RESIDENTS + GUESTS and time < self._next_turn:
            return
        for _ in range(min(len(self._older), RESIDENTS + GUESTS)):
            if self._older[0] in here or self._older[0] in self._newcomers:
                self._older.rotate(-1)
                continue
            if figure := self._figure(self._older[0], time):
                self._bring(self._older[0], figure, time)
                self._next_turn = time + self._turn_s
            return

    def _bring(self, entry_id: str, figure: Figure, time: float, flourish: bool = False) -> Actor:
        """On a full stage, the guest who has been there longest makes room."""
        here, born = self.population.actors, time + flourish * APPROACH_S
        if len(here) >= RESIDENTS + GUESTS:
            self.population.remove(
                next(one for one in here if one not in self._residents and not here[one].in_close_up), time
            )
        del self._loads[entry_id]
        self.population.add(actor := Actor(entry_id, self._entries[entry_id].label, figure, born, flourish), born)
        return actor

    def _figure(self, entry_id: str, time: float) -> Figure | None:
        """None until it is ready. A drawing that fails is reported, and left out from then on."""
        if entry_id not in self._loads:
            self._loads[entry_id] = self._loader.load(self._entries[entry_id])
        if not (load := self._loads[entry_id]).done():
            return None
        if error := load.exception():
            report_skipped(f"The drawing {entry_id} cannot be shown: {error}")
            self._failed.add(entry_id)
            self.follow(self._offered, time)
            return None
        return load.result()

    def _visit(self, time: float) -> None:
        """The camera goes on to the nearest that it has not visited, so that it never rushes across the world."""
        actors = [actor for actor in self.population.actors.values() if actor.id in self._touring]
        if not actors:
            return
        actor = min(actors, key=lambda one: abs(complex(*one.framing()[:2]) - self._last_place))
        self._touring.remove(actor.id)
        self._toured, self._last_place = self._toured + 1, complex(*actor.framing()[:2])
        self._start_close_up(actor, time, BRIEF_CLOSE_UP_S)
        self._next_visit = time + BRIEF_CLOSE_UP_S + FILM_INTERLUDE_S * (self._toured % CLOSE_UPS_IN_A_ROW == 0)

    def _start_close_up(self, actor: Actor, time: float, length_s: float) -> None:
        actor.in_close_up, self.close_up = True, CloseUp(actor, time, time + length_s)
