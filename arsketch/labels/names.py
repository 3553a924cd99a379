"""The categories' names, and how names are matched."""

import re
import unicodedata
from itertools import groupby

from arsketch.io.files import ASSETS, REINSTALL, damaged_install
from arsketch.io.text import read_text

LABELS: tuple[str, ...] = tuple(read_text(ASSETS / "labels.txt", "the list of categories", REINSTALL).splitlines())
if len(LABELS) != 340:
    raise damaged_install(ASSETS / "labels.txt")
TU_BERLIN_LABELS = LABELS[:250]  # the thesis's categories; the rest are other things that children draw


def label_key(name: str) -> str:
    """The same for all spellings of one name: `Bear_Animal` and `bear` are `bear (animal)`.

    Case, spaces and punctuation are ignored, but not where they carry meaning: `3.5` is not `35`, nor `C++` `C`.
    """
    spelling = _spelling(name)
    return _KEY_OF_SHORT_SPELLING.get(spelling, spelling)


def short_label(label: str) -> str:
    """Without the brackets that tell which is meant: `bear` is enough for `bear (animal)`."""
    return label.partition(" (")[0]


def built_in_label(name: str) -> str | None:
    """The built-in label that `name` means, in full or without its brackets."""
    return _LABEL_OF_KEY.get(label_key(name))


def canonical_label(name: str) -> str:
    """The built-in label that `name` spells in full, or else `name`: a data set's `crane` may be the bird."""
    return _LABEL_OF_KEY.get(_spelling(name), unicodedata.normalize("NFC", name).strip())  # macOS takes accents apart


def _spelling(name: str) -> str:
    # NFKC alone would turn 2² into 22, and 1½ into 11/2.
    name = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", name))
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_SAME_MARKS)
    runs = ["".join(run) for _, run in groupby(folded, _is_significant)]
    is_word = sum(map(str.isalpha, folded)) > 1
    return "".join(
        run if _is_significant(run[0]) else _significant_punctuation(before[-1:], run, after[:1], is_word)
        for before, run, after in zip(["", *runs], runs, [*runs[1:], ""], strict=False)
    )


def _is_significant(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMNS" or character in "#%&*@"


def _significant_punctuation(before: str, run: str, after: str, is_word: bool) -> str:
    """What counts of a run of spaces and punctuation, given the characters on either side of it."""
    marks = "".join(mark for mark in run if unicodedata.category(mark)[0] == "P" and mark != "_")
    if after.isdecimal() and before.isdecimal():  # 3.5, 1/2, 7-11
        return marks or "-"
    if after.isdecimal() and not before.isalpha():  # -5, .5
        return marks
    if before and not after and (marks == "-" or not is_word):  # AB-, f', 5!
        return marks
    return ""


_SAME_MARKS = str.maketrans("‐‒–—−⁄`’", "-----/''")
_LABEL_OF_KEY = {_spelling(label): label for label in LABELS}
_KEY_OF_SHORT_SPELLING = {
    short: key for key, label in _LABEL_OF_KEY.items() if (short := _spelling(short_label(label))) not in _LABEL_OF_KEY
}
