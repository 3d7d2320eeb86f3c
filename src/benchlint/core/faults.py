"""Fingerprints of what is wrong, so that a baseline can tell when a finding has changed."""

import json
from collections.abc import Iterable

from benchlint.core.phrases import plain

_LONGEST = 60
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=plain)


def fault_of_missing(keys: Iterable[str]) -> str:
    """The fault of a mapping that lacks these keys."""
    return f"missing {', '.join(sorted(keys))}"


def fault_of_value(value: object) -> str:
    """A value as JSON that does not depend on its spelling or key order, or a digest of that."""
    text = _ENCODER.encode(_canonical(value))
    if len(text) <= _LONGEST and text.isprintable():
        return text
    from hashlib import sha256

    return f"sha256:{sha256(text.encode('utf-8', 'surrogatepass')).hexdigest()[:16]}"


def _canonical(value: object) -> object:
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_canonical, value))
    if isinstance(value, float):
        # Converting a unit can change the last digit.
        rounded = float(f"{value:.15g}")
        return int(rounded) if rounded.is_integer() else rounded
    return value
