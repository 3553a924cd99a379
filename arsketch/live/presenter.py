"""What the window says in each state of a session."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from arsketch.labels import LABELS, short_label
from arsketch.labels.translation import Phrase, Translation
from arsketch.live.auto_capture.trigger import AutoTrigger, Cue
from arsketch.live.controls.actions import Adjust, Command
from arsketch.live.controls.keymap import BINDING_OF_ACTION, caps, help_lines
from arsketch.live.modes import MAX_EXAMPLES, Help, Mode, Naming, Teaching, Viewing
from arsketch.scene import Inflation, Result, Scene
from arsketch.ui.screen import KeyHints, NameTag, Prompt, ResultCard, Screen

if TYPE_CHECKING:
    from arsketch.live.session import Session

INVITE_NEXT_S = 6.0  # for this long after a model, the booth calls the next in the queue
_PROGRESS_DOTS = 4

_CAPTURE_KEY = caps(Command.CAPTURE)
_INFLATE_HINT = (caps(Command.INFLATE), "puff up")
_CANCEL_HINT = (caps(Command.CANCEL), "cancel")
_SAVING_HINTS = ((caps(Command.SAVE_PHOTO), "photo"), (caps(Command.TOGGLE_CLIP), "clip"))
# A narrow window drops hints from the end, but keeps the last two.
_LAST_HINTS = ((caps(Command.TOGGLE_HELP), "all keys"), (caps(Command.QUIT), "quit"))
_DRAWING_HINTS = ((_CAPTURE_KEY, "bring to life"), _INFLATE_HINT, (caps(Command.TEACH), "teach"), *_LAST_HINTS)
_MODEL_HINTS = (
    (_CAPTURE_KEY, "look again"),
    *_SAVING_HINTS,
    _INFLATE_HINT,
    (caps(Adjust(turn_steps=-1), Adjust(turn_steps=1)), "turn"),
    (caps(Command.CLEAR), "clear"),
    *_LAST_HINTS,
)
_FOOTNOTES = {
    Inflation.UNSURE: "Not sure. Press a number for a guess.",
    Inflation.PREFERRED: "This is your own drawing. Press 1 for a toy.",
    Inflation.NO_MODEL: "It has no model, so here is your own drawing in 3D.",
}


@dataclass(frozen=True)
class Outage:
    """A live source is giving no pictures. `advice` says what may help."""

    source_name: str
    advice: str | None = None


def present(session: "Session", outage: Outage | None) -> Screen:
    if isinstance(session.mode, Help):
        return Screen(help=_help(session))
    translate, notice, similar = session.engine.translation, session.notices.current, session.similar
    invitation = None if outage else _invitation(session)
    prompt = None if invitation else _prompt(session, outage)
    card = _result_card(session.scene.selected.result, translate) if session.scene.selected else None
    guess = session.running_guess.label if session.running_guess else None
    return Screen(
        prompt=replace(prompt, title=translate(prompt.title)) if prompt else None,
        result=replace(card, guesses=(), footnote="") if card and session.kiosk else card,
        running_guess=(translate(Phrase.RUNNING_GUESS), translate(guess)) if guess else None,
        notice=notice._replace(text=translate(notice.text)) if notice else None,
        hints=_hints(session),
        names=_name_tags(session.scene, translate, highlight=True),
        invitation=Prompt(translate(invitation), translate(Phrase.INVITE_DETAIL)) if invitation else None,
        similar=(translate(Phrase.OTHERS if similar.same_label else Phrase.ALIKE), similar) if similar else None,
    )


def with_clip_timer(screen: Screen, seconds: int, mode: Mode) -> Screen:
    """The screen while a clip is being recorded."""
    hints = ((caps(Command.TOGGLE_CLIP), "stop the clip"),) if isinstance(mode, Viewing) else screen.hints
    return replace(screen, clip_seconds=seconds, hints=hints)


def caption(scene: Scene, translate: Translation) -> Screen:
    """All that a photo or a clip says: the objects' names."""
    if len(scene.objects) == 1:
        return Screen(result=ResultCard("", _result_card(scene.objects[0].result, translate).name))
    return Screen(names=_name_tags(scene, translate, highlight=False))


def _help(session: "Session") -> KeyHints:
    kiosk = session.kiosk
    # A booth's help closes by itself, so it has no line on how to close it.
    return help_lines(
        [
            action
            for action in BINDING_OF_ACTION
            if not kiosk or (kiosk.offers(action) and action is not Command.TOGGLE_HELP)
        ]
    )


def _invitation(session: "Session") -> Phrase | None:
    has_visitor = session.history.present or session.task.status or (session.trigger and session.scene.objects)
    if session.kiosk is None or has_visitor:
        return None
    return Phrase.INVITE_NEXT if session.time < session.last_shown_at + INVITE_NEXT_S else Phrase.INVITE


