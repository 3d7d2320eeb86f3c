"""Which samples two measurements have in common."""

from fractions import Fraction

import numpy as np

from benchlint.gate.arrays import Integers
from benchlint.gate.evidence import SIZE, Measurement, Samples
from benchlint.spec.scores import ACC_ROBUST


def are_paired(first: Samples, second: Samples) -> bool:
    if first.ids is None or second.ids is None:
        return False
    return first.ids is second.ids or np.array_equal(first.ids, second.ids)


def on_shared_ids(first: Measurement, second: Measurement) -> tuple[int, Measurement, Measurement]:
    """Return how many ids the two share, and each cut down to those if there are any."""
    ours, theirs = first.samples, second.samples
    if not ours or not theirs or ours.ids is None or theirs.ids is None:
        return 0, first, second
    if are_paired(ours, theirs):
        return len(ours.ids), first, second
    shared, our_rows, their_rows = np.intersect1d(
        ours.ids, theirs.ids, assume_unique=True, return_indices=True
    )
    if not len(shared):
        return 0, first, second
    return len(shared), _subset(first, ours, our_rows), _subset(second, theirs, their_rows)


def _subset(whole: Measurement, samples: Samples, rows: Integers) -> Measurement:
    is_weightless = samples.weights is not None and not samples.weights[rows].any()
    if len(rows) == len(samples.outcomes) or whole.acc_robust is None or is_weightless:
        return whole
    samples = samples.taking(rows)
    return Measurement({ACC_ROBUST.name: samples.mean(), SIZE: Fraction(len(rows))}, samples)
