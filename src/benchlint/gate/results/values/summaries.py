"""Rows that each give a metric of a whole cell."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.core.values import exact
from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.cells.collector import Placement
from benchlint.gate.results.layouts.glossary import METRICS, SCORE
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.numbers import Form
from benchlint.gate.results.values.columns import read_metric, read_sizes
from benchlint.gate.results.values.kinds import KINDS, kind_of
from benchlint.gate.results.values.scales import Unscaled
from benchlint.spec.scores import ACC_ROBUST


def read_summaries(rows: Rows, placed: Placement, unscaled: list[Unscaled]) -> Callable[[], None]:
    """Read the numbers. Once the scales are settled, call the result to add them to the entries."""
    table, score = rows.table, rows.glossary.score
    # Each is a metric, its values, and the rows that give one.
    found: list[tuple[str, Floats, Flags]] = []
    for metric, name, holds in _sources(rows):
        gated, counted = placed.gated & holds, placed.counted & holds
        if metric == SIZE:
            values = read_sizes(table, rows.columns[name], gated)
            found.append((SIZE, values, gated & ~np.isnan(values)))
        else:
            kind = KINDS.get(metric) or kind_of(score)
            values, forms = read_metric(rows, name, kind, gated, counted, unscaled)
            found.append((metric, values, gated & (forms != Form.BLANK)))
    if SIZE in rows.keys and SIZE not in rows.columns:
        found.append((SIZE, rows.keys[SIZE].mapped(_given_size, float), placed.gated))

    @cache
    def exactly(metric: str, value: float) -> Fraction:
        return score.as_acc_robust(exact(value)) if metric == SCORE else exact(value)

    def add_to_entries() -> None:
        entries = {row: entry for entry, group in placed.groups for row in group.tolist()}
        for metric, values, is_given in found:
            key = ACC_ROBUST.name if metric == SCORE else metric
            for row in np.flatnonzero(is_given).tolist():
                value = None if math.isnan(values[row]) else exactly(metric, values.item(row))
                entries[row].add_value(key, value, table, row)

    return add_to_entries


def _sources(rows: Rows) -> Iterator[tuple[str, str, Flags | bool]]:
    """Yield each metric, our name for a column that has it, and the rows in which it does."""
    for metric in METRICS:
        if metric in rows.columns:
            yield metric, metric, True
        if "metric" in rows.keys:
            holds = rows.keys["metric"].mapped(rows.glossary.metric_named, object) == metric
            if holds.any():
                yield metric, "value", holds


def _given_size(text: str) -> float:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 15):
        message = f"`--set n` must be a whole number above 0, but it is {show(text)}"
        raise BenchlintError(message, "write the number of samples in digits alone")
    return float(text)
