"""Picks the method that suits each measurement, and works out its intervals and p-values."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from benchlint.gate.arrays import Floats
from benchlint.gate.evidence import Measurement
from benchlint.gate.statistics import exact
from benchlint.gate.statistics.bootstrap import Bootstrap
from benchlint.gate.statistics.intervals import Estimate, Intervals, difference, ratio, rounded
from benchlint.gate.statistics.pairing import are_paired
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST, BRIER, DROP_REL, ECE, Metric

# How the other side of a comparison was taken. One with no known uncertainty is `fixed`.
Pairing = Literal["paired", "independent", "fixed"]


@dataclass
class Significance:
    """A two-sided test of whether two scores differ."""

    p: float
    pairing: Pairing
    # Corrected for the number of such tests, once all of them are known.
    p_adjusted: float = 1.0


class Estimator:
    """Intervals are put `into` a dict. Those that are resampled arrive by the end of `finish`."""

    def __init__(self, protocol: Protocol) -> None:
        self._alpha = protocol.alpha
        self._is_right_or_wrong = protocol.score.is_right_or_wrong
        self._bootstrap = Bootstrap(protocol)
        self.finish = self._bootstrap.finish

    def has_interval(self, measurement: Measurement) -> bool:
        is_counted = self._is_right_or_wrong and measurement.size is not None
        return measurement.acc_robust is not None and (is_counted or bool(measurement.samples))

    def estimate(self, measurement: Measurement, into: Intervals) -> bool:
        """Work out the intervals of its own metrics, and return whether the score is resampled."""
        ece, brier = map(measurement.calibrations.get, (ECE.name, BRIER.name))
        if ece:
            self._bootstrap.calibration(ece, [ECE, BRIER] if brier is ece else [ECE], into)
        if brier and brier is not ece:
            self._bootstrap.calibration(brier, [BRIER], into)
        if count := self._count(measurement):
            into[ACC_ROBUST.name] = exact.proportion(count, self._alpha)[1:]
        elif measurement.samples and measurement.acc_robust is not None:
            self._bootstrap.mean(measurement.samples, into)
            return True
        return False

    def compare(
        self, before: Measurement, after: Measurement, metric: Metric, into: Intervals
    ) -> Significance | None:
        """Work out the interval of the fall, which is relative for Δ_rel, and test it."""
        if before.acc_robust is None or not self.has_interval(after):
            return None
        old, new, level = self._count(before), self._count(after), float(before.acc_robust)
        is_paired = before.samples and after.samples and are_paired(before.samples, after.samples)
        if after.samples and (not new or (before.samples and not old)):
            p = self._bootstrap.fall(before.samples or level, after.samples, metric, into)
            apart: Pairing = "independent" if before.samples else "fixed"
            return Significance(p, "paired" if is_paired else apart)
        if is_paired and before.samples and after.samples:
            return self._paired(before.samples.outcomes, after.samples.outcomes, metric, into)
        return new and self._unpaired(old or level, new, metric, into)

    def _count(self, measurement: Measurement) -> exact.Count | None:
        """Return how many samples are right, if each is right or wrong and all weigh the same."""
        if not self.has_interval(measurement):
            return None
        if samples := measurement.samples:
            is_even = samples.weights is None or np.ptp(samples.weights) == 0
            if not (is_even and ((samples.outcomes == 0) | (samples.outcomes == 1)).all()):
                return None
        return exact.Count.of(float(measurement.acc_robust or 0), measurement.size or 1)

    def _paired(
        self, before: Floats, after: Floats, metric: Metric, into: Intervals
    ) -> Significance:
        kinds = before == 1, before > after, before < after
        pairs = exact.Pairs(len(before), *(int(np.count_nonzero(kind)) for kind in kinds))
        interval_of = exact.paired_relative_fall if metric is DROP_REL else exact.paired_fall
        into[metric.name] = interval_of(pairs, self._alpha)
        return Significance(exact.mcnemar_p(pairs), "paired")

    def _unpaired(
        self, before: exact.Count | float, after: exact.Count, metric: Metric, into: Intervals
    ) -> Significance:
        if isinstance(before, exact.Count):
            old = exact.proportion(before, self._alpha)
            test = Significance(exact.fisher_p(before, after), "independent")
        else:
            old = Estimate(before, before, before)
            test = Significance(exact.binomial_p(after, before), "fixed")
        new = exact.proportion(after, self._alpha)
        if metric is not DROP_REL:
            into[metric.name] = difference(old, new)
        elif old.value > 0:
            low, high = ratio(new, old)
            into[metric.name] = rounded(1 - high, 1 - low)
        return test
