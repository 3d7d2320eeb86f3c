"""The bootstrap, for statistics that are made of sums over samples.

Drawing resamples takes far longer than using them. So requests are queued, and all those of about
one size share one set of draws and one matrix product.
"""

import math
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from benchlint.gate.arrays import Floats, Integers

# A larger cell is dealt at random into this many groups, and the groups are resampled. That moves
# an interval about as much as another seed does at B = 10,000.
_MOST_GROUPS = 2048
# Up to this size, a cell has exactly one group for each sample.
_MOST_UNPADDED = 256
_RESAMPLES_AT_ONCE = 128
# The most numbers to hold for the requests of one size.
_MOST_QUEUED = 5_000_000


class _Request(NamedTuple):
    # A row for each term and a column for each group.
    sums: Floats
    receive: Callable[[Floats], None]


class Resampler:
    def __init__(self, resamples: int, seed: int) -> None:
        self._resamples = resamples
        self._seed = seed
        self._queues: dict[int, list[_Request]] = {}

    def request(
        self,
        terms: Sequence[Floats],
        receive: Callable[[Floats], None],
        bins: Integers | None = None,
    ) -> None:
        """Queue a resampling of `terms`, each of which has one number for each sample.

        By the end of `finish`, `receive` gets the sums, with a row for each term and a column for
        each resample. With `bins`, the last term has a row for each bin that holds samples.
        """
        width = _group_count(len(terms[0]))
        groups = self._deal(terms) % width
        sums = np.array([np.bincount(groups, term, width) for term in terms], float)
        if bins is not None:
            by_bin = np.bincount(bins * width + groups, terms[-1], (bins.max() + 1) * width)
            sums = np.vstack([sums[:-1], by_bin.reshape(-1, width)[np.bincount(bins) > 0]])
        queue = self._queues.setdefault(width, [])
        queue.append(_Request(sums, receive))
        if sum(len(each.sums) for each in queue) * max(self._resamples, width) > _MOST_QUEUED:
            self._draw(width)

    def finish(self) -> None:
        for width in list(self._queues):
            self._draw(width)

    def _deal(self, terms: Sequence[Floats]) -> Integers:
        """Give each sample a random place that depends on its values, not on the order of rows."""
        key = sum(term * math.sqrt(index + math.pi) for index, term in enumerate(terms))
        places = np.empty(len(terms[0]), np.int64)
        places[np.argsort(key)] = self._generator("places").permutation(len(places))
        return places

    def _draw(self, width: int) -> None:
        requests, generator = self._queues.pop(width), self._generator("draws")
        sums = np.vstack([request.sums for request in requests])
        drawn = np.empty((len(sums), self._resamples))
        for start in range(0, self._resamples, _RESAMPLES_AT_ONCE):
            count = min(_RESAMPLES_AT_ONCE, self._resamples - start)
            picks = generator.randint(width, size=(count, width), dtype=np.uint16)
            times = np.array([np.bincount(row, minlength=width) for row in picks], float)
            drawn[:, start : start + count] = sums @ times.T
        ends = np.cumsum([len(request.sums) for request in requests])
        for request, own in zip(requests, np.split(drawn, ends[:-1]), strict=True):
            request.receive(own)

    def _generator(self, purpose: str) -> "np.random.RandomState":
        """Return numpy's legacy generator, the only one whose numbers never change by version."""
        digest = sha256(f"{self._seed} {purpose}".encode()).digest()
        return np.random.RandomState(np.frombuffer(digest, "<u4"))


def _group_count(size: int) -> int:
    """Round a size up to one that other cells may share. The spare groups stay empty."""
    step = 1 << (size.bit_length() - 3) if size > _MOST_UNPADDED else 1
    return min(math.ceil(size / step) * step, _MOST_GROUPS)
