"""Works out which folders of a data set are its categories."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from arsketch.labels import LABELS, canonical_label

_SPLIT = re.compile(
    r"(?<![a-z])(train(ing)?|val(id|idation)?|test(ing)?|dev|eval(uation)?|hold.?out|fold|split)(s|set)?(?![a-z])"
)


@dataclass
class Layout:
    """`categories` has the folder name that labels each picture; pictures that it lacks are strays."""

    categories: dict[PurePosixPath, str] = field(default_factory=dict)
    splits: list[str] = field(default_factory=list)


def find_layout(pictures: list[PurePosixPath], depth: int = 0) -> Layout:
    """From paths relative to the data set, whose first `depth` parts are the same."""
    folders: dict[str, list[PurePosixPath]] = defaultdict(list)
    for path in pictures:
        if len(path.parts) > depth + 1:
            folders[path.parts[depth]].append(path)
    # A category's own pictures may lie in subfolders too, so depth alone does not tell.
    deep = [name for name, paths in folders.items() if 2 * sum(len(p.parts) > depth + 2 for p in paths) > len(paths)]
    splits = [name for name in deep if _SPLIT.search(name.casefold())]
    if len(splits) < 2:
        wraps = len(deep) == len(folders) and (len(deep) == 1 or _hold_built_in_categories(folders, depth))
        splits = deep if wraps and all(name in splits or not _is_built_in(name) for name in deep) else []
    if not splits:
        return Layout({path: name for name, paths in folders.items() for path in paths})
    layout = Layout(splits=splits if len(splits) > 1 else [])
    for name in splits:
        inner = find_layout(folders[name], depth + 1)
        layout.categories |= inner.categories
        layout.splits = layout.splits or inner.splits
    return layout


def _is_built_in(name: str) -> bool:
    return canonical_label(name) in LABELS


def _hold_built_in_categories(folders: dict[str, list[PurePosixPath]], depth: int) -> bool:
    inner = [{path.parts[depth + 1] for path in paths} for paths in folders.values()]
    shared = set.intersection(*inner) if inner else set()
    return 2 * sum(map(_is_built_in, shared)) > len(shared)
