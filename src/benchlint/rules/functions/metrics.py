"""Functions for rules about metrics, scores and alerts."""

from functools import lru_cache
from typing import Any

from benchlint.core.values import MISSING
from benchlint.expr.functions import ANY, MAPPING, TEXT, Function
from benchlint.rules.functions.adapters import as_check, or_skipped
from benchlint.spec.alerts import parse_alert
from benchlint.spec.scores import LIMITED, metric_named, score_of
from benchlint.spec.vocabulary import canonical


def _alert(text: str) -> dict[str, Any]:
    alert = parse_alert(text)
    return {**alert._asdict(), "metric": canonical(alert.metric), "written": alert.metric}


@lru_cache(maxsize=1024)
def _metric(name: str) -> Any:
    """Return a metric's row of the table of metrics, given its name or the key of its limit."""
    metric = LIMITED.get(name) or metric_named(name)
    if metric is None:
        return MISSING
    fields = ("higher_is_better", "low", "high", "limit_key", "unit")
    return {key: value for key in fields if (value := getattr(metric, key)) is not None}


def _score(written: Any) -> Any:
    score = score_of(written)
    return score._asdict() if score else MISSING


METRIC_FUNCTIONS = {
    "is_alert": as_check(parse_alert, TEXT),
    "alert": Function(or_skipped(_alert), (TEXT,), MAPPING),
    "metric_named": Function(_metric, (TEXT,)),
    "score_of": Function(_score, (ANY,)),
}
