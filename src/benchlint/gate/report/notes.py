"""How the results were read and the statistics worked out, for the foot of a report."""

from collections import Counter
from collections.abc import Iterator

from benchlint.core.phrases import count, plain
from benchlint.gate.decision import Cell, Check, Decision, ModelDecision
from benchlint.gate.statistics.estimator import Significance
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST

_MOST_FILES = 3
_PAIRINGS = {
    "paired": "paired by sample id",
    "independent": "taken as independent",
    "fixed": "held fixed, having no interval,",
}


def reading_notes(decision: Decision) -> Iterator[str]:
    """Yield a note for each way in which files were read."""
    alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for each in decision.evidence.inputs:
        alike.setdefault((each.how_read, each.unread_columns), []).append(each.name)
    for (how_read, unread), names in alike.items():
        if len(names) > _MOST_FILES:
            names = [f"{names[0]} and {count(len(names) - 1, 'other file')}"]
        left_out = (
            f" Columns not read: {plain(list(unread))[1:].removesuffix(']')}." if unread else ""
        )
        yield f"{', '.join(names)}: {how_read}{left_out}"


def method_notes(decision: Decision) -> Iterator[str]:
    protocol = decision.protocol
    cells = [cell for model in decision.models for cell in model.cells]
    splits_served: dict[int, set[str]] = {}
    for cell in cells:
        if cell.clean and cell.slot.split:
            splits_served.setdefault(id(cell.clean), set()).add(cell.slot.split)
    if any(len(splits) > 1 for splits in splits_served.values()):
        yield "One baseline serves several splits; give each split a `clean` row for its own."
    if subsets := sum(
        bool(cell.clean and cell.clean.acc_robust != cell.clean_score) for cell in cells
    ):
        yield f"For {count(subsets, 'cell')}, the baseline is taken on the cell's own sample ids."
    yield from _on_intervals(cells, protocol)
    yield from _on_pairing("baseline", [cell.against_clean for cell in cells])
    references = [cell.against_reference for cell in cells]
    yield from _on_pairing("reference", references)
    if any(references):
        yield f"`p adj.` tests the change from the reference; correction: {protocol.correction}."
    checks = [check for model in decision.models for check in _checks_of(model)]
    if any(check.straddles for check in checks):
        by_estimate = ", but verdicts use the estimate" if protocol.decide_by == "estimate" else ""
        yield f"* The interval straddles its limit{by_estimate}."
    if bases := {cell.measurement.brier_basis or "" for cell in cells} - {""}:
        yield f"ECE has {count(protocol.bins, 'bin')}. Brier is over {' or '.join(sorted(bases))}."
    if warnings := decision.spec.warnings:
        yield f"The spec has {count(warnings, 'warning')}, which `benchlint check` shows."


def _checks_of(model: ModelDecision) -> Iterator[Check]:
    yield from (check for cell in model.all_cells for check in cell.checks)
    yield from (mean.check for mean in model.means)


def _on_intervals(cells: list[Cell], protocol: Protocol) -> Iterator[str]:
    measured = [cell for cell in cells if ACC_ROBUST.name in cell.values]
    bounded = [cell for cell in measured if ACC_ROBUST.name in cell.intervals]
    if bare := len(measured) - len(bounded):
        or_size = " or a column `n`" if protocol.score.is_right_or_wrong else ""
        yield f"No interval for {count(bare, 'cell')}: that needs a row for each sample{or_size}."
    level = f"{100 - 100 * protocol.alpha:.10g}%"
    if not all(cell.is_resampled for cell in bounded):
        yield f"Intervals of right-or-wrong outcomes are exact (Clopper–Pearson), at {level}."
    subjects = []
    if any(cell.is_resampled for cell in bounded):
        subjects.append(protocol.score.name)
    if any(cell.measurement.calibrations for cell in bounded):
        subjects.append("calibration")
    if subjects:
        yield (
            f"Intervals of {' and '.join(subjects)} are {level} percentile bootstrap, "
            f"with B = {protocol.resamples:,} and seed {protocol.seed}."
        )
    if bounded and protocol.method != "bootstrap":
        yield f"The spec's `method: {plain(protocol.method)}` does not change the gate's methods."


def _on_pairing(other: str, tests: list[Significance | None]) -> Iterator[str]:
    if pairings := Counter(test.pairing for test in tests if test):
        parts = (f"{_PAIRINGS[way]} for {count(times, 'cell')}" for way, times in pairings.items())
        yield f"The {other} is {'; '.join(parts)}."
