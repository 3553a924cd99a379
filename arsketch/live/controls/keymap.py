"""What each key does. The help, the hints and what a booth allows all come from this table."""

from dataclasses import dataclass
from enum import Enum, auto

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
    help: str = ""
    in_booth: InBooth = InBooth.NEVER


_CHOOSE, _TURN, _RESIZE = "Choose another guess", "Turn the model", "Make it larger or smaller"
_HELP = "Show or hide these keys"

KEYMAP: dict[str, Binding] = {
    "space": Binding(Command.CAPTURE, "space", "Bring the picture to life", InBooth.WITH_SHEET),
    **{str(n + 1): Binding(ChooseGuess(n), "1–5", _CHOOSE, InBooth.WITH_SHEET) for n in range(5)},
    "d": Binding(Command.INFLATE, "D", "Puff up the drawing itself", InBooth.WITH_SHEET),
    "left": Binding(Adjust(turn_steps=-1), "←", _TURN, InBooth.ALWAYS),
    "right": Binding(Adjust(turn_steps=1), "→", _TURN, InBooth.ALWAYS),
    **{key: Binding(Adjust(zoom_steps=1), "↑", _RESIZE, InBooth.ALWAYS) for key in ("up", "+", "=")},
    **{key: Binding(Adjust(zoom_steps=-1), "↓", _RESIZE, InBooth.ALWAYS) for key in ("down", "-")},
    "n": Binding(Command.SELECT_NEXT, "N", "Select the next thing", InBooth.ALWAYS),
    "p": Binding(Command.SAVE_PHOTO, "P", "Save a photo", InBooth.WITH_SAVE_DIR),
    "v": Binding(Command.TOGGLE_CLIP, "V", "Start or stop a clip", InBooth.WITH_SAVE_DIR),
    "s": Binding(Command.SAVE_MODEL, "S", "Save the models as a GLB file", InBooth.WITH_SAVE_DIR),
    "c": Binding(Command.CLEAR, "C", "Clear"),
    "t": Binding(Command.TEACH, "T", "Teach a new thing"),
    "tab": Binding(Command.NEXT_CAMERA, "tab", "Next camera"),
    **{key: Binding(Command.TOGGLE_HELP, "H", _HELP, InBooth.ALWAYS) for key in ("h", "?")},
    "q": Binding(Command.QUIT, "Q", "Quit"),
    "esc": Binding(Command.CANCEL, "esc", "Quit"),
    "enter": Binding(Command.CONFIRM, "enter"),
    "backspace": Binding(Command.UNDO, "backspace"),
}
BINDING_OF_ACTION = {binding.action: binding for binding in KEYMAP.values()}


def caps(*actions: Action) -> str:
    """The keys for these actions, as `KeyHints` has them."""
    return " ".join(dict.fromkeys(BINDING_OF_ACTION[action].cap for action in actions))


def help_lines(actions: list[Action]) -> KeyHints:
    actions_of_line: dict[str, list[Action]] = {}
    for action in actions:
        actions_of_line.setdefault(BINDING_OF_ACTION[action].help, []).append(action)
    return tuple((caps(*shared), line) for line, shared in actions_of_line.items() if line)
