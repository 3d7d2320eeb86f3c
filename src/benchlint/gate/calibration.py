"""ECE and Brier, from the confidence of each sample."""

from typing import NamedTuple

import numpy as np

from benchlint.gate.arrays import Flags, Floats, Integers


class Calibration(NamedTuple):
    """What each sample adds to ECE and to Brier."""

    # Numbered from 0, with no number above the count of samples.
    bins: Integers
    # Their mean is 1, and the two fields below are multiplied by them.
    weights: Floats
    # Right (1) or wrong (0), less the confidence.
    gaps: Floats
    squared_errors: Floats

    @classmethod
    def of(
        cls, correct: Flags, confidence: Floats, errors: Floats, weights: Floats | None, bins: int
    ) -> "Calibration":
        # Rounded, so that a confidence on an edge stays in the bin that the edge closes.
        numbers = np.maximum(np.ceil(np.round(confidence * float(bins), 9)), 1) - 1
        if bins > len(numbers):
            numbers = np.unique(numbers, return_inverse=True)[1]
        numbers, gaps = numbers.astype(np.int64), correct - confidence
        if weights is None:
            return cls(numbers, np.broadcast_to(1.0, len(gaps)), gaps, errors)
        weights = weights / weights.mean()
        return cls(numbers, weights, gaps * weights, errors * weights)

    @property
    def ece(self) -> float:
        return float(np.abs(np.bincount(self.bins, self.gaps)).sum() / len(self.gaps))

    @property
    def brier(self) -> float:
        return float(self.squared_errors.mean())
