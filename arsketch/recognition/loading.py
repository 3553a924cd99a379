"""Finds the recogniser that a name means."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.io.files import ASSETS, REINSTALL
from arsketch.recognition.recognizer import Recognizer, Scorer
from arsketch.recognition.taught import taught_categories

SHIPPED_PIPELINES = ("full", "fast")


@checked
def load_recognizer(
    name: str | Path | None = None,
    *,
    only: Iterable[str] = (),
    exclude: Iterable[str] = (),
    words: Sequence[str] = (),
) -> Recognizer:
    """`name` is `large` (the default), `net`, `full`, `fast` or a file from `arsketch train`.

    `only` and `exclude` narrow the categories. `words` replaces them.
    """
    name = name or "large"
    if words and name != "large":
        raise ArsketchError("Only the large recogniser takes --words. Leave out --recognizer, or use --only.")
    if name not in ("net", "large"):
        return Recognizer(_pipeline(name), only, exclude)

    from arsketch.recognition.few_shot import TaughtNet
    from arsketch.recognition.large import AnyWords, Large
    from arsketch.recognition.net import Net
    from arsketch.recognition.orientation import Orientation

    net = Net()
    scorer: Scorer
    if words:
        scorer = AnyWords([words] if isinstance(words, str) else words)
    elif name == "net":
        scorer = TaughtNet(net, taught_categories())
    else:
        scorer = Large(net)
        scorer.learn(taught_categories(scorer))
    return Recognizer(scorer, only, exclude, Orientation(net))


def refuse_photo_recognizer(recognizer: Recognizer, name: str | Path | None) -> None:
    """For the commands that show drawings. `name` is what it was loaded by."""
    if recognizer.photos:
        raise ArsketchError(f"{name} was trained on photographs, and cannot name drawings. Train it without --photos.")


def _pipeline(name: str | Path) -> Scorer:
    from arsketch.recognition.bovw import load_pipeline

    if name in SHIPPED_PIPELINES:
        return load_pipeline(ASSETS / f"{name}.npz", REINSTALL)
    if not Path(name).exists():
        raise ArsketchError(
            f"There is no recogniser {str(name)!r}. Choose large, net, full, fast, or a file from `arsketch train`."
        )
    return load_pipeline(Path(name))
