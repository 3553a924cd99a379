"""What the window says in each state of a session."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation, capitalized
from arsketch.live.auto_capture.trigger import AutoTrigger, Cue
from arsketch.live.controls.actions import Action, Adjust, Command
from arsketch.live.controls.keymap import BINDING_OF_ACTION, caps, help_lines
from arsketch.live.modes import MAX_EXAMPLES, Help, Mode, Naming, Teaching, Viewing
from arsketch.scene import Inflation, Result, Scene
from arsketch.ui.screen import KeyHints, NameTag, Prompt, ResultCard, Screen

if TYPE_CHECKING:
    from arsketch.live.session import Session

INVITE_NEXT_S = 6.0  # for this long after a model, the booth calls the next in the queue
_PROGRESS_DOTS = 4
_name = lru_cache(maxsize=64)(Translation.name)  # every frame asks for the same few

_ACTIONS_OF_HINT: dict[Phrase, tuple[Action, ...]] = {
    Phrase.HINT_CAPTURE: (Command.CAPTURE,),
    Phrase.HINT_AGAIN: (Command.CAPTURE,),
    Phrase.HINT_ADD: (Command.CAPTURE,),
    Phrase.HINT_INFLATE: (Command.INFLATE,),
    Phrase.HINT_TEACH: (Command.TEACH,),
    Phrase.HINT_PHOTO: (Command.SAVE_PHOTO,),
    Phrase.HINT_CLIP: (Command.TOGGLE_CLIP,),
    Phrase.HINT_STOP_CLIP: (Command.TOGGLE_CLIP,),
    Phrase.HINT_TURN: (Adjust(turn_steps=-1), Adjust(turn_steps=1)),
    Phrase.HINT_CLEAR: (Command.CLEAR,),
    Phrase.HINT_SELECT: (Command.SELECT_NEXT,),
    Phrase.HINT_HELP: (Command.TOGGLE_HELP,),
    Phrase.HINT_QUIT: (Command.QUIT,),
    Phrase.HINT_NEXT: (Command.CONFIRM,),
    Phrase.HINT_FINISH: (Command.CONFIRM,),
    Phrase.HINT_UNDO: (Command.UNDO,),
    Phrase.HINT_CANCEL: (Command.CANCEL,),
}
_SAVING_HINTS = (Phrase.HINT_PHOTO, Phrase.HINT_CLIP)
_LAST_HINTS = (Phrase.HINT_HELP, Phrase.HINT_QUIT)  # a narrow window drops hints from the end, but keeps these two
_DRAWING_HINTS = (Phrase.HINT_CAPTURE, Phrase.HINT_INFLATE, Phrase.HINT_TEACH, *_LAST_HINTS)
_MODEL_HINTS = (*_SAVING_HINTS, Phrase.HINT_INFLATE, Phrase.HINT_TURN, Phrase.HINT_CLEAR, *_LAST_HINTS)
_FOOTNOTES = {
    Inflation.UNSURE: Phrase.UNSURE_FOOTNOTE,
    Inflation.PREFERRED: Phrase.OWN_FOOTNOTE,
    Inflation.NO_MODEL: Phrase.NO_MODEL_FOOTNOTE,
}


@dataclass(frozen=True)
class Outage:
    """A live source is giving no pictures. `advice` says what may help."""

    source_name: str
    advice: str | None = None


def present(session: "Session", outage: Outage | None) -> Screen:
    if isinstance(session.mode, Help):
        return Screen(help=_help(session))
    translate, notice, similar = session.translation, session.notices.current, session.similar
    invitation = None if outage else _invitation(session)
    prompt = None if invitation else _prompt(session, outage)
    card = _result_card(session.scene.selected.result, translate) if session.scene.selected else None
    if card and session.engine.settings.kids:
        card = replace(card, percentages=False)
    guess = session.running_guess.label if session.running_guess else None
    return Screen(
        prompt=prompt,
        result=replace(card, guesses=(), footnote="") if card and session.kiosk else card,
        running_guess=(translate(Phrase.RUNNING_GUESS), translate.name(guess)) if guess else None,
        notice=notice,
        hints=_key_hints(_hints(session), translate),
        names=_name_tags(session.scene, translate, highlight=True),
        invitation=Prompt(translate(invitation), translate(Phrase.INVITE_DETAIL)) if invitation else None,
        similar=(translate(Phrase.OTHERS if similar.same_label else Phrase.ALIKE), similar) if similar else None,
    )


def with_clip_timer(screen: Screen, seconds: int, mode: Mode, translate: Translation) -> Screen:
    """The screen while a clip is being recorded."""
    hints = _key_hints((Phrase.HINT_STOP_CLIP,), translate) if isinstance(mode, Viewing) else screen.hints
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
        session.translation,
        [
            action
            for action in BINDING_OF_ACTION
            if not kiosk or (kiosk.offers(action) and action is not Command.TOGGLE_HELP)
        ],
    )


def _invitation(session: "Session") -> Phrase | None:
    has_visitor = session.history.present or session.task.status or (session.trigger and session.scene.objects)
    if session.kiosk is None or has_visitor:
        return None
    return Phrase.INVITE_NEXT if session.time < session.last_shown_at + INVITE_NEXT_S else Phrase.INVITE


def _prompt(session: "Session", outage: Outage | None) -> Prompt | None:
    translate = session.translation
    if outage:
        return Prompt(translate(Phrase.WAITING), _advice(session, outage))
    # Only when live, since a file's pictures must not depend on how fast the machine loads.
    if session.task.running and session.jobs.timing == "live" and not session.engine.loaded:
        return Prompt(translate(Phrase.LOADING))
    if session.task.status:
        return Prompt(translate(session.task.status))
    if session.pending_capture and session.history.present:
        return Prompt(translate(Phrase.HOLD))
    if session.pending_capture and _has_marker_sheet(session):
        return Prompt(translate(Phrase.SHOW_NOW), translate(Phrase.SHOW_NOW_DETAIL))
    if session.pending_capture:
        return Prompt(translate(Phrase.SHOW_ANY_NOW), translate(Phrase.SHOW_ANY_NOW_DETAIL))
    match session.mode:
        case Naming(name):
            return Prompt(translate(Phrase.ASK_NAME), translate(Phrase.TYPE_NAME), typed=name)
        case Teaching() as mode:
            return _teaching_prompt(mode, translate)
    return _viewing_prompt(session)


def _advice(session: "Session", outage: Outage) -> str:
    """The source's own advice is technical English, and may name a file or an address."""
    if outage.advice is None:
        return ""
    if session.engine.settings.kids:
        return session.translation(Phrase.ASK_FOR_HELP)
    return f"{capitalized(outage.source_name)}: {outage.advice}"


