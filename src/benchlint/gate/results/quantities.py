"""Columns of numbers: per cent or fraction, and whether each is in range."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from benchlint.gate.metrics import Flags, Floats, exact
from benchlint.gate.results.headings import says_per_cent
from benchlint.gate.results.table import Table
from benchlint.phrases import show

# A softmax in single precision can land just above 1, which must not make a column per cent.
_SLACK = {"confidence": 1e-6, "probabilities": 1e-6}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,. '’\u00a0\u202f][0-9]{3})+")
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,]0+)?")


class Measured(NamedTuple):
    """One metric in one file, as written. Each has a row for each of its columns."""

    values: Floats
    is_blank: Flags
    is_per_cent: bool

    @property
    def fractions(self) -> Floats:
        return self.values / 100 if self.is_per_cent else self.values

    def exactly(self, row: int, column: int = 0) -> Fraction | None:
        value = float(self.values[column, row])
        return None if math.isnan(value) else exact(value) / (100 if self.is_per_cent else 1)


def measured(
    table: Table, metric: str, columns: Sequence[int], rows: Flags | None = None, label: str = ""
) -> Measured:
    """`rows` are those that hold the metric, and `label` is the name that they give it."""
    rows = np.ones(len(table), bool) if rows is None else rows
    if metric == "n":
        return _sizes(table, columns[0], rows)
    numbers = [table.numbers(column) for column in columns]
    values = np.array([np.where(rows, each.values, np.nan) for each in numbers])
    is_marked = any(map(says_per_cent, [label, *(table.headings[at] for at in columns)]))
    is_marked |= any((each.has_per_cent & rows).any() for each in numbers)
    is_above_one = bool((values > 1 + _SLACK.get(metric, 1e-12)).any())
    is_per_cent = metric != "brier" and (is_marked or is_above_one)
    most = 2 if metric == "brier" else 100 if is_per_cent else 1
    wanted = "a number from 0 to 2" if metric == "brier" else "a fraction or a per cent"
    for column, each, row_values in zip(columns, numbers, values, strict=True):
        faulty = each.is_unreadable | (row_values < 0) | (row_values > most * (1 + 1e-6))
        if metric == "brier":
            faulty |= each.has_per_cent | is_marked
        _refuse(table, column, faulty & rows, f"`{metric}` must be {wanted}")
    is_blank = np.array([each.is_blank | ~rows for each in numbers])
    return Measured(np.minimum(values, most), is_blank, is_per_cent)


def _sizes(table: Table, column: int, rows: Flags) -> Measured:
    words, numbers = table.words(column), table.numbers(column)
    sizes = np.where(rows, words.mapped(_size), np.nan)
    is_absent = np.isnan(numbers.values) & ~numbers.is_unreadable
    _refuse(table, column, rows & ~is_absent & ~(sizes >= 1), "`n` must be a whole number above 0")
    return Measured(sizes[None], np.isnan(sizes)[None], False)


def _size(text: str) -> float:
    """`10,000` and `10.000` are thousands, since nobody counts samples to three decimals."""
    whole = _WHOLE.fullmatch(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
    return float(whole[1]) if whole else math.nan


def _refuse(table: Table, column: int, faulty: Flags, demand: str) -> None:
    table.refuse_any(faulty, lambda row: f"{demand}, but it is {show(table.words(column).at(row))}")
