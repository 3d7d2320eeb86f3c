"""Percentile intervals for what has no exact one: real-valued or weighted scores, ECE and Brier."""

import math
from collections.abc import Callable

import numpy as np

from benchlint.gate.arrays import Floats
from benchlint.gate.calibration import Calibration
from benchlint.gate.evidence import Samples
from benchlint.gate.statistics.exact import lowest_for_perfect
from benchlint.gate.statistics.intervals import GUARD, Intervals, rounded
from benchlint.gate.statistics.pairing import are_paired
from benchlint.gate.statistics.resampling import Resampler
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST, BRIER, DROP_REL, ECE, Metric


class Bootstrap:
    """Each method queues its work. The intervals are in `into` by the end of `finish`."""

    def __init__(self, protocol: Protocol) -> None:
        self._alpha = protocol.alpha
        self._resampler = Resampler(protocol.resamples, protocol.seed)
        self.finish = self._resampler.finish

    def mean(self, samples: Samples, into: Intervals) -> None:
        store = self._storer(into, len(samples.outcomes))
        self._resampler.request(
            _terms(samples), lambda sums: store(ACC_ROBUST, _divided(sums[0], sums[1]))
        )

    def calibration(self, calibration: Calibration, metrics: list[Metric], into: Intervals) -> None:
        store = self._storer(into, len(calibration.gaps))

        def receive(sums: Floats) -> None:
            totals = {ECE: np.abs(sums[2:]).sum(axis=0), BRIER: sums[1]}
            for metric in metrics:
                store(metric, _divided(totals[metric], sums[0]))
            if ECE in metrics and (ends := into.get(ECE.name)):
                # Noise can only add to a sum of absolute values, so the resamples lean high.
                into[ECE.name] = rounded(min(ends[0], calibration.ece), ends[1])

        terms = np.ones_like(calibration.gaps), calibration.squared_errors, calibration.gaps
        self._resampler.request(terms, receive, calibration.bins)

    def fall(
        self, before: Samples | float, after: Samples, metric: Metric, into: Intervals
    ) -> float:
        """Queue the interval of the fall in the mean, and return the fall's p-value."""
        store = self._storer(into, len(after.outcomes))
        terms = _terms(after) if isinstance(before, float) else _side_by_side(after, before)

        def receive(sums: Floats) -> None:
            old = before if isinstance(before, float) else _divided(sums[2], sums[3])
            fall = old - _divided(sums[0], sums[1])
            store(metric, fall / np.maximum(old, GUARD) if metric is DROP_REL else fall)

        self._resampler.request(terms, receive)
        return _p_of_no_difference(terms, before if isinstance(before, float) else None)

    def _storer(self, into: Intervals, size: int) -> Callable[[Metric, Floats], None]:
        def store(metric: Metric, draws: Floats) -> None:
            if not len(draws := draws[~np.isnan(draws)]):
                return
            low, high = rounded(*np.quantile(draws, [self._alpha / 2, 1 - self._alpha / 2]))
            if low == high:
                # All samples agree, yet this share of others, with any value, could be unseen.
                unseen = 1 - lowest_for_perfect(size, self._alpha)
                low -= unseen * max(low - max(metric.low, -1), 0)
                high += unseen * max(metric.high - high, 0)
            into[metric.name] = rounded(low, high)

        return store


def _terms(samples: Samples) -> list[Floats]:
    """Return the two terms whose sums are the top and the bottom of a weighted mean."""
    weights = np.ones_like(samples.outcomes) if samples.weights is None else samples.weights
    return [samples.outcomes * weights, weights]


def _side_by_side(first: Samples, second: Samples) -> list[Floats]:
    """Return the terms of both means. An unpaired sample has no weight in the other one."""
    if are_paired(first, second):
        return _terms(first) + _terms(second)
    return [np.pad(term, (0, len(second.outcomes))) for term in _terms(first)] + [
        np.pad(term, (len(first.outcomes), 0)) for term in _terms(second)
    ]


def _divided(top: Floats, bottom: Floats) -> Floats:
    """A resample that drew no weight at all has no mean, and gives NaN."""
    return top / np.where(bottom > 0, bottom, np.nan)


def _p_of_no_difference(terms: list[Floats], fixed: float | None) -> float:
    """Test the difference against the spread that it would have if the two means were equal.

    For right-or-wrong pairs this is McNemar's chi-squared test. A p-value counted from resamples
    could not go below 1 / B, and would never survive a correction over hundreds of cells.
    """
    sides = list(zip(terms[::2], terms[1::2], strict=True))
    common = np.sum(terms[::2]) / np.sum(terms[1::2]) if fixed is None else fixed
    residuals = [(top - common * weights) / weights.sum() for top, weights in sides]
    parts = residuals[0] - residuals[1] if fixed is None else residuals[0]
    spread = math.sqrt(2 * np.square(parts).sum())
    return math.erfc(abs(parts.sum()) / spread) if spread > GUARD else 1.0
