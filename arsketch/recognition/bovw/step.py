"""The base class of all pipeline steps: a named, frozen dataclass whose settings are validated."""

from dataclasses import dataclass, field, fields
from importlib import import_module
from importlib.util import find_spec
from numbers import Integral, Real
from types import ModuleType
from typing import Any, ClassVar, TypeVar

import numba
import numpy as np

from arsketch.errors import ArsketchError

# By step, then by name. The names are in users' files: a class may be renamed, its name here may not.
VARIANTS: dict[str, dict[str, Any]] = {}

Function = TypeVar("Function")


def compiled(function: Function, inline: str = "never") -> Function:
    """Numba compiles it on first use, and keeps the result on disk."""
    return numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy", inline=inline)(function)


def inlined(function: Function) -> Function:
    return compiled(function, "always")


def import_spams() -> ModuleType:
    if not find_spec("spams"):
        raise ArsketchError("ODL, K-SVD and OMP need SPAMS, which has no wheel for this system. Use the preset fast.")
    return import_module("spams")


def setting(default: Any, low: float = 0, high: float = 1) -> Any:
    """A field of the default's type, which must lie from `low` to `high`."""
    return field(default=default, metadata={"limits": (low, high)})


@dataclass(frozen=True)
class PipelineStep:
    role: ClassVar[str]
    name: ClassVar[str]

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            cls.name = name
            VARIANTS.setdefault(cls.role, {})[name] = cls

    def __post_init__(self) -> None:
        for each in fields(self):
            value = _checked(each.name, getattr(self, each.name), type(each.default), *each.metadata["limits"])
            object.__setattr__(self, each.name, value)


def _checked(name: str, value: Any, kind: Any, low: float, high: float) -> Any:
    is_bool = isinstance(value, bool | np.bool_)
    is_number = not is_bool and isinstance(value, Integral if kind is int else Real)
    if kind is bool and not is_bool:
        raise ArsketchError(f"{name} must be true or false, not {value!r}.")
    if kind is not bool and not (is_number and low <= value <= high):
        wanted = "a whole number" if kind is int else "a number"
        raise ArsketchError(f"{name} must be {wanted} from {low:,} to {high:,}, not {value!r}.")
    return kind(value)
