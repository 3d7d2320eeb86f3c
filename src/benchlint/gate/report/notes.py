"""How the results were read and the statistics worked out, for the foot of a report."""

from collections import Counter
from collections.abc import Iterator

from benchlint.core.phrases import count, plain
from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Decision
from benchlint.gate.statistics.statistic import Fall
from benchlint.spec.protocol import Protocol

_MOST_FILES = 3
_PAIRINGS = {
    "paired": "paired by sample id",
    "independent": "taken as independent",
    "fixed": "held fixed, having no interval,",
}


def reading_notes(decision: Decision) -> Iterator[str]:
    """Yield a note for each way in which files were read."""
    inputs = decision.evidence.inputs
    alike = grouped(((each.how_read, each.unread_columns), each.name) for each in inputs)
    for (how_read, unread), names in alike.items():
        if len(names) > _MOST_FILES:
            names = [f"{names[0]} and {count(len(names) - 1, 'other file')}"]
        columns = plain(list(unread))[1:].removesuffix("]")
        left_out = f" Columns not read: {columns}." if unread else ""
        yield f"{', '.join(names)}: {how_read}{left_out}"


def method_notes(decision: Decision) -> Iterator[str]:
    protocol, cells = decision.protocol, decision.cells
    with_clean = [(cell, cell.clean) for cell in cells if cell.clean]
    served = {(id(clean), cell.slot.split) for cell, clean in with_clean if cell.slot.split}
    if len(served) > len({clean for clean, _ in served}):
        yield "One baseline serves several splits; give each split a `clean` row for its own."
    if subsets := sum(clean.acc_robust != cell.drop_rel.before for cell, clean in with_clean):
        yield f"For {count(subsets, 'cell')}, the baseline is taken on the cell's own sample ids."
    yield from _on_intervals(cells, protocol)
    yield from _on_pairing("baseline", [cell.drop_rel for cell in cells])
    yield from _on_pairing("reference", [cell.regression for cell in cells])
    if any(cell.regression.test for cell in cells):
        yield f"`p adj.` tests the change from the reference; correction: {protocol.correction}."
    if any(check.straddles for model in decision.models for check in model.checks):
        by_estimate = ", but verdicts use the estimate" if protocol.decide_by == "estimate" else ""
        yield f"* The interval straddles its limit{by_estimate}."
    if bases := {cell.measurement.brier_basis or "" for cell in cells} - {""}:
        yield f"ECE has {count(protocol.bins, 'bin')}. Brier is over {' or '.join(sorted(bases))}."
    if warnings := decision.spec.warnings:
        yield f"The spec has {count(warnings, 'warning')}, which `benchlint check` shows."


def _on_intervals(cells: list[Cell], protocol: Protocol) -> Iterator[str]:
    bounded = [cell for cell in cells if cell.acc_robust.interval]
    if bare := sum(cell.acc_robust.value is not None for cell in cells) - len(bounded):
        or_size = " or a column `n`" if protocol.score.is_right_or_wrong else ""
        yield f"No interval for {count(bare, 'cell')}: that needs a row for each sample{or_size}."
    level = f"{100 - 100 * protocol.alpha:.10g}%"
    if not all(cell.acc_robust.is_resampled for cell in bounded):
        yield f"Intervals of right-or-wrong outcomes are exact (Clopper–Pearson), at {level}."
    subjects = []
    if any(cell.acc_robust.is_resampled for cell in bounded):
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


def _on_pairing(other: str, falls: list[Fall]) -> Iterator[str]:
    if pairings := Counter(fall.test.pairing for fall in falls if fall.test):
        parts = (f"{_PAIRINGS[way]} for {count(times, 'cell')}" for way, times in pairings.items())
        yield f"The {other} is {'; '.join(parts)}."
