"""Ways to offer a parser to rules: as a check that says what is wrong, or for its result."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from benchlint.core.values import MISSING
from benchlint.expr.functions import Complaint, Complaints, Function, Kind, check
from benchlint.expr.runtime import Skipped
from benchlint.spec.alerts import AlertError
from benchlint.units.registry import UnitError

_REFUSALS = (UnitError, AlertError)
# Specs repeat their units and durations, and a refusal is as worth remembering as a result.
_cached = lru_cache(maxsize=1024, typed=True)


def as_check(parse: Callable[..., object], *parameters: Kind, scoped: bool = False) -> Function:
    """Return a check that passes if `parse` accepts its arguments, and otherwise says why not."""

    def call(*arguments: Any) -> Complaints:
        try:
            parse(*arguments)
        except _REFUSALS as refusal:
            return [Complaint(str(refusal))]
        return ()

    return check(call if scoped else _cached(call), *parameters, scoped=scoped)


def or_missing(parse: Callable[..., object], *parameters: Kind) -> Function:
    """Return a function that gives what `parse` does, or nothing if it refuses its arguments."""

    def call(*arguments: Any) -> object:
        try:
            return parse(*arguments)
        except _REFUSALS:
            return MISSING

    return Function(_cached(call), parameters)


def or_skipped(parse: Callable[..., object]) -> Callable[..., Any]:
    """Make a refusal skip the rule. This is for text whose syntax another rule reports."""

    def call(*arguments: Any) -> object:
        try:
            return parse(*arguments)
        except _REFUSALS:
            raise Skipped from None

    return _cached(call)
