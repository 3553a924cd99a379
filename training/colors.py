"""The colours in which a child would likely fill each category. Model-labelled, from common knowledge."""

from arsketch.labels import LABELS

CRAYONS = {
    "red": (215, 40, 45),
    "orange": (245, 135, 35),
    "yellow": (250, 220, 45),
    "green": (55, 165, 70),
    "blue": (45, 110, 215),
    "sky": (125, 195, 240),
    "purple": (130, 65, 170),
    "pink": (245, 135, 175),
    "brown": (135, 85, 50),
    "skin": (245, 195, 160),
    "grey": (140, 140, 145),
    "black": (40, 40, 45),
    "white": (255, 255, 255),
}

# "upper/lower" gives the top and the bottom of a drawing different colours.
_USUAL = {
    "red": "apple, barn, crab, fire hydrant, lobster, mouth, santa claus, strawberry, tomato, race car, rooster, "
    "parrot, tractor, heart, ladybug, fire truck, cherry, balloon, watermelon",
    "orange": "carrot, pumpkin, tiger, lion, giraffe, fish, cat, pizza, crab, hot-dog, squirrel, hamburger, fox, "
    "campfire",
    "yellow": "banana, sun, moon, bee, crown, duck, giraffe, lion, lightbulb, bell, key, pear, pizza, sponge bob, "
    "bus, bulldozer, trumpet, trombone, saxophone, crane (machine), harp, submarine, star, lightning, "
    "cheese, corn, trophy, pyramid",
    "green": "bush, cactus, crocodile, dragon, frog, leaf, pear, sea turtle, snake, apple, tree, grenade, parrot, "
    "tractor, grapes, wine-bottle, dinosaur, christmas tree, alien, clover, broccoli, caterpillar, lizard",
    "sky": "cloud, diamond, dolphin, shark, fish, rain cloud, snowflake",
    "blue": "dolphin, shark, fish, trousers, cloud, whale, rain cloud",
    "purple": "grapes, octopus",
    "pink": "pig, brain, mouth, donut, octopus, rabbit, heart, flamingo, princess, fairy",
    "brown": "bear (animal), teddy-bear, horse, dog, monkey, camel, kangaroo, squirrel, hedgehog, owl, table, chair, "
    "bench, door, basket, bread, pretzel, violin, guitar, canoe, baseball bat, ladder, cabinet, snail, donut, "
    "boomerang, hamburger, cow, cat, rabbit",
    "skin": "face, head, hand, arm, foot, ear, nose",
    "grey": "elephant, mouse (animal), shark, dolphin, knife, fork, spoon, sword, castle, pigeon, rabbit, cat, "
    "cloud, airplane, satellite, cannon, revolver",
    "black": "spider, ant, tire, wheel, penguin, cat, piano, cannon",
    "white": "snowman, sheep, swan, tooth, skull, cloud, zebra, panda, cow, seagull, envelope, toilet, human-skeleton",
    "green/brown": "tree, palm tree, potted plant",
    "red/brown": "volcano",
    "green/yellow": "pineapple",
    "green/orange": "carrot",
    "red/green": "flower with stem",
    "pink/green": "flower with stem",
    "yellow/green": "flower with stem",
    "purple/green": "flower with stem",
    "pink/brown": "ice-cream-cone",
    "red/white": "mushroom",
    "red/yellow": "house",
    "skin/green": "mermaid",
    "white/brown": "sailboat",
}

USUAL_COLORS: dict[int, list[list[str]]] = {}
for _colors, _labels in _USUAL.items():
    for _label in _labels.split(", "):
        USUAL_COLORS.setdefault(LABELS.index(_label), []).append(_colors.split("/"))
