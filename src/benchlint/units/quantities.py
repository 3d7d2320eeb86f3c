"""Numbers and quantities written as text."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from benchlint.core.limits import MAX_EXPRESSION_CHARACTERS
from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.core.values import rounded
from benchlint.units.registry import NO_DIMENSION, UnitError, unit

DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
NUMBER = rf"[-+−]?{DECIMAL}(?:\s*/\s*{DECIMAL})?"

_NUMBER = regex(rf"\s*{NUMBER}\s*")
_QUANTITY = regex(rf"\s*(?:(?:[<>]=?|[≤≥≈~])\s*)?({NUMBER})(.*)", re.DOTALL)

_DIMENSION_NAMES = {
    NO_DIMENSION: "a pure number",
    "second**1": "a time",
    "metre**1": "a length",
    "kilogram**1": "a mass",
    "kelvin**1": "a temperature",
    "second**-1": "a rate (1/s)",
    "metre**1*second**-1": "a speed",
    "bit**1": "a size in bits or bytes",
    "bit**1*second**-1": "a rate of bits",
    "decibel**1": "a level in dB",
    "pixel**1": "a number of pixels",
    "semitone**1": "a pitch interval",
}
_SYMBOLS = {"second": "s", "metre": "m", "kilogram": "kg", "kelvin": "K", "ampere": "A"}


class Quantity(NamedTuple):
    """A magnitude in base units, and its dimension."""

    magnitude: float
    dimension: str


def parse_number(text: str) -> float | None:
    """Read a finite decimal or fraction, such as `0.5` or `8/255`. None if it is neither."""
    if len(text) > MAX_EXPRESSION_CHARACTERS or not _NUMBER.fullmatch(text):
        return None
    above, _, below = text.replace("−", "-").partition("/")
    divisor = float(below.strip() or 1)
    number = float(above.strip()) / divisor if 0 < divisor < math.inf else math.nan
    return number if math.isfinite(number) else None


def refuse_if_long(text: str) -> None:
    if len(text) > MAX_EXPRESSION_CHARACTERS:
        raise UnitError(
            f"it has {len(text):,} characters, past the limit of {MAX_EXPRESSION_CHARACTERS:,}"
        )


@lru_cache(maxsize=4096)
def parse_quantity(text: str, bare_unit: str | None = None) -> Quantity:
    """Read a quantity such as `2 GiB` or `<=200`.

    With `bare_unit`, a number is required and is in that unit unless it has its own.
    Without it, a unit alone stands for one of that unit.
    """
    refuse_if_long(text)
    match = _QUANTITY.fullmatch(text)
    if not match and bare_unit is not None:
        raise UnitError(f"{show(text)} does not start with a number")
    number, rest = (parse_number(match[1]), match[2].strip()) if match else (1.0, text)
    # `10,000 B` and `2**8 B` carry on after the first number. In `5 1/s`, the 1 is the unit's.
    has_more_number = re.match(r"[,_]?[0-9]|\*\*|[\^.+]|-.", rest)
    if match and has_more_number and not re.match(r"\s+1 ?/", match[2]):
        raise UnitError(f"{show(text)} is not one plain number followed by a unit")
    factor, dimension, _ = unit(rest or bare_unit or "")
    return Quantity(finite(text, math.nan if number is None else number * factor), dimension)


def convert(text: str, target: str) -> float:
    """The number of `target` units in a quantity. A bare number is already in them."""
    quantity, wanted = parse_quantity(text, target), unit(target)
    require_dimension(text, quantity.dimension, wanted.dimension)
    return finite(text, rounded(quantity.magnitude / wanted.factor))


def finite(text: str, number: float) -> float:
    """Return the number that was worked out from a text, unless it overflowed."""
    if not math.isfinite(number):
        raise UnitError(f"{show(text)} is not a finite number")
    return number


def require_dimension(text: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise UnitError(f"{show(text)} is {name_dimension(found)}, not {name_dimension(wanted)}")


def name_dimension(dimension: str) -> str:
    """Describe a dimension for a message: `a time`, `in m^2·s^-1`."""
    if dimension in _DIMENSION_NAMES:
        return _DIMENSION_NAMES[dimension]
    terms = re.findall(r"(\w+)\*\*([-0-9.]+)", dimension)
    return "in " + "·".join(
        _SYMBOLS.get(name, name) + ("" if power == "1" else f"^{float(power):.4g}")
        for name, power in terms
    )
