"""Which body plan a category suggests."""

from collections.abc import Sequence
from typing import Literal, Protocol

from arsketch.labels import LABELS, label_key

Plan = Literal["person", "animal", "bird", "flying bird", "insect", "fish", "crawler", "tentacled", "blob", "thing"]

MIN_THINGS_PROBABILITY, MIN_THINGS_ODDS = 0.2, 5  # with which unsure guesses agree that a drawing is no creature

_CREATURES: dict[Plan, str] = {
    "person": """person, person sitting, person walking, alien, angel, astronaut, clown, fairy, human-skeleton, mermaid,
        monkey, penguin, pirate, princess, robot, santa claus, snowman, sponge bob, superhero, teddy-bear, witch""",
    "animal": """ant, bear (animal), camel, cat, caterpillar, cow, crab, crocodile, deer, dinosaur, dog, dragon,
        elephant, fox, frog, giraffe, hedgehog, hippo, horse, kangaroo, koala, ladybug, lion, lizard, lobster, monster,
        mouse (animal), panda, pig, rabbit, raccoon, rhinoceros, scorpion, sea turtle, sheep, spider, squirrel, tiger,
        unicorn, zebra""",
    "bird": "duck, flamingo, owl, parrot, peacock, pigeon, rooster, standing bird, swan",
    "flying bird": "bat, flying bird, seagull",
    "insect": "bee, butterfly, dragonfly, mosquito",
    "fish": "dolphin, fish, seal, shark, whale",
    "crawler": "snail, snake",
    "tentacled": "jellyfish, octopus, seahorse",
    "blob": "ball, face, ghost, head",
}
_PLANS: dict[str, Plan] = dict.fromkeys(map(label_key, LABELS), "thing")
_PLANS |= {label_key(name): plan for plan, names in _CREATURES.items() for name in names.split(",")}


def plan_of(category: str | None) -> Plan | None:
    """None for a category that is not built in."""
    return _PLANS.get(label_key(category)) if category else None


class _Guess(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def probability(self) -> float: ...


def category_hint(guesses: Sequence[_Guess], sure: bool) -> str | None:
    """The category to inflate a drawing with, from guesses that are best first.

    An unsure guess must not keep a creature from using its legs, but what is a tree or else a mushroom has none.
    """
    best = guesses[0].label
    if sure or plan_of(best) not in ("thing", "crawler"):
        return best
    things = sum(guess.probability for guess in guesses if plan_of(guess.label) == "thing")
    creatures = sum(guess.probability for guess in guesses) - things
    return best if things >= max(MIN_THINGS_PROBABILITY, MIN_THINGS_ODDS * creatures) else None
