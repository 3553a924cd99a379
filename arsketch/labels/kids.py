"""What `--kids` leaves out: weapons, tobacco, alcohol and syringes."""

import re

from arsketch.labels import LABELS, label_key

# Beyond the built-in categories, these are English words that a data set, a lesson or --words may bring.
_WORDS = {
    *("axe", "bomb", "bullet", "cannon", "crossbow", "dagger", "grenade", "gun", "handgun", "knife", "knives"),
    *("machete", "missile", "pistol", "revolver", "rifle", "shotgun", "spear", "sword", "weapon"),
    *("ashtray", "cigar", "cigarette", "lighter", "smoking", "tobacco", "vape"),
    *("alcohol", "beer", "champagne", "cocktail", "vodka", "whiskey", "whisky", "wine", "wineglass"),
    "syringe",
}
_RUN_TOGETHER = {"beermug", "winebottle", "pipe", "pipeforsmoking", "machinegun"}


def suits_kids(label: str) -> bool:
    words = re.findall(r"[^\W\d_]+", label.casefold())
    return label_key(label) not in _RUN_TOGETHER and _WORDS.isdisjoint(
        words + [word.removesuffix("s") for word in words]
    )


NOT_FOR_KIDS = tuple(label for label in LABELS if not suits_kids(label))
