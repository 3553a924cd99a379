"""What the window says in each state."""

from dataclasses import dataclass

from arsketch.live.lesson import FEWEST_DRAWINGS, MOST_DRAWINGS, Lesson
from arsketch.live.state import State
from arsketch.live.studio import OWN_DRAWING

Keys = tuple[tuple[str, str], ...]  # (keys with a space between them, what they do)

ALL_KEYS: Keys = (
    ("space", "Bring the drawing to life"),
    ("1–5", "Choose another guess"),
    ("D", "Puff up the drawing itself"),
    ("← →", "Turn the model"),
    ("↑ ↓", "Make it larger or smaller"),
    ("S", "Save the model as a GLB file"),
    ("C", "Clear"),
    ("T", "Teach a new thing"),
    ("tab", "Next camera"),
    ("H", "Show or hide these keys"),
    ("Q esc", "Quit"),
)
_DRAWING_KEYS: Keys = (("space", "bring to life"), ("D", "puff up"), ("T", "teach"))
_MODEL_KEYS: Keys = (
    ("space", "look again"),
    ("D", "puff up"),
    ("← →", "turn"),
    ("↑ ↓", "size"),
    ("S", "save"),
    ("C", "clear"),
)
_LAST_KEYS: Keys = (("H", "all keys"), ("Q", "quit"))


@dataclass(frozen=True)
class Prompt:
    """What to do next. `key` is drawn as a key after the title, and `typed` as a field under it."""

    title: str
    detail: str = ""
    key: str = ""
    typed: str | None = None
    progress: tuple[int, int, int] | None = None  # done, needed, most


@dataclass(frozen=True)
class Verdict:
    """The model's name under a few leading words, and the guesses with their probabilities."""

    lead: str
    name: str
    guesses: tuple[tuple[str, float], ...] = ()
    choice: int | None = None
    unsure: bool = False
    footnote: str = ""


@dataclass(frozen=True)
class Screen:
    prompt: Prompt | None = None
    verdict: Verdict | None = None
    hunch: str | None = None
    notice: tuple[str, bool] | None = None  # its text, and whether it is a problem
    keys: Keys = ()
    help: Keys = ()


def describe(state: State, loading: bool = False, outage: str | None = None) -> Screen:
    """`outage` names the source if it is giving no pictures."""
    if state.helping:
        return Screen(help=ALL_KEYS)
    return Screen(
        prompt=Prompt(f"Waiting for {outage}…") if outage else _prompt(state, loading),
        verdict=_verdict(state),
        hunch=state.hunch.label,
        notice=(state.notice.text, state.notice.is_problem) if state.notice else None,
        keys=_keys(state),
    )


def _prompt(state: State, loading: bool) -> Prompt | None:
    if state.busy:
        return Prompt("Getting ready…" if loading else state.busy)
    if state.wish and state.sheet.present:
        return Prompt("Hold it still")
    if state.wish:
        return Prompt("Now show the sheet", "I will look as soon as it holds still")
    if state.lesson:
        return _lesson_prompt(state.lesson)
    if not state.sheet.present:
        return Prompt("Show the sheet", "No free hand? Press space first, then hold it up")
    if state.stand.exhibit:
        return None
    return Prompt("Press" if state.hunch.label else "Draw something, then press", key="space")


def _lesson_prompt(lesson: Lesson) -> Prompt:
    if not lesson.named:
        return Prompt("What shall I learn?", "Type its name", typed=lesson.name)
    count = len(lesson.drawings)
    return Prompt(
        f"Show {'another' if count else 'a'} drawing and press",
        f"Teaching “{lesson.name}”" + (": enough to finish with enter" if count >= FEWEST_DRAWINGS else ""),
        key="space",
        progress=(count, FEWEST_DRAWINGS, MOST_DRAWINGS),
    )


def _verdict(state: State) -> Verdict | None:
    exhibit, recognition = state.stand.exhibit, state.recognition
    if exhibit is None:
        return None
    guesses = tuple((guess.label, guess.probability) for guess in recognition.guesses) if recognition else ()
    if exhibit.inflated and exhibit.label == OWN_DRAWING:
        return Verdict("All your own", "Your drawing", guesses)
    unsure = recognition is not None and recognition.status == "unsure" and state.choice == 0
    leads = {None: "Just learned", 0: "Not sure. Maybe…" if unsure else "I see"}
    return Verdict(
        leads.get(state.choice, "You chose"),
        exhibit.label[:1].upper() + exhibit.label[1:],
        guesses,
        state.choice,
        unsure,
        "There is no model for this, so here is your own drawing in 3D." if exhibit.inflated else "",
    )


def _keys(state: State) -> Keys:
    if state.lesson is None:
        return (_MODEL_KEYS if state.stand.exhibit else _DRAWING_KEYS) + _LAST_KEYS
    if not state.lesson.named:
        return (("enter", "next"), ("esc", "cancel"))
    count = len(state.lesson.drawings)
    return (
        ("space", "add this drawing"),
        *((("backspace", "undo"),) if count else ()),
        *((("enter", "finish"),) if count >= FEWEST_DRAWINGS else ()),
        ("esc", "cancel"),
    )
