"""Values and lists as they appear in messages."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, MISSING, Tagged, is_number

_MOST_CHARACTERS = 60
_MOST_ITEMS = 8

# The type of a pydantic error → what was wanted.
WANTED = {
    "number": "a number",
    "count": "a whole number",
    "quantity": "a number, or a number and a unit",
    "measure": "text or a number",
    "strength": "a number or a word",
    "int_type": "a whole number",
    "string_type": "text",
    "bool_type": "`true` or `false`",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}


def printable(text: str) -> str:
    """Spell out what a terminal would obey or hide: controls, direction marks, odd spaces."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plain(value: object, depth: int = 0) -> str:
    """A value much as YAML writes it, cut short if it is long."""
    if type(value) is str:
        text = value
    elif isinstance(value, list):
        text = "[…]" if depth > 1 else f"[{_first_few(plain(item, depth + 1) for item in value)}]"
    elif isinstance(value, dict):
        pairs = (f"{plain(key)}: {plain(item, depth + 1)}" for key, item in value.items())
        text = "{…}" if depth > 1 else f"{{{_first_few(pairs)}}}"
    elif isinstance(value, bool):
        text = str(value).lower()
    elif isinstance(value, float):
        text = f"{value:.10g}" if math.isfinite(value) else str(value)
    elif isinstance(value, Tagged):
        text = f"{value.tag} {value.text}"
    elif value is MISSING or value is INVALID:
        text = value.value
    else:
        text = "null" if value is None else str(value)
    return printable(text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…")


def _first_few(items: Iterable[str]) -> str:
    first = list(islice(items, _MOST_ITEMS + 1))
    return ", ".join(first if len(first) <= _MOST_ITEMS else [*first[:-1], "…"])


def show(value: object) -> str:
    """A value inside a sentence."""
    if value == "":
        return "empty"
    return plain(value) if is_number(value) or value is MISSING else f"`{plain(value)}`"


def describe(value: object) -> str:
    """A value with its type, for when the type is what is wrong."""
    if value is None or value is MISSING:
        return "empty" if value is None else "missing"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    if isinstance(value, str):
        return f"the text {show(value)}" if value else "empty text"
    return f"the number {show(value)}" if is_number(value) else show(value)


def listing(values: Iterable[object], conjunction: str = "or") -> str:
    """Values as a list in words: `a`, `b` or `c`."""
    shown = [show(value) for value in islice(values, 2 * _MOST_ITEMS + 1)]
    if len(shown) > 2 * _MOST_ITEMS:
        shown[-1] = "others"
    return series(shown, conjunction) if shown else "nothing"


def series(phrases: Sequence[str], conjunction: str) -> str:
    """One or more phrases joined as in `a, b and c`."""
    *others, last = phrases
    return f"{', '.join(others)} {conjunction} {last}" if others else last


@lru_cache(maxsize=1024)
def name_of(path: KeyPath) -> str:
    """The last key of a path and any indexes after it: `bands[0][1]`."""
    indexes = ""
    for step in reversed(path):
        if isinstance(step, str):
            return f"`{plain(step)}{indexes}`"
        indexes = f"[{step}]{indexes}"
    return f"`${indexes}`" if indexes else "the document"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
