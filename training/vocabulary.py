"""The common, concrete English nouns whose text embeddings ship with the app."""

from pathlib import Path

from wordfreq import zipf_frequency

COUNT = 3200
# WordNet's lexicographer files: animal, artifact, body, food, object, person, plant and shape.
# The bonus is added to a word's Zipf frequency: animals are rare in text, but common in drawings.
_BONUS = {"05": 0.6, "06": 0.1, "08": -0.6, "13": 0.3, "17": 0.0, "18": -0.8, "20": 0.2, "25": 0.0}
# Things that children draw, and that WordNet or word counts miss. Model-labelled.
_EXTRA = [
    "narwhal", "axolotl", "capybara", "sloth", "platypus", "meerkat", "alpaca", "llama", "chameleon", "gecko",
    "toucan", "puffin", "orca", "stingray", "starfish", "triceratops", "stegosaurus", "pterodactyl", "brontosaurus",
    "t-rex", "mammoth", "pegasus", "phoenix", "griffin", "yeti", "zombie", "vampire", "werewolf", "mummy", "elf",
    "gnome", "troll", "wizard", "ninja", "knight", "ballerina", "scarecrow", "reindeer", "sleigh", "igloo",
    "treehouse", "sandcastle", "spaceship", "ufo", "comet", "galaxy", "emoji", "slime", "trampoline", "seesaw",
    "pinwheel", "yo-yo", "lego", "taco", "sushi", "waffle", "pancake", "smoothie", "milkshake", "gingerbread",
    "marshmallow", "sunflower", "tulip", "daisy", "dandelion", "acorn", "pinecone", "beehive", "birdhouse",
    "excavator", "digger", "hexagon", "octagon", "zigzag", "spiral", "hamster", "kitten", "puppy", "bunny", "pony",
    "piglet", "duckling", "tadpole", "grasshopper", "tiara",
    *("ice cream", "teddy bear", "polar bear", "guinea pig", "monster truck", "school bus", "roller coaster"),
    *("pirate ship", "haunted house", "easter egg", "gingerbread man", "shooting star", "soccer ball", "hot dog"),
    *("stop sign", "washing machine", "paper airplane", "garbage truck", "jack-o-lantern", "eiffel tower"),
]  # fmt: skip


def common_nouns(data: Path) -> list[str]:
    """From WordNet's files, ranked by `wordfreq`, and Quick, Draw!'s categories."""

    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in (data / "wordnet" / name).read_text("ascii").splitlines() if line[0] != " "]

    synsets = {row[0]: row for row in rows("data.noun")}
    verbs_and_adjectives = {row[0]: int(row[2]) for name in ("index.adj", "index.verb") for row in rows(name)}
    commonness = {}
    for word, _, count, *rest in rows("index.noun"):
        senses = [synsets[offset] for offset in rest[-int(count) :][:3]]
        # A proper name is capitalised in its synset, so it is not found there; `;u` marks slang.
        bonuses = [
            _BONUS[sense[1]] - 0.4 * rank
            for rank, sense in enumerate(senses)
            if sense[1] in _BONUS and word in sense and ";u" not in sense
        ]
        if bonuses and word.isalpha() and len(word) > 2 and verbs_and_adjectives.get(word, 0) <= 2 * int(count):
            commonness[word] = zipf_frequency(word, "en") + max(bonuses)
    drawn = (path.stem.lower() for path in (data / "quickdraw").glob("*.ndjson"))
    return sorted({*sorted(commonness, key=lambda word: -commonness[word])[:COUNT], *_EXTRA, *drawn})