def _viewing_prompt(session: "Session") -> Prompt | None:
    translate = session.translation
    if not session.history.present:
        return _no_page_prompt(session)
    if session.scene.objects:
        return None
    picture = session.engine.reads_pictures
    if session.trigger:
        in_frame = Phrase.DRAW_PICTURE if picture else Phrase.DRAW
        return _hands_free_prompt(session.trigger, Phrase.INVITE if session.on_plain_paper else in_frame, translate)
    has_drawing = session.running_guess and session.running_guess.label
    draw = Phrase.DRAW_PICTURE_AND_PRESS if picture else Phrase.DRAW_AND_PRESS
    return Prompt(translate(Phrase.PRESS if has_drawing else draw), key=caps(translate, Command.CAPTURE))


def _has_marker_sheet(session: "Session") -> bool:
    """Only then is the sheet asked for by name."""
    return session.history.latest is not None and not session.on_plain_paper


def _no_page_prompt(session: "Session") -> Prompt:
    translate = session.translation
    if _has_marker_sheet(session):
        return Prompt(translate(Phrase.SHOW), "" if session.trigger else translate(Phrase.SHOW_DETAIL))
    if session.trigger:
        return Prompt(translate(Phrase.SHOW_ANY))
    key = caps(translate, Command.CAPTURE)
    return Prompt(translate(Phrase.SHOW_ANY_AND_PRESS), translate(Phrase.SHOW_ANY_DETAIL), key=key)


