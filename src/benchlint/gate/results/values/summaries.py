"""Rows that each give a metric of a whole cell."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.core.values import exact
from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.cells.collector import Placement
from benchlint.gate.results.layouts.headings import METRICS, SCORE
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.stored import Form
from benchlint.gate.results.values.metric_columns import read_metric
from benchlint.gate.results.values.quantities import MEASURES, measure_of, sizes_in
from benchlint.gate.results.values.scales import Scales
from benchlint.spec.scores import ACC_ROBUST, Score


class SummaryRows:
    """Reads the numbers at once, and gives them to their entries after the scales are settled."""

    def __init__(self, rows: Rows, placed: Placement, score: Score, scales: Scales) -> None:
        self._rows, self._placed, self._score = rows, placed, score
        # Each is a metric, its values, and the rows that give one.
        self._found: list[tuple[str, Floats, Flags]] = []
        for metric, column, holds in self._sources():
            gated = placed.gated & holds
            if metric == SIZE:
                values = sizes_in(rows.table, column, gated)
                self._found.append((SIZE, values, gated & ~np.isnan(values)))
                continue
            measure = measure_of(score) if metric == SCORE else MEASURES[metric]
            signed = placed.signed if column == rows.columns.get("value") else False
            values, forms = read_metric(
                rows, column, measure, scales, gated, placed.counted & holds, signed
            )
            self._found.append((metric, values, gated & (forms != Form.BLANK)))
        if SIZE in rows.keys and SIZE not in rows.columns and len(rows.table):
            size = _given_size(rows.keys[SIZE].at(0))
            self._found.append((SIZE, np.full(len(rows.table), size), placed.gated))

    def _sources(self) -> Iterator[tuple[str, int, Flags | bool]]:
        """Each metric, the column that has it, and the rows in which it does."""
        columns = self._rows.columns
        for metric in METRICS:
            if metric in columns:
                yield metric, columns[metric], True
            if (holds := self._placed.of_metric.get(metric)) is not None:
                yield metric, columns["value"], holds

    def add_to_entries(self) -> None:
        table = self._rows.table
        entries = {row: entry for entry, rows in self._placed.groups for row in rows.tolist()}
        for metric, values, is_given in self._found:
            key = ACC_ROBUST.name if metric == SCORE else metric
            exactly = {
                value: self._exactly(metric, value)
                for value in set(values[is_given & ~np.isnan(values)].tolist())
            }
            for row in np.flatnonzero(is_given).tolist():
                entries[row].add_value(key, exactly.get(float(values[row])), table, row)

    def _exactly(self, metric: str, value: float) -> Fraction:
        return self._score.as_acc_robust(exact(value)) if metric == SCORE else exact(value)


def _given_size(text: str) -> float:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 15):
        message = f"`--set n` must be a whole number above 0, but it is {show(text)}"
        raise BenchlintError(message, "write the number of samples in digits alone")
    return float(text)
