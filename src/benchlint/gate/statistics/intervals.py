"""Intervals for a sum or a ratio, from the intervals of its parts.

This is the method of variance estimates recovery (MOVER) of Zou and Donner. It treats the two
ends of an interval apart, so a lopsided interval near 0 or 1 stays lopsided.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchlint.gate.arrays import Floats

# Stands in for a divisor of zero.
NEAR_ZERO = 1e-12

Interval = tuple[float, float]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def rounded(low: float, high: float) -> Interval:
    """Drop the last digits, which differ between processors. Adding 0 turns -0.0 into 0.0."""
    return round(float(low), 9) + 0, round(float(high), 9) + 0


def difference(left: Estimate, right: Estimate, correlation: float = 0) -> Interval:
    def margin(first: float, second: float) -> float:
        return math.sqrt(first**2 + second**2 - 2 * correlation * first * second)

    value = left.value - right.value
    return rounded(
        value - margin(left.value - left.low, right.high - right.value),
        value + margin(left.high - left.value, right.value - right.low),
    )


def ratio(top: Estimate, bottom: Estimate) -> Interval:
    """Return the interval of the ratio of two independent estimates that are not negative."""
    product = top.value * bottom.value

    def lowest(value: float, low: float, divisor: float, high: float) -> float:
        above, below = low * (2 * value - low), high * (2 * divisor - high)
        return above / max(product + math.sqrt(max(product**2 - above * below, 0)), NEAR_ZERO)

    low = lowest(top.value, top.low, bottom.value, bottom.high)
    if top.value == 0:
        return low, top.high / math.sqrt(
            max(bottom.low * (2 * bottom.value - bottom.low), NEAR_ZERO)
        )
    return low, 1 / max(lowest(bottom.value, bottom.low, top.value, top.high), NEAR_ZERO)


def weighted_sum(
    parts: Sequence[Estimate], weights: Sequence[float], correlations: Floats | None = None
) -> Interval:
    """Return the interval of a sum with positive weights.

    Correlations that are not known are taken to be 1, which gives the widest interval.
    """
    values, lows, highs = np.array(parts).T * weights
    if correlations is None:
        return rounded(lows.sum(), highs.sum())
    below, above = (
        math.sqrt(each @ correlations @ each) for each in (values - lows, highs - values)
    )
    return rounded(values.sum() - below, values.sum() + above)
