"""Checks the arguments of the public API against their annotations, so that a wrong one raises `ArsketchError`."""

import inspect
import os
import reprlib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, TypeVar, Union, cast, get_args, get_origin

import numpy as np

from arsketch.errors import ArsketchError

Entry = TypeVar("Entry", bound=Callable[..., Any])


@dataclass(frozen=True)
class Rule:
    """What an argument must be. In `Annotated[type, rule]` it replaces the type's own; so does a second type."""

    description: str
    accepts: Callable[[Any], object]


def checked(entry: Entry) -> Entry:
    """Decorates a function, a method or a dataclass. A call costs a few microseconds more."""
    if isinstance(entry, type):
        entry.__init__ = checked(entry.__init__)  # type: ignore[misc]
        return cast(Entry, entry)
    name = entry.__qualname__.removesuffix(".__init__")

    @cache  # made on the first call, so that importing stays quick
    def rules() -> dict[str, Rule]:
        return {one.name: _rule(one.annotation) for one in inspect.signature(entry).parameters.values()}

    @wraps(entry)
    def check_and_call(*arguments: Any, **keywords: Any) -> Any:
        rule_of = rules()
        for parameter, value in (*zip(rule_of, arguments, strict=False), *keywords.items()):
            if not (rule := rule_of.get(parameter, _ANYTHING)).accepts(value):
                raise ArsketchError(f"{name}: `{parameter}` must be {rule.description}, not {_describe(value)}.")
        try:
            return entry(*arguments, **keywords)
        except TypeError:
            _refuse_if_unbound(entry, name, arguments, keywords)
            raise

    return cast(Entry, check_and_call)


def numbers(description: str, accepts: Callable[[np.ndarray], object]) -> Rule:
    """The rule for an array or nested list of numbers that `accepts`, given it as an array, agrees to."""

    def accepts_numbers(value: Any) -> object:
        try:
            array = np.asarray(value)
        except ValueError:  # rows of different lengths
            return False
        return array.dtype.kind in "iuf" and accepts(array)

    return Rule(description, accepts_numbers)


def is_image(value: object, *channels: tuple[int, ...]) -> bool:
    """Whether it is a uint8 array of at least one pixel, whose shape after (h, w) is one of `channels`."""
    if not isinstance(value, np.ndarray):
        return False
    return value.dtype == np.uint8 and value.ndim >= 2 and value.shape[2:] in channels and value.size > 0


BgrImage = Annotated[
    np.ndarray, Rule("an (h, w, 3) uint8 BGR array, as OpenCV reads it", lambda value: is_image(value, (3,)))
]
Count = Annotated[int, Rule("a whole number from 1 up", lambda value: isinstance(value, Integral) and int(value) > 0)]

_ANYTHING = Rule("anything", lambda value: True)
# A built-in type comes before its abstract one, which is slow to test for.
_RULE_OF_TYPE: dict[Any, Rule] = {
    Any: _ANYTHING,
    inspect.Parameter.empty: _ANYTHING,
    NoneType: Rule("None", lambda value: value is None),
    bool: Rule("True or False", lambda value: isinstance(value, (int, np.bool_, NoneType))),
    int: Rule("a whole number", lambda value: isinstance(value, (int, Integral))),
    float: Rule("a number", lambda value: isinstance(value, (float, Real)) and value == value),  # NaN is unequal
    str: Rule("text", lambda value: isinstance(value, str)),
    Path: Rule("a path", lambda value: isinstance(value, str | os.PathLike)),
}


def _rule(hint: Any) -> Rule:
    origin, inner = get_origin(hint), get_args(hint)
    if isinstance(hint, Rule):
        return hint
    if origin is Annotated:
        return _rule(inner[1])
    if origin is Literal:
        return Rule(" or ".join(map(repr, inner)), lambda value: isinstance(value, Integral | str) and value in inner)
    if origin in (Union, UnionType):
        return _any_of([_rule(option) for option in inner])
    if origin is tuple and ... not in inner:
        return _tuple_of([_rule(item) for item in inner])
    if origin in (Iterable, Sequence, list, tuple):
        return _collection_of(_rule(inner[0]), Iterable if origin is Iterable else Collection)
    if isinstance(hint, str | ForwardRef):  # a class that is imported only for type checking
        names = (hint if isinstance(hint, str) else hint.__forward_arg__).split(" | ")
        return _any_of([_RULE_OF_TYPE[NoneType] if name == "None" else _instance_named(name) for name in names])
    kind = origin or hint
    return _RULE_OF_TYPE.get(kind) or Rule(_with_article(kind.__name__), lambda value: isinstance(value, kind))


def _any_of(options: list[Rule]) -> Rule:
    description = " or ".join(dict.fromkeys(option.description for option in options))
    return Rule(description, lambda value: any(option.accepts(value) for option in options))


def _tuple_of(items: list[Rule]) -> Rule:
    def accepts(value: Any) -> bool:
        row = value.tolist() if isinstance(value, np.ndarray) else value
        fits = isinstance(row, tuple | list) and len(row) == len(items)
        return fits and all(item.accepts(one) for item, one in zip(items, row, strict=True))

    return Rule(f"({', '.join(item.description for item in items)})", accepts)


def _collection_of(item: Rule, kind: type) -> Rule:
    def accepts(value: Any) -> bool:
        if isinstance(value, str | bytes):
            return isinstance(value, str) and item is _RULE_OF_TYPE[str]  # one name, in place of a list of names
        if item is _ANYTHING or not isinstance(value, Collection):  # checking an iterator's items would use them up
            return isinstance(value, kind)
        return all(map(item.accepts, value))

    return Rule("a list" if item is _ANYTHING else f"a list (each {item.description})", accepts)


def _instance_named(name: str) -> Rule:
    return Rule(_with_article(name), lambda value: any(kind.__name__ == name for kind in type(value).__mro__))


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"a {value.shape} {value.dtype} array"
    is_plain = isinstance(value, Real | str | bytes | list | tuple | None)
    return reprlib.repr(value) if is_plain else _with_article(type(value).__name__)


def _refuse_if_unbound(entry: Callable[..., Any], name: str, arguments: tuple, keywords: dict[str, Any]) -> None:
    """Raises if an argument is missing, or is one too many."""
    try:
        inspect.signature(entry).bind(*arguments, **keywords)
    except TypeError as error:
        raise ArsketchError(f"{name}: {error}.") from None
