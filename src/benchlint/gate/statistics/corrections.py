"""p-values adjusted for the number of comparisons."""

from collections.abc import Sequence

import numpy as np


def adjusted(p_values: Sequence[float], correction: str) -> list[float]:
    """Return the p-values in the same order, corrected as the spec's `correction` says."""
    order = np.argsort(p_values, kind="stable")
    rising, count = np.asarray(p_values, dtype=float)[order], len(p_values)
    if correction == "Holm-Bonferroni":
        rising = np.maximum.accumulate(rising * np.arange(count, 0, -1))
    elif correction == "BH":
        rising = np.minimum.accumulate((rising * count / np.arange(1, count + 1))[::-1])[::-1]
    result: list[float] = np.minimum(rising, 1)[np.argsort(order)].tolist()
    return result
