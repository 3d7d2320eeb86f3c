"""Percentile intervals for what has no exact one: real-valued or weighted scores, ECE and Brier."""

import math
from collections.abc import Sequence

import numpy as np

from benchlint.gate.arrays import Floats
from benchlint.gate.calibration import Calibration
from benchlint.gate.evidence import Samples
from benchlint.gate.statistics.exact import lowest_for_perfect
from benchlint.gate.statistics.intervals import NEAR_ZERO, rounded
from benchlint.gate.statistics.pairing import are_paired
from benchlint.gate.statistics.resampling import Resampler
from benchlint.gate.statistics.statistic import Fall, Significance, Statistic
from benchlint.spec.protocol import Protocol


class Bootstrap:
    """Each method queues its work. The statistics have their intervals by the end of `finish`."""

    def __init__(self, protocol: Protocol) -> None:
        self._alpha = protocol.alpha
        self._resampler = Resampler(protocol.resamples, protocol.seed)
        self.finish = self._resampler.finish

    def mean(self, samples: Samples, score: Statistic) -> None:
        size, score.is_resampled = len(samples.outcomes), True
        self._resampler.request(
            _terms(samples), lambda sums: self._store(score, _divided(*sums), size)
        )

    def calibration(
        self, calibration: Calibration, ece: Statistic | None, brier: Statistic | None
    ) -> None:
        size = len(calibration.gaps)

        def receive(sums: Floats) -> None:
            if brier:
                self._store(brier, _divided(sums[1], sums[0]), size)
            if ece:
                self._store(ece, _divided(np.abs(sums[2:]).sum(axis=0), sums[0]), size)
            if ece and (ends := ece.interval):
                # Noise can only add to a sum of absolute values, so the resamples lean high.
                ece.interval = rounded(min(ends[0], calibration.ece), ends[1])

        terms = calibration.weights, calibration.squared_errors, calibration.gaps
        self._resampler.request(terms, receive, calibration.bins)

    def fall(self, before: Samples | float, after: Samples, fall: Fall) -> None:
        """Test the fall in the mean, and queue its interval."""
        terms, size = _terms(after), len(after.outcomes)
        if isinstance(before, float):
            fall.test = Significance(_p_of_zero_sum(_residuals(terms, before)), "fixed")
        else:
            is_paired, others = are_paired(before, after), _terms(before)
            if not is_paired:
                # Put both sets in one array, where each sample has weight 0 in the other mean.
                terms = [np.pad(term, (0, len(before.outcomes))) for term in terms]
                others = [np.pad(term, (size, 0)) for term in others]
            common = np.sum([terms[0], others[0]]) / np.sum([terms[1], others[1]])
            p = _p_of_zero_sum(_residuals(terms, common) - _residuals(others, common))
            fall.test = Significance(p, "paired" if is_paired else "independent")
            terms += others

        def receive(sums: Floats) -> None:
            old = before if isinstance(before, float) else _divided(*sums[2:])
            divisor = np.maximum(old, NEAR_ZERO) if fall.is_relative else 1
            self._store(fall, (old - _divided(*sums[:2])) / divisor, size)

        self._resampler.request(terms, receive)

    def _store(self, statistic: Statistic, draws: Floats, size: int) -> None:
        if not len(draws := draws[~np.isnan(draws)]):
            return
        low, high = rounded(*np.quantile(draws, [self._alpha / 2, 1 - self._alpha / 2]))
        if low == high:
            # All samples have one value. Widen the interval for others that the sample missed.
            unseen = 1 - lowest_for_perfect(size, self._alpha)
            low -= unseen * max(low - max(statistic.metric.low, -1), 0)
            high += unseen * max(statistic.metric.high - high, 0)
        statistic.interval = rounded(low, high)


def _terms(samples: Samples) -> list[Floats]:
    """Return the two terms whose sums are the numerator and denominator of a weighted mean."""
    weights = np.ones_like(samples.outcomes) if samples.weights is None else samples.weights
    return [samples.outcomes * weights, weights]


def _divided(top: Floats, bottom: Floats) -> Floats:
    """Return each resample's mean, which is NaN if it drew no weight at all."""
    return top / np.where(bottom > 0, bottom, np.nan)


def _residuals(terms: Sequence[Floats], mean: float) -> Floats:
    """Return what each sample adds to the distance of its own mean from this one."""
    top, weights = terms
    residuals: Floats = (top - mean * weights) / weights.sum()
    return residuals


def _p_of_zero_sum(parts: Floats) -> float:
    """Return the p-value that two means are equal, from each sample's part of their difference.

    For right-or-wrong pairs this is McNemar's chi-squared test. A p-value counted from resamples
    could not go below 1 / B, and would never survive a correction over hundreds of cells.
    """
    spread = math.sqrt(2 * np.square(parts).sum())
    return math.erfc(abs(parts.sum()) / spread) if spread > NEAR_ZERO else 1.0
