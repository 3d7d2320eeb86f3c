"""Works out each cell's metrics, with their intervals and p-values."""

from collections.abc import Callable
from fractions import Fraction

from benchlint.gate.decision import Cell
from benchlint.gate.evidence import Measurement
from benchlint.gate.statistics.corrections import adjusted
from benchlint.gate.statistics.estimator import Estimator
from benchlint.gate.statistics.pairing import on_shared_ids
from benchlint.gate.statistics.statistic import Fall
from benchlint.spec.protocol import Protocol

# The share of the candidate's samples that the reference must have too.
_LEAST_SHARED_PER_CENT = 95


def add_statistics(cells: list[Cell], protocol: Protocol, announce: Callable[[str], None]) -> None:
    """Fill in the cells of all models together, since p-values are corrected over them all."""
    estimator = Estimator(protocol)
    for done, cell in enumerate(cells):
        announce(f"Working out intervals for cell {done + 1:,} of {len(cells):,}")
        for each in cell, *cell.sweep:
            _add_values(each, estimator)
    estimator.finish()
    # The two kinds of test answer different questions, so each is corrected on its own.
    for falls in [cell.drop_rel for cell in cells], [cell.regression for cell in cells]:
        tests = [fall.test for fall in falls if fall.test]
        corrected = adjusted([test.p for test in tests], protocol.correction)
        for test, p in zip(tests, corrected, strict=True):
            test.p_adjusted = p


def _add_values(cell: Cell, estimator: Estimator) -> None:
    measurement = cell.measurement
    for statistic in cell.acc_robust, cell.ece, cell.brier:
        statistic.value = measurement.values.get(statistic.metric.name)
    cell.acc_robust.at_best = measurement.best_possible
    cell.ece.at_best = cell.ece.value or Fraction(0)
    estimator.estimate(measurement, cell.acc_robust, cell.ece, cell.brier)
    # At ε = 0, the baseline stands in for the measurement.
    if cell.clean and cell.clean is not measurement:
        _compare_with_clean(cell, cell.clean, estimator)
    if cell.reference:
        _compare_with_reference(cell, cell.reference.measurement, estimator)


def have_like_samples(cell: Cell, ours: int, theirs: int) -> bool:
    """Whether the two models share enough samples for their comparison to cover the cell.

    The candidate may leave out none of the reference's samples, since those could be the ones
    that it gets wrong, unless the spec says how many a cell has.
    """
    shared, declared = cell.regression.shared_ids, cell.shift.samples_at(cell.slot.strength)
    if not shared:
        return declared is not None or 2 * min(ours, theirs) >= max(ours, theirs)
    if declared is not None:
        return shared >= min(declared, ours)
    return shared >= max(theirs, _LEAST_SHARED_PER_CENT * ours / 100)


def _compare_with_clean(cell: Cell, clean: Measurement, estimator: Estimator) -> None:
    shifted = cell.measurement
    if not shifted.is_slice_of_clean:
        shared, _, subset = on_shared_ids(shifted, clean)
        clean = subset if shared == shifted.size else clean
    _compare(clean, shifted, cell.drop_rel, estimator)


def _compare_with_reference(cell: Cell, theirs: Measurement, estimator: Estimator) -> None:
    ours, fall = cell.measurement, cell.regression
    is_upper_bound = theirs.missing_attacks or theirs.partly_attacked
    if theirs.acc_robust is None or is_upper_bound:
        return
    fall.shared_ids, *subsets = on_shared_ids(ours, theirs)
    sizes = ours.size or 0, theirs.size or 0
    # With too few ids in common the verdict cannot be `pass`, but a fall may still block it.
    if have_like_samples(cell, *sizes) or fall.shared_ids in sizes:
        ours, theirs = subsets
    _compare(theirs, ours, fall, estimator)


def _compare(before: Measurement, after: Measurement, fall: Fall, estimator: Estimator) -> None:
    """Work out the fall, which for Δ_rel is relative to a score that must be above 0."""
    fall.before, fall.size_before = before.acc_robust, before.size
    if fall.before is None or (fall.is_relative and fall.before <= 0):
        return
    fall.at_best = fall.before - after.best_possible
    if fall.is_relative:
        fall.at_best /= fall.before
    if after.acc_robust is not None:
        fall.value = fall.at_best
        estimator.compare(before, after, fall)
