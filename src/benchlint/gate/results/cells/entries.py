"""One measurement while it is gathered, which refuses rows that contradict each other."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import plain, show
from benchlint.gate.arrays import Integers
from benchlint.gate.evidence import Measurement, Samples
from benchlint.gate.results.tables.table import Table
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST

# A batch that is padded with a repeat can give it another last digit in float32.
_TOLERANCE = 2e-6


class _Part(NamedTuple):
    samples: Samples
    table: Table
    rows: Integers


class Entry:
    """The values and samples read so far for one cell, whose `name` is as the results write it."""

    def __init__(self, protocol: Protocol, name: str) -> None:
        self._protocol, self._name = protocol, name
        self._values: dict[str, Fraction | None] = {}
        self._places: dict[str, tuple[Table, int]] = {}
        self._parts: list[_Part] = []

    def add_value(self, metric: str, value: Fraction | None, table: Table, row: int) -> None:
        first, first_row = self._places.setdefault(metric, (table, row))
        known = self._values.setdefault(metric, value)
        if known is not value and known != value:
            name = self._protocol.score.name if metric == ACC_ROBUST.name else metric
            raise table.refusal(
                row,
                f"{show(name)} of {show(self._name)} is {self._shown(metric, value)}, "
                f"but {first.place(first_row)} has {self._shown(metric, known)}",
                "tell them apart with a column `model`, `split`, `seed` or `sample_id`, "
                "or choose one with `--where HEADING=VALUE`",
            )

    def _shown(self, metric: str, value: Fraction | None) -> str:
        if value is None:
            return "NaN"
        is_score = metric == ACC_ROBUST.name
        return plain(float(self._protocol.score.in_own_terms(value) if is_score else value))

    def add_samples(self, samples: Samples, table: Table, rows: Integers) -> None:
        self._parts.append(_Part(samples, table, rows))

    def finish(self) -> Measurement:
        if not self._parts:
            return Measurement(self._values)
        samples = self._without_repeats(self._joined())
        if samples.weights is not None and samples.weights.any() and not samples.weights.all():
            # A sample with no weight is no evidence, so it must not count towards those owed.
            samples = samples.taking(samples.weights > 0)
        measurement = Measurement.of(samples, self._protocol.bins)
        for metric, value in measurement.values.items():
            self.add_value(metric, value, *self._place_of(0))
        measurement.values = self._values
        return measurement

    def _joined(self) -> Samples:
        parts = [part.samples for part in self._parts]
        if len(parts) == 1:
            return parts[0]
        ordered = sorted(self._parts, key=lambda part: part.samples.weights is None)
        if ordered[0].samples.weights is not None and ordered[-1].samples.weights is None:
            one, *_, other = (part.table.file_of(part.rows[0]) for part in ordered)
            raise BenchlintError(
                f"{one} gives the samples of {show(self._name)} a `weight`, but {other} does not",
                "give every sample a weight, or none",
            )
        return Samples._make(_concatenated(parts, field) for field in Samples._fields)

    def _without_repeats(self, samples: Samples) -> Samples:
        """Sort by id, and keep a repeated row once, since it would narrow the interval."""
        ids = samples.ids
        if ids is None or (ids[0] >= 0 and (ids[1:] > ids[:-1]).all()):
            return samples
        order = np.argsort(ids, kind="stable")
        ids = ids[order]
        is_repeat = np.append(False, (ids[1:] == ids[:-1]) & (ids[1:] >= 0))
        if is_repeat.any():
            columns = [column[order] for column in samples[1:] if column is not None]
            for column in columns:
                is_same = np.isclose(
                    column[1:], column[:-1], _TOLERANCE, _TOLERANCE, equal_nan=True
                )
                for at in np.flatnonzero(is_repeat[1:] & ~is_same):
                    raise self._two_results(order[at], order[at + 1])
            # Which repeat is kept must not depend on the order of the rows.
            order = order[np.lexsort([*columns, ids])]
        distinct = samples.taking(order[~is_repeat])
        return distinct if ids[0] >= 0 else distinct._replace(ids=None)

    def _two_results(self, first: int, second: int) -> BenchlintError:
        (table, row), (earlier, earlier_row) = self._place_of(second), self._place_of(first)
        return table.refusal(
            row,
            f"this `sample_id` has another result for {show(self._name)} "
            f"at {earlier.place(earlier_row)}",
            "give each sample its own id, or tell runs apart with a column `seed` or `attack`",
        )

    def _place_of(self, index: int) -> tuple[Table, int]:
        for part in self._parts:
            if index < len(part.rows):
                break
            index -= len(part.rows)
        return part.table, int(part.rows[index])


def _concatenated(parts: list[Samples], field: str) -> Any:
    """Join one field of several parts. Those that lack it get -1 for an id, and otherwise NaN."""
    columns = [getattr(part, field) for part in parts]
    if all(column is None for column in columns):
        return None
    blanks = (np.full(len(part.outcomes), -1 if field == "ids" else np.nan) for part in parts)
    pairs = zip(columns, blanks, strict=True)
    return np.concatenate([blank if column is None else column for column, blank in pairs])
