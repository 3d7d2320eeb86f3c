"""The strengths at which a spec tests a shift, and when two strengths are the same."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from benchlint.core.patterns import regex
from benchlint.core.phrases import plain
from benchlint.core.values import grouped, is_number
from benchlint.units.quantities import DECIMAL, convert, parse_number
from benchlint.units.registry import UnitError

SCALES = ("severity", "ms", "bands")

_BAND = regex(rf"\s*({DECIMAL})\s*[-–]\s*({DECIMAL})\s*")


def strengths_of(shift: Mapping[str, Any]) -> list[Any]:
    """A shift test's severities, times and bands. A band is a list of two numbers."""
    strengths = []
    for key in SCALES:
        if isinstance(scale := shift.get(key), list):
            strengths += scale
    return strengths


def strength_key(strength: object, unit: str = "") -> Hashable:
    """A value that is equal for every spelling of one strength.

    `1`, `1.0` and `"1"` are one; so are `[0.3, 0.5]` and `"0.3-0.5"`, `Low` and `low`, and
    `"0.02 s"` and `20` in a shift whose `unit` is `ms`.
    """
    if is_number(strength):
        return _rounded(strength) if strength else float(strength)
    if isinstance(strength, list):
        return tuple(map(strength_key, strength))
    text = str(strength)
    if (number := parse_number(text)) is not None:
        return strength_key(number)
    if unit and text[-1:].isalpha():
        with suppress(UnitError):
            return strength_key(convert(text, unit))
    band = _BAND.fullmatch(text)
    return strength_key(list(band.groups())) if band else text.strip().casefold()


@lru_cache(maxsize=4096)
def _rounded(number: float) -> float:
    return float(f"{number:.12g}")


def by_key(strengths: Iterable[Any], unit: str = "") -> dict[Hashable, Any]:
    """Each strength under its key. Buckets such as `3.1` and `3.10` are told apart as text."""
    pairs = [(strength_key(strength, unit), strength) for strength in strengths]
    if len(keyed := dict(pairs)) == len(pairs):
        return keyed
    keyed = {}
    for key, spellings in grouped(pairs).items():
        # Results cannot tell the number 2 from the text "2", so beside a number there is one cell.
        numbers = [each for each in spellings if not (each and isinstance(each, str))]
        if numbers or len(set(spellings)) == 1:
            keyed[key] = (numbers or spellings)[-1]
        else:
            keyed |= {text: text for text in spellings}
    return keyed


def strength_text(strength: Any) -> str:
    """A strength as reports and tables of results write it: `3`, `0.3-0.5`, `8/255`."""
    if isinstance(strength, list):
        return "-".join(map(plain, strength))
    if isinstance(strength, float) and len(repr(strength)) > 12:
        steps = round(strength * 255, 9)
        return f"{steps:g}/255" if (4 * steps).is_integer() else plain(strength)
    return plain(strength)
