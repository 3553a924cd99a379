"""Which of a file's animations serve as `idle`, `move` and `react`, judged by their names."""

import re
from collections.abc import Sequence

# Patterns for whole words, the best first.
WORDS = {
    "idle": ("idle|idling", "stand(ing)?", "survey", r"breath\w*", "rest(ing)?", r"look\w*", r"hover\w*", r"float\w*"),
    "move": (
        r"walk\w*",
        "move|moving",
        r"trot\w*",
        r"swim\w*",
        "fly|flying|flight",
        "drive|driving",
        r"crawl\w*",
        r"run|running|runcycle|jog\w*",
        r"gallop\w*",
    ),
    "react": ("react", r"cheer\w*", "wave|waving|hello", "happy|yes", "jump(ing)?", r"danc\w*", "eat(ing)?"),
}
VIOLENT = re.compile(
    r"\w*(attack|death)\w*|atk|die[sd]?|dying|dead|kill\w*|hit|hits|hitreact\w*|gethit|hurt\w*|damage\w*|punch\w*"
    r"|kick\w*|shoot\w*|shot|bit(e|ing)|stab|stabbing|slash\w*|strike|melee|fight\w*|combat|sword|gun|aim(ing)?"
    r"|defeat\w*|faint\w*|knock\w*|ko|explo[ds]\w*|angriff|tod|sterben|ataque|atacar|attaque|attacco|mort[e]?|muerte|morir"
)
# A clip with one of these is a variant or a transition, and is taken only if there is no plainer one.
VARIANTS = {"back", "backward", "backwards", "left", "right", "strafe", "to", "start", "land", "sit", "lie", "idle"}
LOCOMOTION_WORDS = {"swim": r"swim\w*", "fly": "fly|flying|flight", "drive": "drive|driving"}


def words_of(name: str) -> list[str]:
    """Blender puts the skeleton's name and a bar in front of a clip's."""
    own = [piece for piece in name[:200].split("|") if not re.fullmatch(r"base ?layer|layer\d*", piece, re.I)] or [""]
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", own[-1])]


def choose_clips(names: Sequence[str]) -> tuple[dict[str, int], list[int]]:
    """The index of the animation for each clip that is named, and those that may play as `idle` if that is not."""
    words = [words_of(name) for name in names]
    violent = [any(map(VIOLENT.fullmatch, words_of(name.replace("|", " ")))) for name in names]
    harmless = [index for index in range(len(names)) if not violent[index]]
    chosen = {}
    for clip, patterns in WORDS.items():
        found = [
            (bool(VARIANTS.intersection(words[index]) - {clip}), rank, len(words[index]), index)
            for index in harmless
            for rank, pattern in enumerate(patterns)
            if any(re.fullmatch(pattern, word) for word in words[index])
        ]
        if found:
            chosen[clip] = min(found)[-1]
    if chosen:
        return chosen, [chosen.get("move", chosen.get("react", 0))]
    # Among a game character's clips, a name that is not known could be anything.
    return chosen, [] if any(violent) else harmless


def locomotion_named(name: str) -> str:
    words = words_of(name)
    return next((kind for kind, form in LOCOMOTION_WORDS.items() if any(re.fullmatch(form, w) for w in words)), "walk")
