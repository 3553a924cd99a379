"""Everything that a child reads, in English. A phrase may have `{fields}`, which are filled in once it is translated.

Users' labels files are keyed by these words, so they must not change.
"""

from enum import StrEnum

from arsketch.labels.phrases.keepsake import KeepsakePhrase
from arsketch.labels.phrases.sheet import SheetPhrase
from arsketch.labels.phrases.web import WebPhrase
from arsketch.labels.phrases.window import Phrase
from arsketch.labels.phrases.world import WorldPhrase

# Each group's translations are in assets/languages/<code>/<group>.txt.
PHRASE_GROUPS: dict[str, type[StrEnum]] = {
    "window": Phrase,
    "sheet": SheetPhrase,
    "web": WebPhrase,
    "world": WorldPhrase,
    "keepsake": KeepsakePhrase,
}
