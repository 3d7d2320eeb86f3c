"""Markers for missing, invalid and tagged values, and helpers that read a document's data."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import reduce
from operator import getitem
from typing import Any, Final, TypeGuard, TypeVar

_K = TypeVar("_K")
_T = TypeVar("_T")
# How far arithmetic may have moved a float, in multiples of `math.ulp`.
_ROUNDING_ERROR = 4


class _Marker(Enum):
    MISSING = "missing"
    INVALID = "invalid"


MISSING: Final = _Marker.MISSING
# Stands where a value could not be read and was reported. Rules that need it are skipped.
INVALID: Final = _Marker.INVALID


@dataclass(frozen=True)
class Tagged:
    """A scalar with another tool's tag, such as `!include`. Only that tool knows its value."""

    tag: str
    text: str


def is_number(value: object) -> TypeGuard[int | float]:
    return type(value) is int or type(value) is float


def typed(mapping: Mapping[str, Any] | None, key: str, kind: type[_T]) -> _T | None:
    """The value under a key, if there is one of that type."""
    value = mapping.get(key) if mapping else None
    return value if type(value) is kind else None


def items_of(mapping: Mapping[str, Any] | None, key: str) -> list[Any]:
    """The list under a key, or an empty one."""
    return typed(mapping, key, list) or []


def value_at(root: Any, path: Iterable[str | int]) -> Any:
    """The value at a key path, or MISSING."""
    try:
        return reduce(getitem, path, root)
    except (LookupError, TypeError):
        return MISSING


def grouped(pairs: Iterable[tuple[_K, _T]]) -> dict[_K, list[_T]]:
    """Gather the items of `(key, item)` pairs under their keys, in the order given."""
    groups: dict[_K, list[_T]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups


def exact(number: float) -> Fraction:
    """The number that was meant: 0.1 is 1/10, and a computed 0.7199999999999999 is 18/25."""
    simple = Fraction(number).limit_denominator(1_000_000)
    is_simple = abs(float(simple) - number) <= _ROUNDING_ERROR * math.ulp(number)
    return simple if is_simple else Fraction(repr(float(number)))


def rounded(number: float) -> float:
    """Drop the error that converting a unit leaves, so that 0.02 s is exactly 20 ms."""
    return float(f"{number:.14g}")
