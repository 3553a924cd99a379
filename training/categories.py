"""What is known of each category without a drawing of it. Both tables are model-labelled, from common knowledge."""

from arsketch.labels import LABELS, short_label

# Where the label alone would mislead the text model, or children draw the thing in several ways.
_DESCRIPTIONS = {
    "arm": "human arm",
    "ball": "ball, soccer ball, beach ball",
    "balloon": "balloon on a string, bunch of party balloons",
    "bat": "flying bat animal",
    "bone": "dog bone",
    "bottle": "bottle, water bottle",
    "bow": "ribbon bow, bow tie",
    "cake": "birthday cake, cake",
    "candy": "wrapped candy",
    "cherry": "pair of cherries",
    "church": "church with a cross",
    "clover": "four-leaf clover, shamrock",
    "corn": "corn cob",
    "crane (machine)": "construction crane",
    "dinosaur": "dinosaur, t-rex, brontosaurus, stegosaurus",
    "ear": "human ear",
    "earth": "planet earth globe",
    "egg": "egg, easter egg",
    "face": "smiley face, sad face, face",
    "fairy": "fairy with wings",
    "fan": "electric fan",
    "flower with stem": "flower, flower with a stem, tulip",
    "hat": "hat, top hat, cap",
    "head": "human head",
    "heart": "heart, heart shape",
    "keyboard": "computer keyboard",
    "lighter": "cigarette lighter",
    "lightning": "lightning bolt",
    "moon": "crescent moon, moon",
    "mouse (animal)": "mouse animal, rat",
    "person": "person, stick figure, girl, boy, man, woman",
    "pipe (for smoking)": "smoking pipe",
    "planet": "planet with rings",
    "present": "gift box",
    "princess": "princess with a crown",
    "rabbit": "rabbit, bunny",
    "rain cloud": "cloud with raindrops",
    "ring": "diamond ring",
    "scooter": "kick scooter",
    "seal": "seal animal",
    "slide": "playground slide",
    "sponge bob": "spongebob",
    "standing bird": "bird, standing bird, chick",
    "star": "star, five-pointed star",
    "swing": "playground swing",
    "table": "table",
    "tablelamp": "table lamp",
    "tree": "tree, pine tree, apple tree",
    "tv": "television",
    "watermelon": "watermelon slice",
    "wineglass": "wine glass",
}

# How often children choose to draw it, from 3 (in every class) to 0 (hardly ever), which is all the others.
_POPULARITY = {
    3: "person, house, sun, tree, flower with stem, heart, face, cloud, star, rainbow, cat, dog, car (sedan), fish, "
    "butterfly, standing bird, rabbit",
    2: "airplane, apple, balloon, bear (animal), bee, bicycle, cake, castle, christmas tree, dinosaur, dragon, duck, "
    "elephant, flying bird, ghost, giraffe, horse, ice-cream-cone, ladybug, lion, monster, moon, mountain, octopus, "
    "pig, rocket, robot, sailboat, sea turtle, shark, snail, snake, snowman, spider, train, truck, umbrella, unicorn, "
    "whale, rain cloud, cup, hat, chair, ball, sheep, cow, tiger, bus, pizza, frog, mouse (animal), princess",
    1: "alarm clock, alien, angel, ant, banana, bat, bed, book, bottle, bow, cactus, camel, candle, candy, carrot, "
    "caterpillar, cherry, cookie, crab, crocodile, crown, cupcake, diamond, dolphin, donut, door, dress, earth, egg, "
    "eye, eyeglasses, fairy, fire truck, flag, flying saucer, fox, grapes, guitar, hamburger, hand, hedgehog, "
    "helicopter, hot air balloon, jellyfish, key, kite, ladder, leaf, lightning, lollipop, mermaid, monkey, mug, "
    "mushroom, owl, palm tree, panda, pear, penguin, pineapple, planet, police car, popsicle, present, pumpkin, "
    "race car, santa claus, ship, shoe, snowflake, strawberry, superhero, swing, sword, t-shirt, table, tablelamp, "
    "teddy-bear, tent, tractor, tv, volcano, watermelon, wrist-watch, zebra, cell phone, scissors, pen, "
    "traffic light, rooster, person walking, spoon, fork, bowl, couch",
}
_LEVEL_OF = {label: level for level, labels in _POPULARITY.items() for label in labels.split(", ")}
assert {*_DESCRIPTIONS, *_LEVEL_OF} <= set(LABELS)


def descriptions(label: str) -> list[str]:
    return _DESCRIPTIONS.get(label, short_label(label).strip("()").lower().replace("-", " ")).split(", ")


def popularity(label: str) -> int:
    return _LEVEL_OF.get(label, 0)
