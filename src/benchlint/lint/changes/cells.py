"""Cells that are gone, or that owe fewer samples."""

from collections.abc import Iterable, Iterator

from benchlint.core.phrases import listing, show
from benchlint.lint.changes.attacks import attack_changes
from benchlint.lint.changes.change import Change
from benchlint.lint.changes.matching import Matching
from benchlint.spec.shifts import NATURAL
from benchlint.spec.strengths import strength_text

_RULE = "CHANGE.CELLS"


def cell_changes(matching: Matching) -> Iterator[Change]:
    for old, new in matching.shifts.items():
        subject = f"the {old.kind} {show(old.name)}"
        if not new:
            strengths = _listed(old.strengths.values(), old.unit, "and")
            extent = f"at {strengths}" if old.strengths else "before"
            path = old.path[:2] if old.kind == "axis" else old.path[:1]
            yield Change(_RULE, path, f"{subject} is gone; it was tested {extent}")
        elif not new.is_enabled:
            message = f"{subject} is turned off, but `enabled` was `true`"
            yield Change(_RULE, (*new.path, "enabled"), message)
        else:
            if lost := matching.lost_strengths.get(old):
                message = f"{subject} is no longer tested at {_listed(lost, old.unit, 'or')}"
                yield Change(_RULE, new.strengths_path, message)
            if old.kind == "attack":
                yield from attack_changes(old, new)
    yield from dict.fromkeys(_fewer_samples(matching))
    lost_splits = [split for split in matching.old.splits if split not in matching.new.splits]
    if lost_splits and any(cell.shift.kind == "axis" for cell, _ in matching.cells):
        message = f"the natural axes are no longer tested on {listing(lost_splits)}"
        yield Change(_RULE, (NATURAL, "splits"), message)


def _fewer_samples(matching: Matching) -> Iterator[Change]:
    for old, new in matching.cells:
        before, now = old.shift.samples_at(old.strength), new.shift.samples_at(new.strength)
        if before == now or (before is not None and now is not None and now > before):
            continue
        if new.shift.kind != "axis":
            subject, path = show(new.shift.name), (*new.shift.path, "samples")
        elif before is not None:
            subject, path = show(new.severity), (*new.shift.strengths_path, new.severity)
        else:
            continue
        message = f"{subject} owes {_samples(now)}, but owed {_samples(before)}"
        yield Change("CHANGE.SAMPLES", path, message)


def _listed(strengths: Iterable[object], unit: str, conjunction: str) -> str:
    text = listing(map(strength_text, strengths), conjunction)
    return f"{text} (in {show(unit)})" if unit else text


def _samples(number: int | None) -> str:
    return "as many samples as the baseline has" if number is None else f"{number} samples"
