"""Starts the jobs that read a session's page or correct one of its things, and puts their results in the scene."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from arsketch.labels.phrases import Phrase
from arsketch.live import pipeline
from arsketch.scene import Inflation, Result, SceneObject

if TYPE_CHECKING:
    from arsketch.live.session import Session


def recognize(session: "Session") -> None:
    """It forgets the scene with the thesis's recogniser, and to undo D on a lone drawing."""
    inflations = [one.result.inflation for one in session.scene.objects]
    afresh = bool(inflations) and (session.engine.always_names or inflations == [Inflation.REQUESTED])
    _read_sheet(session, pipeline.recognize_sheet, Phrase.LOOKING, afresh)


def recognize_if_changed(session: "Session") -> None:
    _read_sheet(session, partial(pipeline.recognize_sheet, hands_free=True), status=None)


def inflate(session: "Session") -> None:
    _read_sheet(session, pipeline.inflate_sheet, Phrase.INFLATING)


def choose_guess(session: "Session", index: int) -> None:
    selected = session.scene.selected
    if selected and 0 <= index < len(selected.result.guesses):
        correct_selected(session, selected.result.guesses[index].label)


def correct_selected(session: "Session", category: str | None) -> None:
    """Show the category's model or, with None, the drawing itself."""
    scene, selected = session.scene, session.scene.selected
    assert selected

    def on_done(result: Result) -> None:
        if (now := scene.find(selected.id)) and now.drawing is result.drawing:
            session.announce(scene.correct(now.id, result, session.time))

    session.pending_capture = None
    work = partial(pipeline.correction, session.engine, selected.drawing, selected.recognition, category)
    session.correction.start(work, on_done, session.time)


def _read_sheet(
    session: "Session", read: Callable[..., Iterator[Result]], status: str | None, afresh: bool = False
) -> None:
    """Each thing appears as soon as it is recognised, and those that were not found go at the end.

    With no `status`, the user did not ask for it, and is told nothing. The first thing on a plain page turns the
    page's frame so that y is its up, before its model is first drawn.
    """
    scene = session.scene
    known = {} if afresh else {one.result: one.id for one in scene.objects}
    found: set[int] = set()
    new: list[SceneObject] = []
    turns = 0

    def on_result(result: Result) -> None:
        nonlocal turns
        if result in known:
            found.add(known[result])
            return
        one = scene.add(result.turned(turns) if turns else result, session.time, kept=found)
        if session.on_plain_paper and len(scene.objects) == 1 and one.placement.quarter_turns:
            _turn_page(session, turns := one.placement.quarter_turns)
            one = scene.revise(one, result.turned(turns))
        new.append(one)
        found.add(one.id)
        if len(new) == 1:
            scene.select(one.id)
        session.announce([one])

    def on_done(count: int) -> None:
        if count or status:
            scene.keep(found)
        if status and not count:
            session.report_blank_page()
        elif status and not new:
            for one in scene.objects:
                one.animator.react(session.time)  # so that the key is seen to work
        elif session.trigger and not scene.objects:
            session.trigger.doubt()

    session.pending_capture = None
    session.correction.cancel()
    work = partial(read, session.engine, session.history.frames, list(known))
    session.task.start(work, on_done, session.time, status, on_item=on_result)


def _turn_page(session: "Session", quarter_turns: int) -> None:
    session.tracker.turn_page(quarter_turns)
    session.history.forget_frames()
    if session.trigger:
        session.trigger.turn_page(quarter_turns)
