"""One visitor's state machine. It takes frames, times and actions, and uses no OpenGL, window, disk or clock."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from arsketch.geometry import Sighting
from arsketch.labels import canonical_label, label_key
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.live import pipeline
from arsketch.live.auto_capture.trigger import AutoTrigger, TriggerEvent
from arsketch.live.controls.actions import (
    Action,
    Adjust,
    ChooseDrawing,
    ChooseGuess,
    Command,
    Select,
    SelectAt,
    Touch,
    TypeText,
)
from arsketch.live.controls.kiosk import KioskFilter
from arsketch.live.engine import CANNOT_LEARN, Engine
from arsketch.live.events import Event, ModelAppeared, NextCameraRequested, SaveRequested
from arsketch.live.jobs import JobQueue, JobSlot, Timing
from arsketch.live.modes import MAX_EXAMPLES, Help, Mode, Naming, Quitting, Teaching, Viewing
from arsketch.live.notices import Notices
from arsketch.live.pages.frame_history import FrameHistory
from arsketch.live.pages.page_search import PageSearch
from arsketch.live.presenter import Outage, present
from arsketch.live.running_guess import RunningGuess
from arsketch.scene import Inflation, Result, Scene, SceneObject
from arsketch.tracking import Tracker
from arsketch.ui.screen import Screen, SimilarSketches

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

T = TypeVar("T")

BOOTH_HELP_S = 8.0  # in a booth, the help and the hint on how to leave go by themselves
HOLDING_UP_S = 10.0  # from pressing space to having the sheet in view
SIMILAR_DELAY_S = 0.3  # in a file, similar sketches appear this long after the model

_CAPTURES = (Command.CAPTURE, Command.INFLATE)
_ACTION_OF_TRIGGER = {TriggerEvent.FINISHED: Command.CAPTURE_IF_CHANGED, TriggerEvent.GONE: Command.REMOVE_OBJECTS}


@dataclass(frozen=True, eq=False)
class Update:
    """What a frame came to. `scene` is a snapshot, and `track_s` the wall time of tracking."""

    sighting: Sighting | None
    scene: Scene
    screen: Screen
    events: tuple[Event, ...]
    track_s: float


class Session:
    """Use each session from one thread at a time. The presenter reads its public attributes.

    `translation` is this visitor's language, by default the engine's.
    """

    def __init__(
        self,
        engine: Engine,
        tracker: Tracker,
        timing: Timing = "live",
        running_guess: bool = True,
        translation: Translation | None = None,
    ) -> None:
        settings = engine.settings
        self.engine, self.tracker = engine, tracker
        self.translation = translation or engine.translation
        self.mode: Mode = Viewing()
        self.scene = Scene(settings.stay)
        self.history = FrameHistory()
        self.notices = Notices(self.translation, bool(settings.kids))
        self.jobs = JobQueue(engine.worker, timing)
        self.task = JobSlot(self.jobs, self.notices.report)  # the job that the user is waiting for
        self.pending_capture: Command | None = None  # was asked for with no sheet in view
        self.similar: SimilarSketches | None = None
        self.running_guess = RunningGuess(engine, self.jobs) if running_guess else None
        self.trigger = AutoTrigger() if settings.auto else None
        self.kiosk = KioskFilter(can_save=settings.save_dir is not None) if settings.booth else None
        self.time = 0.0
        self.last_shown_at = -np.inf  # when the scene last had an object
        self._correction = JobSlot(self.jobs, self.notices.report)  # runs beside a reading, which it must not end
        self._similar_search = JobSlot(self.jobs, self.notices.report)
        self._searched_for: Result | None = None
        self._page_search = PageSearch()
        self._set_aside: dict[int, tuple[SceneObject, ...]] = {}  # by page id: a plain page's, while it is displaced
        self._example_page_id = 0
        self._events: list[Event] = []
        self._started = False
        if self.kiosk:
            self.notices.show(Phrase.LEAVE_BOOTH, seconds=BOOTH_HELP_S)

    def update(
        self, frame: np.ndarray, time: float, actions: Iterable[Action] = (), outage: Outage | None = None
    ) -> Update:
        """frame: (h, w, 3) uint8 BGR, which is kept for a moment and must not be drawn on. `time` is in seconds.

        During an `outage` the frame is only a placeholder, and is not searched for the sheet.
        """
        actions = list(actions)
        self._advance_to(time)  # first, since a result may turn a plain page's frame
        began, known_problem = perf_counter(), self.tracker.problem
        sighting = None if outage else self.tracker.update(frame, time) or self._find_page(frame, actions)
        track_s = perf_counter() - began

        if (problem := self.tracker.problem) and problem != known_problem:
            self.notices.show_and_print(problem, is_error=True)
        if sighting:
            self._keep_to_page(sighting)
        self.history.add(frame, sighting, time)
        for action in actions:
            if self.kiosk is None or self.kiosk.admits(action, time, self.history.in_view):
                self._act(action)
        if self.pending_capture and self.history.held_still:
            self._capture(self.pending_capture)
        self._update_trigger(frame, sighting)
        self._update_running_guess()
        self._search_similar()
        if self.scene.objects:
            self.last_shown_at = time

        events, self._events = tuple(self._events), []
        return Update(sighting, copy(self.scene), present(self, outage), events, track_s)

    @property
    def on_plain_paper(self) -> bool:
        """Whether the page that was seen last is a plain one that the tracker found."""
        return bool(self.history.latest and self.history.latest.page_id)

    def end_frame(self) -> None:
        """Start the work that this frame asked for. Call it once the frame is drawn, or the next `update` will."""
        self.jobs.end_frame(self.time)

    def show(self, results: list[Result]) -> None:
        """Make these the scene's objects."""
        self._on_appeared(self.scene.update(results, self.time))

    def clear(self) -> None:
        self.task.cancel()
        self._correction.cancel()
        self.notices.clear()
        self.pending_capture = None
        self.show([])

    # What happens without being asked

    def _advance_to(self, time: float) -> None:
        if self._started:
            self.end_frame()
        last_time = self.time if self._started else time
        self.time, self._started = time, True
        self.notices.advance(time - last_time)
        self.jobs.deliver(last_time)
        if self.kiosk and isinstance(self.mode, Help) and time >= self.mode.opened_at + BOOTH_HELP_S:
            self.mode = Viewing()

    def _find_page(self, frame: np.ndarray, actions: list[Action]) -> Sighting | None:
        """Plain paper is looked for only when a drawing is wanted, and no page has been seen for a moment."""
        if self.history.present or isinstance(self.mode, Naming):
            return None
        pressed = next((command for command in _CAPTURES if command in actions), None)
        if pressed and self.kiosk is None:  # in a booth, nobody would undo a wrong choice
            return self._page_search.now(self.tracker, frame, self.time, pressed)
        if pressed or self.pending_capture or self.trigger:
            return self._page_search.now_and_then(self.tracker, frame, self.time, bool(self.pending_capture))
        return None

    def _keep_to_page(self, sighting: Sighting) -> None:
        """Models stand only on the page that they were drawn on. All marker sheets look alike, and count as one."""
        earlier = self.history.latest
        if earlier and earlier.page_id != sighting.page_id:
            returning = self._set_aside.get(sighting.page_id, ())
            self._set_aside = {earlier.page_id: self.scene.objects} if earlier.page_id else {}
            if not sighting.page_id and self._may_be_mistaken:
                self.pending_capture = self._page_search.command
            self.scene.objects = returning
            self.history.forget_frames()
            self._correction.cancel()
            if isinstance(self.mode, Viewing | Help) and self.task.status != Phrase.LEARNING:
                self.task.cancel()
            if self.running_guess:
                self.running_guess.reset()
            self.trigger = self.trigger and AutoTrigger()
        if sighting.page_id and sighting.page_mm:
            self.scene.stretch_to(sighting.page_mm)

    @property
    def _may_be_mistaken(self) -> bool:
        """Whether the last key may have been pressed ahead of holding up the sheet, and the room taken for a page."""
        recognized = any(one.recognition and one.recognition.status == "ok" for one in self.scene.objects)
        return self.time - self._page_search.pressed_at < HOLDING_UP_S and not recognized

    def _turn_page(self, quarter_turns: int) -> None:
        self.tracker.turn_page(quarter_turns)
        self.history.forget_frames()
        if self.trigger:
            self.trigger.turn_page(quarter_turns)

    def _update_trigger(self, frame: np.ndarray, sighting: Sighting | None) -> None:
        watching = isinstance(self.mode, Viewing | Help) and not self.task.running
        if self.trigger and watching and (event := self.trigger.watch(frame, sighting, self.time, self.tracker)):
            self._act_on_scene(_ACTION_OF_TRIGGER[event])

    def _update_running_guess(self) -> None:
        if self.running_guess is None:
            return
        busy = self.scene.objects or self.task.status or self.pending_capture
        if busy or isinstance(self.mode, Naming | Teaching) or not self.history.present:
            self.running_guess.reset()
        elif self.history.in_view:
            self.running_guess.update(self.history, self.time)

    # What an action means in each mode

    def _act(self, action: Action) -> None:
        match self.mode, action:
            case _, Command.LEAVE_BOOTH:
                self.mode = Quitting()
            case _, Touch(object_id):
                if touched := self.scene.find(object_id):
                    touched.animator.react(self.time)
            case Naming() | Teaching(), Command.CANCEL:
                self.clear()
                self.mode = Viewing()
            case Naming() as mode, _:
                self._act_while_naming(mode, action)
            case Teaching() as mode, _:
                self._act_while_teaching(mode, action)
            case Help(), Command.TOGGLE_HELP | Command.CANCEL:
                self.mode = Viewing()
            case Viewing() | Help(), _ if not isinstance(action, TypeText):
                self.mode = Viewing()
                self._act_while_viewing(action)

    def _act_while_viewing(self, action: Action) -> None:
        match action:
            case Command.TOGGLE_HELP:
                self.mode = Help(opened_at=self.time)
            case Command.QUIT | Command.CANCEL:
                self.mode = Quitting()
            case Command.TEACH if self.engine.can_learn:
                self.clear()
                self.mode = Naming()
            case Command.TEACH:
                self.notices.show_and_print(CANNOT_LEARN, is_error=True)
            case Command.SAVE_PHOTO | Command.TOGGLE_CLIP | Command.SAVE_MODEL:
                self._events.append(SaveRequested(action, self.scene.selected))
            case Command.NEXT_CAMERA:
                self._events.append(NextCameraRequested())
            case _:
                self._act_on_scene(action)

    def _act_on_scene(self, action: Action) -> None:
        match action:
            case Command.INFLATE if len(self.scene.objects) > 1:
                self._correct_selected(None)
            case Command.CAPTURE | Command.INFLATE:
                self._capture(action)
            case Command.CAPTURE_IF_CHANGED if self.history.in_view:
                self._read_sheet(partial(pipeline.recognize_sheet, hands_free=True), status=None)
            case Command.CLEAR:
                self.clear()
                if self.trigger is None:  # it may be the wrong page, and would be followed while it is in view
                    self.tracker.forget_page()
            case Command.REMOVE_OBJECTS:
                self.show([])
            case ChooseGuess(index):
                self._choose_guess(index)
            case ChooseDrawing() if self.scene.objects:
                self._correct_selected(None)
            case Select(object_id) if self.scene.find(object_id):
                self._select(partial(self.scene.select, object_id))
            case Adjust(turn_steps, zoom_steps):
                self.scene.adjust_selected(turn_steps, zoom_steps)
            case SelectAt(x, y) if self.history.in_view:
                self._select(partial(self.scene.select_at, (x, y), self.history.frames[-1][1]))
            case Command.SELECT_NEXT:
                self._select(self.scene.select_next)

    def _act_while_naming(self, mode: Naming, action: Action) -> None:
        match action:
            case TypeText(text):
                self.mode = mode.typed(text)
            case Command.UNDO:
                self.mode = Naming(mode.name[:-1])
            case Command.CONFIRM if label_key(mode.name):
                name = canonical_label(mode.name)
                self.mode = Teaching(name, self.engine.knows_word(name))

    def _act_while_teaching(self, mode: Teaching, action: Action) -> None:
        match action:
            case Command.CAPTURE if not self.task.running:
                self._capture(action)
            case Command.CONFIRM if mode.can_finish and not self.task.running:
                self._finish_teaching(mode)
            case Command.UNDO:
                self.mode = replace(mode, examples=mode.examples[:-1])
            case Command.QUIT:
                self.mode = Quitting()

    # Starting slow work

    def _start(
        self, work: Callable[[], T], on_done: Callable[[T], None], status: str | None = None, essential: bool = False
    ) -> None:
        self.pending_capture = None
        self.task.start(work, on_done, self.time, status, essential)

    def _capture(self, command: Command) -> None:
        """Read the sheet now or, if it is not in view, as soon as it holds still."""
        engine, frames = self.engine, self.history.frames
        self.notices.clear()
        if not self.history.in_view:
            self.task.cancel()
            self.pending_capture = command
            self.history.restart_stillness()
        elif isinstance(self.mode, Teaching):
            self._example_page_id = frames[-1][1].page_id
            self._start(partial(engine.read, frames), self._on_example, Phrase.LOOKING)
        elif command is Command.INFLATE:
            self._read_sheet(pipeline.inflate_sheet, Phrase.INFLATING)
        else:
            self._read_sheet(pipeline.recognize_sheet, Phrase.LOOKING, afresh=self._looks_afresh)

    @property
    def _looks_afresh(self) -> bool:
        """Whether space forgets the scene: with the thesis's recogniser, or to undo D on a lone drawing."""
        inflations = [one.result.inflation for one in self.scene.objects]
        return bool(inflations) and (self.engine.always_names or inflations == [Inflation.REQUESTED])

    def _read_sheet(self, read: Callable[..., Iterator[Result]], status: str | None, afresh: bool = False) -> None:
        """Each thing appears as soon as it is recognised, and those that were not found go at the end.

        With no `status`, the user did not ask for it, and is told nothing. The first thing on a plain page turns the
        page's frame so that y is its up, before its model is first drawn.
        """
        known = {} if afresh else {one.result: one.id for one in self.scene.objects}
        found: set[int] = set()
        new: list[SceneObject] = []
        turns = 0

        def on_result(result: Result) -> None:
            nonlocal turns
            if result in known:
                found.add(known[result])
                return
            one = self.scene.add(result.turned(turns) if turns else result, self.time, kept=found)
            if self.on_plain_paper and len(self.scene.objects) == 1 and one.placement.quarter_turns:
                self._turn_page(turns := one.placement.quarter_turns)
                one = self.scene.revise(one, result.turned(turns))
            new.append(one)
            found.add(one.id)
            if len(new) == 1:
                self.scene.select(one.id)
            self._on_appeared([one])

        def on_done(count: int) -> None:
            if count or status:
                self.scene.keep(found)
            if status and not count:
                self._show_blank()
            elif status and not new:
                for one in self.scene.objects:
                    one.animator.react(self.time)  # so that the key is seen to work
            elif self.trigger and not self.scene.objects:
                self.trigger.doubt()

        self.pending_capture = None
        self._correction.cancel()
        work = partial(read, self.engine, self.history.frames, list(known))
        self.task.start(work, on_done, self.time, status, on_item=on_result)

    def _choose_guess(self, index: int) -> None:
        selected = self.scene.selected
        if selected and 0 <= index < len(selected.result.guesses):
            self._correct_selected(selected.result.guesses[index].label)

    def _correct_selected(self, category: str | None) -> None:
        """Show the category's model or, with None, the drawing itself."""

        def on_done(result: Result) -> None:
            if (now := self.scene.find(selected.id)) and now.drawing is result.drawing:
                self._on_appeared(self.scene.correct(now.id, result, self.time))

        assert self.scene.selected
        selected, self.pending_capture = self.scene.selected, None
        work = partial(pipeline.correction, self.engine, selected.drawing, selected.recognition, category)
        self._correction.start(work, on_done, self.time)

    def _finish_teaching(self, mode: Teaching) -> None:
        def on_taught(results: list[Result]) -> None:
            self.notices.show(self.translation(Phrase.TAUGHT if results else Phrase.TAUGHT_WORD, name=mode.name))
            latest = self.history.latest
            self.show(results if latest and latest.page_id == self._example_page_id else [])

        self.mode = Viewing()
        work = partial(pipeline.teach, self.engine, mode.name, mode.examples)
        self._start(work, on_taught, Phrase.LEARNING, essential=True)

    def _search_similar(self) -> None:
        """For the selected object, whenever its result changes."""

        def on_found(similar: SimilarSketches | None) -> None:
            self.similar = similar

        result = self.scene.selected.result if self.scene.selected else None
        if result is not self._searched_for:
            self._similar_search.cancel()
            self._searched_for, self.similar = result, None
            if result and self.engine.settings.index:
                work = partial(self.engine.find_similar, result.drawing, result.category)
                self._similar_search.start(work, on_found, self.time + SIMILAR_DELAY_S)

    # Taking its answers

    def _on_example(self, drawing: "Drawing | None") -> None:
        if drawing is None:
            self._show_blank()
        elif isinstance(self.mode, Teaching):
            self.mode = replace(self.mode, examples=(*self.mode.examples, drawing))
            if len(self.mode.examples) == MAX_EXAMPLES:
                self._finish_teaching(self.mode)

    def _show_blank(self) -> None:
        self.notices.show(Phrase.BLANK_PAGE if self.on_plain_paper else Phrase.BLANK)
        self.tracker.forget_page()  # it may be no page at all

    # Changing the scene

    def _on_appeared(self, objects: list[SceneObject]) -> None:
        for one in objects:
            self._events.append(ModelAppeared(one))
            if one.result.warning:
                self.notices.show_and_print(one.result.warning, is_error=True)

    def _select(self, choose: Callable[[], None]) -> None:
        choose()
        if self.scene.selected:
            self.scene.selected.animator.react(self.time)
