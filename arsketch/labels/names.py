"""The 250 TU Berlin category names, and how names are matched."""

import unicodedata

from arsketch.io.files import ASSETS, REINSTALL, damaged_install
from arsketch.io.text import read_text

LABELS: tuple[str, ...] = tuple(read_text(ASSETS / "labels.txt", "the list of categories", REINSTALL).splitlines())
if len(LABELS) != 250:
    raise damaged_install(ASSETS / "labels.txt")


def label_key(name: str) -> str:
    """What is left of a name without case, spaces and punctuation: `Bear_Animal` is `bear (animal)`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMN")


def short_label(label: str) -> str:
    """Without the brackets that tell which is meant: `bear` is enough for `bear (animal)`."""
    return label.partition(" (")[0]


_LABEL_OF_KEY = {label_key(label): label for label in LABELS}


def canonical_label(name: str) -> str:
    """The built-in label that `name` spells, or `name` itself if it spells none."""
    return _LABEL_OF_KEY.get(label_key(name), unicodedata.normalize("NFC", name).strip())  # macOS takes accents apart