def _prompt(session: "Session", outage: Outage | None) -> Prompt | None:
    if outage:
        return Prompt(f"Waiting for {outage.source_name}…", outage.advice or "")
    # Only when live, since a file's pictures must not depend on how fast the machine loads.
    if session.task.running and session.jobs.timing == "live" and not session.engine.loaded:
        return Prompt("Getting ready…")
    if session.task.status:
        return Prompt(session.task.status)
    if session.pending_capture and session.history.present:
        return Prompt(Phrase.HOLD)
    if session.pending_capture:
        return Prompt("Now show the sheet", "I will look as soon as it holds still")
    match session.mode:
        case Naming(name):
            return Prompt("What shall I learn?", "Type its name", typed=name)
        case Teaching() as mode:
            return _teaching_prompt(mode)
    return _viewing_prompt(session)


def _viewing_prompt(session: "Session") -> Prompt | None:
    if not session.history.present:
        return Prompt(Phrase.SHOW, "" if session.trigger else "No free hand? Press space first, then hold it up")
    if session.scene.objects:
        return None
    picture = session.engine.reads_pictures
    if session.trigger:
        return _hands_free_prompt(session.trigger, Phrase.DRAW_PICTURE if picture else Phrase.DRAW)
    has_drawing = session.running_guess and session.running_guess.label
    draw = Phrase.DRAW_PICTURE_AND_PRESS if picture else Phrase.DRAW_AND_PRESS
    return Prompt(Phrase.PRESS if has_drawing else draw, key=_CAPTURE_KEY)


def _hands_free_prompt(trigger: AutoTrigger, draw: Phrase) -> Prompt:
    if trigger.cue is Cue.HOLD:
        return Prompt(Phrase.HOLD, progress=(int(trigger.settled * _PROGRESS_DOTS), _PROGRESS_DOTS, _PROGRESS_DOTS))
    return Prompt({Cue.LIFT_HAND: Phrase.LIFT_HAND, Cue.SHOW_ALL: Phrase.SHOW_ALL}.get(trigger.cue, draw))


def _teaching_prompt(mode: Teaching) -> Prompt:
    count = len(mode.examples)
    enough = ": enough to finish with enter" if count else ": I know this word, so enter alone will do"
    return Prompt(
        f"Show {'another' if count else 'a'} drawing and press",
        f"Teaching “{mode.name}”{enough if mode.can_finish else ''}",
        key=_CAPTURE_KEY,
        progress=(count, mode.needed, MAX_EXAMPLES),
    )


def _result_card(result: Result, translate: Translation) -> ResultCard:
    guesses = tuple((translate(guess.label), guess.probability) for guess in result.guesses)
    footnote = _FOOTNOTES.get(result.inflation, "") if result.inflation else ""
    if result.category is None:
        unsure = result.inflation is Inflation.UNSURE
        return ResultCard(translate(Phrase.OWN_LEAD), translate(Phrase.OWN), guesses, None, unsure, footnote)
    rank = next((rank for rank, guess in enumerate(result.guesses) if guess.label == result.category), None)
    unsure = rank == 0 and result.recognition is not None and result.recognition.status == "unsure"
    heading = {None: "Just learned", 0: Phrase.UNSURE if unsure else Phrase.SURE}.get(rank, Phrase.CHOSEN)
    shown = None if result.inflation is Inflation.PREFERRED else rank
    return ResultCard(translate(heading), _name(result.category, translate), guesses, shown, unsure, footnote)


def _name(category: str, translate: Translation) -> str:
    name = translate(category)
    name = short_label(name) if name in LABELS else name  # "Crane", since the model shows which kind is meant
    return name[:1].title() + name[1:]


def _name_tags(scene: Scene, translate: Translation, highlight: bool) -> tuple[NameTag, ...]:
    """None for a lone thing, which the card names. A thing with no name has one only while it is selected."""
    tags = []
    for one in scene.objects if len(scene.objects) > 1 else ():
        category, selected = one.result.category, highlight and one is scene.selected
        if category or selected:
            tags.append(NameTag(one.id, _name(category, translate) if category else translate(Phrase.OWN), selected))
    return tuple(tags)


def _hints(session: "Session") -> KeyHints:
    match session.mode:
        case Naming():
            return (caps(Command.CONFIRM), "next"), _CANCEL_HINT
        case Teaching() as mode:
            undo = ((caps(Command.UNDO), "undo"),) if mode.examples else ()
            finish = ((caps(Command.CONFIRM), "finish"),) if mode.can_finish else ()
            return (_CAPTURE_KEY, "add this drawing"), *undo, *finish, _CANCEL_HINT
    if session.kiosk:
        return _SAVING_HINTS if session.scene.objects and session.kiosk.offers(Command.SAVE_PHOTO) else ()
    if len(session.scene.objects) > 1:
        return _MODEL_HINTS[0], (caps(Command.SELECT_NEXT), "next thing"), *_MODEL_HINTS[1:]
    return _MODEL_HINTS if session.scene.objects else _DRAWING_HINTS
