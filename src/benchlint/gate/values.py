"""Works out a cell's metrics, with their intervals and p-values."""

from fractions import Fraction

from benchlint.gate.decision import Cell, Reference
from benchlint.gate.evidence import Measurement
from benchlint.gate.statistics.estimator import Estimator
from benchlint.gate.statistics.pairing import on_shared_ids
from benchlint.spec.scores import ACC_ROBUST, BRIER, DROP_REL, ECE, REGRESSION

# The share of the candidate's samples that the reference must have too.
_LEAST_SHARED_PER_CENT = 95


def add_values(cell: Cell, estimator: Estimator) -> None:
    measurement = cell.measurement
    for metric in ACC_ROBUST, ECE, BRIER:
        if (value := measurement.values.get(metric.name)) is not None:
            cell.values[metric.name] = value
    cell.at_best = {ACC_ROBUST.name: measurement.best_possible, ECE.name: Fraction(0)}
    cell.is_resampled = estimator.estimate(measurement, cell.intervals)
    # At ε = 0, the baseline stands in for the measurement.
    if cell.clean and cell.clean is not measurement:
        _compare_with_clean(cell, cell.clean, estimator)
    if cell.reference:
        _compare_with_reference(cell, cell.reference, estimator)


def is_complete(measurement: Measurement) -> bool:
    """Whether it has a score that is not merely an upper bound."""
    is_upper_bound = measurement.missing_attacks or measurement.partly_attacked
    return measurement.acc_robust is not None and not is_upper_bound


def has_enough_shared_ids(cell: Cell, reference: Reference) -> bool:
    """Whether a comparison on the shared ids speaks for the whole cell.

    The candidate may leave out none of the reference's samples, since those could be the ones
    that it gets wrong, unless the spec says how many a cell has.
    """
    ours, theirs = cell.measurement.size or 0, reference.measurement.size or 0
    if (declared := cell.shift.samples_at(cell.slot.strength)) is not None:
        return reference.shared_ids >= min(declared, ours)
    return reference.shared_ids >= max(theirs, _LEAST_SHARED_PER_CENT * ours / 100)


def _compare_with_clean(cell: Cell, clean: Measurement, estimator: Estimator) -> None:
    shifted = cell.measurement
    if not shifted.is_slice_of_clean:
        shared, _, subset = on_shared_ids(shifted, clean)
        clean = subset if shared == shifted.size else clean
    cell.clean_score = score = clean.acc_robust
    if score is None or score <= 0:
        return
    if shifted.acc_robust is None:
        cell.at_best[DROP_REL.name] = _relative_drop(score, shifted.best_possible)
    else:
        cell.values[DROP_REL.name] = _relative_drop(score, shifted.acc_robust)
        cell.against_clean = estimator.compare(clean, shifted, DROP_REL, cell.intervals)


def _relative_drop(clean: Fraction, shifted: Fraction) -> Fraction:
    return (clean - shifted) / clean


def _compare_with_reference(cell: Cell, reference: Reference, estimator: Estimator) -> None:
    ours, theirs = cell.measurement, reference.measurement
    if not is_complete(theirs):
        return
    reference.shared_ids, *subsets = on_shared_ids(ours, theirs)
    # With too few ids in common the verdict cannot be `pass`, but a fall may still block it.
    if has_enough_shared_ids(cell, reference) or reference.shared_ids in (ours.size, theirs.size):
        ours, theirs = subsets
    reference.size = theirs.size
    reference.acc_robust = score = theirs.acc_robust
    if score is None:
        return
    if ours.acc_robust is None:
        cell.at_best[REGRESSION.name] = score - ours.best_possible
        return
    cell.values[REGRESSION.name] = score - ours.acc_robust
    if estimator.has_interval(theirs):
        reference.significance = estimator.compare(theirs, ours, REGRESSION, cell.intervals)
