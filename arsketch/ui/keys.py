"""Keys by name: a printable key is its lower-case character, and the others have a word."""

from collections import defaultdict
from collections.abc import Iterable

from arsketch.io.arguments import checked

# OpenCV hands on each window system's own codes: ASCII, then those of X11, Windows and macOS.
_CODES = {
    "space": (32,),
    "esc": (27,),
    "tab": (9,),
    "enter": (10, 13, 0xFF8D),
    "backspace": (8, 127),
    "left": (0xFF51, 0x250000, 0xF702),
    "up": (0xFF52, 0x260000, 0xF700),
    "right": (0xFF53, 0x270000, 0xF703),
    "down": (0xFF54, 0x280000, 0xF701),
}
_NAME_OF_CODE = {code: name for name, codes in _CODES.items() for code in codes}
_OTHER_SPELLINGS = {" ": "space", "escape": "esc", "return": "enter"}


@checked
def key_name(code: int) -> str | None:
    """The name of a code from `cv2.waitKeyEx`, or None for no key or one that the app has no name for."""
    if code in _NAME_OF_CODE:
        return _NAME_OF_CODE[code]
    if 0 < code < 256 and chr(code).isprintable():
        return chr(code).lower()
    return None


def parse_presses(presses: Iterable[str]) -> dict[int, list[str]]:
    """`["8:space", "20:2"]` as `{8: ["space"], 20: ["2"]}`. Raises ValueError for anything else."""
    keys_by_frame = defaultdict(list)
    for press in presses:
        frame, _, key = press.partition(":")
        key = _OTHER_SPELLINGS.get(key.lower(), key.lower())
        if not frame.isdecimal() or not (key in _CODES or (len(key) == 1 and key.isprintable())):
            raise ValueError(
                f"{press!r} is not FRAME:KEY, such as 8:space. "
                f"Frames count from 0, and a key is one character or one of: {', '.join(_CODES)}."
            )
        keys_by_frame[int(frame)].append(key)
    return dict(keys_by_frame)
