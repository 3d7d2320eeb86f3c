"""Intervals and tests for right-or-wrong outcomes, which need counts and no random numbers.

SciPy has the distributions, but importing it takes longer than most gates do.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from benchlint.gate.arrays import Floats
from benchlint.gate.statistics.intervals import NEAR_ZERO, Estimate, Interval, difference, rounded

# More samples than this are counted as this many, which can only widen an interval.
_MOST_SAMPLES = 100_000_000


class Count(NamedTuple):
    right: int
    size: int

    @classmethod
    def of(cls, share: float, size: int) -> "Count":
        size = min(size, _MOST_SAMPLES)
        return cls(round(min(max(share, 0), 1) * size), size)

    @property
    def opposite(self) -> "Count":
        return Count(self.size - self.right, self.size)


class Pairs(NamedTuple):
    """The same samples before and after: clean and shifted, or reference and candidate."""

    size: int
    right_before: int
    # Right before and wrong after.
    lost: int
    gained: int

    @classmethod
    def of(cls, before: Floats, after: Floats) -> "Pairs":
        kinds = before == 1, before > after, before < after
        return cls(len(before), *(int(np.count_nonzero(kind)) for kind in kinds))


def lowest_for_perfect(size: int, alpha: float) -> float:
    """Return the lower end of the exact interval when every sample is right."""
    return math.pow(alpha / 2, 1 / size)


@lru_cache(maxsize=1 << 14)
def proportion(count: Count, alpha: float) -> Estimate:
    """Return the share that is right, with its Clopper–Pearson interval."""
    ends = rounded(_lower_end(count, alpha), 1 - _lower_end(count.opposite, alpha))
    return Estimate(count.right / count.size, *ends)


def paired_fall(pairs: Pairs, alpha: float) -> Interval:
    """Return the interval of the share that is right before, less the share after."""
    lost = proportion(Count(pairs.lost, pairs.size), alpha)
    gained = proportion(Count(pairs.gained, pairs.size), alpha)
    # A sample that is lost cannot also be gained.
    neither = max((1 - lost.value) * (1 - gained.value), NEAR_ZERO)
    low, high = difference(lost, gained, -math.sqrt(lost.value * gained.value / neither))
    return max(low, -1), min(high, 1)


def paired_relative_fall(pairs: Pairs, alpha: float) -> Interval:
    """Return the interval of `(lost - gained) / right_before`, whose two terms are independent."""
    lost = proportion(Count(pairs.lost, pairs.right_before), alpha)
    shares = proportion(Count(pairs.gained, pairs.right_before + pairs.gained), alpha)
    return difference(lost, Estimate(*(share / max(1 - share, NEAR_ZERO) for share in shares)))


def mcnemar_p(pairs: Pairs) -> float:
    return binomial_p(Count(pairs.lost, pairs.lost + pairs.gained), 0.5)


def binomial_p(count: Count, chance: float) -> float:
    """Return the two-sided p of the binomial test, if each sample is right with this chance."""
    if count.right == chance * count.size:
        return 1.0
    if count.right < chance * count.size:
        count, chance = count.opposite, 1 - chance
    if chance <= 0:
        return 0.0
    return _two_sided(*_binomial_tail(count, chance))


def fisher_p(first: Count, second: Count) -> float:
    """Return twice the one-sided p of Fisher's exact test."""
    lead = first.right * second.size - second.right * first.size
    if lead == 0:
        return 1.0
    more, fewer = (first, second) if lead > 0 else (second, first)
    together = Count(more.right + fewer.right, more.size + fewer.size)
    step = _steps(min(more.opposite.right, fewer.right))
    ratios = (more.opposite.right - step) * (fewer.right - step)
    ratios /= (more.right + 1 + step) * (fewer.opposite.right + 1 + step)
    log_first = _log_ways(more) + _log_ways(fewer) - _log_ways(together)
    return _two_sided(log_first, 1 + float(ratios.cumprod().sum()))


def _lower_end(count: Count, alpha: float) -> float:
    """Find the chance at which so many or more are right `alpha / 2` of the time."""
    right, size = count
    if right in (0, size):
        return lowest_for_perfect(size, alpha) if right else 0
    # Newton's method, on logarithms: there the tail is concave, so any start converges.
    log_chance = math.log(right / size) - 2 * math.sqrt(1 / right - 1 / size)
    for _ in range(50):
        log_first, multiple = _binomial_tail(count, math.exp(log_chance))
        step = (log_first + math.log(2 * multiple) - math.log(alpha)) * multiple / right
        log_chance = max(min(log_chance - step, math.log(right / size)), math.log(NEAR_ZERO))
        if abs(step) < 1e-9:
            break
    return math.exp(log_chance)


def _binomial_tail(count: Count, chance: float) -> tuple[float, float]:
    """Return the logarithm of the upper tail's first term, and the tail as a multiple of it."""
    right, wrong = count.right, count.size - count.right
    step = _steps(wrong)
    ratios = (wrong - step) / (right + 1 + step) * (chance / (1 - chance))
    log_first = _log_ways(count) + right * math.log(chance) + wrong * math.log1p(-chance)
    return log_first, 1 + float(ratios.cumprod().sum())


def _steps(terms: int) -> Floats:
    """Number the terms of a tail. Past ten standard deviations they add nothing."""
    return np.arange(min(terms, 10 * math.isqrt(terms) + 40), dtype=float)


def _log_ways(count: Count) -> float:
    right, size = count
    return math.lgamma(size + 1) - math.lgamma(right + 1) - math.lgamma(size - right + 1)


def _two_sided(log_first: float, multiple: float) -> float:
    return min(2 * math.exp(log_first) * multiple, 1.0)
