"""A metric's value, with what is known of its uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from benchlint.gate.statistics.intervals import Interval, rounded
from benchlint.spec.scores import DROP_REL, Metric

# How the other side of a comparison was taken. One with no known uncertainty is `fixed`.
Pairing = Literal["paired", "independent", "fixed"]


@dataclass(slots=True)
class Statistic:
    metric: Metric
    # None if evidence is missing.
    value: Fraction | None = None
    # The value or, if that is not known, the best that it could be.
    at_best: Fraction | None = None
    interval: Interval | None = None
    # The interval came from resampling, and not from an exact method.
    is_resampled: bool = False


@dataclass
class Significance:
    """A two-sided test of whether two scores differ."""

    p: float
    pairing: Pairing
    # Corrected for the number of such tests, once all of them are known.
    p_adjusted: float = 1.0


@dataclass(slots=True)
class Fall(Statistic):
    """How far a score is below the baseline's or the reference's."""

    # The other `acc_robust` and its number of samples, as they were compared.
    before: Fraction | None = None
    size_before: int | None = None
    shared_ids: int = 0
    test: Significance | None = None

    @property
    def is_relative(self) -> bool:
        """Whether it is a share of the earlier score, and not a plain difference."""
        return self.metric is DROP_REL


def mean_of(values: Sequence[Fraction | None]) -> Fraction | None:
    """Return the mean, or None unless every value is known."""
    known = [value for value in values if value is not None]
    return sum(known, Fraction(0)) / len(known) if known and len(known) == len(values) else None


def averaged(parts: Sequence[Statistic]) -> Statistic:
    """Return the mean of one metric's statistics."""
    values, at_best = [part.value for part in parts], [part.at_best for part in parts]
    mean = Statistic(parts[0].metric, mean_of(values), mean_of(at_best))
    intervals = [part.interval for part in parts if part.interval]
    if len(intervals) == len(parts):
        # Averaging the ends holds however alike the cells' errors are, and most share samples.
        mean.interval = rounded(*(sum(ends) / len(parts) for ends in zip(*intervals, strict=True)))
    return mean
