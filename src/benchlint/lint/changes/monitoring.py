"""Alerts and monitors that are gone or looser."""

from collections.abc import Iterator

from benchlint.core.phrases import listing, show
from benchlint.core.spelling import skeleton
from benchlint.core.values import items_of
from benchlint.lint.changes.change import Change
from benchlint.spec.alerts import Alert, AlertRule
from benchlint.spec.protocol import ONLINE, Protocol
from benchlint.spec.vocabulary import canonical

_RULE = "CHANGE.MONITORING"
_URGENCY = {
    "info": 0,
    "low": 1,
    "medium": 2,
    "warning": 2,
    "high": 3,
    "critical": 4,
    "ticket": 2,
    "page": 4,
    **{f"{prefix}{number}": 4 - number for prefix in ("p", "sev") for number in range(6)},
}


def monitoring_changes(old: Protocol, new: Protocol) -> Iterator[Change]:
    before, now = old.online, new.online
    if before and not now:
        yield Change(_RULE, (ONLINE,), f"`{ONLINE}` is gone; it had {listing(before, 'and')}")
        return
    if before.get("shadow_mode") is True and now.get("shadow_mode") is not True:
        yield Change(_RULE, (ONLINE, "shadow_mode"), "`shadow_mode` is off, but was `true`")
    kept = set(map(skeleton, items_of(now, "drift_monitors")))
    monitors = (each for each in items_of(before, "drift_monitors") if isinstance(each, str))
    if gone := [each for each in monitors if skeleton(each) not in kept]:
        message = f"`drift_monitors` no longer includes {listing(gone)}"
        yield Change(_RULE, (ONLINE, "drift_monitors"), message)
    yield from _alert_changes(old.alerts, new.alerts)


def _alert_changes(old: list[AlertRule], new: list[AlertRule]) -> Iterator[Change]:
    by_name = {alert.name: alert for alert in new}
    unchanged = {(alert.condition, alert.severity) for alert in new}
    for alert in old:
        if not alert.condition or (alert.condition, alert.severity) in unchanged:
            continue
        covering = [each for each in new if _fires_whenever(each.condition, alert.condition)]
        if any(_is_as_urgent(each, alert) for each in covering):
            continue
        name, was = show(alert.name), show(alert.text)
        if covering:
            now = show(covering[0].severity) if covering[0].severity else "no longer stated"
            before = show(alert.severity)
            message = f"the severity of the alert {name} is {now}, but was {before}"
            yield Change(_RULE, (*covering[0].path, "severity"), message)
        elif namesake := by_name.get(alert.name):
            message = f"the alert {name} is {show(namesake.text)}, but was {was}"
            yield Change(_RULE, (*namesake.path, "rule"), message)
        else:
            yield Change(_RULE, (ONLINE, "alert_rules"), f"the alert {name} is gone; it was {was}")


def _fires_whenever(new: Alert | None, old: Alert) -> bool:
    if not new or new.seconds > old.seconds or new.unit != old.unit:
        return False
    if _series(new) != _series(old) or new.operator[0] != old.operator[0]:
        return False
    if new.limit == old.limit:
        return new.operator in (old.operator, old.operator + "=")
    return old.operator[0] == (">" if new.limit < old.limit else "<")


def _series(alert: Alert) -> str:
    return skeleton(canonical(alert.metric))


def _is_as_urgent(new: AlertRule, old: AlertRule) -> bool:
    """Whether the new severity is no lower. An unknown word cannot be ranked, so it passes."""
    if old.severity and not new.severity:
        return False
    now, before = (_URGENCY.get(skeleton(each.severity or "")) for each in (new, old))
    return now is None or before is None or now >= before
