"""What each key does. The help, the hints and what a booth allows all come from this table."""

from dataclasses import dataclass
from enum import Enum, auto

from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation, capitalized
from arsketch.live.controls.actions import Action, Adjust, ChooseGuess, Command
from arsketch.ui.screen import KeyHints


class InBooth(Enum):
    """When an unattended booth lets a key through."""

    ALWAYS = auto()
    WITH_SHEET = auto()
    WITH_SAVE_DIR = auto()
    NEVER = auto()


@dataclass(frozen=True)
class Binding:
    """Keys with the same `help` share a line of it, and those with none have no line. `cap` is drawn on the key."""

    action: Action
    cap: str
    help: Phrase | None = None
    in_booth: InBooth = InBooth.NEVER


KEYMAP: dict[str, Binding] = {
    "space": Binding(Command.CAPTURE, Phrase.KEY_SPACE, Phrase.HELP_CAPTURE, InBooth.WITH_SHEET),
    **{str(n + 1): Binding(ChooseGuess(n), "1–5", Phrase.HELP_CHOOSE, InBooth.WITH_SHEET) for n in range(5)},
    "d": Binding(Command.INFLATE, "D", Phrase.HELP_INFLATE, InBooth.WITH_SHEET),
    "left": Binding(Adjust(turn_steps=-1), "←", Phrase.HELP_TURN, InBooth.ALWAYS),
    "right": Binding(Adjust(turn_steps=1), "→", Phrase.HELP_TURN, InBooth.ALWAYS),
    **{key: Binding(Adjust(zoom_steps=1), "↑", Phrase.HELP_RESIZE, InBooth.ALWAYS) for key in ("up", "+", "=")},
    **{key: Binding(Adjust(zoom_steps=-1), "↓", Phrase.HELP_RESIZE, InBooth.ALWAYS) for key in ("down", "-")},
    "n": Binding(Command.SELECT_NEXT, "N", Phrase.HELP_SELECT, InBooth.ALWAYS),
    "p": Binding(Command.SAVE_PHOTO, "P", Phrase.HELP_PHOTO, InBooth.WITH_SAVE_DIR),
    "v": Binding(Command.TOGGLE_CLIP, "V", Phrase.HELP_CLIP, InBooth.WITH_SAVE_DIR),
    "s": Binding(Command.SAVE_MODEL, "S", Phrase.HELP_SAVE_MODEL, InBooth.WITH_SAVE_DIR),
    "c": Binding(Command.CLEAR, "C", Phrase.HINT_CLEAR),
    "t": Binding(Command.TEACH, "T", Phrase.HELP_TEACH),
    "tab": Binding(Command.NEXT_CAMERA, Phrase.KEY_TAB, Phrase.HELP_CAMERA),
    **{key: Binding(Command.TOGGLE_HELP, "H", Phrase.HELP_HELP, InBooth.ALWAYS) for key in ("h", "?")},
    "q": Binding(Command.QUIT, "Q", Phrase.HINT_QUIT),
    "esc": Binding(Command.CANCEL, Phrase.KEY_ESCAPE, Phrase.HINT_QUIT),
    "enter": Binding(Command.CONFIRM, Phrase.KEY_ENTER),
    "backspace": Binding(Command.UNDO, Phrase.KEY_BACKSPACE),
}
BINDING_OF_ACTION = {binding.action: binding for binding in KEYMAP.values()}


def caps(translate: Translation, *actions: Action) -> str:
    """The keys for these actions, as `KeyHints` has them."""
    names = dict.fromkeys(BINDING_OF_ACTION[action].cap for action in actions)
    return " ".join(cap_text(translate, name) for name in names)


def cap_text(translate: Translation, cap: str) -> str:
    """What is drawn on one key. A name of two words stays one, by a no-break space."""
    return translate(cap).replace(" ", "\xa0") if isinstance(cap, Phrase) else cap


def help_lines(translate: Translation, actions: list[Action]) -> KeyHints:
    actions_of_line: dict[Phrase, list[Action]] = {}
    for action in actions:
        if line := BINDING_OF_ACTION[action].help:
            actions_of_line.setdefault(line, []).append(action)
    return tuple((caps(translate, *shared), capitalized(translate(line))) for line, shared in actions_of_line.items())
