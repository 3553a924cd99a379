"""What is written over the world."""

from enum import StrEnum


class WorldPhrase(StrEnum):
    EMPTY = "Draw something, and it will live here!"
    WELCOME = "Welcome!"
    UNNAMED = "A drawing"
    REMOVED = "Removed: {name}"
    UNDO = "bring it back"
    WAITING = "Waiting: {count}"
    REVIEW = "see who is waiting ({count})"
    APPROVE = "let it in"
    REFUSE = "turn it down"
    NEXT = "next one"
    CLOSE = "later"
