"""Fixes that put another value or key at a path, spelt so that every YAML reader agrees on it."""

import json
import re

from benchlint.core.findings import Fix
from benchlint.core.phrases import plain
from benchlint.core.source import Edit, KeyPath
from benchlint.core.values import is_number
from benchlint.document.scalars import old_reading, resolve
from benchlint.spec.locator import Locator


def value_fix(locator: Locator, path: KeyPath, value: object, *, safe: bool) -> Fix | None:
    """A fix that replaces a value, unless that is absent, empty or indented over several lines."""
    place = locator.locate(path)
    is_empty = place.value.start == place.value.end
    if place.style in ("block", "|", ">") or is_empty or not place.is_exact:
        return None
    # The text of a document that may be JSON must stay in quotes.
    quote = '"' if locator.document.is_in_braces and place.style != "'" else place.style
    text = _as_yaml(value, quote)
    return Fix(f"Replace with `{plain(text)}`", (Edit(*place.value, text),), safe)


def key_fix(locator: Locator, path: KeyPath, name: str, *, safe: bool) -> Fix | None:
    """A fix that renames a key, unless that is an alias or has an anchor or a tag."""
    key = locator.locate(path).key
    if not key or (old := locator.written(key)).startswith(("*", "&", "!")):
        return None
    quote = old[0] if old.startswith(("'", '"')) else ""
    return Fix(f"Rename to `{name}`", (Edit(*key, quote + name + quote),), safe)


def _as_yaml(value: object, quote: str) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_as_yaml(item, quote) for item in value)}]"
    if is_number(value):
        return portable_number(f"{value:.14g}")
    if isinstance(value, str):
        is_word = re.fullmatch(r"[^\W\d][\w.-]*", value) and old_reading(value) is None
        if is_word and resolve(value) == value and quote not in ("'", '"'):
            return value
        if quote == "'" and value.isprintable():
            return "'" + value.replace("'", "''") + "'"
    return json.dumps(value, ensure_ascii=False, default=plain)


def portable_number(text: str) -> str:
    """A decimal as YAML 1.1 also reads it: with a point, and a sign on any exponent."""
    mantissa, e, exponent = re.sub(r"^([-+])\.", r"\g<1>0.", text).lower().partition("e")
    if not e:
        return mantissa
    point, sign = "" if "." in mantissa else ".0", "" if exponent[0] in "+-" else "+"
    return f"{mantissa}{point}e{sign}{exponent}"
