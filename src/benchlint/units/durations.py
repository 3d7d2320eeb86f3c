"""Reads durations. Here `m` is a minute, as in Prometheus, and not a metre."""

from functools import lru_cache

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.units.quantities import convert, finite, parse_number, refuse_if_long
from benchlint.units.registry import UnitError

_PROMETHEUS = regex(
    "".join(f"(?:([0-9]+){suffix})?" for suffix in ("y", "w", "d", "h", "m", "s", "ms"))
)
_PROMETHEUS_UNITS = ("year", "week", "day", "hour", "minute", "second", "ms")

_PART = r"(?:([0-9]+(?:\.[0-9]+)?){})?".format
_ISO_8601 = regex(f"P{''.join(map(_PART, 'YMWD'))}(?:T(?=[0-9]){''.join(map(_PART, 'HMS'))})?")
_ISO_8601_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


@lru_cache(maxsize=1024)
def parse_duration(text: str) -> float:
    """Return the seconds in a duration such as `1h30m`, `P7D` or `90 min`."""
    refuse_if_long(text)
    text = text.strip()
    for pattern, units in (_PROMETHEUS, _PROMETHEUS_UNITS), (_ISO_8601, _ISO_8601_UNITS):
        match = pattern.fullmatch(text)
        if match and match.lastindex:
            parts = zip(match.groups(), units, strict=True)
            seconds = (convert(f"{number} {name}", "s") for number, name in parts if number)
            return finite(text, sum(seconds))
    if parse_number(text) is not None:
        raise UnitError(f"{show(text)} has no unit of time")
    return convert(text, "s")
