"""Where each category lives in the world, and how large it is there."""

from enum import Enum, auto

from arsketch.labels import label_key


class Habitat(Enum):
    MEADOW = auto()  # it roams, if it can
    PLOT = auto()  # it stands at the back of the meadow
    GARDEN = auto()  # it stands towards the front
    ROAD = auto()
    SURFACE = auto()  # of the sea
    WATER = auto()
    AIR = auto()  # it flies to and fro
    SKY = auto()  # it hangs there


_MEMBERS = {
    Habitat.PLOT: """house, barn, castle, church, skyscraper, lighthouse, windmill, tent, igloo, pyramid, bridge,
        ferris wheel, crane (machine), mountain, volcano, tree, palm tree, christmas tree, cactus, satellite dish,
        streetlight, swing, slide, fence, flag, door, tornado""",
    Habitat.GARDEN: """flower with stem, potted plant, bush, mushroom, clover, leaf, bench, mailbox, fire hydrant,
        traffic light, parking meter, campfire""",
    Habitat.ROAD: """car (sedan), ambulance, bicycle, bulldozer, bus, fire truck, motorbike, pickup truck, police car,
        race car, rollerblades, scooter, skateboard, suv, tractor, train, truck, van""",
    Habitat.SURFACE: "canoe, sailboat, ship, speed-boat, swan, duck",
    Habitat.WATER: """fish, shark, whale, dolphin, jellyfish, octopus, seahorse, sea turtle, submarine, mermaid, seal,
        crab, lobster""",
    Habitat.AIR: """airplane, helicopter, blimp, hot air balloon, rocket, space shuttle, satellite, flying saucer,
        flying bird, seagull, pigeon, parrot, owl, bat, bee, butterfly, dragonfly, mosquito, dragon, angel, fairy,
        ghost, superhero, astronaut, boomerang""",
    Habitat.SKY: """sun, moon, star, planet, earth, cloud, rain cloud, rainbow, lightning, snowflake, balloon, kite,
        parachute, heart, music note, feather""",
}
# Sizes only hint at real ones, since every child's drawing must be large enough to find.
_SIZES = {
    1.3: """house, barn, castle, church, skyscraper, lighthouse, windmill, pyramid, ferris wheel, crane (machine),
        mountain, volcano, tree, palm tree, rainbow, whale, ship, dinosaur, elephant, giraffe""",
    1.15: """bridge, christmas tree, tornado, sun, bus, train, truck, fire truck, airplane, blimp, hot air balloon,
        shark, submarine, dragon, horse, unicorn, camel, cow, hippo, rhinoceros, bear (animal)""",
    0.8: """ant, bee, butterfly, caterpillar, dragonfly, ladybug, mosquito, snail, spider, scorpion, mouse (animal),
        frog, hedgehog, crab, lobster, seashell, star, heart, snowflake, music note, feather, face, head, ball,
        mushroom, clover, leaf, rollerblades, skateboard""",
}
_HABITAT_OF = {label_key(name): habitat for habitat, names in _MEMBERS.items() for name in names.split(",")}
_SIZE_OF = {label_key(name): size for size, names in _SIZES.items() for name in names.split(",")}
_BY_LOCOMOTION = {"fly": Habitat.AIR, "swim": Habitat.WATER, "none": Habitat.GARDEN}
OBJECT_SIZE = 0.8  # a cup, or anything else that neither travels nor is listed


def placed_as(label: str | None, hint: str | None, locomotion: str) -> str | None:
    """A body that does not move says nothing of where it lives, so then even an unsure guess is of use."""
    return label or (hint if locomotion == "none" else None)


def habitat_of(label: str | None, locomotion: str) -> Habitat:
    """What is not listed, or has no name, goes by the way that its body moves."""
    return _HABITAT_OF.get(label_key(label or "")) or _BY_LOCOMOTION.get(locomotion, Habitat.MEADOW)


def size_of(label: str | None, locomotion: str) -> float:
    """Its length beside that of a person."""
    key = label_key(label or "")
    is_object = label and locomotion == "none" and key not in _HABITAT_OF
    return _SIZE_OF.get(key, OBJECT_SIZE if is_object else 1.0)
