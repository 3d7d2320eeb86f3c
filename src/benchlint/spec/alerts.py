"""A spec's alerts, and their conditions: `METRIC OP NUMBER [for DURATION]`."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import without_look_alikes
from benchlint.core.values import rounded, typed
from benchlint.spec.scores import metric_named
from benchlint.units.durations import parse_duration
from benchlint.units.quantities import NUMBER, convert, parse_number, parse_quantity, refuse_if_long
from benchlint.units.registry import NO_DIMENSION, UnitError

_METRIC = regex(r"[^\s<>=!≤≥≠]+")
_OPERATOR = regex(r"[<>=!≤≥≠]+")
_OPERATORS = ("<", "<=", ">", ">=", "==", "!=")
_AS_ASCII = {"≥": ">=", "≤": "<=", "≠": "!="}


class AlertError(ValueError):
    """A condition that cannot be read. The message is shown to the user."""


class Alert(NamedTuple):
    metric: str
    operator: str
    # A per cent is turned into a fraction. With any other unit, the number is as written.
    limit: float
    unit: str
    # How long the condition must hold. 0 if it has no `for`.
    seconds: float


class AlertRule(NamedTuple):
    # From `robustness`.
    path: KeyPath
    name: str | None
    text: str
    severity: str | None
    # None if the text cannot be read. Its `unit` is empty once the limit is in the metric's own.
    condition: Alert | None

    @classmethod
    def of(cls, path: KeyPath, item: object) -> "AlertRule":
        """Read an item of `alert_rules`, whatever is wrong with it."""
        written = item if isinstance(item, dict) else {}
        name, text, severity = (typed(written, key, str) for key in ("name", "rule", "severity"))
        condition = None
        with suppress(AlertError):
            condition = _in_the_metrics_unit(parse_alert(text or ""))
        return cls(path, name, text or "", severity, condition)


def _in_the_metrics_unit(alert: Alert) -> Alert:
    metric = metric_named(alert.metric)
    if alert.unit and metric and metric.unit:
        with suppress(UnitError):
            limit = convert(f"{alert.limit!r} {alert.unit}", metric.unit)
            return alert._replace(limit=limit, unit="")
    return alert


@lru_cache(maxsize=1024)
def parse_alert(text: str) -> Alert:
    try:
        refuse_if_long(text)
        return _parse(" ".join(text.split()))
    except UnitError as error:
        raise AlertError(str(error)) from None


def _parse(text: str) -> Alert:
    metric = _METRIC.match(text)
    if not metric:
        raise AlertError("it does not start with a metric")
    rest = text[metric.end() :].lstrip()
    operator = _OPERATOR.match(rest)
    if wide := re.search("[＜＞＝！]", text):
        usual = without_look_alikes(wide[0])
        raise AlertError(f"`{wide[0]}` (U+{ord(wide[0]):04X}) only looks like `{usual}`")
    if not operator or (sign := _AS_ASCII.get(operator[0], operator[0])) not in _OPERATORS:
        raise AlertError(f"expected `>`, `>=`, `<`, `<=`, `==` or `!=` after {show(metric[0])}")
    limit, *duration = re.split(r" for\b", rest[operator.end() :].strip(), maxsplit=1)
    written = re.match(NUMBER, limit)
    number = parse_number(written[0]) if written else None
    if not written or number is None:
        raise AlertError(f"expected a number after `{operator[0]}`")
    unit = limit[written.end() :].strip()
    try:
        quantity = parse_quantity(limit, "")
    except UnitError:
        raise AlertError(f"expected `for` after the number, but found {show(unit)}") from None
    if quantity.dimension == NO_DIMENSION:
        number, unit = rounded(quantity.magnitude), ""
    if duration == [""]:
        raise AlertError("expected a duration after `for`")
    seconds = parse_duration(duration[0].strip()) if duration else 0.0
    if seconds < 0:
        raise AlertError("its duration is negative")
    return Alert(metric[0], sign, number, unit, seconds)
