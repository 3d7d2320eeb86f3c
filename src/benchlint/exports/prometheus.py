"""`alert_rules` as a Prometheus rule file."""

import json
import math
import re
from typing import Any

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.document.writer import as_yaml
from benchlint.spec.alerts import AlertRule
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import metric_named

_MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1_000, "ms": 1}
# PromQL does not read these as the name of a metric.
_KEYWORDS = {"inf", "nan", "bool", "on", "ignoring", "group_left", "group_right", "atan2"}


def as_rule_file(protocol: Protocol, task: str | None) -> str:
    rules = list(map(_rule, protocol.alerts))
    if not rules:
        help = "list them under `online_consistency.alert_rules`"
        raise BenchlintError("the spec has no alerts to export", help)
    name = f"robustness-{task}" if task else "robustness"
    return as_yaml({"groups": [{"name": name, "rules": rules}]})


def _rule(alert: AlertRule) -> dict[str, Any]:
    condition = alert.condition
    if not condition or not alert.name:
        message = f"the alert {show(alert.name or alert.text)} has no name or cannot be read"
        raise BenchlintError(message, "remove its waiver, and correct what `check` then reports")
    if condition.unit:
        message = (
            f"the alert {show(alert.name)} has a limit in {show(condition.unit)}, "
            f"which cannot be converted to the unit of {show(condition.metric)}"
        )
        raise BenchlintError(message, "write a bare number, in the unit that the metric is kept in")
    rule: dict[str, Any] = {
        "alert": alert.name,
        "expr": f"{_selector(condition.metric)} {condition.operator} {condition.limit:.14g}",
    }
    if condition.seconds:
        rule["for"] = _duration(condition.seconds)
    if alert.severity:
        rule["labels"] = {"severity": _untemplated(alert.severity)}
    return rule | {"annotations": {"summary": _untemplated(alert.text)}}


def _selector(written: str) -> str:
    """Spell a metric in PromQL: `Δ_rel` is `delta_rel`. A name that it cannot spell is quoted."""
    metric = metric_named(written)
    spellings = filter(str.isascii, (written, *(metric.spellings if metric else ())))
    name = re.sub("[.-]", "_", next(spellings, written))
    if re.fullmatch("[A-Za-z_][A-Za-z0-9_:]*", name) and name.lower() not in _KEYWORDS:
        return name
    return f"{{__name__={json.dumps(written, ensure_ascii=False)}}}"


def _duration(seconds: float) -> str:
    """Write a duration as Prometheus needs it: whole numbers of each unit, largest first."""
    rest, parts = math.ceil(round(seconds * 1000, 3)), []
    for unit, size in _MILLISECONDS.items():
        number, rest = divmod(rest, size)
        if number:
            parts.append(f"{number}{unit}")
    return "".join(parts) or "0s"


def _untemplated(text: str) -> str:
    """Quote each `{{`, which would start a template in a label or an annotation."""
    return re.sub(r"\{{2,}", lambda braces: f'{{{{ "{braces[0]}" }}}}', text)