def _hands_free_prompt(trigger: AutoTrigger, draw: Phrase, translate: Translation) -> Prompt:
    if trigger.cue is Cue.HOLD:
        progress = (int(trigger.settled * _PROGRESS_DOTS), _PROGRESS_DOTS, _PROGRESS_DOTS)
        return Prompt(translate(Phrase.HOLD), progress=progress)
    return Prompt(translate({Cue.LIFT_HAND: Phrase.LIFT_HAND, Cue.SHOW_ALL: Phrase.SHOW_ALL}.get(trigger.cue, draw)))


def _teaching_prompt(mode: Teaching, translate: Translation) -> Prompt:
    count = len(mode.examples)
    enough = Phrase.TEACHING_ENOUGH if count else Phrase.TEACHING_KNOWN
    return Prompt(
        translate(Phrase.NEXT_EXAMPLE if count else Phrase.FIRST_EXAMPLE),
        translate(enough if mode.can_finish else Phrase.TEACHING, name=mode.name),
        key=caps(translate, Command.CAPTURE),
        progress=(count, mode.needed, MAX_EXAMPLES),
    )


def _result_card(result: Result, translate: Translation) -> ResultCard:
    guesses = tuple((_name(translate, guess.label), guess.probability) for guess in result.guesses)
    footnote = translate(_FOOTNOTES[result.inflation]) if result.inflation in _FOOTNOTES else ""
    if result.category is None:
        unsure = result.inflation is Inflation.UNSURE
        return ResultCard(translate(Phrase.OWN_LEAD), translate(Phrase.OWN), guesses, None, unsure, footnote)
    rank = next((rank for rank, guess in enumerate(result.guesses) if guess.label == result.category), None)
    unsure = rank == 0 and result.recognition is not None and result.recognition.status == "unsure"
    heading = {None: Phrase.JUST_LEARNED, 0: Phrase.UNSURE if unsure else Phrase.SURE}.get(rank, Phrase.CHOSEN)
    shown = None if result.inflation is Inflation.PREFERRED else rank
    return ResultCard(translate(heading), _name(translate, result.category), guesses, shown, unsure, footnote)


def _name_tags(scene: Scene, translate: Translation, highlight: bool) -> tuple[NameTag, ...]:
    """None for a lone thing, which the card names. A thing with no name has one only while it is selected."""
    tags = []
    for one in scene.objects if len(scene.objects) > 1 else ():
        category, selected = one.result.category, highlight and one is scene.selected
        if category or selected:
            tags.append(NameTag(one.id, translate.name(category) if category else translate(Phrase.OWN), selected))
    return tuple(tags)


def _hints(session: "Session") -> tuple[Phrase, ...]:
    match session.mode:
        case Naming():
            return Phrase.HINT_NEXT, Phrase.HINT_CANCEL
        case Teaching() as mode:
            undo = (Phrase.HINT_UNDO,) if mode.examples else ()
            finish = (Phrase.HINT_FINISH,) if mode.can_finish else ()
            return Phrase.HINT_ADD, *undo, *finish, Phrase.HINT_CANCEL
    if session.kiosk:
        return _SAVING_HINTS if session.scene.objects and session.kiosk.offers(Command.SAVE_PHOTO) else ()
    if len(session.scene.objects) > 1:
        return Phrase.HINT_AGAIN, Phrase.HINT_SELECT, *_MODEL_HINTS
    return (Phrase.HINT_AGAIN, *_MODEL_HINTS) if session.scene.objects else _DRAWING_HINTS


@lru_cache(maxsize=32)
def _key_hints(hints: tuple[Phrase, ...], translate: Translation) -> KeyHints:
    return tuple((caps(translate, *_ACTIONS_OF_HINT[hint]), translate(hint)) for hint in hints)
