"""The app's state machine. It takes a frame, a time and keys, and knows no camera, window or clock."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from arsketch.geometry import Sighting
from arsketch.labels.translation import Phrase
from arsketch.live.auto_capture.trigger import AutoTrigger, TriggerEvent
from arsketch.live.engine import ChosenModel, Engine, Settings
from arsketch.live.events import Event, NextCameraRequested
from arsketch.live.frame_history import RecentViews
from arsketch.live.job_slot import JobSlot
from arsketch.live.jobs import Jobs
from arsketch.live.kiosk_keys import HELP_S, WAY_OUT_IN_WORDS, KeyFilter
from arsketch.live.notices import Notices
from arsketch.live.pipeline import Finding, inflated, named, named_if_new, same_place
from arsketch.live.running_guess import RunningGuess
from arsketch.live.saving.commands import Keeper
from arsketch.live.selection import Stand
from arsketch.live.teaching import MAX_DRAWINGS, Lesson
from arsketch.ui.inputs import Input, Key, Text

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

T = TypeVar("T")

OTHERS_AFTER_S = 0.3  # in a file, other people's drawings appear this long after the model


class Wish(Enum):
    """What to do with the sheet as soon as it can be read."""

    RECOGNIZE = auto()
    INFLATE = auto()
    LEARN = auto()


class State:
    def __init__(self, engine: Engine, jobs: Jobs, settings: Settings, running_guess: bool = True) -> None:
        self._engine, self._settings, self._running_guess = engine, settings, running_guess
        self.time = self._helping_since = 0.0
        self.last_shown = -np.inf  # when a model last stood
        self.sheet = RecentViews()
        self.stand = Stand()
        self.wish: Wish | None = None
        self.lesson: Lesson | None = None
        self.helping = self.quitting = self._started = False
        self.notices = Notices()
        self.events: list[Event] = []
        self._opened_lesson = False
        self.errand, self._search = JobSlot(jobs, self.notices), JobSlot(jobs, self.notices)
        self.hunch = RunningGuess(engine, jobs)
        self.keeper = Keeper(engine, jobs, self.notices, settings.save_folder, settings.booth)
        self.lookout = AutoTrigger() if settings.auto else None
        self.key_filter = KeyFilter(saves=settings.save_dir is not None) if settings.booth else None
        self._jobs, self.wording = jobs, engine.wording
        if settings.booth:
            self.notices.tell(WAY_OUT_IN_WORDS, seconds=HELP_S)

    def update(self, frame: np.ndarray, sighting: Sighting | None, time: float, keys: Iterable[Input]) -> None:
        """frame: (h, w, 3) uint8 BGR, with nothing drawn on it."""
        last_time, self.time, self._started = self.time if self._started else time, time, True
        self.notices.age(time - last_time)
        self._jobs.deliver(last_time)
        self.sheet.add(frame, sighting, time)
        self.events = []
        for key in keys:
            self._take(key)
        if self.key_filter:
            self.quitting = self.key_filter.let_out
            self.helping &= time < self._helping_since + HELP_S
        if self.wish and self.sheet.held_still:
            self._ask(self.wish)
        if self.lookout and not self.lesson and not self.errand.running:
            self._heed(self.lookout.watch(frame, sighting, time))
        self._follow_drawing()
        self.stand.ease(time - last_time)
        self.last_shown = time if self.stand.exhibit else self.last_shown

    @property
    def name(self) -> str | None:
        """The model's, as the user is told it."""
        return self.wording(self.stand.exhibit.label) if self.stand.exhibit else None

    def tell(self, text: str, is_problem: bool = False) -> None:
        self.notices.tell(text, is_problem)

    def report(self, error: BaseException) -> None:
        self.notices.report(error)

    def clear(self) -> None:
        self.errand.cancel()
        self.notices.clear()
        self.wish, self.stand = None, Stand()

    def _take(self, given: Input) -> None:
        # The T that opens a lesson is followed by its own text, which is no part of the name.
        follows_opening, self._opened_lesson = self._opened_lesson, False
        naming = self.lesson is not None and not self.lesson.named
        if isinstance(given, Text) and naming and not follows_opening:
            for letter in filter(str.isprintable, given.text.lower()):
                self._press("space" if letter == " " else letter)
        elif isinstance(given, Key) and not (naming and (len(given.name) == 1 or given.name == "space")):
            self._take(given.name)
            self._opened_lesson = not naming and self.lesson is not None
        elif isinstance(given, str) and (
            self.key_filter is None or self.key_filter.admits(given, self.time, self.sheet.in_view)
        ):
            self._press(given)

    def _press(self, key: str) -> None:
        if self.lesson:
            self._press_in_lesson(self.lesson, key)
            return
        was_helping, self.helping = self.helping, False
        match key:
            case "h" | "?":
                self.helping, self._helping_since = not was_helping, self.time
            case "q" | "esc":
                self.quitting = key == "q" or not was_helping
            case "space":
                self._ask(Wish.RECOGNIZE)
            case "d":
                self._ask(Wish.INFLATE)
            case "tab":
                self.events.append(NextCameraRequested())
            case "c":
                self.clear()
            case "1" | "2" | "3" | "4" | "5":
                self._choose(int(key) - 1)
            case "s" | "p" | "v":
                self.keeper.press(key, self.stand.exhibit, self.name, self.time)
            case "t" if self._engine.can_learn:
                self.clear()
                self.lesson = Lesson()
            case "t":
                self.tell("This recogniser cannot be taught. Start without --recognizer and --words.", is_problem=True)
            case _:
                self.stand.press(key)

    def _press_in_lesson(self, lesson: Lesson, key: str) -> None:
        match lesson.press(key):
            case "cancel":
                self.clear()
                self.lesson = None
            case "quit":
                self.quitting = True
            case "add" if not self.errand.running:
                self._ask(Wish.LEARN)
            case "finish" if not self.errand.running:
                self._teach(lesson)

    def _start(self, words: str | None, work: Callable[[], T], then: Callable[[T], None], vital: bool = False) -> None:
        self.wish = None
        self.errand.start(words, work, then, self.time, vital)

    def _ask(self, wish: Wish) -> None:
        views, engine = self.sheet.views, self._engine
        self.notices.clear()
        if not self.sheet.in_view:
            self.errand.cancel()
            self.wish = wish
            self.sheet.watch_afresh()
        elif wish is Wish.RECOGNIZE:
            self._start(Phrase.LOOKING, lambda: named(engine, views), self._found)
        elif wish is Wish.INFLATE:
            self._start("Puffing it up…", lambda: inflated(engine, views), self._found)
        else:
            self._start(Phrase.LOOKING, lambda: engine.read(views), self._learned)

    def _heed(self, news: TriggerEvent | None) -> None:
        def found(finding: Finding | None) -> None:
            if finding:
                self._found(finding)
            elif self.lookout and not self.stand.exhibit:
                self.lookout.doubt()

        if news is TriggerEvent.GONE:
            self.stand = Stand()
        elif news is TriggerEvent.FINISHED:
            views, known = self.sheet.views, self.stand.drawing
            self._start(None, lambda: named_if_new(self._engine, views, known), found)

    def _found(self, finding: Finding | None) -> None:
        if finding is None:
            self.clear()
            self.tell(Phrase.BLANK)
        else:
            # An inflated drawing keeps the guesses about it, and not those about another.
            earlier = self.stand.recognition if same_place(finding.drawing, self.stand.drawing) else None
            self.stand = Stand(finding.drawing, finding.recognition or earlier)
            self._show(finding.exhibit, 0 if finding.recognition else None)

    def _choose(self, choice: int) -> None:
        drawing, recognition = self.stand.drawing, self.stand.recognition
        if drawing and recognition and choice < len(recognition.guesses):
            label = recognition.guesses[choice].label
            self._start(None, lambda: self._engine.exhibit(label, drawing), lambda shown: self._show(shown, choice))

    def _show(self, exhibit: ChosenModel, choice: int | None = None) -> None:
        stand, drawing = self.stand, self.stand.drawing
        stand.show(exhibit, self.time, choice)
        if exhibit.problem:
            self.notices.announce(exhibit.problem, is_problem=True)
        if self._settings.index and drawing:
            self._search.start(
                None,
                lambda: self._engine.others(drawing, exhibit.label),
                lambda others: setattr(stand, "others", others),
                self.time + OTHERS_AFTER_S,
            )

    def _learned(self, drawing: "Drawing | None") -> None:
        if drawing is None:
            self._found(None)
        elif self.lesson:
            self.lesson.drawings.append(drawing)
            if len(self.lesson.drawings) == MAX_DRAWINGS:
                self._teach(self.lesson)

    def _teach(self, lesson: Lesson) -> None:
        def taught(exhibit: ChosenModel) -> None:
            self.stand = Stand(lesson.drawings[-1])
            self.tell(f"Now I know “{lesson.name}”. Draw another and press space.")
            self._show(exhibit)

        self.lesson = None
        self._start("Learning…", lambda: self._engine.teach(lesson.name, lesson.drawings), taught, vital=True)

    def _follow_drawing(self) -> None:
        if self.stand.exhibit or self.lesson or self.errand.words or self.wish or not self.sheet.present:
            self.hunch.forget()
        elif self._running_guess and self.sheet.in_view:
            self.hunch.follow(self.sheet.views, self.time)
