"""What the window says in each state."""

from dataclasses import replace

from arsketch.labels import LABELS, short_label
from arsketch.labels.translation import Phrase, Translation
from arsketch.live.auto_capture.trigger import AutoTrigger, Cue
from arsketch.live.engine import OWN_DRAWING
from arsketch.live.selection import Stand
from arsketch.live.session import State
from arsketch.live.teaching import MAX_DRAWINGS, MIN_DRAWINGS, Lesson
from arsketch.ui.screen import Keys, Prompt, Screen, Verdict

NEXT_S = 6.0  # for this long after a model, the booth calls the next in the queue
_DOTS = 4

_PLAY_KEYS: Keys = (
    ("space", "Bring the drawing to life"),
    ("1–5", "Choose another guess"),
    ("D", "Puff up the drawing itself"),
    ("← →", "Turn the model"),
    ("↑ ↓", "Make it larger or smaller"),
)
_SAVING_KEYS: Keys = (("P", "Save a photo"), ("V", "Start or stop a clip"), ("S", "Save the model as a GLB file"))
ALL_KEYS: Keys = (
    *_PLAY_KEYS,
    *_SAVING_KEYS,
    ("C", "Clear"),
    ("T", "Teach a new thing"),
    ("tab", "Next camera"),
    ("H", "Show or hide these keys"),
    ("Q esc", "Quit"),
)
# A narrow window drops these from the end.
_DRAWING_KEYS: Keys = (("space", "bring to life"), ("D", "puff up"), ("T", "teach"))
_KEEPSAKE_KEYS: Keys = (("P", "photo"), ("V", "clip"))
_MODEL_KEYS: Keys = (("space", "look again"), *_KEEPSAKE_KEYS, ("D", "puff up"), ("← →", "turn"), ("C", "clear"))
_LAST_KEYS: Keys = (("H", "all keys"), ("Q", "quit"))


def describe(state: State, loading: bool = False, outage: str | None = None, trouble: str | None = None) -> Screen:
    """`outage` names the source if it is giving no pictures, and `trouble` says what may help."""
    stand, booth, say = state.stand, state.key_filter, state.wording
    if state.helping:
        return Screen(help=_PLAY_KEYS + _SAVING_KEYS * booth.saves if booth else ALL_KEYS)
    inviting = booth and not (outage or state.sheet.present or state.errand.words or (state.lookout and stand.exhibit))
    invitation = Phrase.INVITE_NEXT if state.time < state.last_shown + NEXT_S else Phrase.INVITE
    waiting = Prompt(f"Waiting for {outage}…", trouble or "") if outage else None
    prompt = None if inviting else waiting or _prompt(state, loading)
    verdict, notice, others = _verdict(stand, say), state.notices.current, stand.others
    return Screen(
        prompt=replace(prompt, title=say(prompt.title)) if prompt else None,
        verdict=replace(verdict, guesses=(), footnote="") if verdict and booth else verdict,
        hunch=(say(Phrase.HUNCH), say(state.hunch.label)) if state.hunch.label else None,
        notice=(say(notice[0]), notice[1]) if notice else None,
        keys=_keys(state),
        invitation=Prompt(say(invitation), say(Phrase.INVITE_DETAIL)) if inviting else None,
        others=(say(Phrase.OTHERS if others.same_label else Phrase.ALIKE), others) if others else None,
        clip_seconds=state.keeper.clip_seconds(state.time),
    )


def caption(state: State) -> Screen:
    """All that a photo or a clip says."""
    verdict = _verdict(state.stand, state.wording)
    return Screen(verdict=Verdict("", verdict.name) if verdict else None)


def _prompt(state: State, loading: bool) -> Prompt | None:
    if loading and state.errand.running:
        return Prompt("Getting ready…")
    if state.errand.words:
        return Prompt(state.errand.words)
    if state.wish and state.sheet.present:
        return Prompt(Phrase.HOLD)
    if state.wish:
        return Prompt("Now show the sheet", "I will look as soon as it holds still")
    if state.lesson:
        return _lesson_prompt(state.lesson)
    if not state.sheet.present:
        return Prompt(Phrase.SHOW, "" if state.lookout else "No free hand? Press space first, then hold it up")
    if state.stand.exhibit:
        return None
    if state.lookout:
        return _hands_free_prompt(state.lookout)
    return Prompt(Phrase.PRESS if state.hunch.label else Phrase.DRAW_AND_PRESS, key="space")


def _hands_free_prompt(lookout: AutoTrigger) -> Prompt:
    if lookout.cue is Cue.HOLD:
        return Prompt(Phrase.HOLD, progress=(int(lookout.settled * _DOTS), _DOTS, _DOTS))
    return Prompt({Cue.LIFT_HAND: Phrase.LIFT_HAND, Cue.SHOW_ALL: Phrase.SHOW_ALL}.get(lookout.cue, Phrase.DRAW))


def _lesson_prompt(lesson: Lesson) -> Prompt:
    if not lesson.named:
        return Prompt("What shall I learn?", "Type its name", typed=lesson.name)
    count = len(lesson.drawings)
    return Prompt(
        f"Show {'another' if count else 'a'} drawing and press",
        f"Teaching “{lesson.name}”" + (": enough to finish with enter" if count >= MIN_DRAWINGS else ""),
        key="space",
        progress=(count, MIN_DRAWINGS, MAX_DRAWINGS),
    )


def _verdict(stand: Stand, say: Translation) -> Verdict | None:
    exhibit, recognition = stand.exhibit, stand.recognition
    if exhibit is None:
        return None
    guesses = tuple((say(guess.label), guess.probability) for guess in recognition.guesses) if recognition else ()
    if exhibit.inflated and exhibit.label == OWN_DRAWING:
        return Verdict(say(Phrase.OWN_LEAD), say(Phrase.OWN), guesses)
    unsure = recognition is not None and recognition.status == "unsure" and stand.choice == 0
    leads = {None: "Just learned", 0: Phrase.UNSURE if unsure else Phrase.SURE}
    name = say(exhibit.label)
    name = short_label(name) if name in LABELS else name  # the model shows which crane it is
    return Verdict(
        say(leads.get(stand.choice, Phrase.CHOSEN)),
        name[:1].title() + name[1:],
        guesses,
        stand.choice,
        unsure,
        "It has no model, so here is your own drawing in 3D." if exhibit.inflated else "",
    )


def _keys(state: State) -> Keys:
    if state.keeper.clip_seconds(state.time) is not None and state.lesson is None:
        return (("V", "stop the clip"),)
    if state.key_filter:
        return _KEEPSAKE_KEYS if state.key_filter.saves and state.stand.exhibit else ()
    if state.lesson is None:
        return (_MODEL_KEYS if state.stand.exhibit else _DRAWING_KEYS) + _LAST_KEYS
    if not state.lesson.named:
        return (("enter", "next"), ("esc", "cancel"))
    count = len(state.lesson.drawings)
    return (
        ("space", "add this drawing"),
        *((("backspace", "undo"),) if count else ()),
        *((("enter", "finish"),) if count >= MIN_DRAWINGS else ()),
        ("esc", "cancel"),
    )
