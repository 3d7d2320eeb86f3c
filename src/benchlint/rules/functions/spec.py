"""Functions for rules that relate one part of a spec to another. They all ask its protocol."""

import re
from collections.abc import Iterator
from typing import Any

from benchlint.core.limits import MAX_RESAMPLES
from benchlint.core.phrases import listing, show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import skeleton
from benchlint.core.values import INVALID, MISSING
from benchlint.expr.functions import (
    ANY,
    BOOLEAN,
    LIST,
    MAPPING,
    NUMBER,
    TEXT,
    Complaint,
    Complaints,
    Function,
    check,
)
from benchlint.expr.runtime import Scope, Skipped, child, readable, remembered
from benchlint.rules.functions.shifts import is_single_step
from benchlint.spec.protocol import Limit, Protocol
from benchlint.spec.scores import score_of
from benchlint.spec.shifts import Shift
from benchlint.spec.vocabulary import WORDS, canonical


@remembered
def _protocol(scope: Scope) -> Protocol:
    robustness = child(scope.root, "robustness")
    return Protocol(robustness if type(robustness) is dict else {})


def _with_every_shift(scope: Scope) -> Protocol:
    """Return the protocol, or skip the rule if a value that could not be read may hide a shift."""
    protocol = _protocol(scope)
    if not protocol.has_readable_shifts:
        raise Skipped
    return protocol


@remembered
def _declared(scope: Scope) -> dict[str, Any]:
    """Map each shift, axis and attack to its strengths, or to null where any will do."""
    shifts = _with_every_shift(scope).declared
    return {shift.name: shift.listed or None for shift in shifts if shift.name}


@remembered
def _attacks(scope: Scope) -> list[Any]:
    """Return the attacks that are enabled."""
    written = child(child(scope.root, "robustness"), "adversarial")
    if type(written) is list and INVALID in written:
        raise Skipped
    shifts = _protocol(scope).declared
    return [shift.written for shift in shifts if shift.kind == "attack" and shift.is_enabled]


@remembered
def _has_iterating_attack(scope: Scope) -> bool:
    return not all(map(is_single_step, _attacks(scope)))


@remembered
def _name_clashes(scope: Scope) -> dict[KeyPath, dict[str, str]]:
    """Map the path of each ambiguous name to the earlier one like it, or to {} if reserved."""
    clashes = {}
    for shift, earlier in _protocol(scope).ambiguous_shifts.items():
        path = ("robustness", *shift.path, *(() if shift.kind == "axis" else ("name",)))
        clashes[path] = {"kind": earlier.kind, "name": earlier.name} if earlier else {}
    return clashes


def _name_clash(scope: Scope) -> Any:
    return _name_clashes(scope).get(scope.path, MISSING)


def _covered_by(scope: Scope, name: Any, severity: Any) -> list[Any]:
    """Describe each shift that an override applies to."""
    is_whole = severity is MISSING or severity is None
    covered = []
    for shift in _with_every_shift(scope).covered_by(name):
        key = None if is_whole else shift.key_of(severity)
        if is_whole or key is not None:
            covered.append({"name": shift.name, "strength": repr(key), "enabled": shift.is_enabled})
    return covered


def _is_tested_at(scope: Scope, name: str, strength: Any) -> Complaints:
    shifts = _protocol(scope).covered_by(name)
    if not shifts or any(shift.key_of(strength) is not None for shift in shifts):
        return ()
    listed = [readable(each) for shift in shifts for each in shift.listed]
    return [Complaint(f"{show(name)} is gated at {listing(listed, 'and')}, not {show(strength)}")]


def _all_limits(protocol: Protocol) -> Iterator[Limit]:
    for cell in protocol.cells:
        yield from cell.limits
    for shift in protocol.shifts.values():
        if not shift.strengths:
            # The results may bring buckets that no override names.
            yield from protocol.limits_for(shift)


def _can_fail(limit: Limit) -> bool:
    metric = limit.metric
    return not limit.is_met_by(metric.low if metric.higher_is_better else metric.high)


def _can_block(scope: Scope) -> bool:
    """Whether some result could make a cell block. With no limits at all, other rules report."""
    limits = list(_all_limits(_with_every_shift(scope)))
    return not limits or any(limit.blocks and _can_fail(limit) for limit in limits)


def _averaged_attacks(scope: Scope) -> list[str]:
    """Return the attacks that are averaged with other cells, for want of a limit of their own."""
    protocol = _with_every_shift(scope)
    if protocol.aggregate != "mean" or len(protocol.shifts) < 2:
        return []
    return [
        cell.shift.name
        for cell in protocol.cells
        if cell.shift.kind == "attack" and not any(each.is_overridden for each in cell.limits)
    ]


@remembered
def _spec_score(scope: Scope) -> dict[str, Any]:
    """Return the spec's score, or skip the rule if `metrics.score` has a fault."""
    written = child(child(child(scope.root, "robustness"), "metrics"), "score")
    if written is not MISSING and score_of(written) is None:
        raise Skipped
    return _protocol(scope).score._asdict()


def _host_directions(scope: Scope) -> list[bool]:
    """Return each `higher_is_better` that `metrics` outside the block give the score."""
    return [
        direction
        for host in scope.hosts
        if host.directions
        for direction in host.directions.get(skeleton(_spec_score(scope)["name"]), ())
    ]


def _points_of(shift: Shift) -> int:
    """Count the points that a shift gives a curve: 0 if its scale is absent or a text range."""
    if INVALID in (strengths := shift.listed):
        raise Skipped
    if shift.kind == "attack":
        return len(shift.curve_strengths) if strengths else 0
    is_one_text = len(strengths) == 1 and type(strengths[0]) is str
    return 0 if is_one_text and len(re.findall("[0-9]+", strengths[0])) > 1 else len(strengths)


@remembered
def _curve_points(scope: Scope, curve: str) -> Any:
    """Return the most points that any shift gives a known curve, or 0 if no shift feeds it."""
    curve, protocol = canonical(curve), _protocol(scope)
    if curve not in WORDS["curve"]:
        return MISSING
    sizes = [_points_of(shift) for shift in protocol.declared if shift.feeds(curve)]
    if not sizes and not protocol.has_readable_shifts:
        raise Skipped
    return (max(sizes) or MISSING) if sizes else 0


SPEC_FUNCTIONS = {
    "declared": Function(_declared, (), MAPPING, scoped=True),
    "attacks": Function(_attacks, (), LIST, scoped=True),
    "has_iterating_attack": Function(_has_iterating_attack, (), BOOLEAN, scoped=True),
    "name_clash": Function(_name_clash, (), scoped=True),
    "covered_by": Function(_covered_by, (ANY, ANY), LIST, scoped=True),
    "is_tested_at": check(_is_tested_at, TEXT, ANY, scoped=True),
    "cell_count": Function(lambda scope: len(_protocol(scope).cells), (), NUMBER, scoped=True),
    "can_block": Function(_can_block, (), BOOLEAN, scoped=True),
    "averaged_attacks": Function(_averaged_attacks, (), LIST, scoped=True),
    "spec_score": Function(_spec_score, (), MAPPING, scoped=True),
    "host_directions": Function(_host_directions, (), LIST, scoped=True),
    "curve_points": Function(_curve_points, (TEXT,), scoped=True),
    "most_resamples": Function(lambda: MAX_RESAMPLES, (), NUMBER),
}
