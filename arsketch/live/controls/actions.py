"""What a session can be asked to do. Keys, clicks and the hands-free trigger all become these values."""

from dataclasses import dataclass
from enum import Enum, auto


class Command(Enum):
    """The actions that need no argument."""

    CAPTURE = auto()  # read the sheet: to recognise it or, while teaching, as an example
    CAPTURE_IF_CHANGED = auto()  # the same, but silently, and only if the ink has changed
    INFLATE = auto()
    CLEAR = auto()
    REMOVE_OBJECTS = auto()  # unlike CLEAR, it leaves messages and a pending capture alone
    SELECT_NEXT = auto()
    SAVE_PHOTO = auto()
    TOGGLE_CLIP = auto()
    SAVE_MODEL = auto()
    TEACH = auto()
    NEXT_CAMERA = auto()
    TOGGLE_HELP = auto()
    CONFIRM = auto()
    UNDO = auto()
    CANCEL = auto()
    QUIT = auto()
    LEAVE_BOOTH = auto()


@dataclass(frozen=True)
class ChooseGuess:
    index: int  # from 0


@dataclass(frozen=True)
class ChooseDrawing:
    """Show the selected object's own drawing, without reading the sheet again."""


@dataclass(frozen=True)
class Adjust:
    """Turn or resize the selected object."""

    turn_steps: int = 0
    zoom_steps: int = 0


@dataclass(frozen=True)
class Select:
    """Select an object, and make it react."""

    object_id: int


@dataclass(frozen=True)
class SelectAt:
    """Select the object nearest to a pixel of the frame, and make it react."""

    x: float
    y: float


@dataclass(frozen=True)
class Touch:
    """A hand has reached an object's model, which reacts."""

    object_id: int


@dataclass(frozen=True)
class TypeText:
    text: str


Action = Command | ChooseGuess | ChooseDrawing | Adjust | Select | SelectAt | Touch | TypeText
