"""One visitor's state machine. It takes frames, times and actions, and uses no OpenGL, window, disk or clock."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import numpy as np

from arsketch.geometry import Sighting
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.live import teaching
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
from arsketch.live.modes import Help, Mode, Naming, Quitting, Teaching, Viewing
from arsketch.live.notices import Notices
from arsketch.live.pages import reading
from arsketch.live.pages.frame_history import FrameHistory
from arsketch.live.pages.page_changes import PageChanges
from arsketch.live.pages.page_check import PageCheck
from arsketch.live.presenter import Outage, present
from arsketch.live.running_guess import RunningGuess
from arsketch.live.similar import SimilarLookup
from arsketch.scene import Result, Scene, SceneObject
from arsketch.tracking import Tracker
from arsketch.ui.screen import Screen, SimilarSketches

BOOTH_HELP_S = 8.0  # in a booth, the help and the hint on how to leave go by themselves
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
    """Use each session from one thread at a time. `translation` is this visitor's language, by default the engine's.

    Its public attributes are for the modules that it calls: `reading` and `teaching` start the slow work,
    `page_changes` follows the page, and `presenter` chooses the words.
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
        self.correction = JobSlot(self.jobs, self.notices.report)  # runs beside a reading, which it must not end
        self.pending_capture: Command | None = None  # was asked for with no sheet in view
        self.similar_lookup = SimilarLookup(engine, self.jobs, self.notices.report)
        self.running_guess = RunningGuess(engine, self.jobs) if running_guess else None
        self.trigger = AutoTrigger() if settings.auto else None
        self.kiosk = KioskFilter(can_save=settings.save_dir is not None) if settings.booth else None
        self.time = 0.0
        self.last_shown_at = -np.inf  # when the scene last had an object
        self._pages = PageChanges(PageCheck(engine, JobSlot(self.jobs, self.notices.report)))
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
        sighting = None
        if not outage:
            sighting = self.tracker.update(frame, time) or self._pages.find_plain_page(self, frame, actions)
        track_s = perf_counter() - began

        if (problem := self.tracker.problem) and problem != known_problem:
            self.notices.show_and_print(problem, is_error=True)
        if sighting:
            self._pages.keep_to_page(self, sighting)
        self.history.add(frame, sighting, time)
        for action in actions:
            if self.kiosk is None or self.kiosk.admits(action, time, self.history.in_view):
                self._act(action)
        if self.pending_capture and self.history.held_still:
            self._capture(self.pending_capture)
        self._update_trigger(frame, sighting)
        self._update_running_guess()
        self.similar_lookup.update(self.scene, time)
        if self.scene.objects:
            self.last_shown_at = time

        events, self._events = tuple(self._events), []
        return Update(sighting, copy(self.scene), present(self, outage), events, track_s)

    @property
    def on_plain_paper(self) -> bool:
        """Whether the page that was seen last is a plain one that the tracker found."""
        return bool(self.history.latest and self.history.latest.page_id)

    @property
    def similar(self) -> SimilarSketches | None:
        """How others drew the selected object."""
        return self.similar_lookup.sketches

    def end_frame(self) -> None:
        """Start the work that this frame asked for. Call it once the frame is drawn, or the next `update` will."""
        self.jobs.end_frame(self.time)

    def show(self, results: list[Result]) -> None:
        """Make these the scene's objects."""
        self.announce(self.scene.update(results, self.time))

    def announce(self, objects: list[SceneObject]) -> None:
        """Tell the frontend, and the user if there is a warning, that these models have just appeared."""
        for one in objects:
            self._events.append(ModelAppeared(one))
            if one.result.warning:
                self.notices.show_and_print(one.result.warning, is_error=True)

    def report_blank_page(self) -> None:
        self.notices.show(Phrase.BLANK_PAGE if self.on_plain_paper else Phrase.BLANK)
        self.tracker.forget_page()  # it may be no page at all

    def clear(self) -> None:
        self.task.cancel()
        self.correction.cancel()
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
                teaching.act_while_naming(self, mode, action)
            case Teaching(), Command.CAPTURE if not self.task.running:
                self._capture(action)
            case Teaching() as mode, _:
                teaching.act_while_teaching(self, mode, action)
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
                reading.correct_selected(self, None)
            case Command.CAPTURE | Command.INFLATE:
                self._capture(action)
            case Command.CAPTURE_IF_CHANGED if self.history.in_view:
                reading.recognize_if_changed(self)
            case Command.CLEAR:
                self.clear()
                if self.trigger is None:  # it may be the wrong page, and would be followed while it is in view
                    self.tracker.forget_page()
            case Command.REMOVE_OBJECTS:
                self.show([])
            case ChooseGuess(index):
                reading.choose_guess(self, index)
            case ChooseDrawing() if self.scene.objects:
                reading.correct_selected(self, None)
            case Select(object_id) if self.scene.find(object_id):
                self._select(partial(self.scene.select, object_id))
            case Adjust(turn_steps, zoom_steps):
                self.scene.adjust_selected(turn_steps, zoom_steps)
            case SelectAt(x, y) if self.history.in_view:
                self._select(partial(self.scene.select_at, (x, y), self.history.frames[-1][1]))
            case Command.SELECT_NEXT:
                self._select(self.scene.select_next)

    def _capture(self, command: Command) -> None:
        """Read the sheet now or, if it is not in view, as soon as it holds still."""
        self.notices.clear()
        if not self.history.in_view:
            self.task.cancel()
            self.pending_capture = command
            self.history.restart_stillness()
        elif isinstance(self.mode, Teaching):
            teaching.read_example(self)
        elif command is Command.INFLATE:
            reading.inflate(self)
        else:
            reading.recognize(self)

    def _select(self, choose: Callable[[], None]) -> None:
        choose()
        if self.scene.selected:
            self.scene.selected.animator.react(self.time)
