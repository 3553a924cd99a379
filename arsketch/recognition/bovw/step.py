"""What every variant of every step is: a frozen dataclass of checked settings, with a name."""

from dataclasses import dataclass, field, fields
from functools import partial
from numbers import Integral, Real
from typing import Any, ClassVar

import numba
import numpy as np

from arsketch.errors import ArsketchError

# By step, then by name. The names are in users' files: a class may be renamed, its name here may not.
VARIANTS: dict[str, dict[str, type["Step"]]] = {}

compiled = partial(numba.njit, cache=True, nogil=True, fastmath=True, error_model="numpy")


def setting(default: Any, low: float = 0, high: float = 1) -> Any:
    """A field of the default's type, which must lie from `low` to `high`."""
    return field(default=default, metadata={"limits": (low, high)})


@dataclass(frozen=True)
class Step:
    role: ClassVar[str]
    name: ClassVar[str]

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            cls.name = name
            VARIANTS.setdefault(cls.role, {})[name] = cls

    def __post_init__(self) -> None:
        for each in fields(self):
            value, kind, (low, high) = getattr(self, each.name), type(each.default), each.metadata["limits"]
            is_switch = isinstance(value, bool | np.bool_)
            if kind is bool:
                if not is_switch:
                    raise ArsketchError(f"{each.name} must be true or false, not {value!r}.")
            elif is_switch or not isinstance(value, Integral if kind is int else Real) or not low <= value <= high:  # type: ignore[operator]
                wanted = "a whole number" if kind is int else "a number"
                raise ArsketchError(f"{each.name} must be {wanted} from {low:,} to {high:,}, not {value!r}.")
            object.__setattr__(self, each.name, kind(value))  # type: ignore[call-arg]


def unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.einsum("...i,...i", rows, rows))[..., None], np.float32(1e-12))
