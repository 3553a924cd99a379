"""The app's state machine. It takes a frame, a time and keys, and knows no camera, window or clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Sighting
from arsketch.live.hunch import Hunch
from arsketch.live.jobs import Job, Jobs
from arsketch.live.lesson import FEWEST_DRAWINGS, MOST_DRAWINGS, Lesson
from arsketch.live.stand import Stand
from arsketch.live.studio import Exhibit, Studio
from arsketch.live.views import RecentViews, View
from arsketch.progress import console

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.recognition import Recognition

T = TypeVar("T")

NOTICE_S = 4.0
SAME_DRAWING_MM = 8.0


class Wish(Enum):
    """What to do with the sheet as soon as it can be read."""

    RECOGNIZE = auto()
    INFLATE = auto()
    LEARN = auto()


@dataclass(frozen=True)
class Notice:
    text: str
    until: float
    is_problem: bool = False


class State:
    def __init__(self, studio: Studio, jobs: Jobs, running_guess: bool = True) -> None:
        self._studio, self._jobs = studio, jobs
        self.time = 0.0
        self.sheet = RecentViews()
        self.stand = Stand()
        self.wish: Wish | None = None
        self.recognition: Recognition | None = None
        self.choice: int | None = None  # which of the guesses is on the stand
        self.hunch = Hunch(studio, jobs)
        self.lesson: Lesson | None = None
        self.notice: Notice | None = None
        self.helping = self.quitting = False
        self.busy: str | None = None  # what the user is waiting for
        self._job: Job | None = None
        self._running_guess = running_guess

    def update(self, frame: np.ndarray, sighting: Sighting | None, time: float, keys: Iterable[str]) -> None:
        """frame: (h, w, 3) uint8 BGR, with nothing drawn on it."""
        last_time, self.time = self.time, time
        self._jobs.deliver(last_time)
        self.sheet.add(frame, sighting, time)
        for key in keys:
            self._press(key)
        if self.wish and self.sheet.held_still:
            self._ask(self.wish)
        self._follow_drawing()
        self.stand.ease(time - last_time)
        if self.notice and time > self.notice.until:
            self.notice = None

    def tell(self, text: str, is_problem: bool = False) -> None:
        self.notice = Notice(text, self.time + NOTICE_S * (2 if is_problem else 1), is_problem)

    def report(self, error: BaseException) -> None:
        """Say what went wrong, on screen and on standard error, and go on."""
        known = isinstance(error, ArsketchError)
        text = str(error) if known else f"That did not work ({type(error).__name__}: {error}). Try again."
        console.print(text)
        self.tell(text, is_problem=True)

    def clear(self) -> None:
        self._cancel()
        self.stand = Stand()
        self.recognition = self.choice = self.notice = None

    def _press(self, key: str) -> None:
        if self.lesson:
            self._press_in_lesson(self.lesson, key)
            return
        was_helping, self.helping = self.helping, False
        match key:
            case "h" | "?":
                self.helping = not was_helping
            case "q" | "esc":
                self.quitting = key == "q" or not was_helping
            case "space":
                self._ask(Wish.RECOGNIZE)
            case "d":
                self._ask(Wish.INFLATE)
            case "c":
                self.clear()
            case "1" | "2" | "3" | "4" | "5":
                self._choose(int(key) - 1)
            case "s":
                self._save()
            case "t" if self._studio.can_learn:
                self.clear()
                self.lesson = Lesson()
            case "t":
                self.tell("This recogniser cannot be taught. Start without --recognizer and --words.", is_problem=True)
            case _:
                self.stand.press(key)

    def _press_in_lesson(self, lesson: Lesson, key: str) -> None:
        if key == "esc":
            self.clear()
            self.lesson = None
        elif not lesson.named:
            lesson.type_key(key)
        elif key == "q":
            self.quitting = True
        elif key == "space" and not self.busy:
            self._ask(Wish.LEARN)
        elif key == "backspace":
            del lesson.drawings[-1:]
        elif key == "enter" and len(lesson.drawings) >= FEWEST_DRAWINGS and not self.busy:
            self._teach(lesson)

    def _cancel(self) -> None:
        self._jobs.drop(self._job)
        self.wish = self.busy = None

    def _start(self, busy: str | None, work: Callable[[], T], then: Callable[[T], None], vital: bool = False) -> None:
        """Replace whatever the user was waiting for."""

        def done(answer: T) -> None:
            self.busy = None
            then(answer)

        def failed(error: BaseException) -> None:
            self.busy = None
            self.report(error)

        self._cancel()
        self.busy, self._job = busy, self._jobs.add(work, done, failed, self.time, vital)

    def _ask(self, wish: Wish) -> None:
        views, studio = self.sheet.views, self._studio
        self.notice = None
        if not self.sheet.in_view:
            self._cancel()
            self.wish = wish
            self.sheet.watch_afresh()
        elif wish is Wish.RECOGNIZE:
            self._start("Looking…", lambda: self._recognize(views), self._recognized)
        elif wish is Wish.INFLATE:
            self._start("Puffing it up…", lambda: self._inflate(views), self._inflated)
        else:
            self._start("Looking…", lambda: studio.read(views), self._learned)

    def _recognize(self, views: list[View]) -> tuple["Drawing", "Recognition", Exhibit] | None:
        drawing = self._studio.read(views)
        recognition = self._studio.recognize(drawing)
        if drawing is None or not recognition.guesses:
            return None
        return drawing, recognition, self._studio.exhibit(recognition.guesses[0].label, drawing)

    def _recognized(self, answer: tuple["Drawing", "Recognition", Exhibit] | None) -> None:
        if answer is None:
            self._found_blank()
        else:
            drawing, self.recognition, exhibit = answer
            self.stand, self.choice = Stand(drawing), 0
            self._show(exhibit)

    def _inflate(self, views: list[View]) -> tuple["Drawing", Exhibit] | None:
        drawing = self._studio.read(views)
        return None if drawing is None else (drawing, self._studio.inflate(drawing))

    def _inflated(self, answer: tuple["Drawing", Exhibit] | None) -> None:
        if answer is None:
            self._found_blank()
            return
        drawing, exhibit = answer
        if not _same_place(drawing, self.stand.drawing):
            self.recognition = None  # those were guesses about another drawing
        self.stand, self.choice = Stand(drawing), None
        self._show(exhibit)

    def _found_blank(self) -> None:
        self.clear()
        self.tell("The sheet looks blank. Draw inside the frame, with a dark pen if the light is poor.")

    def _choose(self, choice: int) -> None:
        drawing = self.stand.drawing
        if drawing is None or self.recognition is None or choice >= len(self.recognition.guesses):
            return
        label = self.recognition.guesses[choice].label

        def chosen(exhibit: Exhibit) -> None:
            self.choice = choice
            self._show(exhibit)

        self._start(None, lambda: self._studio.exhibit(label, drawing), chosen)

    def _show(self, exhibit: Exhibit) -> None:
        self.stand.show(exhibit, self.time)
        if exhibit.problem:
            self.report(ArsketchError(exhibit.problem))

    def _save(self) -> None:
        def saved(path: object) -> None:
            console.print(f"Saved {path}")
            self.tell(f"Saved {path}")

        if exhibit := self.stand.exhibit:
            self._jobs.add(lambda: self._studio.save(exhibit), saved, self.report, self.time)
        else:
            self.tell("There is no model to save yet.")

    def _learned(self, drawing: "Drawing | None") -> None:
        if drawing is None:
            self._found_blank()
        elif self.lesson:
            self.lesson.drawings.append(drawing)
            if len(self.lesson.drawings) == MOST_DRAWINGS:
                self._teach(self.lesson)

    def _teach(self, lesson: Lesson) -> None:
        def taught(exhibit: Exhibit) -> None:
            self.stand = Stand(lesson.drawings[-1])
            self.tell(f"Now I know “{lesson.name}”. Draw another and press space.")
            self._show(exhibit)

        self.lesson = None
        self._start("Learning…", lambda: self._studio.teach(lesson.name, lesson.drawings), taught, vital=True)

    def _follow_drawing(self) -> None:
        if self.stand.exhibit or self.lesson or self.busy or self.wish or not self.sheet.present:
            self.hunch.forget()
        elif self._running_guess and self.sheet.in_view:
            self.hunch.follow(self.sheet.views, self.time)


def _same_place(one: "Drawing", other: "Drawing | None") -> bool:
    return other is not None and np.allclose(
        [one.center_mm, one.size_mm], [other.center_mm, other.size_mm], atol=SAME_DRAWING_MM
    )
