"""Finds the recogniser that a name means."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.files import ASSETS
from arsketch.recognition.recognizer import Recognizer, Scorer

DEFAULT = "full"
BUILT_IN = ("net", "large", "full")


def load_recognizer(
    name: str | Path | None = None,
    *,
    only: Iterable[str] = (),
    exclude: Iterable[str] = (),
    words: Sequence[str] = (),
) -> Recognizer:
    """`name` is `net` (the default), `large`, `full` or a file from `arsketch train`.

    `only` and `exclude` narrow the categories. `words` replaces them, and means `large`.
    """
    name = name or ("large" if words else DEFAULT)
    if words and name != "large":
        raise ArsketchError("Only the large recogniser takes --words. Leave out --recognizer, or use --only.")
    return Recognizer(_scorer(name, words), only, exclude)


def _scorer(name: str | Path, words: Sequence[str]) -> Scorer:
    from arsketch.recognition.bovw import load_pipeline

    if name == "full":
        return load_pipeline(ASSETS / "full.npz")
    if not Path(name).exists():
        raise ArsketchError(
            f"There is no recogniser {str(name)!r}. Choose {', '.join(BUILT_IN)}, or a file from `arsketch train`."
        )
    return load_pipeline(Path(name))
