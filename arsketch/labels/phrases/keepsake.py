"""What a world's keepsake page says."""

from enum import StrEnum


class KeepsakePhrase(StrEnum):
    TITLE = "The world we drew"
    COUNT = "Drawings: {count}"
    UNNAMED = "All my own"
    NEWEST = "These are the newest {count}."
