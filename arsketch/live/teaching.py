"""What a session's actions mean while a new category is named, and while its example drawings are collected."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from arsketch.labels import canonical_label, label_key
from arsketch.labels.phrases import Phrase
from arsketch.live import pipeline
from arsketch.live.controls.actions import Action, Command, TypeText
from arsketch.live.modes import MAX_EXAMPLES, Naming, Quitting, Teaching, Viewing
from arsketch.scene import Result

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.live.session import Session


def act_while_naming(session: "Session", mode: Naming, action: Action) -> None:
    match action:
        case TypeText(text):
            session.mode = mode.typed(text)
        case Command.UNDO:
            session.mode = Naming(mode.name[:-1])
        case Command.CONFIRM if label_key(mode.name):
            name = canonical_label(mode.name)
            session.mode = Teaching(name, session.engine.knows_word(name))


def act_while_teaching(session: "Session", mode: Teaching, action: Action) -> None:
    """The session handles a capture, which may have to wait for the sheet, and then calls `read_example`."""
    match action:
        case Command.CONFIRM if mode.can_finish and not session.task.running:
            _finish(session, mode)
        case Command.UNDO:
            session.mode = replace(mode, examples=mode.examples[:-1])
        case Command.QUIT:
            session.mode = Quitting()


def read_example(session: "Session") -> None:
    """The sheet must be in view."""
    frames = session.history.frames
    page_id = frames[-1][1].page_id

    def on_read(drawing: "Drawing | None") -> None:
        if drawing is None:
            session.report_blank_page()
        elif isinstance(mode := session.mode, Teaching):
            session.mode = mode = replace(mode, examples=(*mode.examples, drawing), page_id=page_id)
            if len(mode.examples) == MAX_EXAMPLES:
                _finish(session, mode)

    session.pending_capture = None
    session.task.start(partial(session.engine.read, frames), on_read, session.time, Phrase.LOOKING)


def _finish(session: "Session", mode: Teaching) -> None:
    def on_taught(results: list[Result]) -> None:
        session.notices.show(session.translation(Phrase.TAUGHT if results else Phrase.TAUGHT_WORD, name=mode.name))
        latest = session.history.latest
        session.show(results if latest and latest.page_id == mode.page_id else [])

    session.mode, session.pending_capture = Viewing(), None
    work = partial(pipeline.teach, session.engine, mode.name, mode.examples)
    session.task.start(work, on_taught, session.time, Phrase.LEARNING, essential=True)
