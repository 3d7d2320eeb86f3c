"""Picks the method that suits each measurement, and works out its intervals and p-values."""

from benchlint.gate.evidence import Measurement
from benchlint.gate.statistics import exact
from benchlint.gate.statistics.bootstrap import Bootstrap
from benchlint.gate.statistics.intervals import Estimate, difference, ratio, rounded
from benchlint.gate.statistics.pairing import are_paired
from benchlint.gate.statistics.statistic import Fall, Significance, Statistic
from benchlint.spec.protocol import Protocol


class Estimator:
    """Fills in statistics. Intervals that are resampled arrive by the end of `finish`."""

    def __init__(self, protocol: Protocol) -> None:
        self._alpha = protocol.alpha
        self._is_right_or_wrong = protocol.score.is_right_or_wrong
        self._bootstrap = Bootstrap(protocol)
        self.finish = self._bootstrap.finish

    def estimate(
        self, measurement: Measurement, score: Statistic, ece: Statistic, brier: Statistic
    ) -> None:
        """Work out the intervals of a measurement's own metrics."""
        for_ece, for_brier = map(measurement.calibrations.get, (ece.metric.name, brier.metric.name))
        if for_ece:
            self._bootstrap.calibration(for_ece, ece, brier if for_brier is for_ece else None)
        if for_brier and for_brier is not for_ece:
            self._bootstrap.calibration(for_brier, None, brier)
        if count := self._count(measurement):
            score.interval = exact.proportion(count, self._alpha)[1:]
        elif measurement.samples and measurement.acc_robust is not None:
            self._bootstrap.mean(measurement.samples, score)

    def compare(self, before: Measurement, after: Measurement, fall: Fall) -> None:
        """Work out the interval of the fall from one known score to another, and test it."""
        old, new, level = self._count(before), self._count(after), float(before.acc_robust or 0)
        if not (old or before.samples or fall.is_relative):
            # A baseline with no interval is taken as exact, but a reference never is.
            return
        if after.samples and (not new or (before.samples and not old)):
            self._bootstrap.fall(before.samples or level, after.samples, fall)
        elif before.samples and after.samples and are_paired(before.samples, after.samples):
            pairs = exact.Pairs.of(before.samples.outcomes, after.samples.outcomes)
            method = exact.paired_relative_fall if fall.is_relative else exact.paired_fall
            fall.interval = method(pairs, self._alpha)
            fall.test = Significance(exact.mcnemar_p(pairs), "paired")
        elif new:
            self._unpaired(old or level, new, fall)

    def _count(self, measurement: Measurement) -> exact.Count | None:
        """Return how many samples are right, if each is right or wrong and all weigh the same."""
        score, size, is_counted = measurement.acc_robust, measurement.size, self._is_right_or_wrong
        if samples := measurement.samples:
            is_even = samples.uneven_weights is None
            is_counted = is_even and bool(((samples.outcomes == 0) | (samples.outcomes == 1)).all())
        if score is None or not size or not is_counted:
            return None
        return exact.Count.of(float(score), size)

    def _unpaired(self, before: exact.Count | float, after: exact.Count, fall: Fall) -> None:
        if isinstance(before, exact.Count):
            old = exact.proportion(before, self._alpha)
            fall.test = Significance(exact.fisher_p(before, after), "independent")
        else:
            old = Estimate(before, before, before)
            fall.test = Significance(exact.binomial_p(after, before), "fixed")
        new = exact.proportion(after, self._alpha)
        if not fall.is_relative:
            fall.interval = difference(old, new)
        elif old.value > 0:
            low, high = ratio(new, old)
            fall.interval = rounded(1 - high, 1 - low)
