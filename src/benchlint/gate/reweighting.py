"""ECE and Brier under resampling weights, for many cells at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from benchlint.gate.metrics import Calibration, Floats

_SAMPLES_A_BLOCK = 512
_FEWEST_TO_PAD = 512


def padded_size(size: int) -> int:
    """Cells of about one size share their weights, which take far longer to draw than to use.

    A cell takes the weights of its own samples and divides by their sum, so the size of its
    resamples varies a little around its own.
    """
    step = 1 << size.bit_length() - 3 if size > _FEWEST_TO_PAD else 1
    return -(-size // step) * step


class Terms:
    """Each cell's sums as matrix products: one for each bin, one for Brier, one for the weights.

    Samples are in the order of their bins, so a block of them adds to few of the sums.
    """

    def __init__(self, cells: Sequence[Calibration], size: int) -> None:
        self._firsts = np.cumsum([0, *(len(cell.starts) for cell in cells)])
        self.count = int(self._firsts[-1]) + 2 * len(cells)
        terms = [cell.gaps for cell in cells] + [cell.squared_errors for cell in cells]
        terms += [np.ones_like(cell.gaps) for cell in cells]
        self._blocks = []
        for start in range(0, size, _SAMPLES_A_BLOCK):
            block = np.arange(start, min(start + _SAMPLES_A_BLOCK, size))
            sums = [
                first + np.searchsorted(cell.starts, block, "right") - 1
                for first, cell in zip(self._firsts, cells, strict=False)
            ]
            sums += [np.full(len(block), at) for at in range(self._firsts[-1], self.count)]
            touched, rows = np.unique(sums, return_inverse=True)
            matrix = np.zeros((len(touched), len(block)), np.float32)
            for own_rows, values in zip(rows.reshape(len(sums), -1), terms, strict=True):
                own = values[start : start + len(block)]
                matrix[own_rows[: len(own)], np.arange(len(own))] = own
            self._blocks.append((slice(start, start + len(block)), touched, matrix))

    def means(self, weights: NDArray[np.float32]) -> tuple[Floats, Floats]:
        """ECE and Brier, with a row for each cell and a column for each resample."""
        sums = np.zeros((self.count, len(weights)))
        for block, touched, matrix in self._blocks:
            sums[touched] += matrix @ weights[:, block].T
        bins = self._firsts[-1]
        errors, totals = np.split(sums[bins:], 2)
        return np.add.reduceat(np.abs(sums[:bins]), self._firsts[:-1]) / totals, errors / totals
