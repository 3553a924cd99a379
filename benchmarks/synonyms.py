"""Which labels count as right for a folder of children's drawings. Model-labelled; the first is the plain one."""

SYNONYMS = {
    "bear": ["bear (animal)", "teddy-bear", "panda"],
    "bird": [
        *("standing bird", "flying bird", "pigeon", "seagull", "parrot", "duck", "swan", "rooster", "owl", "penguin"),
        *("flamingo", "peacock"),
    ],
    "bottle": ["wine-bottle", "bottle"],
    "cloud": ["cloud", "rain cloud"],
    "cup": ["cup", "mug", "teacup"],
    "face": ["face", "head"],
    "flower": ["flower with stem"],
    "lamp": ["tablelamp", "floor lamp"],
    "person": ["person", "person walking", "person sitting"],
    "rain_cloud": ["rain cloud", "cloud"],
    "tree": ["tree", "palm tree", "christmas tree"],
}


def right_labels(folder: str) -> list[str]:
    return SYNONYMS.get(folder, [folder])
