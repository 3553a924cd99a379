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
    """`name` is `net` (the default), `large`, `full`, `fast` or a file from `arsketch train`.

    `only` and `exclude` narrow the categories. `words` replaces them, and means `large`.
    """
    name = name or ("large" if words else "net")
    if words and name != "large":
        raise ArsketchError("Only the large recogniser takes --words. Leave out --recognizer, or use --only.")
    if name not in ("net", "large"):
        return Recognizer(_pipeline(name), only, exclude)

    from arsketch.recognition.few_shot import Embedder, Extended
    from arsketch.recognition.large import AnyWords, Large
    from arsketch.recognition.net import Net

    if words:
        return Recognizer(AnyWords(words), only, exclude)
    net = Net()
    base: Embedder = Large(net) if name == "large" else net
    return Recognizer(Extended(base, net, taught_categories()), only, exclude, net.likeliest_turn)


def _pipeline(name: str | Path) -> Scorer:
    from arsketch.recognition.bovw import load_pipeline

    if name in SHIPPED_PIPELINES:
        return load_pipeline(ASSETS / f"{name}.npz", REINSTALL)
    if not Path(name).exists():
        raise ArsketchError(
            f"There is no recogniser {str(name)!r}. Choose net, large, full, fast, or a file from `arsketch train`."
        )
    return load_pipeline(Path(name))
